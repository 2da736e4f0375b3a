//! Cheapest paths among areas: the weighted region problem.
//!
//! A roadmap can cross a border only at its nodes. So the search slides each crossing along its
//! border as it goes, and the route that it chooses is then refined until it obeys Snell's law.

mod borders;
mod crossing;
mod entries;
mod freedom;
mod labels;
mod newton;
mod refine;
mod search;
mod tips;
mod waking;

use navbake_geometry::exact::distance;
use navbake_geometry::tolerance;
use navbake_model::Spot;

pub(super) use self::labels::AreaSearch;
pub(super) use self::refine::Refiner;
pub(super) use self::search::AreaSearcher;
pub(super) use self::tips::{Ground, find_tips};
use crate::space::Space;

/// A table serves only trips that cost this share of the level's size, times its dearest price.
/// The nodes on a border are at most a 64th of that size apart.
const LONG_TRIP: f64 = 0.25;

/// Whether paths refract at borders. Those of the other kinds of network keep to their nodes.
#[inline]
pub(super) fn refracts(space: &Space) -> bool {
    space.has_areas() && space.is_exact()
}

/// Whether no walk can beat a straight one of this cost.
pub(super) fn is_unbeatable(space: &Space, [from, to]: [Spot; 2], direct: f64) -> bool {
    let least = distance(from.at, to.at) * space.least_price();
    direct <= least * (1.0 + tolerance::SETTLED)
}

/// Whether a table's nodes are close enough together to choose a route of this cost.
pub(super) fn trusts_table(space: &Space, ends: [Spot; 2], cost: f64) -> bool {
    let bounds = space.mesh().bounds();
    let size = (bounds.max().as_dvec2() - bounds.min().as_dvec2()).max_element();
    let detour =
        || ends.iter().map(|&end| borders::most_near(space, end, |it| it.detour)).sum::<f64>();
    // Version 1 has no nodes that face each other across a thin area.
    cost >= LONG_TRIP * size
        && !space.agent.nav.catalog().is_from_version_1
        && detour() <= 2.0 * tolerance::SMALL_GAIN * cost
}
