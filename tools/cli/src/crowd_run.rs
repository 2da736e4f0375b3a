//! A crowd that is read from a file, with the tool in the place of the game.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use navbake::import::Query as Trip;
use navbake_crowd::{AgentHandle, Crossing, Crowd, CrowdError, EventKind, Rayon, Settings, State};
use navbake_runtime::{NoPath, Position, Query};

use crate::output::tell;
use crate::query_setup::QuerySetup;
use crate::run::gap;

/// A person's, in metres a second.
const DEFAULT_SPEED: f64 = 1.4;
/// An agent takes about 1 kB.
const MOST_AGENTS: usize = 1_000_000;

pub struct CrowdRun<'a> {
    pub setup: &'a QuerySetup<'a>,
    pub crowd: Crowd,
    /// The time that the ticks have taken.
    pub spent: Duration,
    seconds: f32,
    /// Each agent's line in the file.
    lines: Vec<usize>,
    /// Those who are on links, and how far along.
    riders: Vec<(AgentHandle, Crossing, f64)>,
}

impl<'a> CrowdRun<'a> {
    /// Its ticks will last so many seconds.
    pub fn read(setup: &'a QuerySetup<'a>, path: &Path, seconds: f32) -> Result<Self> {
        let remedy = "bake it again with --radius, as in --radius 0.3";
        ensure!(
            setup.agent.radius() > 0.0,
            setup.file.error(format!("its agent has no radius, and so no body; {remedy}"))
        );
        let (trips, mut crowd) = (navbake::import::load_queries(path)?, Crowd::new());
        ensure!(
            trips.len() <= MOST_AGENTS,
            "{}: it has {} agents, and the limit is {MOST_AGENTS}",
            path.display(),
            trips.len()
        );
        if trips.is_empty() {
            tell("warning", format_args!("{}: has no agents", path.display()));
        }
        let mut query = setup.query();
        for trip in &trips {
            let place = || format!("{}: line {}", path.display(), trip.line);
            add(&mut crowd, setup, &mut query, trip).with_context(place)?;
        }
        let lines = trips.iter().map(|trip| trip.line).collect();
        Ok(Self { setup, crowd, spent: Duration::ZERO, seconds, lines, riders: Vec::new() })
    }

    pub fn tick(&mut self) -> Result<(), CrowdError> {
        let start = Instant::now();
        self.carry_riders()?;
        self.crowd.tick_on(
            &Rayon,
            &self.setup.file.nav,
            self.setup.overlay.as_ref(),
            self.seconds,
        )?;
        while let Some(event) = self.crowd.next_event() {
            if let EventKind::ReachedLink(mut crossing) = event.kind {
                // It is near the link's start, and should not jump to it.
                crossing.from =
                    self.crowd.agent(event.agent).map_or(crossing.from, |it| it.position());
                self.riders.push((event.agent, crossing, 0.0));
            }
        }
        self.spent += start.elapsed();
        Ok(())
    }

    /// Takes agents straight across their links, at their own speeds.
    fn carry_riders(&mut self) -> Result<(), CrowdError> {
        for (agent, Crossing { from, to, .. }, done) in &mut self.riders {
            let speed = self.crowd.agent(*agent).map_or(0.0, |agent| agent.settings().speed);
            if *done >= 1.0 {
                *done = f64::INFINITY;
                self.crowd.finish_link(*agent)?;
                continue;
            }
            let rise = to.height.zip(from.height).map_or(0.0, |(to, from)| f64::from(to - from));
            let length = (gap(*from, *to).powi(2) + rise * rise).sqrt();
            *done = (*done + f64::from(speed * self.seconds) / length).min(1.0);
            let between = |from: f32, to: f32| from + (to - from) * *done as f32;
            let point = [0, 1].map(|axis| between(from.point[axis], to.point[axis]));
            let height = from.height.zip(to.height).map(|(from, to)| between(from, to));
            self.crowd.set_position(*agent, Position::new(point).with_height(height))?;
        }
        self.riders.retain(|rider| rider.2.is_finite());
        Ok(())
    }

    /// The line of the first agent that has no path, and why it has none.
    pub fn first_without_path(&self) -> Option<(usize, NoPath)> {
        self.crowd.agents().zip(&self.lines).find_map(|(agent, &line)| match agent.state() {
            State::NoPath(why) => Some((line, why)),
            _ => None,
        })
    }
}

fn add(crowd: &mut Crowd, setup: &QuerySetup, query: &mut Query, trip: &Trip) -> Result<()> {
    let (file, speed) = (setup.file, trip.speed.unwrap_or(DEFAULT_SPEED));
    let (from, to) = (file.end_at(&trip.from)?.position, file.end_at(&trip.to)?.position);
    // The first row of the tracks should have the ground's height too.
    let from = from.with_height(query.locate(from).map_or(from.height, |ground| ground.height));
    let agent = crowd.add(&file.nav, from, Settings::new(setup.agent.radius(), speed as f32))?;
    Ok(crowd.set_goal(agent, query.locate(to).unwrap_or(to))?)
}
