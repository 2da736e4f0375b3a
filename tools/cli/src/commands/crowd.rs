//! `navbake crowd`.

use std::fmt::{self, Display};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use navbake_crowd::State;
use navbake_notation::numbers::significant;
use serde::Serialize;

use crate::crowd_run::CrowdRun;
use crate::nav_file::NavFile;
use crate::output::{Output, tell};
use crate::output_file::{Claims, Kind, read_text};
use crate::picture::{self, Film, Picture};
use crate::query_setup::QueryFlags;

const MOST_TICKS: i64 = 10_000_000;
const HEADER: &str = "tick,agent,x,y";

/// Run a crowd of agents that walk to their goals and avoid each other
#[derive(Args)]
#[command(after_help = "Examples:
  navbake crowd town.nav --agents people.jsonl --ticks 1800 --svg crowd.svg
  navbake crowd town.nav --agents people.jsonl --ticks 300 --tracks tracks.csv --close gate")]
pub struct Crowd {
    /// The baked file; bodies have its radius
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// JSON Lines of {"from": [x, y], "to": [x, y], "speed": 1.4}, one for each agent
    #[arg(long, value_name = "FILE")]
    agents: PathBuf,
    /// How many ticks to run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_TICKS))]
    ticks: u32,
    /// How many ticks make a second
    #[arg(long, value_name = "TICKS_A_SECOND", default_value_t = 30.0)]
    #[arg(value_parser = rate, allow_negative_numbers = true)]
    rate: f32,
    /// How many threads to use; the tracks are the same for any number [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    setup: QueryFlags,
    /// Also write every agent's position at the start, which is tick 0, and after every tick
    #[arg(long, value_name = "OUT.csv")]
    tracks: Option<PathBuf>,
    /// Also write an animated picture of the run
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

fn rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.trim().parse().ok().filter(|rate| (1e-3..=1e6).contains(rate));
    rate.ok_or("give a number from 0.001 to 1000000, as in 30")
}

/// A table of positions.
struct Tracks;

impl Kind for Tracks {
    const DESCRIPTION: &str = "a crowd's tracks";

    fn is_replaceable(&self, file: &mut dyn Read) -> io::Result<bool> {
        let start = read_text(file, 64)?;
        Ok(matches!(start.lines().next().and_then(|it| it.strip_prefix(HEADER)), Some("" | ",z")))
    }
}

#[derive(Serialize)]
struct Report {
    agents: usize,
    arrived: usize,
    /// How many are held up at the end.
    blocked: usize,
    /// The numbers of the agents that have no path.
    no_path: Vec<usize>,
    ticks: u32,
    tick_ms: f64,
}

impl Crowd {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        let setup = self.setup.in_file(&file)?;
        let mut run = CrowdRun::read(&setup, &self.agents, 1.0 / self.rate)?;
        let mut claims = Claims::reading([&self.file, &self.agents]);
        let tracks = self.tracks.as_ref().map(|path| claims.claim(path, Tracks)).transpose()?;
        let svg = self.svg.as_ref().map(|path| claims.claim(path, Picture)).transpose()?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        // Handing each tick to another thread would cost more than a small crowd's whole tick.
        threads.use_current_thread().build_global().context("cannot start the threads")?;

        let mut film = svg.as_ref().map(|_| Film::new(run.crowd.len(), self.ticks, self.rate));
        match &tracks {
            Some(target) => target.write(|table| self.play(&mut run, &mut film, Some(table)))?,
            None => self.play(&mut run, &mut film, None)?,
        }
        if let Some((target, film)) = svg.as_ref().zip(film) {
            let mut sheet = picture::backdrop(&setup)?;
            film.draw(&mut sheet, setup.agent.radius());
            target.save(&sheet)?;
        }
        let report = Report::new(&run, self.ticks);
        if let Some((line, why)) = run.first_without_path() {
            let (name, count) = (self.agents.display(), report.no_path.len());
            tell(
                "warning",
                format_args!("{name}: line {line}: {why}; agents with no path: {count}"),
            );
        }
        let is_piped = tracks.is_some_and(|it| it.is_standard_output())
            || svg.is_some_and(|it| it.is_standard_output());
        if is_piped { Ok(()) } else { output.result(&report) }
    }

    fn play(
        &self,
        run: &mut CrowdRun,
        film: &mut Option<Film>,
        mut table: Option<&mut dyn Write>,
    ) -> io::Result<()> {
        if let Some(table) = &mut table {
            writeln!(
                table,
                "{HEADER}{}",
                if run.setup.file.nav.has_heights() { ",z" } else { "" }
            )?;
        }
        for tick in 0..=self.ticks {
            if tick > 0 {
                run.tick().map_err(io::Error::other)?;
            }
            film.iter_mut().for_each(|film| film.shoot(tick, &run.crowd));
            table.iter_mut().try_for_each(|table| write_rows(table, run, tick))?;
        }
        Ok(())
    }
}

fn write_rows(table: &mut dyn Write, run: &CrowdRun, tick: u32) -> io::Result<()> {
    for (number, agent) in run.crowd.agents().enumerate() {
        write!(table, "{tick},{number}")?;
        let coordinates = run.setup.file.coordinates(agent.position());
        coordinates.as_slice().iter().try_for_each(|value| write!(table, ",{value}"))?;
        writeln!(table)?;
    }
    Ok(())
}

impl Report {
    fn new(run: &CrowdRun, ticks: u32) -> Self {
        let states = || run.crowd.agents().map(|agent| agent.state());
        let lost = states().enumerate().filter(|(_, state)| matches!(state, State::NoPath(_)));
        Self {
            agents: run.crowd.len(),
            arrived: states().filter(|&state| state == State::Arrived).count(),
            blocked: states().filter(|&state| state == State::Blocked).count(),
            no_path: lost.map(|(number, _)| number).collect(),
            ticks,
            tick_ms: significant(run.spent.as_secs_f64() * 1e3 / f64::from(ticks.max(1)), 4),
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} arrived in {} ticks", self.arrived, self.agents, self.ticks)?;
        for (count, what) in [(self.blocked, "blocked"), (self.no_path.len(), "with no path")] {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        write!(f, "\na tick took {} ms", self.tick_ms)
    }
}
