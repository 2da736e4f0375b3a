//! `navbake demo`.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use navbake::level::Level;
use navbake_runtime::Overlay;
use serde::Serialize;

use crate::nav_file::NavFile;
use crate::numbers::{significant, size};
use crate::output::{Output, quoted, save};
use crate::picture::palette::{OTHER_PATH, PATH};
use crate::picture::{self, Layer, PictureFlags, routes};
use crate::situation::SituationFlags;

const LEVEL: &str = include_str!("demo.json");
const RADIUS: f64 = 0.4;

/// Write a built-in level, bake it, and draw paths through it
#[derive(Args)]
#[command(after_help = "Examples:
  navbake demo
  navbake demo playground")]
pub struct Demo {
    /// Where to write castle.json, castle.nav and castle.svg
    #[arg(default_value = "navbake-demo")]
    folder: PathBuf,
}

#[derive(Serialize)]
struct Report {
    level: String,
    file: String,
    picture: String,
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
        let costs = draw(&NavFile::open(&nav)?, &svg)?;
        let [level, file, picture] = [level, nav, svg].map(|path| path.display().to_string());
        output.result(&Report { level, file, picture, bytes: baked.size(), costs })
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

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [level, file, picture] =
            [&self.level, &self.file, &self.picture].map(|path| quoted(Path::new(path)));
        let ([open, closed], size) = (self.costs, size(self.bytes));
        write!(
            f,
            "\
{level}  a level with a moat, a road, a gate and a zip line
{file}   baked for an agent of radius {RADIUS} ({size})
{picture}   its picture: open this in a browser

From the camp to the treasure costs {open}, or {closed} with the gate closed.

Try next (inside the source folder, `cargo run --release --` stands for `navbake`):
  navbake path {file} --from camp --to treasure --close gate
  navbake info {file}
  navbake bake {level} --agent scout=0.3 --agent troll=1
  navbake draw {file} --agent troll --from camp --to treasure"
        )
    }
}
