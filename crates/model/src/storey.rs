//! Heights, and which floor a point is meant to be on.

use navbake_geometry::exact::{distance, meeting, side};
use navbake_geometry::{Bounds, IVec2, tolerance};

use crate::{Catalog, Mesh, Scenery, Spot};

/// One agent's mesh, with the level that it lies in.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    /// The level's floors and lattice.
    pub catalog: &'a Catalog,
    /// The level's own shapes.
    pub scenery: &'a Scenery<'a>,
    /// The agent's mesh.
    pub mesh: &'a Mesh<'a>,
}

/// A point's height, and the ground nearest to it straight above or below. Heights are in steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storey {
    height: f64,
    /// The ground's floor and height.
    home: Option<(u32, f64)>,
}

impl Ground<'_> {
    /// The height of a cell's floor at a point.
    #[inline]
    pub fn height(&self, cell: u32, at: IVec2) -> f32 {
        let index = self.mesh.cell(cell).floor;
        let floor = &self.catalog.floors[index as usize];
        floor.slopes.then(|| self.scenery.height(index, at)).flatten().unwrap_or(floor.height)
    }

    /// The storey of a point, unless the level has only one. With no height it is the lowest.
    pub(crate) fn storey(&self, at: IVec2, height: Option<f32>) -> Option<Storey> {
        if self.catalog.floors.len() == 1 {
            return None;
        }
        let steps = |height: f32| f64::from(height) / self.catalog.lattice.step();
        let floors = self.scenery.floors_at(at).map(|(floor, height)| (floor, steps(height)));
        let rank = |ground: f64| height.map_or(ground, |height| (ground - steps(height)).abs());
        let home = floors.min_by(|a, b| rank(a.1).total_cmp(&rank(b.1)));
        let height = height.map(steps).or(home.map(|home| home.1))?;
        Some(Storey { height, home })
    }

    /// How far a spot is from a point of this storey, given their distance in plan. It is infinite
    /// for a spot on the wrong floor.
    ///
    /// The ground under or over the point is right, and so is any that a slope of 45 degrees could
    /// reach from it. Another floor is right only if it is nearer than that ground.
    pub(crate) fn remoteness(&self, storey: Option<Storey>, spot: Spot, in_plan: f64) -> f64 {
        let Some(storey) = storey else { return in_plan };
        let height = f64::from(self.height(spot.cell, spot.at)) / self.catalog.lattice.step();
        let direct = navbake_geometry::DVec2::new(in_plan, height - storey.height).length();
        let Some((floor, ground)) = storey.home else { return direct };
        let gap = (ground - storey.height).abs();
        if self.mesh.cell(spot.cell).floor == floor
            || (height - ground).abs() <= in_plan + tolerance::SAME_HEIGHT
        {
            gap + in_plan
        } else if direct < gap {
            direct
        } else {
            f64::INFINITY
        }
    }

    /// Whether the line from a point to a spot enters something solid. It may leave one.
    pub(crate) fn passes_a_wall(&self, storey: Option<Storey>, from: IVec2, to: Spot) -> bool {
        let floors =
            [Some(self.mesh.cell(to.cell).floor), storey.and_then(|storey| Some(storey.home?.0))];
        let near = self.scenery.outline_buckets.near(Bounds::of([from, to.at]).grown(1));
        near.map(|index| self.scenery.outline[index as usize]).any(|edge| {
            let [a, b] = edge.ends;
            edge.is_seam == 0
                && floors.contains(&Some(edge.floor))
                && side(a, b, from) >= 0
                && (side(a, b, to.at) as f64) < -tolerance::SEAM * distance(a, b)
                && meeting([from, to.at], edge.ends).is_some()
        })
    }
}
