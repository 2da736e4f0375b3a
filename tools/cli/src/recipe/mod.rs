//! One level with its options, as `bake` and `build` both take it.

mod bake_flags;
mod import_flags;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use navbake::Baked;
use navbake::import::{FileSystem, Imported, Recording};
use navbake_recipe::{Error, Listener, Settings};

use self::bake_flags::BakeFlags;
pub use self::bake_flags::TableChoice;
use self::import_flags::ImportFlags;
use crate::failure::BadUsage;

#[derive(Args)]
pub struct Recipe {
    /// A level: JSON, Tiled, LDtk, ROS YAML, an image, GeoJSON, SVG, OBJ, glTF, .map or .mesh
    pub level: PathBuf,
    /// The file to write [default: the level's name with .nav]
    #[arg(short, long, value_name = "OUT.nav")]
    pub output: Option<PathBuf>,
    /// Fail unless every agent can get from each of these markers to all the others
    #[arg(long, value_name = "MARKER")]
    reachable: Vec<String>,
    #[command(flatten)]
    bake: BakeFlags,
    #[command(flatten)]
    import: ImportFlags,
}

impl Recipe {
    pub fn target(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| self.level.with_extension("nav"))
    }

    /// Reads the level, and tells what that depended on even if it failed.
    pub fn import(&self) -> (Result<Imported>, Recording<FileSystem>) {
        let mut recording = Recording::new(FileSystem);
        let imported = self.settings().import(&mut recording, &self.level);
        (imported.map_err(Into::into), recording)
    }

    /// Bakes the imported level, and checks the result.
    pub fn bake(&self, imported: &Imported, listener: &impl Listener) -> Result<Baked> {
        let name = self.level.display().to_string();
        self.settings().bake_imported(imported, &name, listener).map_err(|error| match error {
            Error::Usage(problem) => BadUsage(problem).into(),
            other => other.into(),
        })
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        self.bake.apply(&mut settings);
        self.import.apply(&mut settings);
        settings.reachable.clone_from(&self.reachable);
        settings
    }
}
