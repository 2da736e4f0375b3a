//! Paths between two points.

use alloc::vec::Vec;

use navbake_geometry::{Bounds, IVec2};
use navbake_model::{Goal, Spot, Wanted};

use super::Call;
use crate::route::{self, Detail};
use crate::world::{End, World};
use crate::{NoPath, Path, Position, Query, Scratch};

impl Query<'_> {
    /// The shortest path, or the cheapest if the level has areas or links.
    #[inline]
    pub fn path(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<Path<'_>, NoPath> {
        self.call()?.path(from.into(), to.into())
    }

    /// As [`Query::path`], but if the goal is off the mesh or cannot be reached, a path to the
    /// reachable point that is nearest to it in a straight line.
    #[inline]
    pub fn partial_path(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<Path<'_>, NoPath> {
        self.call()?.partial_path(from.into(), to.into())
    }

    /// The [cost](Path::cost) of the path, without its points. On ordinary ground that is its length.
    #[inline]
    #[doc(alias = "distance")]
    pub fn cost(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<f32, NoPath> {
        self.call()?.cost(from.into(), to.into())
    }

    /// The point to head for first: the path's first corner, or the goal if it is in view. If the
    /// start is at a link that the path takes, it is the link's other end.
    #[inline]
    pub fn next_waypoint(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<Position, NoPath> {
        self.call()?.next_waypoint(from.into(), to.into())
    }

    /// Whether there is a way, or an error if an end is off the mesh. It takes constant time,
    /// unless an overlay has changed the level or the network is of waypoints or a flood.
    #[inline]
    pub fn is_reachable(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<bool, NoPath> {
        self.call()?.reaches(from.into(), to.into())
    }
}

impl<'q> Call<'q> {
    fn path(mut self, from: Position, to: Position) -> Result<Path<'q>, NoPath> {
        let ends = self.ends(from, to)?;
        self.fill_path(ends)?;
        Ok(Path(&self.scratch.path))
    }

    #[inline]
    pub(super) fn fill_path(&mut self, ends: [End; 2]) -> Result<(), NoPath> {
        let cost = route::find(
            &self.world,
            self.scratch,
            ends.map(|end| end.spot),
            Detail::AllNodes,
            self.budget,
        )?;
        route::assemble(&self.world, self.scratch, ends, cost, true);
        Ok(())
    }

    fn partial_path(mut self, from: Position, to: Position) -> Result<Path<'q>, NoPath> {
        let start = self.start(from)?;
        match self.goal(to).and_then(|goal| self.fill_path([start, goal])) {
            Err(NoPath::GoalOffMesh | NoPath::Unreachable) => {
                let at = self
                    .world
                    .agent
                    .nav
                    .lattice_point(to, start.spot.at)
                    .ok_or(NoPath::GoalOffMesh)?;
                let goal =
                    Goal { at, height: to.height, reach: f64::INFINITY, through_walls: true };
                let mut finder = core::mem::take(&mut self.scratch.finder);
                let nearest = finder.nearest(
                    self.world.agent.ground(),
                    goal,
                    &mut Reachable::new(&self.world, self.scratch, start.spot),
                );
                self.scratch.finder = finder;
                let end = nearest
                    .map_or(start, |spot| End { spot, point: self.world.position(spot).point });
                self.budget = u64::MAX;
                self.fill_path([start, end])?;
                self.scratch.path.is_partial = true;
            }
            other => other?,
        }
        Ok(Path(&self.scratch.path))
    }

    fn cost(mut self, from: Position, to: Position) -> Result<f32, NoPath> {
        let spots = self.ends(from, to)?.map(|end| end.spot);
        route::cost(&self.world, self.scratch, spots, self.budget)
            .map(|cost| self.world.agent.nav.units(cost))
    }

    fn next_waypoint(mut self, from: Position, to: Position) -> Result<Position, NoPath> {
        let ends @ [start, goal] = self.ends(from, to)?;
        let world = self.world;
        if !world.has_areas() && !world.agent.nav.has_heights() {
            route::find(
                &world,
                self.scratch,
                [start.spot, goal.spot],
                Detail::CostAndFirstNode,
                self.budget,
            )?;
            match self.scratch.nodes.first().map(|&node| world.node_point(node)) {
                None => return Ok(goal.point.into()),
                Some(at) if at != start.spot.at && at != goal.spot.at => {
                    return Ok(world.agent.nav.point(at).into());
                }
                Some(_) => {}
            }
        }
        self.fill_path(ends)?;
        Path(&self.scratch.path).positions().nth(1).ok_or(NoPath::Unreachable)
    }

    fn reaches(mut self, from: Position, to: Position) -> Result<bool, NoPath> {
        let spots @ [from, to] = self.ends(from, to)?.map(|end| end.spot);
        if self.world.regions_tell_reach() {
            return Ok(self.world.baked_reaches(from.cell, to.cell));
        }
        match route::find(&self.world, self.scratch, spots, Detail::CostAndFirstNode, self.budget) {
            Err(NoPath::Unreachable) => Ok(false),
            found => found.map(|_| true),
        }
    }
}

/// The walkable ground that can be reached from a spot.
pub(super) struct Reachable<'a> {
    world: &'a World<'a>,
    pub scratch: &'a mut Scratch,
    from: Spot,
}

impl<'a> Reachable<'a> {
    pub fn new(world: &'a World<'a>, scratch: &'a mut Scratch, from: Spot) -> Self {
        if !world.regions_tell_reach() {
            route::flood(world, scratch, from);
        }
        Self { world, scratch, from }
    }
}

impl Wanted for Reachable<'_> {
    fn cell(&self, cell: u32) -> bool {
        self.world.cell(cell) && self.world.baked_reaches(self.from.cell, cell)
    }

    fn cover_edges(&self, near: Bounds, edges: &mut Vec<[IVec2; 2]>) {
        self.world.cover_edges(near, edges);
    }

    fn is_covered(&self, spot: Spot) -> bool {
        self.world.is_covered(spot)
    }

    fn accepts(&mut self, spot: Spot) -> bool {
        self.world.regions_tell_reach()
            || route::cost_after_flood(self.world, self.scratch, [self.from, spot]).is_some()
    }
}
