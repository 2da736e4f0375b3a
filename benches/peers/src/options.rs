//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

const MAPS: &str = "arena2,brc202d,Aftershock,AcrosstheCape,Aurora,scene_mp_2p_01";

/// Runs navbake and its peers on the same queries, on one thread, and checks navbake's lengths
/// against polyanya's. Exits with status 1 if one differs.
#[derive(Parser)]
pub struct Options {
    /// The folder that holds `maps/`
    #[arg(long, env = "NAVBAKE_DATA")]
    pub data: PathBuf,
    /// The maps to run. These are generated: forest, savanna, city, cave, tower and doors, each
    /// perhaps with a size, as in cave-2560
    #[arg(long, value_delimiter = ',', default_value = MAPS)]
    pub maps: Vec<String>,
    /// The peers to run; give the flag alone for none
    #[arg(long, value_delimiter = ',', num_args = 0.., default_value = "polyanya,detour,landmass")]
    pub peers: Vec<Peer>,
    /// The kinds of table to bake. Ratios are against the first that fits
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    pub tables: Vec<Table>,
    /// The agent's radius. Above 0, peers get navbake's cells, and ends move to cell centres
    #[arg(long, default_value_t = 0.0)]
    pub radius: f64,
    /// Use only this many queries of each map
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    pub sample: Option<u32>,
    /// How often the engines take turns at all the queries. Each query's best time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    pub passes: u32,
    /// The most frames, of 8 queries each, to time on each map
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..))]
    pub frames: u16,
    /// Measure doors and run-time obstacles instead, against polyanya on the unchanged map
    #[arg(long, conflicts_with_all = ["json", "chart", "radius", "tables", "peers"])]
    pub changes: bool,
    /// Measure range, walls and sight instead
    #[arg(long, conflicts_with_all = ["json", "chart", "radius", "tables", "peers", "changes"])]
    pub around: bool,
    /// Measure paths among areas instead, on a generated field
    #[arg(long, conflicts_with_all = ["json", "chart", "radius", "tables", "peers", "maps"])]
    pub areas: bool,
    /// Measure edits and navigators in a world instead, against polyanya on the unchanged map
    #[arg(long, conflicts_with_all = ["json", "chart", "changes", "tables", "peers"])]
    pub edits: bool,
    /// With --edits, the nodes that all the navigators together may expand in one tick
    #[arg(long, default_value_t = 3000, requires = "edits")]
    pub budget: u32,
    /// Also write the results to this file as JSON
    #[arg(long)]
    pub json: Option<PathBuf>,
    /// Also draw the warm frames' times in this SVG file
    #[arg(long)]
    pub chart: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Peer {
    Polyanya,
    Detour,
    Landmass,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Polyanya => "polyanya",
            Self::Detour => "Detour",
            Self::Landmass => "landmass",
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Table {
    Auto,
    Dense,
    Compact,
    None,
}

impl Table {
    /// The engine's name in a report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "navbake",
            Self::Dense => "navbake dense",
            Self::Compact => "navbake compact",
            Self::None => "navbake none",
        }
    }
}
