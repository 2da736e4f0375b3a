//! `navbake bake`.

use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use navbake::Progress;
use navbake_notation::numbers;
use navbake_recipe::Listener;
use serde::{Serialize, Serializer};

use crate::depfile::{self, Depfile};
use crate::output::{self, Output};
use crate::output_file::{Claims, NavKind};
use crate::recipe::Recipe;
use crate::summary::Summary;

/// Bake a level into a .nav file
#[derive(Args)]
#[command(after_help = "Examples:
  navbake bake level.json --radius 0.5
  navbake bake town.tmx --solid layer:Walls --door class:Door --agent rat=2 --agent ogre=14
  navbake bake world.ldtk --part Level_0 -o level0.nav
  navbake bake warehouse.yaml --radius 0.25 --simplify 0.1")]
pub struct Bake {
    /// Also write a rule for Make or Ninja that names every file read
    #[arg(long, value_name = "FILE", display_order = 50)]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
}

impl Bake {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let (start, bar) = (Instant::now(), Bar::new()?);
        let (imported, recording) = self.recipe.import();
        let imported = imported?;
        let mut seconds = vec![("import", start.elapsed().as_secs_f64())];
        let mut claims = Claims::reading(&imported.files);
        let target = claims.claim(&self.recipe.target(), NavKind)?;
        let depfile = self.depfile.as_ref().map(|path| {
            let depfile = Depfile::of(target.path())?;
            let rules = depfile.rules(&depfile::inputs(&recording))?;
            anyhow::Ok((claims.claim(path, depfile)?, rules))
        });
        let depfile = depfile.transpose()?;

        let baked = self.recipe.bake(&imported, &bar)?;
        drop(bar);
        seconds
            .extend(baked.times().iter().map(|(stage, time)| (stage.name(), time.as_secs_f64())));
        let writing = Instant::now();
        // The depfile goes first, so that a bake that fails has left the previous `.nav` in place.
        if let Some((depfile, rules)) = &depfile {
            depfile.write(|file| file.write_all(rules.as_bytes()))?;
        }
        target.write(|file| baked.write_to(file))?;
        seconds.push(("write", writing.elapsed().as_secs_f64()));
        if target.is_standard_output() || depfile.is_some_and(|it| it.0.is_standard_output()) {
            return Ok(());
        }
        let summary = Summary::of_bake(target.path(), &baked);
        output.result(&Report { summary, seconds, total_seconds: start.elapsed().as_secs_f64() })
    }
}

/// A progress bar, which shows only on a terminal.
struct Bar(ProgressBar);

impl Bar {
    const STEPS: u64 = 1000;

    fn new() -> Result<Self> {
        let style = ProgressStyle::with_template("{msg:8} [{bar:40}] {percent:>3}% {elapsed}")?;
        let bar = ProgressBar::new(Self::STEPS).with_style(style.progress_chars("=> "));
        let bar = bar.with_message("import").with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Ok(Self(bar))
    }
}

impl Listener for Bar {
    fn note(&self, message: &str) {
        self.0.suspend(|| output::tell("note", message));
    }

    fn warning(&self, message: &str) {
        self.0.suspend(|| output::tell("warning", message));
    }

    fn progress(&self, progress: Progress) -> ControlFlow<()> {
        self.0.set_position((progress.done * Self::STEPS as f32) as u64);
        self.0.set_message(progress.stage.name());
        ControlFlow::Continue(())
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    #[serde(serialize_with = "as_map")]
    seconds: Vec<(&'static str, f64)>,
    total_seconds: f64,
}

fn as_map<S: Serializer>(pairs: &[(&str, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stages =
            self.seconds.iter().map(|&(stage, time)| format!("{stage} {}", numbers::time(time)));
        let (total, stages) = (numbers::time(self.total_seconds), stages.collect::<Vec<_>>());
        write!(f, "{}\n  time     {total}: {}", self.summary, stages.join(", "))
    }
}
