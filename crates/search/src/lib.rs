//! Search over any graph, explicit or implicit.
//!
//! ```
//! use navbake_search::{AStar, Search, from_fn};
//!
//! // From a number, add one or double it.
//! let numbers = from_fn(|&n: &u32| [(n + 1, 1.0), (n * 2, 1.0)]);
//! let outcome = AStar::new().find(&numbers, 1, |_| 0.0, |&n| n == 10)?;
//! assert_eq!(outcome.path.unwrap().nodes, [1, 2, 4, 5, 10]);
//! # Ok::<(), navbake_search::SearchError>(())
//! ```
#![no_std]

extern crate alloc;

mod astar;
mod error;
mod graph;
mod open_list;
mod outcome;
mod search;

pub use astar::{AStar, MAX_NODES, Ranking};
pub use error::SearchError;
pub use graph::{FnGraph, Graph, Reversible, from_fn};
pub use open_list::{BinaryHeap, BucketQueue, OpenList};
pub use outcome::{Outcome, Path, Step, Trace};
pub use search::{Search, Status};
