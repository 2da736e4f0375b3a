//! Where an agent with no radius can stand: each face of ground, less what is over it.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;
use navbake_geometry::tolerance;

use super::convex::{self, Convex, Rect};
use super::faces::{Face, Faces, Plane};
use super::heap::Heap;
use super::inside::is_buried;
use super::marks::{self, Mark};
use super::measures::Gauge;

/// The most pairs of polygons that are compared in one plot. An even mesh takes about 20 a face.
const MOST_TESTS: usize = 200_000_000;

/// A convex piece of ground with headroom. Pieces at one level do not overlap.
#[derive(Debug)]
pub(super) struct Piece {
    pub shape: Convex,
    pub rect: Rect,
    pub plane: Plane,
    /// What is in the way on it or at its very edge, as seen from above. Most are lines.
    pub walls: Vec<Convex>,
    pub marks: Vec<Mark>,
}

impl Piece {
    /// Whether some of its area is in a window.
    pub fn meets(&self, window: Rect) -> bool {
        window.meets(self.rect) && (window.holds(self.rect) || window.clip(&self.shape).len() > 2)
    }
}

/// The pieces inside a window.
pub(super) fn find(faces: &Faces, window: Rect, gauge: &Gauge) -> Result<Vec<Piece>, Heap> {
    let areas = Faces::new(faces.all.iter().filter(|face| face.area > 0).cloned().collect());
    let has_solids = faces.all.iter().any(|face| face.hull.is_some_and(|hull| hull.volume > 0.0));
    let (mut pieces, mut tests) = (Vec::new(), 0);
    for (index, face) in (0..).zip(&faces.all) {
        let Some(plane) = face.ground() else { continue };
        let outline = convex::tidy(window.clip(&face.outline()));
        if outline.len() < 3 {
            continue;
        }
        let over = Overhead::new(faces, index, plane, &outline, gauge, &mut tests);
        let marks = marks::over(face, plane, &outline, [faces, &areas], gauge);
        for shape in over.carve(outline, &mut tests) {
            let is_lost = (!over.cutters.is_empty()
                && is_under_a_crack(faces, &shape, plane, gauge))
                || (has_solids && is_buried(faces, &shape, plane, gauge));
            if !is_lost {
                let (rect, marks) = (Rect::of(&shape), marks::on(&shape, &marks));
                pieces.push(Piece { walls: over.walls(&shape, gauge), shape, rect, plane, marks });
            }
        }
        if tests > MOST_TESTS {
            let [x, y] = gauge.lattice.to_plan(face.points[0].truncate());
            let at = [x, y, face.points[0].z * gauge.lattice.step()];
            return Err(Heap { faces: faces.all.len(), at });
        }
    }
    Ok(pieces)
}

/// What is over one face of ground, as seen from above.
#[derive(Default)]
struct Overhead {
    /// They take ground away, the largest first. A line only divides it.
    cutters: Vec<(Rect, Convex)>,
    /// They are in the agent's way.
    blockers: Vec<(Rect, Convex)>,
}

impl Overhead {
    fn new(
        faces: &Faces,
        own: u32,
        plane: Plane,
        outline: &[DVec2],
        gauge: &Gauge,
        tests: &mut usize,
    ) -> Self {
        let mut over = Self::default();
        let [low, high] = plane.range(outline);
        let heights = [low - gauge.slack, high + gauge.height.max(gauge.layer_gap())];
        faces.near(Rect::of(outline).grown(gauge.weld), heights, |index, face| {
            *tests += 1;
            let rises = face.points.map(|point| plane.below(point));
            let highest = rises[0].max(rises[1]).max(rises[2]);
            if index == own || highest < -gauge.slack {
                return;
            }
            if let Some(other) = face.ground()
                && convex::overlap(outline, &face.outline(), tolerance::TOUCH)
            {
                over.cut(cover(face, [plane, other], index < own, gauge), outline);
            }
            if let Some(least) = face.blocks_above.filter(|&least| highest > least) {
                over.block(face, plane, outline, least, gauge);
            }
        });
        over.cutters.sort_by(|a, b| convex::area(&b.1).total_cmp(&convex::area(&a.1)));
        over
    }

    fn cut(&mut self, shape: Convex, outline: &[DVec2]) {
        if !shape.is_empty() && convex::overlap(outline, &shape, tolerance::TOUCH) {
            self.cutters.push((Rect::of(&shape), shape));
        }
    }

