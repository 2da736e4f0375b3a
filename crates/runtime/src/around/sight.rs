//! What an eye sees past the solids themselves.
//!
//! Each angle of the view moves outward a stride at a time, and is ended by the edges in the
//! buckets that it passes. So it costs as much as the ground that is seen. Among floors it keeps to
//! one floor until it crosses a seam to the next.

use alloc::vec::Vec;

use navbake_geometry::exact::{meeting, round};
use navbake_geometry::{Bounds, DVec2, Lattice, tolerance};
use navbake_model::{Contact, Mesh, NONE, Spot};

use super::faces::{is_pierced, slice};
use super::sector::{self, Rays, Sector, Segment, foot, keep};
use crate::overlay::Active;
use crate::space::{End, Space};

/// No two points of a level are further apart.
const FURTHEST: f64 = 4.0 * Lattice::REACH as f64;

/// Only rounding could lead a line of sight across more seams than this.
const MOST_SEAMS: u32 = 1 << 16;

/// The tags of sectors that end at nothing yet, at a solid, and at a seam.
const OPEN: u32 = 0;
const SOLID: u32 = 1;
const SEAM: u32 = 2;

/// All that blocks sight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occluders<'a> {
    mesh: &'a Mesh<'a>,
    blockers: Option<Active<'a>>,
    /// How far the blockers' shapes reach beyond their solids.
    clearance: f64,
    /// On scenery, the mesh whose tiles have the faces.
    scenery: Option<&'a Mesh<'a>>,
}

/// A point that sees or is seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Eye {
    pub at: DVec2,
    /// [`NONE`] if floors need not be told apart.
    floor: u32,
    /// On scenery, its height in steps. It starts on the ground.
    height: f64,
}

impl Eye {
    pub fn raised(self, rise: f64) -> Self {
        Self { height: self.height + rise, ..self }
    }
}

/// An angle of a view that has not ended yet.
#[derive(Clone, Copy, Debug)]
struct Beam {
    /// At most a right angle.
    rays: Rays,
    floor: u32,
    /// The seam that it came onto its floor by, and how many it has crossed.
    entry: Option<Segment>,
    seams: u32,
    /// How far out it is known to be clear.
    depth: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Looker {
    /// The view's sectors, in no order. Each has the floor that it ends on as its tag.
    pub(super) seen: Vec<Sector>,
    beams: Vec<Beam>,
    sectors: Vec<Sector>,
    parts: Vec<Sector>,
}

impl<'a> Occluders<'a> {
    pub fn new(space: &Space<'a>) -> Self {
        let clearance = space.agent.radius_in_steps() + tolerance::MARGIN;
        let first = space.agent.nav.agents().next().map(|agent| &agent.layer().mesh);
        let scenery = first.filter(|_| space.mesh().measures.headroom.is_some());
        Self { mesh: space.mesh(), blockers: space.blockers, clearance, scenery }
    }

    /// The agent's height in steps, on scenery.
    pub fn headroom(&self) -> Option<f64> {
        self.mesh.measures.headroom.map(|height| height / self.mesh.measures.step)
    }

    /// Whether nothing of the scenery is between two eyes.
    fn is_clear(&self, scenery: &Mesh, from: Eye, to: Eye) -> bool {
        let ends @ [start, goal] = [from, to].map(|eye| eye.at.extend(eye.height));
        let (length, mut done, mut is_clear) = (from.at.distance(to.at).max(1.0), 0.0, true);
        while is_clear && done < 1.0 {
            let point = |share: f64| round(from.at.lerp(to.at, share.min(1.0)));
            let next = done + scenery.sight_stride(point(done)) / length;
            let near = Bounds::of([point(done), point(next)]).grown(8);
            scenery.for_each_face(near, &mut |face| is_clear = is_clear && !is_pierced(face, ends));
            done = next;
        }
        let line = [from.at, to.at].map(round);
        let mut near = self.blockers.into_iter().flat_map(|it| it.near(Bounds::of(line)));
        is_clear
            && !near.any(|blocker| {
                let shares =
                    blocker.shape.core_edges(self.clearance).filter_map(|it| meeting(line, it));
                let heights =
                    shares.map(|share| start.lerp(goal, share).z * self.mesh.measures.step);
                let nothing = [f64::INFINITY, f64::NEG_INFINITY];
                blocker.stands_between(
                    heights.fold(nothing, |[low, high], it| [low.min(it), high.max(it)]),
                )
            })
    }

    /// Cuts sectors by the scenery at an eye's own height.
    fn cut_by_scenery(&self, scenery: &Mesh, sectors: &mut Vec<Sector>, eye: Eye, near: Bounds) {
        scenery.for_each_face(near, &mut |face| {
            if let Some(edge) = slice(face.map(|point| point - eye.at.extend(eye.height))) {
                sector::cut(sectors, edge, SOLID);
            }
        });
        let near = self.blockers.into_iter().flat_map(|blockers| blockers.near(near));
        for blocker in
            near.filter(|it| it.stands_between([eye.height * self.mesh.measures.step; 2]))
        {
            for [a, b] in blocker.shape.core_edges(self.clearance) {
                sector::cut(sectors, [b, a].map(|end| end.as_dvec2() - eye.at), SOLID);
            }
        }
    }

