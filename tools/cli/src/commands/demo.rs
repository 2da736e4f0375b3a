//! `navbake demo`.

use std::fmt::{self, Display};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use navbake::level::Level;
use navbake_agent::{Navigator, Order};
use navbake_notation::numbers::{significant, size};
use navbake_picture::palette::{OTHER_PATH, PATH};
use navbake_picture::routes;
use navbake_runtime::Overlay;
use serde::Serialize;

use super::simulate::read_resources;
use crate::nav_file::NavFile;
use crate::output::{Output, quoted};
use crate::output_file::{Claims, Kind, NavKind, OutputFile, read_text};
use crate::picture::{self, Picture, animation};
use crate::query_setup::QueryFlags;
use crate::run::{Run, default_speed};

const LEVEL: &str = include_str!("demo.json");
const COINS: &str = include_str!("demo_coins.json");
const RADIUS: f64 = 0.4;

/// Write a built-in level, bake it, and draw paths through it
#[derive(Args)]
#[command(after_help = "Examples:
  navbake demo
  navbake demo playground")]
pub struct Demo {
    /// Where to write castle.json, castle.nav, castle.svg, coins.json and run.svg
    #[arg(default_value = "navbake-demo")]
    folder: PathBuf,
}

#[derive(Serialize)]
struct Report {
    level: String,
    file: String,
    picture: String,
    resources: String,
    animation: String,
    bytes: u64,
    /// From `camp` to `treasure`, with the gate open and then closed.
    costs: [f64; 2],
}

/// A file that users are meant to edit.
struct Sample(&'static str);

impl Kind for Sample {
    const DESCRIPTION: &str = "as the demo wrote it";

    fn is_replaceable(&self, file: &mut dyn Read) -> io::Result<bool> {
        Ok(read_text(file, 2 * self.0.len() as u64)?.lines().eq(self.0.lines()))
    }
}

impl Demo {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let unmade = || format!("{}: cannot be made a folder; name another", self.folder.display());
        fs::create_dir_all(&self.folder).with_context(unmade)?;
        let (mut claims, at) = (Claims::reading([""; 0]), |name| self.folder.join(name));
        let level = claims.claim(&at("castle.json"), Sample(LEVEL))?;
        let coins = claims.claim(&at("coins.json"), Sample(COINS))?;
        let nav = claims.claim(&at("castle.nav"), NavKind)?;
        let svg = claims.claim(&at("castle.svg"), Picture)?;
        let run = claims.claim(&at("run.svg"), Picture)?;
        let baked =
            navbake::bake(&Level::from_json(LEVEL)?, &navbake::Options::new().with_radius(RADIUS))?;
        level.write(|file| file.write_all(LEVEL.as_bytes()))?;
        coins.write(|file| file.write_all(COINS.as_bytes()))?;
        nav.write(|file| baked.write_to(file))?;
        let loaded = NavFile::open(nav.path())?;
        let costs = draw(&loaded, &svg)?;
        animate(&loaded, coins.path(), &run)?;
        let [level, file, picture, resources, animation] =
            [level.path(), nav.path(), svg.path(), coins.path(), run.path()]
                .map(|path| path.display().to_string());
        output.result(&Report {
            level,
            file,
            picture,
            resources,
            animation,
            bytes: baked.size(),
            costs,
        })
    }
}

/// Draws the way in by the gate and the way in without it, and gives their costs.
fn draw(file: &NavFile, target: &OutputFile<Picture>) -> Result<[f64; 2]> {
    let nav = &file.nav;
    let setup = QueryFlags::default().in_file(file)?;
    let mut sheet = picture::backdrop(&setup)?;
    let (from, to) = (file.end("camp")?.position, file.end("treasure")?.position);
    let mut overlay = Overlay::new(nav);
    let mut cost = |is_open, colour, caption| -> Result<f64> {
        overlay.set_door_open(nav.door("gate").context("the demo has no gate")?, is_open)?;
        let mut query = nav.query().with_overlay(&overlay);
        let path = query.path(from, to)?;
        routes::bold(&mut sheet, path, colour, caption);
        Ok(significant(path.cost().into(), 4))
    };
    let closed = cost(false, OTHER_PATH, "path with the gate closed")?;
    let open = cost(true, PATH, "path with the gate open")?;
    target.save(&sheet)?;
    Ok([open, closed])
}

/// Draws an agent that gathers the coins in the best order.
fn animate(file: &NavFile, coins: &Path, target: &OutputFile<Picture>) -> Result<()> {
    let (setup, coins) = (QueryFlags::default().in_file(file)?, read_resources(file, coins)?);
    let (navigator, from) = (Navigator::new(default_speed(&file.nav)), file.end("camp")?.position);
    let run = Run::gather(&mut setup.query(), navigator, from, &coins, Order::Best)?;
    let mut sheet = picture::backdrop(&setup)?;
    animation::draw(&mut sheet, &run, &coins, setup.agent.radius());
    target.save(&sheet)
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [level, file, picture, coins, run] =
            [&self.level, &self.file, &self.picture, &self.resources, &self.animation]
                .map(|path| quoted(Path::new(path)));
        let ([open, closed], size) = (self.costs, size(self.bytes));
        write!(
            f,
            "\
{level}  a level with a moat, a road, a gate and a zip line
{file}   baked for an agent of radius {RADIUS} ({size})
{picture}   its picture: open this in a browser
{run}      an agent gathers coins: it moves, in a browser

From the camp to the treasure costs {open}, or {closed} with the gate closed.

Try next (inside the source folder, `cargo run --release --` stands for `navbake`):
  navbake path {file} --from camp --to treasure --close gate
  navbake simulate {file} --from camp --resources {coins} --close gate
  navbake info {file}
  navbake bake {level} --agent scout=0.3 --agent troll=1
  navbake draw {file} --agent troll --from camp --to treasure"
        )
    }
}
