//! One level with its options, as `bake` and `build` both take it.

mod bake_flags;
mod import_flags;
mod reachable;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use navbake::{Baked, Progress};

use self::bake_flags::BakeFlags;
use self::import_flags::ImportFlags;
use crate::failure::BadUsage;
use crate::output::{check_target, save};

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

/// Whoever wants to hear how a bake is going.
pub trait Listener: Sync {
    /// A note or a warning.
    fn tell(&self, kind: &str, message: &str);
    /// The level has been read from these files.
    fn has_read(&self, _files: &[PathBuf]) {}
    fn progress(&self, _progress: Progress) {}
}

/// A level that has been baked and checked, but not yet written.
pub struct Made {
    pub baked: Baked,
    pub target: PathBuf,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// How long each stage took.
    pub seconds: Vec<(&'static str, f64)>,
}

impl Recipe {
    pub fn target(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| self.level.with_extension("nav"))
    }

    pub fn make(&self, listener: &impl Listener) -> Result<Made> {
        let (start, name) = (Instant::now(), self.level.display().to_string());
        let imported = navbake::import::load(&self.level, &self.import.options())?;
        let mut seconds = vec![("import", start.elapsed().as_secs_f64())];
        listener.has_read(&imported.files);
        imported.notes.iter().for_each(|note| listener.tell("note", &format!("{name}: {note}")));
        imported.warnings.iter().for_each(|warning| listener.tell("warning", warning));
        let target = self.target();
        check_target(&target, &imported.files)?;
        reachable::check_names(&imported.level, &self.reachable).context(name.clone())?;

        let options = self.bake.options(&imported.level)?;
        let baked = navbake::bake_with_progress(&imported.level, &options, |progress| {
            listener.progress(progress);
            ControlFlow::Continue(())
        });
        let baked = baked.map_err(|error| match error {
            navbake::Error::BadOption { problem, .. } => BadUsage(problem).into(),
            other => anyhow::Error::new(other).context(name.clone()),
        })?;
        for warning in baked.warnings() {
            listener.tell("warning", &format!("{name}: {warning}"));
        }
        seconds
            .extend(baked.times().iter().map(|(stage, time)| (stage.name(), time.as_secs_f64())));
        reachable::check(&baked, &self.reachable).context(name)?;
        Ok(Made { baked, target, inputs: imported.files, seconds })
    }
}

impl Made {
    pub fn write(&mut self) -> Result<()> {
        let start = Instant::now();
        save(&self.target, |file| self.baked.write_to(file))?;
        self.seconds.push(("write", start.elapsed().as_secs_f64()));
        Ok(())
    }
}
