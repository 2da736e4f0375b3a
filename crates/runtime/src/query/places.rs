//! Questions about one point.

use navbake_geometry::IVec2;
use navbake_model::Goal;

use crate::{AreaId, Position, Query};

impl Query<'_> {
    /// Where a path from this position would start: the position itself if it is walkable, or the
    /// nearest walkable point within the snapping distance. It has the ground's height there.
    pub fn locate(&mut self, position: impl Into<Position>) -> Option<Position> {
        let mut call = self.call().ok()?;
        let end = call.start(position.into()).ok()?;
        Some(Position { point: end.point, ..call.world.position(end.spot) })
    }

    /// The walkable point that is nearest in a straight line, however far and whatever is between.
    pub fn nearest(&mut self, position: impl Into<Position>) -> Option<Position> {
        let (call, position) = (self.call().ok()?, position.into());
        let at = call.world.agent.nav.lattice_point(position, IVec2::ZERO)?;
        let goal = Goal { at, height: position.height, reach: f64::INFINITY, through_walls: true };
        let end =
            call.world.nearest(position, goal, &mut call.scratch.finder, &mut { call.world })?;
        Some(Position { point: end.point, ..call.world.position(end.spot) })
    }

    /// The area that a position is in, even a forbidden one. It is `None` on ordinary ground and
    /// off the mesh.
    pub fn area_at(&mut self, position: impl Into<Position>) -> Option<AreaId> {
        let mut call = self.call().ok()?;
        call.world = crate::world::World::new(call.world.agent, None);
        let cell = call.start(position.into()).ok()?.spot.cell;
        u32::from(call.world.mesh().cell(cell).area).checked_sub(1).map(AreaId)
    }
}
