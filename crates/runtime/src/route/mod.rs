//! Finding the best route between two spots: from the table where that holds, or else by a search.

mod areas;
mod assemble;
mod beams;
mod bends;
mod break_even;
mod dead_ends;
mod detours;
mod flood;
mod heuristic;
mod many;
mod nodes;
mod open_list;
mod roadmap;
mod router;
mod search;
mod shared;
mod stops;
mod sweep;
mod tree;
mod views;
mod waking;
mod zones;

pub(crate) use self::break_even::work_of_flood;
pub(crate) use self::router::Router;
pub(crate) use self::search::Search;
pub(crate) use self::shared::Backwards;
