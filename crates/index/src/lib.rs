//! The index: all that is baked for speed. This crate alone knows how its network, wedges, labels,
//! tables and landmarks are laid out, built, checked and read.
//!
//! **Internal:** this crate exists so that navbake's crates can talk to each other, and any release
//! may change it. The feature `build` is a stage of the baker in the crate `navbake`, and the rest
//! is a part of `navbake-runtime`.
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(feature = "build")]
mod build;
mod check;
mod compact;
mod dense;
mod end_label;
mod entries;
mod filter;
mod index;
mod labels;
mod landmarks;
mod lookup;
mod loose;
mod network;
mod packer;
mod sections;
mod simd;
mod span;
mod table;
mod wedges;

#[cfg(feature = "build")]
#[doc(hidden)]
pub use build::{Budget, Error, Limits, Link, Plan, Size, graph};
#[doc(hidden)]
pub use {
    compact::Meeting,
    entries::Detail,
    index::Index,
    labels::Labels,
    landmarks::LandmarkBound,
    lookup::{Lookup, Reader},
    loose::LooseLabels,
    network::{Edge, LANDMARKS, MIXED_AREAS, Network, Node, ShortEdge},
    simd::prefetch,
    span::Span,
    table::{DenseTable, Table},
    wedges::{Sector, Wedge, Wedges},
};
