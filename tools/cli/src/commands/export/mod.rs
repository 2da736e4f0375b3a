//! `navbake export`.

mod gltf;
mod obj;
mod shapes;

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use navbake_picture::checksum;
use serde::Serialize;

use crate::failure::BadUsage;
use crate::nav_file::NavFile;
use crate::output::Output;
use crate::output_file::{Claims, Kind, read_text};
use crate::query_setup::QueryFlags;
use crate::trips::Trips;
use crate::values;

/// Write the walkable surface, links and paths as OBJ or glTF, to lay over the level in an editor
#[derive(Args)]
#[command(after_help = "Examples:
  navbake export castle.nav
  navbake export castle.nav -o route.obj --from 2,0,5 --to 18,6,5")]
pub struct Export {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// The model to write, .obj or .gltf [default: the file's name with .nav.gltf]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Raise everything by this much, so that it shows above the ground
    #[arg(long, value_name = "HEIGHT", default_value_t = 0.02, value_parser = values::length)]
    lift: f64,
    #[command(flatten)]
    trips: Trips,
    #[command(flatten)]
    setup: QueryFlags,
}

#[derive(Serialize)]
struct Report {
    model: String,
}

/// A model that this command wrote.
struct Model;

impl Kind for Model {
    const DESCRIPTION: &str = "an unedited model that navbake exported";

    fn is_replaceable(&self, file: &mut dyn Read) -> io::Result<bool> {
        let start = read_text(file, 100)?;
        Ok(start.contains("navbake-")
            && checksum::is_intact(&(start + &read_text(file, u64::MAX)?)))
    }
}

impl Export {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        // A plain extension could be the level that the file was baked from.
        let target = self.output.unwrap_or_else(|| self.file.with_extension("nav.gltf"));
        let write = match target.extension().map(|it| it.to_ascii_lowercase()) {
            Some(kind) if kind == "obj" => obj::text,
            Some(kind) if kind == "gltf" => gltf::text,
            _ => bail!(BadUsage(format!(
                "{}: give a name that ends in .obj or .gltf",
                target.display()
            ))),
        };
        let inputs = self.trips.queries.iter().chain([&self.file]);
        let target = Claims::reading(inputs).claim(&target, Model)?;
        let setup = self.setup.in_file(&file)?;
        let text = checksum::fill_in(write(&shapes::all(&setup, &self.trips, self.lift)?));
        target.write(|out| out.write_all(text.as_bytes()))?;
        output.result(&Report { model: target.path().display().to_string() })
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "wrote {}", self.model)
    }
}
