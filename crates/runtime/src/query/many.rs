//! Questions about many goals at once, which share their work.

use alloc::vec::Vec;

use super::Call;
use crate::{NoPath, Position, Query, route};

impl Query<'_> {
    /// The [distance](Query::distance) from one start to each goal, or `None` where a goal is off the
    /// mesh or cannot be reached. `distances` is cleared first.
    pub fn distances<P: Into<Position>>(
        &mut self,
        from: impl Into<Position>,
        goals: impl IntoIterator<Item = P>,
        distances: &mut Vec<Option<f32>>,
    ) -> Result<(), NoPath> {
        distances.clear();
        let mut call = self.call()?;
        call.place_goals(goals);
        call.for_each_goal(from.into(), |_, distance| distances.push(distance))
    }

    /// The index of the goal that is nearest on foot, and its [distance](Query::distance). Of goals
    /// that are equally near it is the first.
    pub fn nearest_goal<P: Into<Position>>(
        &mut self,
        from: impl Into<Position>,
        goals: impl IntoIterator<Item = P>,
    ) -> Result<(usize, f32), NoPath> {
        let (mut call, mut nearest) = (self.call()?, None::<(usize, f32)>);
        call.place_goals(goals);
        call.for_each_goal(from.into(), |index, distance| {
            if let Some(distance) =
                distance.filter(|&distance| nearest.is_none_or(|(_, least)| distance < least))
            {
                nearest = Some((index, distance));
            }
        })?;
        nearest.ok_or(NoPath::Unreachable)
    }

    /// The [distances](Query::distances) from each start to each goal, a row for each start. A start
    /// that is off the mesh has a row of `None`. `matrix` is cleared first.
    pub fn distance_matrix<P: Into<Position>, Q: Into<Position>>(
        &mut self,
        starts: impl IntoIterator<Item = P>,
        goals: impl IntoIterator<Item = Q>,
        matrix: &mut Vec<Option<f32>>,
    ) -> Result<(), NoPath> {
        matrix.clear();
        let mut call = self.call()?;
        call.place_goals(goals);
        for from in starts {
            if call.for_each_goal(from.into(), |_, distance| matrix.push(distance)).is_err() {
                matrix.resize(matrix.len() + call.scratch.spots.len(), None);
            }
        }
        Ok(())
    }
}

impl Call<'_> {
    fn place_goals<P: Into<Position>>(&mut self, goals: impl IntoIterator<Item = P>) {
        self.scratch.spots.clear();
        for goal in goals {
            let spot = self.goal(goal.into()).ok().map(|end| end.spot);
            self.scratch.spots.push(spot);
        }
    }

    fn for_each_goal(
        &mut self,
        from: Position,
        mut report: impl FnMut(usize, Option<f32>),
    ) -> Result<(), NoPath> {
        let (from, nav) = (self.start(from)?.spot, self.world.agent.nav);
        route::find_costs(&self.world, self.scratch, from, &mut |index, cost| {
            report(index, cost.map(|cost| nav.units(cost)))
        });
        Ok(())
    }
}
