//! Area costs, doors and links for one kind of agent.

use std::mem::MaybeUninit;

use navbake_runtime::{AreaId, DoorId, Filter, LinkId};

use crate::NavbakeQuery;
use crate::arguments::{create, limit, require};
use crate::status::{NavbakeStatus, guard};

/// Area costs, doors and links for one kind of agent. For what it names it overrules the query's
/// overlay. If it names an id that the file lacks, queries are `NAVBAKE_STATUS_WRONG_FILE`.
#[derive(Debug, Default)]
pub struct NavbakeFilter(Filter);

/// Makes a filter that changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_filter_new(
    filter: Option<&mut MaybeUninit<Option<Box<NavbakeFilter>>>>,
) -> NavbakeStatus {
    create("filter", filter, || Ok(NavbakeFilter::default()))
}

/// Frees a filter.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_filter_free(filter: Option<Box<NavbakeFilter>>) {
    drop(filter);
}

/// Gives an area a cost for each unit of length, from 1e-12 to 1e12. `INFINITY` forbids it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_filter_set_area_cost(
    filter: Option<&mut NavbakeFilter>,
    area: u32,
    cost: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(filter);
        Ok(filter.0.set_area_cost(AreaId::from_index(area), limit("cost", cost)?)?)
    })
}

/// Lets the agent through a door even if it is closed, or keeps it out even if it is open.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_filter_set_door_usable(
    filter: Option<&mut NavbakeFilter>,
    door: u32,
    usable: bool,
) -> NavbakeStatus {
    guard(|| {
        require!(filter);
        filter.0.set_door_usable(DoorId::from_index(door), usable);
        Ok(())
    })
}

/// Lets the agent take a link even if it is switched off, or keeps it off one that is on.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_filter_set_link_usable(
    filter: Option<&mut NavbakeFilter>,
    link: u32,
    usable: bool,
) -> NavbakeStatus {
    guard(|| {
        require!(filter);
        filter.0.set_link_usable(LinkId::from_index(link), usable);
        Ok(())
    })
}

/// Gives a query a copy of a filter as it is now. A null filter takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_filter(
    query: Option<&mut NavbakeQuery>,
    filter: Option<&NavbakeFilter>,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        query.inner.set_filter(filter.map(|filter| filter.0.clone()));
        Ok(())
    })
}
