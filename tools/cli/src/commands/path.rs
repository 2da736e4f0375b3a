//! `navbake path`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use navbake_runtime::{NoPath, OwnedPath};

use crate::answer::Answer;
use crate::nav_file::NavFile;
use crate::output::Output;
use crate::output_file::Claims;
use crate::picture::{self, Picture};
use crate::query_setup::QueryFlags;
use crate::trips::Trips;

/// Find shortest paths in a .nav file
#[derive(Args)]
#[command(group = ArgGroup::new("ends").args(["from", "queries"]).required(true))]
#[command(after_help = r#"Examples:
  navbake path town.nav --from -3.5,2 --to 18,5
  navbake path town.nav --from spawn --to exit --close gate --svg detour.svg
  navbake path town.nav --from spawn --to exit --block "4,4 6,4 6,6 4,6"
  navbake path arena.nav --queries arena.map.scen --json"#)]
pub struct Path {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    #[command(flatten)]
    trips: Trips,
    #[command(flatten)]
    setup: QueryFlags,
    /// Add points, so that every straight piece of a path lies on the ground
    #[arg(long)]
    drape: bool,
    /// Also draw the paths; `navbake draw` has more choices
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

impl Path {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        let setup = self.setup.in_file(&file)?;
        let trips = self.trips.ends(&file)?;
        let mut query = setup.query();
        // The picture comes first, so that a closed pipe cannot cut it off.
        if let Some(target) = &self.svg {
            let inputs = self.trips.queries.iter().chain([&self.file]);
            let target = Claims::reading(inputs).claim(target, Picture)?;
            let mut sheet = picture::backdrop(&setup)?;
            picture::add_paths(&mut sheet, &setup, &self.trips, &trips);
            target.save(&sheet)?;
        }
        for ends in trips {
            let mut found = self.trips.find(&mut query, ends).map(OwnedPath::from);
            if let (true, Ok(path)) = (self.drape, &mut found) {
                query.drape(path).map_err(|error| file.error(error))?;
            }
            // An explanation looks at every wall, which would slow a long list of queries.
            let is_explained = self.trips.queries.is_none() && found == Err(NoPath::Unreachable);
            let parting = is_explained.then(|| query.parting(ends[0].position, ends[1].position));
            let answer = Answer::new(
                &file,
                ends,
                found.as_ref().map(OwnedPath::as_path).map_err(|why| *why),
            )?;
            output.result(&answer.with_parting(parting.flatten()))?;
        }
        Ok(())
    }
}
