//! The flags that say what to bake from a level.

use clap::Args;
use navbake::level::Body;
use navbake::{NetworkKind, TableKind};
use navbake_recipe::Settings;

use crate::values::{self, Point};

#[derive(Args)]
#[command(next_help_heading = "Baking")]
pub struct BakeFlags {
    /// The agent's radius, in the level's unit [default: 0]
    #[arg(long, value_name = "R", value_parser = values::length, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// A named agent in place of --radius, as in ogre=0.9 or ogre=0.9,height=3; can be repeated
    #[arg(long, value_name = "NAME=R", value_parser = values::agent, conflicts_with = "radius")]
    agent: Vec<(String, Body)>,
    /// The headroom that the agent needs in a 3D model [default: 1.8]
    #[arg(long, value_name = "H", value_parser = values::length, allow_negative_numbers = true)]
    height: Option<f64>,
    /// The highest step that it takes [default: 0.4 on scenery, else 0.01]
    #[arg(long, value_name = "C", value_parser = values::length, allow_negative_numbers = true)]
    climb: Option<f64>,
    /// The steepest ground of a 3D model that it walks on [default: 45; any with --walkable]
    #[arg(long, value_name = "DEGREES", value_parser = values::length, allow_negative_numbers = true)]
    max_slope: Option<f64>,
    /// Add jumps across a 3D model's gaps up to this wide
    #[arg(long, value_name = "DISTANCE", value_parser = values::length, allow_negative_numbers = true)]
    jump: Option<f64>,
    /// Add one-way drops from a 3D model's ledges up to this high
    #[arg(long, value_name = "HEIGHT", value_parser = values::length, allow_negative_numbers = true)]
    drop: Option<f64>,
    /// Let it crouch to this height, in an area named crouch [default cost: 2]
    #[arg(long, value_name = "HEIGHT[@COST]", value_parser = values::costed)]
    crouch: Option<(f64, Option<f64>)>,
    /// Make steeper ground an area named steep [default cost: 2]
    #[arg(long, value_name = "DEGREES[@COST]", value_parser = values::costed)]
    steep: Option<(f64, Option<f64>)>,
    /// The path network; only corners gives exact shortest paths
    #[arg(long, value_name = "KIND", default_value = "corners", ignore_case = true)]
    #[arg(value_parser = values::named(NetworkKind::ALL.iter().copied(), NetworkKind::name))]
    network: NetworkKind,
    /// The table; auto takes the fastest that is reasonable to ship
    #[arg(long, value_name = "KIND", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = values::named(TableChoice::all(), TableChoice::name))]
    table: TableChoice,
    /// The largest file to allow, as in 5000000, 64MB or 2GiB [default: 1GiB; auto aims under 256MB]
    #[arg(long, value_name = "BYTES", value_parser = values::size)]
    max_size: Option<u64>,
    /// Straighten jagged borders by up to this much; the free space only shrinks
    #[arg(long, value_name = "TOLERANCE", value_parser = values::length, allow_negative_numbers = true)]
    simplify: Option<f64>,
    /// Grow a flood network from here alone [default: from every region]
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    flood_from: Option<Point>,
    /// The distance between a flood network's nodes [default: suits the level and the radius]
    #[arg(long, value_name = "DISTANCE", value_parser = values::length, allow_negative_numbers = true)]
    spacing: Option<f64>,
    /// Build no index: a quick bake and a small file, but every path is a search
    #[arg(long, conflicts_with_all = ["network", "table"])]
    no_index: bool,
    /// Keep the level's shapes in the file, so that a game or `navbake edit` can change it
    #[arg(long)]
    editable: bool,
    /// Bake only the Kth of N parts, for `navbake join` or for a world to load
    #[arg(long, value_name = "K/N", value_parser = values::shard, conflicts_with_all = ["network", "table"])]
    shard: Option<[u32; 2]>,
    /// Cut the level into square tiles this wide, rounded up to a power of two
    #[arg(long, value_name = "WIDTH", value_parser = values::length, allow_negative_numbers = true)]
    tile_size: Option<f64>,
    /// The finest detail to keep, rounded up to a power of two [default: suits the level]
    #[arg(long, value_name = "STEP", value_parser = values::length, allow_negative_numbers = true)]
    resolution: Option<f64>,
    /// How many threads to use; the file is the same for any number [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

/// A kind of table, or the baker's own choice.
#[derive(Clone, Copy)]
pub struct TableChoice(pub Option<TableKind>);

impl TableChoice {
    pub fn all() -> impl Iterator<Item = Self> {
        [None].into_iter().chain(TableKind::ALL.iter().copied().map(Some)).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.map_or("auto", TableKind::name)
    }
}

impl BakeFlags {
    pub fn apply(&self, settings: &mut Settings) {
        settings.radius = self.radius;
        settings.agents = self.agent.clone();
        settings.height = self.height;
        settings.climb = self.climb;
        settings.max_slope = self.max_slope;
        settings.jump = self.jump;
        settings.drop = self.drop;
        settings.crouch = self.crouch;
        settings.steep = self.steep;
        settings.network = self.network;
        settings.table = self.table.0;
        settings.max_size = self.max_size;
        settings.simplify = self.simplify;
        settings.flood_from = self.flood_from.clone().map(|Point(point)| point);
        settings.spacing = self.spacing;
        settings.no_index = self.no_index;
        settings.editable = self.editable;
        settings.shard = self.shard;
        settings.tile_size = self.tile_size;
        settings.resolution = self.resolution;
        settings.threads = self.threads;
    }
}
