//! `navbake bench`.

use std::fmt::{self, Display};
use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use navbake_notation::numbers::significant;
use navbake_runtime::{Position, Query};
use serde::Serialize;

use crate::nav_file::NavFile;
use crate::output::Output;
use crate::query_setup::QueryFlags;

const PASSES: usize = 3;

/// Time path queries on one thread
///
/// Each query goes from raw coordinates to the full list of points, and nothing is remembered
/// between queries. The mean is that of the best of three passes, each timed as a whole. The median
/// and the 99th percentile come from the best of three more, and include one reading of the clock.
#[derive(Args)]
#[command(after_help = "Examples:
  navbake bench arena.nav --queries arena.map.scen
  navbake bench town.nav --queries trips.jsonl --close gate --json")]
pub struct Bench {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// A Moving AI .scen, or JSON Lines of {"from": [x, y], "to": [x, y]}
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    #[command(flatten)]
    setup: QueryFlags,
}

#[derive(Serialize)]
struct Report {
    queries: usize,
    solved: usize,
    mean_us: f64,
    median_us: f64,
    p99_us: f64,
    total_length: f64,
}

impl Bench {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        let setup = self.setup.in_file(&file)?;
        let trips = file.queries(&self.queries)?.into_iter();
        let trips: Vec<_> = trips.map(|ends| ends.map(|end| end.position)).collect();
        ensure!(!trips.is_empty(), "{}: there is nothing to time", self.queries.display());

        let query = &mut setup.query();
        let length =
            |&[from, to]: &[Position; 2]| Some(f64::from(query.path(from, to).ok()?.length()));
        let lengths: Vec<_> = trips.iter().filter_map(length).collect();
        let whole = (0..PASSES).map(|_| time(query, &trips)).min().unwrap_or_default();
        let each =
            (0..PASSES).map(|_| trips.chunks(1).map(|trip| time(query, trip)).collect::<Vec<_>>());
        let mut each = each.min_by_key(|times| times.iter().sum::<Duration>()).unwrap_or_default();
        each.sort_unstable();
        let micros = |time: Duration| time.as_nanos() as f64 / 1e3;
        let percentile = |percent: usize| micros(each[(each.len() * percent).div_ceil(100) - 1]);
        output.result(&Report {
            queries: trips.len(),
            solved: lengths.len(),
            mean_us: significant(micros(whole) / trips.len() as f64, 5),
            median_us: percentile(50),
            p99_us: percentile(99),
            total_length: lengths.iter().fold(0.0, |sum, length| sum + length),
        })
    }
}

fn time(query: &mut Query, trips: &[[Position; 2]]) -> Duration {
    let start = Instant::now();
    for &[from, to] in trips {
        black_box(query.path(from, to).ok().map(|path| path.points()));
    }
    start.elapsed()
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { queries, solved, mean_us, median_us, p99_us, total_length } = self;
        let length = significant(*total_length, 7);
        writeln!(f, "{solved} of {queries} queries solved, total length {length}")?;
        write!(f, "mean {mean_us:.2} µs, median {median_us:.2} µs, 99th percentile {p99_us:.2} µs")
    }
}