    fn block(&mut self, face: &Face, plane: Plane, outline: &[DVec2], least: f64, gauge: &Gauge) {
        // Walls are looked for just beyond the ground's edge too, where a slope may have risen.
        let rise =
            face.ground().map_or(0.0, |other| gauge.weld * (other.slope - plane.slope).length());
        let slab = face.between(plane, [least + rise, gauge.height]);
        let lowest = plane.range(outline)[0] + least;
        let shape = convex::plan(&convex::clip(&slab, |point| point.z - lowest));
        if shape.is_empty() || !convex::overlap(outline, &shape, -gauge.weld) {
            return;
        }
        if face.ground().is_none() && (shape.len() > 2 || face.hull.is_some()) {
            self.cut(shape.clone(), outline);
        }
        self.blockers.push((Rect::of(&shape), shape));
    }

    /// The convex pieces of a polygon that no cutter covers.
    fn carve(&self, outline: Convex, tests: &mut usize) -> Vec<Convex> {
        let mut pieces = Vec::new();
        let mut waiting = vec![(outline, self.cutters.iter().collect::<Vec<_>>())];
        while let Some((mut rest, cutters)) = waiting.pop().filter(|_| *tests <= MOST_TESTS) {
            let Some(((_, cutter), others)) = cutters.split_first() else {
                pieces.push(rest);
                continue;
            };
            for [from, to] in convex::edges(cutter) {
                let inward = |point: DVec2| (to - from).perp_dot(point - from);
                let outside = convex::tidy(convex::clip(&rest, |point| -inward(point)));
                if outside.len() < 3 {
                    continue;
                }
                rest = convex::clip(&rest, inward);
                let rect = Rect::of(&outside);
                *tests += others.len();
                let meeting = others.iter().copied().filter(|(other, shape)| {
                    other.meets(rect) && convex::overlap(&outside, shape, tolerance::TOUCH)
                });
                let meeting = meeting.collect();
                waiting.push((outside, meeting));
            }
        }
        pieces
    }

    fn walls(&self, piece: &[DVec2], gauge: &Gauge) -> Vec<Convex> {
        let rect = Rect::of(piece).grown(gauge.weld);
        let near = self.blockers.iter().filter(|(other, shape)| {
            other.meets(rect) && convex::overlap(piece, shape, -gauge.weld)
        });
        let walls = near.map(|(_, shape)| {
            // What is broad takes the ground away, and is a wall only where it touches the piece.
            let is_broad = convex::width(shape) > 2.0 * gauge.weld;
            let reach = if is_broad { tolerance::HAIR / 4.0 } else { gauge.weld };
            let wall = convex::tidy(convex::intersect(shape, piece, reach));
            let is_a_point =
                is_broad && wall.len() == 2 && wall[0].distance(wall[1]) < tolerance::SLIVER;
            if is_a_point { Convex::new() } else { wall }
        });
        walls.filter(|wall| !wall.is_empty()).collect()
    }
}

/// Where other ground lies so closely over this that only the upper is stood on.
fn cover(face: &Face, [own, other]: [Plane; 2], wins_a_tie: bool, gauge: &Gauge) -> Convex {
    if own == other && !wins_a_tie {
        return Convex::new();
    }
    // Both faces of a pair get exactly opposite values, so just one of them stays at each point.
    let rise = Plane { slope: other.slope - own.slope, base: other.base - own.base };
    let above = convex::clip(&face.outline(), |point| rise.at(point));
    convex::tidy(convex::clip(&above, |point| gauge.layer_gap() - rise.at(point)))
}

/// Whether a piece is only what shows through a crack in higher ground, which is to be bridged.
fn is_under_a_crack(faces: &Faces, piece: &[DVec2], plane: Plane, gauge: &Gauge) -> bool {
    if convex::width(piece) > 1.5 * gauge.weld {
        return false;
    }
    let is_covered = |at: DVec2| {
        let (mut found, height) = (false, plane.at(at));
        let above = [height + gauge.slack, height + gauge.layer_gap()];
        faces.column(at, above, |face, _| found |= face.ground().is_some());
        found
    };
    let (middle, [a, b]) = (convex::middle(piece), convex::span(piece));
    let across = (b - a).perp().normalize_or_zero();
    // Where two cracks cross, only a slanted line has cover at both ends.
    let slanted = DVec2::splat(FRAC_1_SQRT_2).rotate(across);
    [across, slanted, across.perp(), slanted.perp()]
        .into_iter()
        .any(|way| is_covered(middle + way * gauge.weld) && is_covered(middle - way * gauge.weld))
}
