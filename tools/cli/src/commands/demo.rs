//! `navbake demo`.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use navbake::level::Level;
use navbake_agent::{Navigator, Order};
use navbake_runtime::Overlay;
use serde::Serialize;

use super::simulate::read_resources;
use crate::nav_file::NavFile;
use crate::numbers::{significant, size};
use crate::output::{Output, quoted, save};
use crate::picture::palette::{OTHER_PATH, PATH};
use crate::picture::{self, Layer, PictureFlags, animation, routes};
use crate::run::{Run, default_speed};
use crate::situation::SituationFlags;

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

impl Demo {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let unmade = || format!("{}: cannot be made a folder; name another", self.folder.display());
        fs::create_dir_all(&self.folder).with_context(unmade)?;
        let [level, nav, svg] =
            ["json", "nav", "svg"].map(|kind| self.folder.join("castle").with_extension(kind));
        let baked =
            navbake::bake(&Level::from_json(LEVEL)?, &navbake::Options::new().with_radius(RADIUS))?;
        save(&level, |file| file.write_all(LEVEL.as_bytes()))?;
        save(&nav, |file| baked.write_to(file))?;
        let [coins, run] = ["coins.json", "run.svg"].map(|name| self.folder.join(name));
        save(&coins, |file| file.write_all(COINS.as_bytes()))?;
        let loaded = NavFile::open(&nav)?;
        let costs = draw(&loaded, &svg)?;
        animate(&loaded, &coins, &run)?;
        let [level, file, picture, resources, animation] =
            [level, nav, svg, coins, run].map(|path| path.display().to_string());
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
fn draw(file: &NavFile, target: &Path) -> Result<[f64; 2]> {
    let nav = &file.nav;
    let situation = SituationFlags::default().in_file(file)?;
    let mut sheet = picture::of_level(&situation, &PictureFlags::without(Layer::Network))?;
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
    sheet.save(target)?;
    Ok([open, closed])
}

/// Draws an agent that gathers the coins in the best order.
fn animate(file: &NavFile, coins: &Path, target: &Path) -> Result<()> {
    let (situation, coins) =
        (SituationFlags::default().in_file(file)?, read_resources(file, coins)?);
    let (navigator, from) = (Navigator::new(default_speed(&file.nav)), file.end("camp")?.position);
    let run = Run::gather(&mut situation.query(), navigator, from, &coins, Order::Best)?;
    let mut sheet = picture::of_level(&situation, &PictureFlags::without(Layer::Network))?;
    animation::draw(&mut sheet, &run, &coins, situation.agent.radius());
    sheet.save(target)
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
