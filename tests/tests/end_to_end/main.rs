//! navbake from a level to an answer, against known lengths and brute force.
//!
//! `NAVBAKE_EFFORT=100` tries a hundred times as many random levels. The ignored tests read public
//! maps from the folder `NAVBAKE_DATA`, or bake very large levels.

mod allocation;
mod areas;
mod batches;
mod bytes;
mod cells;
mod changes;
mod costs;
mod crowds;
mod filters;
mod floors;
mod frozen;
mod game;
mod gatherers;
mod known;
mod large;
mod lengths;
mod living_agents;
mod navigators;
mod networks;
mod open_levels;
mod options;
mod oracle;
mod overlays;
mod queries;
mod ranges;
mod saves;
mod scenery;
mod sight;
mod sight_on_scenery;
mod snapshots;
mod soak;
mod tactics;
mod tiles;
mod trials;
mod walks;
