//! Brings one level of a manifest up to date.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use navbake::import::{FileSystem, Imported, Listing, Recording};
use navbake_notation::numbers;
use navbake_recipe::Listener;
use serde::Serialize;

use super::record::{Record, Records};
use super::watch::Watched;
use crate::output;
use crate::output_file::{Claims, ForeignFile, NavKind, OutputFile};
use crate::recipe::Recipe;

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
    pub fn build(&self, records: &Records, force: bool, watched: &Watched) -> Report {
        let (start, target) = (Instant::now(), self.recipe.target());
        watched.add(&self.recipe.level);
        watched.add(&target);
        let is_current = |record| self.is_current(&record, records, watched);
        let status = if records.read(&target).is_some_and(is_current) && !force {
            Status::Unchanged
        } else if let Err(error) = self.bake(records, watched) {
            output::tell("error", format_args!("{error:#}"));
            Status::Failed
        } else {
            Status::Baked
        };
        let [level, output] = [&self.recipe.level, &target].map(|path| path.display().to_string());
        Report { status, level, output, seconds: start.elapsed().as_secs_f64() }
    }

    /// Whether baking would only write the same file again. It watches all the recorded inputs.
    fn is_current(&self, record: &Record, records: &Records, watched: &Watched) -> bool {
        let inputs = record.inputs.iter().map(|(path, then)| (records.locate(path), then));
        let changed = inputs.clone().filter(|(path, then)| watched.add(path) != **then).count();
        let listings = moved(&record.listings, |folder| records.locate(folder));
        let is_current = changed == 0
            && listings.iter().all(|listing| listing.is_current(&mut FileSystem))
            && inputs.clone().next().is_some_and(|(level, _)| level == self.recipe.level)
            && record.baker.is_some_and(|baker| Some(baker) == records.baker)
            && record.options == self.options
            && record.output.is_some_and(|then| Some(then) == watched.add(&self.recipe.target()));
        if is_current {
            watched.add_listings(&listings);
        }
        is_current
    }

    fn bake(&self, records: &Records, watched: &Watched) -> Result<()> {
        let (imported, recording) = self.import(watched)?;
        let mut claims = Claims::reading(&imported.files);
        let target = self.claim_target(&mut claims, records, watched)?;
        let record_file = records.claim(&mut claims, target.path())?;
        let baked = self.recipe.bake(&imported, &Console)?;
        target.write(|file| baked.write_to(file))?;
        let output = watched.renew(target.path());
        // What was saved during the bake is not what was baked, so the next build must not skip it.
        let is_settled =
            recording.files.iter().all(|it| !watched.has_changed(it) && watched.add(it).is_some());
        let read = recording.files.iter().map(|it| (records.relative(it), watched.add(it)));
        let missing = recording.missing.iter().map(|it| (records.relative(it), None));
        let record = Record {
            baker: records.baker,
            options: self.options.clone(),
            inputs: read.chain(missing).collect(),
            listings: moved(&recording.listings, |folder| records.relative(folder)),
            output: output.filter(|_| is_settled),
        };
        record_file.write(|file| Ok(serde_json::to_writer(file, &record)?))
    }

    /// A save just after a file was read would go unnoticed unless the file was already watched. So
    /// an import that turns up new files is repeated.
    fn import(&self, watched: &Watched) -> Result<(Imported, Recording<FileSystem>)> {
        loop {
            let (imported, recording) = self.recipe.import();
            let files = recording.files.iter().chain(&recording.missing);
            let were_watched = files.clone().all(|file| watched.contains(file));
            files.for_each(|file| _ = watched.add(file));
            if were_watched {
                watched.add_listings(&recording.listings);
                return Ok((imported?, recording));
            }
        }
    }

    fn claim_target(
        &self,
        claims: &mut Claims,
        records: &Records,
        watched: &Watched,
    ) -> Result<OutputFile<NavKind>> {
        let target = self.recipe.target();
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("{}: cannot be made a folder", folder.display()))?;
        }
        let was_baked = records.has(&target) && target.extension().is_some_and(|it| it == "nav");
        match claims.claim(&target, NavKind) {
            Err(error) if error.is::<ForeignFile>() && was_baked => {
                set_aside(&target)?;
                watched.renew(&target);
                claims.claim(&target, NavKind)
            }
            claimed => claimed,
        }
    }
}

/// The same listings, with their folders spelt in another way.
fn moved(listings: &[Listing], spell: impl Fn(&Path) -> PathBuf) -> Vec<Listing> {
    let mut listings = listings.to_vec();
    listings.iter_mut().for_each(|listing| listing.folder = spell(&listing.folder));
    listings
}

/// An output that is no longer a `.nav` file is probably damaged, but it may be someone's work.
fn set_aside(target: &Path) -> Result<()> {
    let mut names = (1_u32..).map(|number| target.with_added_extension(format!("{number}.bak")));
    let free = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    let name = target.display();
    fs::rename(target, &free).with_context(|| format!("{name}: cannot be moved aside"))?;
    let kept = free.display();
    output::tell("note", format_args!("{name}: was no longer a .nav file, and is kept as {kept}"));
    Ok(())
}

struct Console;

impl Listener for Console {
    fn note(&self, message: &str) {
        output::tell("note", message);
    }

    fn warning(&self, message: &str) {
        output::tell("warning", message);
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