    /// The edges of a box round the level, where nothing else would end a view.
    fn horizon(&self, eye: DVec2, range: f64) -> Option<[Segment; 4]> {
        let bounds = self.scenery.filter(|_| range >= FURTHEST).map(|_| self.mesh.bounds())?;
        let [min, max] = [bounds.min().as_dvec2() - eye, bounds.max().as_dvec2() - eye];
        let (min, max) = (min.min(DVec2::NEG_ONE), max.max(DVec2::ONE));
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        Some([0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]]))
    }

    /// An eye at a spot. It is never exactly on a cell's side, which may be a wall or a seam.
    pub fn eye_at(&self, spot: Spot) -> Eye {
        let mut at = spot.at.as_dvec2();
        if spot.contact != Contact::Inside {
            at += (self.mesh.middle(spot.cell).at.as_dvec2() - at).normalize_or_zero() / 4.0;
        }
        Eye {
            at,
            floor: if self.mesh.measures.is_layered { self.mesh.floor(spot.cell) } else { NONE },
            height: self.scenery.map_or(0.0, |_| {
                f64::from(self.mesh.height(spot.cell, spot.at)) / self.mesh.measures.step
            }),
        }
    }

    fn cut(&self, sectors: &mut Vec<Sector>, eye: DVec2, beam: &Beam, near: Bounds) {
        let mut cut = |ends: [navbake_geometry::IVec2; 2], tag: u32| {
            let leeway = if tag == SEAM { -tolerance::GRAZE } else { tolerance::TIDIED_SEAM };
            let edge = ends.map(|end| end.as_dvec2() - eye);
            if let Some(edge) = beam.entry.map_or(Some(edge), |entry| beyond(entry, edge, leeway)) {
                sector::cut(sectors, edge, tag);
            }
        };
        self.mesh.for_each_sight_edge(near, &mut |edge, floor| {
            if beam.floor == NONE || beam.floor == floor {
                cut(edge.ends, if edge.is_seam() { SEAM } else { SOLID });
            }
        });
        for blocker in self.blockers.into_iter().flat_map(|blockers| blockers.near(near)) {
            if beam.floor == NONE || blocker.stands_on_floor(beam.floor) {
                blocker.shape.core_edges(self.clearance).for_each(|[a, b]| cut([b, a], SOLID));
            }
        }
    }

    /// Visits the seams that run against a stretch of another, each with its floor.
    fn for_each_twin(&self, eye: DVec2, seam: &Sector, visit: &mut dyn FnMut(Segment, u32)) {
        let ([a, b], window) = (seam.far, seam.window().map(|end| round(end + eye)));
        let near = Bounds::of(window).grown(tolerance::ON_MESH as i32);
        self.mesh.for_each_sight_edge(near, &mut |edge, floor| {
            let [c, d] = edge.ends.map(|end| end.as_dvec2() - eye);
            if edge.is_seam() && (b - a).dot(d - c) < -(b - a).perp_dot(d - c).abs() {
                visit([c, d], floor);
            }
        });
    }

    /// The floor that lies across a seam of another, in the middle of a sector that ends there.
    fn floor_across(&self, eye: DVec2, seam: &Sector, own: u32) -> Option<u32> {
        let [a, b] = seam.window();
        let (point, mesh) = (a.midpoint(b), self.mesh);
        let height = |floor| mesh.floor_height(floor, round(point + eye));
        let is_level = |floor| {
            height(own).zip(height(floor)).is_some_and(|(own, theirs)| {
                let leeway = tolerance::same_height(own, mesh.measures.step);
                f64::from(own - theirs).abs() <= mesh.measures.climb + leeway
            })
        };
        // Tiles meet exactly, and floors only nearly.
        let widest = if own == NONE { tolerance::GRAZE } else { 2.0 * tolerance::TIDIED_SEAM };
        let mut best = (widest, None);
        self.for_each_twin(eye, seam, &mut |twin, floor| {
            let gap = foot(twin.map(|end| end - point)).length();
            if gap < best.0 && (own == NONE || floor == own || is_level(floor)) {
                best = (gap, Some(if own == NONE { NONE } else { floor }));
            }
        });
        best.1
    }
}

/// The part of an edge that lies beyond a line, or within a leeway of that.
fn beyond([a, b]: Segment, edge @ [c, d]: Segment, leeway: f64) -> Option<Segment> {
    let depths = edge.map(|end| (end - a).perp_dot(b - a) + leeway * a.distance(b));
    let [from, to] = keep([0.0, 1.0], depths)?;
    Some([if from > 0.0 { c.lerp(d, from) } else { c }, if to < 1.0 { c.lerp(d, to) } else { d }])
}

