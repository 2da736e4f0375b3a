//! `navbake simulate`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use navbake_agent::{Navigator, Order, Smoothing, State, Wanderer};
use navbake_notation::Coordinates;
use navbake_notation::numbers::significant;
use navbake_runtime::Position;
use serde::Serialize;

use crate::nav_file::NavFile;
use crate::output::{Output, tell};
use crate::output_file::Claims;
use crate::picture::{self, Picture, animation};
use crate::query_setup::QueryFlags;
use crate::run::{MOST_POINTS, Run, default_speed};
use crate::values;

const MOST_RESOURCES: usize = 10_000;

/// Run an agent that gathers resources, or wanders, at 60 ticks a second
#[derive(Args)]
#[command(group = ArgGroup::new("task").args(["resources", "wander"]).required(true))]
#[command(after_help = "Examples:
  navbake simulate town.nav --from 2,5 --resources coins.json --order best --svg run.svg
  navbake simulate town.nav --from spawn --resources coins.json --smoothing none --close gate
  navbake simulate town.nav --from spawn --wander 3600 --seed 7")]
pub struct Simulate {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// Where the agent starts: X,Y or a marker's name
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: String,
    /// Gather the points of a JSON list, such as [[1, 2], [3, 4]]
    #[arg(long, value_name = "FILE")]
    resources: Option<PathBuf>,
    /// Walk along random edges of the network for this many ticks
    #[arg(long, value_name = "TICKS")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_POINTS / 2)))]
    wander: Option<u32>,
    /// The order to gather in
    #[arg(long, default_value = Order::default().name(), ignore_case = true)]
    #[arg(value_parser = values::named(Order::ALL.iter().copied(), Order::name))]
    order: Order,
    /// How a gatherer shortens its paths; `tick` includes `shortcut`
    #[arg(long, default_value = Smoothing::default().name(), ignore_case = true)]
    #[arg(value_parser = values::named(Smoothing::ALL.iter().copied(), Smoothing::name))]
    smoothing: Smoothing,
    /// The seed of the random walk
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The agent's speed in units a second [default: across the level in ten seconds]
    #[arg(long, value_parser = speed, allow_negative_numbers = true)]
    speed: Option<f32>,
    #[command(flatten)]
    setup: QueryFlags,
    /// Also write an animated picture of the run
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

fn speed(text: &str) -> Result<f32, &'static str> {
    let speed = text.trim().parse().ok().filter(|speed: &f32| speed.is_finite() && *speed > 0.0);
    speed.ok_or("give a number above 0, as in 4.5")
}

#[derive(Serialize)]
struct Report<'a> {
    collected: usize,
    unreachable: usize,
    order: Vec<usize>,
    /// The indices of the unreachable resources.
    skipped: &'a [usize],
    distance: f64,
    /// That of the same run with no smoothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    unsmoothed_distance: Option<f64>,
    ticks: u32,
    links: Vec<&'a str>,
    track: Vec<Coordinates>,
}

impl Simulate {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        let setup = self.setup.in_file(&file)?;
        let (mut query, start) = (setup.query(), file.end(&self.from)?);
        let from = query.locate(start.position).ok_or_else(|| {
            let remedy = "choose another, or let it move with --snap DISTANCE";
            file.error(format!("the start {} is not on walkable ground; {remedy}", self.from))
        })?;
        let resources = self.resources.as_deref().map(|path| read_resources(&file, path));
        let resources = resources.transpose()?.unwrap_or_default();
        let mut claims = Claims::reading(self.resources.iter().chain([&self.file]));
        let svg = self.svg.as_ref().map(|path| claims.claim(path, Picture)).transpose()?;

        let navigator = Navigator::new(self.speed.unwrap_or_else(|| default_speed(&file.nav)));
        let (run, unsmoothed) = match self.wander {
            Some(ticks) => {
                let wanderer = Wanderer::new(navigator, self.seed);
                (Run::wander(&mut query, wanderer, from, ticks)?, None)
            }
            None => {
                let mut gather = |smoothing| {
                    let navigator = navigator.clone().with_smoothing(smoothing);
                    Run::gather(&mut query, navigator, from, &resources, self.order)
                };
                let run = gather(self.smoothing)?;
                let is_smoothed = self.smoothing != Smoothing::None;
                let baseline = is_smoothed.then(|| gather(Smoothing::None)).transpose()?;
                let unsmoothed = baseline.as_ref().unwrap_or(&run).distance;
                (run, Some(unsmoothed))
            }
        };
        if let State::NoPath(_) = run.state {
            tell("note", "the agent has no room to move");
        }

        if let Some(target) = &svg {
            let mut sheet = picture::backdrop(&setup)?;
            animation::draw(&mut sheet, &run, &resources, setup.agent.radius());
            target.save(&sheet)?;
        }
        let mut report = Report::new(&file, &run, unsmoothed);
        report.track[0] = file.echo(from, start);
        output.result(&report)
    }
}

pub(super) fn read_resources(file: &NavFile, path: &Path) -> Result<Vec<Position>> {
    let (points, name) = (navbake::import::load_points(path)?, path.display());
    ensure!(
        points.len() <= MOST_RESOURCES,
        "{name}: has {} points; give at most {MOST_RESOURCES}",
        points.len()
    );
    let read = |(index, point): (usize, &Vec<f64>)| {
        Ok(file.end_at(point).with_context(|| format!("{name}: index {index}"))?.position)
    };
    points.iter().enumerate().map(read).collect()
}

impl<'a> Report<'a> {
    fn new(file: &'a NavFile, run: &'a Run, unsmoothed: Option<f64>) -> Self {
        let links = run.links.iter().filter_map(|&link| file.nav.link_info(link));
        Self {
            collected: run.collected.len(),
            unreachable: run.unreachable.len(),
            order: run.collected.iter().map(|&(index, _)| index).collect(),
            skipped: &run.unreachable,
            distance: significant(run.distance, 7),
            unsmoothed_distance: unsmoothed.map(|distance| significant(distance, 7)),
            ticks: run.ticks,
            links: links.map(|link| link.name).collect(),
            track: run.track.iter().map(|&position| file.coordinates(position)).collect(),
        }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "travelled {} in {} ticks", significant(self.distance, 6), self.ticks)?;
        if !self.links.is_empty() {
            write!(f, "\nlinks taken: {}", self.links.len())?;
        }
        let Some(unsmoothed) = self.unsmoothed_distance else { return Ok(()) };
        if unsmoothed > 0.0 {
            let saved = unsmoothed - self.distance;
            let share = 100.0 * saved / unsmoothed;
            let [saved, unsmoothed] = [saved, unsmoothed].map(|value| significant(value, 5));
            write!(f, "\nsmoothing saved {saved} of {unsmoothed} ({share:.1}%)")?;
        }
        write!(f, "\ncollected {} of {}", self.collected, self.collected + self.unreachable)?;
        list(f, ", in this order:", &self.order)?;
        list(f, "\nunreachable:", self.skipped)
    }
}

fn list(f: &mut fmt::Formatter, heading: &str, indices: &[usize]) -> fmt::Result {
    if !indices.is_empty() {
        f.write_str(heading)?;
    }
    indices.iter().try_for_each(|index| write!(f, " {index}"))
}
