//! The colours of all pictures.
#![allow(missing_docs, reason = "each name says what has the colour")]

pub const PAPER: &str = "#ffffff";
pub const INK: &str = "#27303f";
pub const SOLID: &str = "#323d4f";
pub const CLEARANCE: &str = "#c3c7cd";
pub const GROUND: &str = "#f8f6f0";
pub const CELL: &str = "#8d8573";
pub const NETWORK: &str = "#2f7fd0";
pub const MISSED: &str = "#f7a8b8";
pub const DOOR: &str = "#0f9d8a";
pub const BLOCK: &str = "#9c2f4f";
pub const LINK: &str = "#8250df";
pub const PATH: &str = "#e5383b";
pub const OTHER_PATH: &str = "#f08c00";
pub const RANGE: &str = "#1c6dd0";
pub const VIEW: &str = "#f5b301";
pub const OPEN_SET: &str = "#69c779";
pub const CLOSED_SET: &str = "#a9cdf0";
/// Areas that cost more than ordinary ground, and those that do not.
pub const DEAR_AREAS: [&str; 4] = ["#a8d3ee", "#cdb08e", "#cdbbe6", "#e8b7a0"];
pub const CHEAP_AREAS: [&str; 2] = ["#f3e3a6", "#cbe6b0"];

/// The ground's colour on each floor, from the lowest. Neighbours differ in hue, not only in shade.
pub fn floor(rank: usize) -> &'static str {
    const RAISED: [&str; 9] = [
        "#8fd3b0", "#f6c470", "#9bbcf2", "#eea3c0", "#cfdc72", "#b9a2e8", "#6fcfdc", "#f29a7e",
        "#bfa888",
    ];
    rank.checked_sub(1).map_or(GROUND, |raised| RAISED[raised % RAISED.len()])
}