impl Looker {
    /// An eye at the caller's own point, even where an agent could not stand. It is at the spot
    /// that the point was snapped to only if the point is in a solid, or far beyond any level.
    pub fn eye(&mut self, occluders: &Occluders, end: End, point: DVec2) -> Eye {
        let snapped = occluders.eye_at(end.spot);
        if round(point) == end.spot.at || point.abs().max_element() > FURTHEST {
            return snapped;
        }
        let at = point + (snapped.at - point).normalize_or_zero() / 4.0;
        if let Some((scenery, headroom)) = occluders.scenery.zip(occluders.headroom()) {
            let [from, to] = [snapped, Eye { at, ..snapped }];
            let is_clear =
                occluders.is_clear(scenery, from.raised(headroom / 2.0), to.raised(headroom / 2.0));
            return if is_clear { to } else { from };
        }
        self.floors_at(occluders, snapped, at).next().map_or(snapped, |floor| Eye {
            at,
            floor,
            ..snapped
        })
    }

    /// Whether nothing is between two eyes.
    pub fn sees(&mut self, occluders: &Occluders, from: Eye, to: Eye) -> bool {
        if let Some(scenery) = occluders.scenery {
            return occluders.is_clear(scenery, from, to);
        }
        // Either floor will do for a point on a seam.
        let is_level = |floor| {
            let [own, theirs] =
                [floor, to.floor].map(|it| occluders.mesh.floor_height(it, round(to.at)));
            own.zip(theirs)
                .is_some_and(|(a, b)| f64::from(a - b).abs() <= occluders.mesh.measures.climb)
        };
        self.floors_at(occluders, from, to.at).any(|floor| floor == to.floor || is_level(floor))
    }

    /// The floors on which a very thin beam from an eye gets to a point.
    fn floors_at(
        &mut self,
        occluders: &Occluders,
        from: Eye,
        to: DVec2,
    ) -> impl Iterator<Item = u32> {
        let way = if to == from.at { DVec2::X * tolerance::GRAZE } else { to - from.at };
        let width = way.perp() * (tolerance::SPECK / way.length().max(1.0));
        self.look(occluders, from, &[[way - width, way + width]], way.length());
        let passes = move |Sector { far: [a, b], .. }: &&Sector| (b - a).perp_dot(way - a) >= 0.0;
        self.seen.iter().filter(passes).map(|sector| sector.tag)
    }

    /// Finds what is seen within a range, in some angles of at most 90 degrees each.
    pub fn look(&mut self, occluders: &Occluders, eye: Eye, angles: &[Rays], range: f64) {
        let (range, stride) = (
            range.min(FURTHEST),
            occluders.scenery.unwrap_or(occluders.mesh).sight_stride(round(eye.at)),
        );
        let horizon = occluders.horizon(eye.at, range);
        self.seen.clear();
        let beam = |&rays| Beam { rays, floor: eye.floor, entry: None, seams: 0, depth: 0.0 };
        self.beams.extend(angles.iter().map(beam));
        while let Some(beam) = self.beams.pop() {
            let next = (beam.depth + stride.max(beam.depth / 4.0)).min(range + 1.0);
            let [right, left] = beam.rays.map(DVec2::normalize_or_zero);
            let far = [right, left].map(|ray| ray * (2.0 * next / (right + left).length()));
            let corners = [right * beam.depth, left * beam.depth, far[0], far[1]];
            let near = Bounds::of(corners.map(|corner| round(corner + eye.at))).grown(8);
            self.sectors.clear();
            self.sectors.push(Sector { rays: beam.rays, far, tag: OPEN });
            match occluders.scenery {
                Some(scenery) => occluders.cut_by_scenery(scenery, &mut self.sectors, eye, near),
                None => occluders.cut(&mut self.sectors, eye.at, &beam, near),
            }
            horizon
                .into_iter()
                .flatten()
                .for_each(|edge| sector::cut(&mut self.sectors, edge, SOLID));
            while let Some(sector) = self.sectors.pop() {
                match sector.tag {
                    OPEN if next < range => {
                        self.beams.push(Beam { rays: sector.rays, depth: next, ..beam })
                    }
                    SEAM => self.cross(occluders, eye.at, &beam, sector, range),
                    _ => self.seen.push(Sector { tag: beam.floor, ..sector }),
                }
            }
        }
    }

    /// Takes a sector across the seam that it ends at, onto each floor that lies there.
    fn cross(&mut self, occluders: &Occluders, eye: DVec2, beam: &Beam, seam: Sector, range: f64) {
        self.parts.clear();
        self.parts.push(seam);
        occluders.for_each_twin(eye, &seam, &mut |twin, _| {
            twin.into_iter().for_each(|end| sector::split(&mut self.parts, end));
        });
        for part in &self.parts {
            let depth = foot(part.window()).length();
            let goes_on = depth < range && beam.seams < MOST_SEAMS;
            match goes_on.then(|| occluders.floor_across(eye, part, beam.floor)).flatten() {
                Some(floor) => {
                    let (entry, seams) = (Some(seam.far), beam.seams + 1);
                    self.beams.push(Beam { rays: part.rays, floor, entry, seams, depth });
                }
                None => self.seen.push(Sector { tag: beam.floor, ..*part }),
            }
        }
    }
}
