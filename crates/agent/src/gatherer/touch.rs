//! Finding the resources that an agent's disc passes over.

use alloc::vec::Vec;

use navbake_runtime::{Position, Query};

use crate::leg::{Leg, noise, plan};

/// Resources, with an index by x that spares a tick from looking at them all.
#[derive(Clone, Debug)]
pub(super) struct Resources {
    pub positions: Vec<Position>,
    by_x: Vec<usize>,
}

impl Resources {
    pub fn new(positions: Vec<Position>) -> Self {
        let is_finite = |&index: &usize| plan(positions[index]).is_finite();
        let mut by_x: Vec<_> = (0..positions.len()).filter(is_finite).collect();
        by_x.sort_unstable_by(|&a, &b| positions[a].point[0].total_cmp(&positions[b].point[0]));
        Self { positions, by_x }
    }

    /// Those that a walk might touch.
    pub fn near(&self, query: &Query, leg: Leg) -> &[usize] {
        let (ends, reach) = ([leg.from, leg.to].map(|end| plan(end).x), reach(query));
        let x = |index: &usize| plan(self.positions[*index]).x;
        let rest =
            &self.by_x[self.by_x.partition_point(|it| x(it) < ends[0].min(ends[1]) - reach)..];
        &rest[..rest.partition_point(|it| x(it) <= ends[0].max(ends[1]) + reach)]
    }
}

/// A resource against a wall is exactly one radius from the mesh, and so needs some slack.
fn reach(query: &Query) -> f64 {
    f64::from(query.agent().radius()) + 2.0 * noise(query)
}

/// How far along a walk the agent's disc first covers a resource, if it does.
pub(super) fn first_touch(query: &mut Query, leg: Leg, resource: Position) -> Option<f64> {
    let gap = leg.gap(resource);
    if gap.is_nan() || gap > reach(query) {
        return None;
    }
    let (along, radius) = (leg.along(resource), f64::from(query.agent().radius()));
    let aside = plan(leg.from).distance_squared(plan(resource)) - along * along;
    let early = navbake_geometry::exact::sqrt((radius * radius - aside).max(0.0) as f32);
    if query.nav().floors().len() > 1 {
        // From above, a disc also covers what lies on other floors.
        let abreast = leg.at(query, along.max(0.0), leg.from);
        let ground = query.nearest(resource)?;
        let seen = query.slide(abreast, ground).ok()?;
        let rise = seen.height.zip(ground.height).map_or(0.0, |(a, b)| (a - b).abs());
        if f64::from(rise) > reach(query) + noise(query) {
            return None;
        }
    }
    Some((along - f64::from(early)).max(0.0).min(leg.length))
}
