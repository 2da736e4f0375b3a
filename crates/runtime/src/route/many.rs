//! The costs from one start to many goals.

use navbake_index::Reader;
use navbake_model::Spot;

use super::break_even::BreakEven;
use super::router::Router;
use crate::space::Space;

impl Router {
    /// The costs from one start to many goals, with the start's share of the work done once.
    pub fn find_costs(
        &mut self,
        space: &Space,
        from: Spot,
        goals: &[Option<Spot>],
        report: &mut dyn FnMut(usize, Option<f64>),
    ) {
        // Among areas each path is refined on its own.
        let shares = !space.has_areas() && space.is_exact();
        let table = space.index.filter(|index| space.overlay.is_none() && index.has_table());
        let mut table = table.filter(|_| shares).map(|index| space.reader(index));
        let (mut break_even, mut held, mut is_flooded) = (BreakEven::new(from, goals), None, false);
        for (index, to) in goals.iter().enumerate() {
            let cost = |to: Spot| match held {
                Some(reader) => self.cost_from_held(space, reader, [from, to]),
                None if is_flooded => self.cost_after_flood(space, to),
                None => {
                    let before = self.effort();
                    let cost = self.cost(space, [from, to], u64::MAX).ok();
                    let is_due =
                        |_: &mut Reader| break_even.is_hold_due(to, cost, [index + 1, goals.len()]);
                    if let Some(reader) = table.take_if(is_due) {
                        held = reader.hold(&mut self.memory.lookup, from).then_some(reader);
                    } else if shares && break_even.is_flood_due(space, to, self.effort() - before) {
                        self.flood(space, from);
                        is_flooded = true;
                    }
                    cost
                }
            };
            report(index, to.filter(|to| space.layer.reaches(from.cell, to.cell)).and_then(cost));
        }
    }

    fn cost_from_held(
        &mut self,
        space: &Space,
        reader: Reader,
        [from, to]: [Spot; 2],
    ) -> Option<f64> {
        let mut cost = space.walk(from, to);
        if cost.is_infinite() || space.has_links() {
            cost = reader
                .cost_from_held(&mut self.memory.lookup, [from, to])
                .map_or(cost, |it| it.min(cost));
        }
        cost.is_finite().then_some(cost)
    }
}
