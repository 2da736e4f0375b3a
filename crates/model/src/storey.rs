//! Heights, and which sheet a point is meant to be on.

use navbake_geometry::exact::{distance, meeting, round, side};
use navbake_geometry::{Bounds, DVec2, DVec3, IVec2, tolerance};

use crate::mesh::Placed;
use crate::{Contact, Mesh, OutlineEdge, Spot, TileKey};

/// The ground that a point belongs to: the nearest in three dimensions, whether or not the agent
/// can stand on it.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    /// Its floor.
    pub floor: u32,
    /// Its nearest point, with the height in steps too.
    pub at: DVec3,
    sheet: (TileKey, u32),
    /// The height of the point itself, in steps.
    height: f64,
    /// How far that is from the ground.
    gap: f64,
}

impl Mesh<'_> {
    /// The height of a cell's sheet at a point.
    #[inline]
    pub fn height(&self, cell: u32, at: IVec2) -> f32 {
        self.owner(cell).map_or(0.0, |it| it.tile.height(self.cell(cell).sheet, at - it.offset))
    }

    /// The height of a floor's ground at a point, if it has ground there.
    pub fn floor_height(&self, floor: u32, at: IVec2) -> Option<f32> {
        let probes = self.placed_near(Bounds::of([at])).flat_map(|placed| {
            let probes = placed.tile.probes(at - placed.offset);
            probes.filter(|probe| placed.tile.sheets[probe.0 as usize].floor == floor)
        });
        probes.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(.., height)| height)
    }

    /// The height of the ground under a point, if its own floor has ground there.
    pub fn ground_height(&self, at: IVec2, height: Option<f32>) -> Option<f32> {
        // A level of one floor has no homes.
        let floor = self.home(at, height).map_or(0, |home| home.floor);
        let over_a_crack = || self.spots(at).find(|spot| self.floor(spot.cell) == floor);
        self.floor_height(floor, at).or_else(|| {
            let spot = over_a_crack().filter(|_| self.measures.headroom.is_some())?;
            Some(self.height(spot.cell, at))
        })
    }

    /// A cell's floor.
    #[inline]
    pub fn floor(&self, cell: u32) -> u32 {
        self.owner(cell).map_or(0, |it| it.tile.sheets[self.cell(cell).sheet as usize].floor)
    }

    /// A cell's tile, and its sheet in that.
    pub fn sheet(&self, cell: u32) -> (TileKey, u32) {
        (self.owner(cell).map_or([0; 2], |placed| placed.tile.key), self.cell(cell).sheet)
    }

    /// Every tile's outline, each edge with its floor.
    pub fn outline(&self) -> impl Iterator<Item = (OutlineEdge, u32)> + Clone + '_ {
        self.placed().flat_map(|placed| placed.tile.outline.iter().map(|&edge| placed.edge(edge)))
    }

    /// The edges of the outline that may touch a box, each with its tile and its floor.
    pub fn outline_near(&self, near: Bounds) -> impl Iterator<Item = (OutlineEdge, TileKey, u32)> {
        self.placed_near(near).flat_map(move |placed| {
            placed.tile.outline_buckets.near(near.moved(-placed.offset)).map(move |index| {
                let (edge, floor) = placed.edge(placed.tile.outline[index as usize]);
                (edge, placed.tile.key, floor)
            })
        })
    }

    /// Whether two spots at one point of the plan are no more than a step apart.
    pub(crate) fn are_level(&self, a: Spot, b: Spot) -> bool {
        self.measures.headroom.is_none() || self.is_level_with(a, self.height(b.cell, b.at), 1.0)
    }

    /// Whether the ground at a spot is within a share of the agent's climb of a height.
    pub fn is_level_with(&self, spot: Spot, height: f32, share: f64) -> bool {
        let leeway = tolerance::same_height(height, self.measures.step);
        let rise = f64::from(self.height(spot.cell, spot.at) - height).abs();
        rise <= share * self.measures.climb + leeway
    }

    /// The spot inside a cell whose ground is at a height. On scenery it may be half a step away:
    /// layers are more than a step apart, so no other can be meant.
    #[inline(never)]
    pub fn locate_at_height(&self, at: IVec2, height: f32) -> Option<Spot> {
        let share = if self.measures.headroom.is_some() { 0.5 } else { 0.0 };
        let may_be_level = |&cell: &u32| {
            let sheet = self.owner(cell).map(|it| it.tile.sheets[self.cell(cell).sheet as usize]);
            let leeway =
                share * self.measures.climb + tolerance::same_height(height, self.measures.step);
            sheet.is_some_and(|it| {
                let rise = f64::from(height - it.height);
                rise >= -leeway && (it.slopes != 0 || rise <= leeway)
            })
        };
        let spots =
            self.cells_at(at).filter(may_be_level).filter_map(|cell| self.spot_in(cell, at));
        let mut level = spots.filter(|&spot| {
            spot.contact == Contact::Inside && self.is_level_with(spot, height, share)
        });
        // Floors that were drawn may coincide, and then only their ground tells which is meant.
        level.next().filter(|_| self.measures.headroom.is_some() || level.next().is_none())
    }

    /// The ground that a point belongs to, unless the level has only one sheet. With no height
    /// that is the lowest straight under the point, if there is any.
    pub fn home(&self, at: IVec2, height: Option<f32>) -> Option<Home> {
        if !self.measures.is_layered {
            return None;
        }
        let step = self.measures.step;
        let height = height.map(|height| f64::from(height) / step);
        let under = self.placed_near(Bounds::of([at])).flat_map(|placed| {
            placed.tile.probes(at - placed.offset).map(move |(sheet, _, ground)| {
                let ground = at.as_dvec2().extend(f64::from(ground) / step);
                placed.home(sheet, ground, ground.with_z(height.unwrap_or(ground.z)))
            })
        });
        let Some(height) = height else { return under.min_by(|a, b| a.at.z.total_cmp(&b.at.z)) };
        let under = under.min_by(|a, b| a.gap.total_cmp(&b.gap));
        if under.is_some_and(|home| home.gap <= tolerance::SAME_HEIGHT || self.is_in_body(home, at))
        {
            return under;
        }
        self.nearest_ground(at.as_dvec2().extend(height), under)
    }

    /// Whether an agent that stands on the ground under a point would hold it. Games keep the
    /// middle of a body, which may be nearer to a table's top than to the floor.
    fn is_in_body(&self, under: Home, at: IVec2) -> bool {
        let rise = (under.height - under.at.z) * self.measures.step;
        self.measures.headroom.is_some_and(|headroom| (0.0..headroom).contains(&rise))
            && self.spots(at).any(|spot| self.sheet(spot.cell) == under.sheet)
    }

    /// Looks in ever larger squares for ground that is nearer than the best so far.
    fn nearest_ground(&self, point: DVec3, mut best: Option<Home>) -> Option<Home> {
        let (at, mut radius) = (round(point.truncate()), tolerance::ON_MESH);
        loop {
            radius = best.map_or(8.0 * radius, |home| home.gap.min(8.0 * radius));
            let near = Bounds::around(at, radius);
            for placed in self.placed_near(near) {
                let offset = placed.offset.as_dvec2().extend(0.0);
                for index in placed.tile.ground_buckets.near(near.moved(-placed.offset)) {
                    let facet = &placed.tile.ground[index as usize];
                    let ground = facet.nearest(point - offset, self.measures.step) + offset;
                    if ground.distance(point) < best.map_or(f64::INFINITY, |home| home.gap) {
                        best = Some(placed.home(facet.sheet, ground, point));
                    }
                }
            }
            let is_everywhere = radius > f64::from(navbake_geometry::Lattice::HORIZON);
            if is_everywhere || !best.is_none_or(|home| home.gap > radius) {
                return best;
            }
        }
    }

    /// How far a spot is from a point with this home, given their distance in plan.
    ///
    /// Unless any floor will do, it is infinite for a spot that is not on the home's own ground,
    /// nor on what that leads to across a seam with a slope of 45 degrees at most.
    pub(crate) fn distance_from_home(
        &self,
        home: Option<Home>,
        spot: Spot,
        in_plan: f64,
        any_floor: bool,
    ) -> f64 {
        let Some(home) = home else { return in_plan };
        let height = f64::from(self.height(spot.cell, spot.at)) / self.measures.step;
        if any_floor {
            return DVec2::new(in_plan, height - home.height).length();
        }
        let apart = home.at.truncate().distance(spot.at.as_dvec2());
        let climb = self.measures.climb / self.measures.step + tolerance::SAME_HEIGHT;
        let is_gentle = (height - home.at.z).abs() <= apart + climb;
        let leads_on = || {
            let mut near = self.outline_near(Bounds::around(
                round(home.at.truncate()),
                apart + tolerance::ON_MESH,
            ));
            near.any(|(edge, key, _)| edge.is_seam() && (key, edge.sheet) == home.sheet)
        };
        let is_own_floor = self.measures.headroom.is_none() && self.floor(spot.cell) == home.floor;
        if is_own_floor || (is_gentle && (self.sheet(spot.cell) == home.sheet || leads_on())) {
            in_plan
        } else {
            f64::INFINITY
        }
    }

    /// Whether the line from a point to a spot enters something solid. It may leave one.
    pub(crate) fn passes_a_wall(&self, home: Option<Home>, from: IVec2, to: Spot) -> bool {
        let sheets = [Some(self.sheet(to.cell)), home.map(|home| home.sheet)];
        let floors = [Some(self.floor(to.cell)), home.map(|home| home.floor)];
        self.outline_near(Bounds::of([from, to.at]).grown(1)).any(|(edge, key, floor)| {
            let [a, b] = edge.ends;
            let is_own = match self.measures.headroom {
                Some(_) => sheets.contains(&Some((key, edge.sheet))),
                None => floors.contains(&Some(floor)),
            };
            !edge.is_seam()
                && is_own
                && side(a, b, from) >= 0
                && (side(a, b, to.at) as f64) < -tolerance::SEAM * distance(a, b)
                && meeting([from, to.at], edge.ends).is_some()
        })
    }
}

impl Placed<'_> {
    fn home(&self, sheet: u32, ground: DVec3, point: DVec3) -> Home {
        Home {
            floor: self.tile.sheets[sheet as usize].floor,
            at: ground,
            sheet: (self.tile.key, sheet),
            height: point.z,
            gap: ground.distance(point),
        }
    }

    /// An edge of the tile's outline as the mesh has it, and its floor.
    fn edge(&self, edge: OutlineEdge) -> (OutlineEdge, u32) {
        let floor = self.tile.sheets[edge.sheet as usize].floor;
        (OutlineEdge { ends: edge.ends.map(|end| end + self.offset), ..edge }, floor)
    }
}
