//! Paths between two points.

use alloc::vec::Vec;

use navbake_geometry::{Bounds, IVec2};
use navbake_index::Detail;
use navbake_model::{Spot, SpotFilter, Target};

use super::Call;
use crate::route::work_of_flood;
use crate::space::{End, Space};
use crate::{NoPath, Path, PathRequest, Position, Query, Scratch};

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

    /// As [`Query::path`], but a search that runs out of [budget](Query::with_budget) waits in the
    /// request. It starts again if the request's ends, the level or the overlay have changed since.
    pub fn resume(&mut self, request: &mut PathRequest) -> Result<Path<'_>, NoPath> {
        let mut call = self.call()?;
        let ends = call.ends(request.ends[0], request.ends[1])?;
        // A request takes memory of its own only once it has to wait.
        let was_paused = request.is_paused();
        if was_paused {
            core::mem::swap(&mut call.scratch.router.search, &mut request.search);
        }
        let found = call.fill_path(ends);
        if found != Err(NoPath::Pending) {
            call.scratch.router.search.cancel();
        }
        if was_paused || found == Err(NoPath::Pending) {
            core::mem::swap(&mut call.scratch.router.search, &mut request.search);
        }
        found.map(|()| Path(&call.scratch.path))
    }

    /// How many edges all the searches in this query's memory have looked at: a measure of their work
    /// that is the same on every machine.
    pub fn search_effort(&mut self) -> u64 {
        self.memory.get().router.effort()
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

    /// Of the points that can be reached from one position, the nearest to another in a straight
    /// line: where a [partial path](Query::partial_path) ends.
    pub fn nearest_reachable(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<Position, NoPath> {
        let mut call = self.call()?;
        let from = call.start(from.into())?.spot;
        let spot = call.nearest_reachable(from, to.into())?;
        Ok(call.space.position(spot.unwrap_or(from)))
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
    /// unless an overlay has changed the level.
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
        let (Scratch { router, path, .. }, spots) = (&mut *self.scratch, ends.map(|end| end.spot));
        let found = router.find(&self.space, spots, Detail::AllNodes, self.budget)?;
        router.assemble(&self.space, ends, found, true, path);
        Ok(())
    }

    fn partial_path(mut self, from: Position, to: Position) -> Result<Path<'q>, NoPath> {
        let start = self.start(from)?;
        match self.goal(to).and_then(|goal| self.fill_path([start, goal])) {
            Err(NoPath::GoalOffMesh | NoPath::Unreachable | NoPath::NotLoaded) => {
                let spot = self.nearest_reachable(start.spot, to)?;
                let end =
                    spot.map_or(start, |spot| End { spot, point: self.space.position(spot).point });
                self.budget = u64::MAX;
                self.fill_path([start, end])?;
                self.scratch.path.is_partial = true;
            }
            other => other?,
        }
        Ok(Path(&self.scratch.path))
    }

    fn nearest_reachable(&mut self, from: Spot, to: Position) -> Result<Option<Spot>, NoPath> {
        let at = self.space.agent.nav.lattice_point(to, from.at).ok_or(NoPath::GoalOffMesh)?;
        let target = Target { at, height: to.height, radius: f64::INFINITY, through_walls: true };
        let mut snapper = core::mem::take(&mut self.scratch.snapper);
        let mut reachable = Reachable::new(&self.space, self.scratch, from);
        let nearest = snapper.nearest(self.space.mesh(), target, &mut reachable);
        self.scratch.snapper = snapper;
        Ok(nearest)
    }

    fn cost(mut self, from: Position, to: Position) -> Result<f32, NoPath> {
        let spots = self.ends(from, to)?.map(|end| end.spot);
        self.scratch
            .router
            .cost(&self.space, spots, self.budget)
            .map(|cost| self.space.agent.nav.units(cost))
    }

    fn next_waypoint(mut self, from: Position, to: Position) -> Result<Position, NoPath> {
        let ends @ [start, goal] = self.ends(from, to)?;
        let space = self.space;
        let (Scratch { router, path, .. }, spots) = (&mut *self.scratch, [start.spot, goal.spot]);
        let is_plain = !space.has_areas() && !space.agent.nav.has_heights();
        let detail = if is_plain { Detail::CostAndFirstNode } else { Detail::AllNodes };
        let mut found = router.find(&space, spots, detail, self.budget)?;
        if is_plain && !found.has_stops {
            match router
                .nodes
                .first()
                .zip(space.index)
                .map(|(&node, it)| it.network.points[node as usize])
            {
                None => return Ok(goal.point.into()),
                Some(at) if at != start.spot.at && at != goal.spot.at => {
                    return Ok(space.agent.nav.point(at).into());
                }
                Some(_) => found = router.find(&space, spots, Detail::AllNodes, self.budget)?,
            }
        }
        router.assemble(&space, ends, found, true, path);
        Path(&self.scratch.path).positions().nth(1).ok_or(NoPath::Unreachable)
    }

    fn reaches(mut self, from: Position, to: Position) -> Result<bool, NoPath> {
        let spots @ [from, to] = self.ends(from, to)?.map(|end| end.spot);
        if self.space.regions_tell_reach() {
            return Ok(self.space.layer.reaches(from.cell, to.cell));
        }
        match self.scratch.router.find(&self.space, spots, Detail::CostAndFirstNode, self.budget) {
            Err(NoPath::Unreachable | NoPath::NotLoaded) => Ok(false),
            found => found.map(|_| true),
        }
    }
}

/// The walkable ground that can be reached from a spot.
pub(super) struct Reachable<'a> {
    space: &'a Space<'a>,
    pub scratch: &'a mut Scratch,
    from: Spot,
    is_flooded: bool,
    /// The count of its memory's effort at which searches have cost half as much as a flood.
    flood_at: u64,
}

impl<'a> Reachable<'a> {
    pub fn new(space: &'a Space<'a>, scratch: &'a mut Scratch, from: Spot) -> Self {
        let work = if space.regions_tell_reach() { 0 } else { work_of_flood(space) };
        Self {
            flood_at: scratch.router.effort() + work as u64 / 2,
            space,
            scratch,
            from,
            is_flooded: false,
        }
    }

    /// Searches everywhere, unless that has been done.
    pub fn flood(&mut self) {
        if !core::mem::replace(&mut self.is_flooded, true) {
            self.scratch.router.flood(self.space, self.from);
        }
    }
}

impl SpotFilter for Reachable<'_> {
    fn cell(&self, cell: u32) -> bool {
        self.space.cell(cell) && self.space.layer.reaches(self.from.cell, cell)
    }

    fn cover_edges(&self, near: Bounds, edges: &mut Vec<[IVec2; 2]>) {
        self.space.cover_edges(near, edges);
    }

    fn is_covered(&self, spot: Spot) -> bool {
        self.space.is_covered(spot)
    }

    fn accepts(&mut self, spot: Spot) -> bool {
        if self.space.regions_tell_reach() {
            return true;
        }
        // Nearly always the first spot can be reached, and a flood would cost far more than showing it.
        let router = &mut self.scratch.router;
        if !self.is_flooded && router.effort() < self.flood_at {
            return router
                .find(self.space, [self.from, spot], Detail::CostAndFirstNode, u64::MAX)
                .is_ok();
        }
        self.flood();
        self.scratch.router.cost_after_flood(self.space, spot).is_some()
    }
}
