//! Brings one level of a manifest up to date.

use std::fmt::{self, Display};
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;

use super::stamp::{Fingerprint, Stamp, Stamps};
use super::watch::Watched;
use crate::recipe::{Listener, Recipe};
use crate::{numbers, output};

pub struct Entry {
    pub recipe: Recipe,
    /// The recipe's flags, to tell when they change.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Baked,
    Unchanged,
    Failed,
}

#[derive(Serialize)]
pub struct Report {
    pub status: Status,
    level: String,
    output: String,
    seconds: f64,
}

impl Entry {
    pub fn build(&self, stamps: &Stamps, force: bool, watched: &Watched) -> Report {
        let (start, target) = (Instant::now(), self.recipe.target());
        watched.add(&self.recipe.level);
        let stamp = stamps.read(&target);
        stamp.iter().flat_map(|stamp| stamps.inputs(stamp)).for_each(|input| watched.add(&input));
        let is_current = |stamp| stamps.holds(&stamp, &self.recipe.level, &self.options, &target);
        let status = if !force && stamp.is_some_and(is_current) {
            Status::Unchanged
        } else if let Err(error) = self.bake(stamps, watched) {
            if let Some(error) = error.downcast_ref::<navbake::import::Error>() {
                watched.add(error.path());
            }
            output::tell("error", format_args!("{error:#}"));
            Status::Failed
        } else {
            Status::Baked
        };
        let [level, output] = [&self.recipe.level, &target].map(|path| path.display().to_string());
        Report { status, level, output, seconds: start.elapsed().as_secs_f64() }
    }

    fn bake(&self, stamps: &Stamps, watched: &Watched) -> Result<()> {
        let target = self.recipe.target();
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("{}: cannot be made a folder", folder.display()))?;
        }
        let mut made = self.recipe.make(watched)?;
        made.write()?;
        // What was saved during the bake is not what was baked, so the next build must not skip it.
        if made.inputs.iter().any(|input| watched.has_changed(input)) {
            return Ok(());
        }
        let inputs =
            made.inputs.iter().map(|input| Some((stamps.relative(input), Fingerprint::of(input)?)));
        let stamp = inputs.collect::<Option<_>>().zip(Fingerprint::of(&target));
        stamp.map_or(Ok(()), |(inputs, output)| {
            stamps.write(&target, &Stamp::new(&self.options, inputs, output))
        })
    }
}

impl Listener for Watched {
    fn tell(&self, kind: &str, message: &str) {
        output::tell(kind, message);
    }

    fn has_read(&self, files: &[PathBuf]) {
        files.iter().for_each(|file| self.add(file));
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.status {
            Status::Baked => {
                write!(f, "baked      {} in {}", self.output, numbers::time(self.seconds))
            }
            Status::Unchanged => write!(f, "unchanged  {}", self.output),
            Status::Failed => write!(f, "failed     {}", self.output),
        }
    }
}
