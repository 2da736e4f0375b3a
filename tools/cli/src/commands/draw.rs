//! `navbake draw`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::nav_file::NavFile;
use crate::output::Output;
use crate::output_file::Claims;
use crate::picture::{self, Picture, PictureFlags};
use crate::query_setup::QueryFlags;
use crate::trips::Trips;

/// Draw a .nav file as SVG: solids, clearance, cells, network, paths and all that has a name
#[derive(Args)]
#[command(after_help = r#"Examples:
  navbake draw town.nav -o town.svg
  navbake draw town.nav --agent ogre --from spawn --to exit --hide network,cells
  navbake draw campus.nav --view "0,0 200,120" --width 2000"#)]
pub struct Draw {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// The picture to write [default: the file's name with .nav.svg]
    #[arg(short, long, value_name = "OUT.svg")]
    output: Option<PathBuf>,
    #[command(flatten)]
    trips: Trips,
    #[command(flatten)]
    setup: QueryFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Serialize)]
struct Report {
    picture: String,
}

impl Draw {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        // Plain `.svg` could be the level that the file was baked from.
        let target = self.output.unwrap_or_else(|| self.file.with_extension("nav.svg"));
        let inputs = self.trips.queries.iter().chain([&self.file]);
        let target = Claims::reading(inputs).claim(&target, Picture)?;
        let setup = self.setup.in_file(&file)?;
        let trips = self.trips.ends(&file)?;
        let mut sheet = picture::of_level(&setup, &self.picture.options(&file)?)?;
        picture::add_paths(&mut sheet, &setup, &self.trips, &trips);
        target.save(&sheet)?;
        if target.is_standard_output() {
            return Ok(());
        }
        output.result(&Report { picture: target.path().display().to_string() })
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "wrote {}", self.picture)
    }
}
