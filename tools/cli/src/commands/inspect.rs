//! `navbake inspect`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use navbake::import::FileSystem;
use navbake_recipe::Settings;

use crate::output::Output;

/// List a level file's layers, classes and properties, as selectors for `bake`
#[derive(Args)]
#[command(after_help = "Examples:
  navbake inspect town.tmx
  navbake inspect world.ldtk --part Level_0")]
pub struct Inspect {
    /// The level file
    level: PathBuf,
    /// List only one level or world of an LDtk project, or one glTF scene
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
}

impl Inspect {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let mut settings = Settings::default();
        settings.part = self.part;
        output.result(&settings.inspect(&mut FileSystem, &self.level)?)
    }
}
