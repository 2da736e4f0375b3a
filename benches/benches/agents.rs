//! A crowd on brc202d: 10,000 agents at 60 ticks a second, each with a new goal every second.
//!
//! It fails if a tick allocates, an agent is left without a path, or a tick of the default network
//! costs more than the target.

use std::error::Error;
use std::time::Instant;

use fastrand::Rng;
use navbake::{NetworkKind, Options, bake, import};
use navbake_agent::{Navigator, State};
use navbake_benches::data_file;
use navbake_runtime::{Nav, Position, Query};

const AGENTS: usize = 10_000;
const RATE: usize = 60;
/// Tiles a second.
const SPEED: f32 = 5.0;
/// About 25 of Detour's queries on this map.
const TARGET_MS: f64 = 2.0;

/// Who moves the agents.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mover {
    Navigator,
    /// It takes them only nine tenths of the way that they ask for, so each needs a check each tick.
    Game,
}

struct Crowd {
    agents: Vec<(Navigator, Position)>,
    goals: Vec<Position>,
    ticks: usize,
    walked: f64,
}

impl Crowd {
    fn new(query: &mut Query) -> Result<Self, Box<dyn Error>> {
        let mut rng = Rng::with_seed(1);
        let home = query.random_point(|| rng.u32(..)).ok_or("nothing is walkable")?;
        let mut points = |count: usize| -> Result<Vec<_>, _> {
            (0..count).map(|_| query.random_reachable_point(home, || rng.u32(..))).collect()
        };
        let agent = |position| (Navigator::new(SPEED).with_capacity(512), position);
        let agents = points(AGENTS)?.into_iter().map(agent).collect();
        Ok(Self { agents, goals: points(10 * AGENTS + 1)?, ticks: 0, walked: 0.0 })
    }

    fn tick(&mut self, query: &mut Query, mover: Mover) {
        let seconds = 1.0 / RATE as f32;
        for index in (self.ticks % RATE..AGENTS).step_by(RATE) {
            let goal = self.goals[(self.ticks / RATE * AGENTS + index) % self.goals.len()];
            self.agents[index].0.set_destination(goal);
        }
        for (navigator, position) in &mut self.agents {
            let tick = match mover {
                Mover::Navigator => navigator.tick(query, *position, seconds),
                Mover::Game => navigator.steer(query, *position, seconds),
            };
            *position = match mover {
                Mover::Navigator => tick.position,
                Mover::Game => Position::new(
                    [0, 1].map(|axis| position.point[axis] + 0.9 * seconds * tick.velocity[axis]),
                ),
            };
            self.walked += f64::from(tick.distance);
        }
        self.ticks += 1;
    }
}

/// The mean tick in milliseconds. Each of a second's ticks counts with its best of several seconds.
fn run(nav: &Nav, mover: Mover, seconds: usize) -> Result<f64, Box<dyn Error>> {
    let mut query = nav.query();
    let mut crowd = Crowd::new(&mut query)?;
    (0..RATE).for_each(|_| crowd.tick(&mut query, mover));
    crowd.walked = 0.0;
    let mut best = [f64::INFINITY; RATE];
    let allocations = allocation_counter::measure(|| {
        for tick in 0..seconds * RATE {
            let start = Instant::now();
            crowd.tick(&mut query, mover);
            best[tick % RATE] = best[tick % RATE].min(start.elapsed().as_secs_f64() * 1e3);
        }
    });
    let mean = best.iter().sum::<f64>() / RATE as f64;
    let (network, count) = (nav.network().name(), allocations.count_total);
    let speed = crowd.walked / (AGENTS * seconds) as f64;
    println!("| {network} | {mover:?} | {mean:.2} | {count} | {speed:.2} |");
    let is_lost = |(agent, _): &(Navigator, _)| matches!(agent.state(), State::NoPath(_));
    if count > 0 || crowd.agents.iter().any(is_lost) {
        return Err("a tick allocated, or an agent has no path".into());
    }
    Ok(mean)
}

fn main() -> Result<(), Box<dyn Error>> {
    let level = import::load(data_file("maps/brc202d.map"), &import::Options::new())?.level;
    let load = |kind| -> Result<_, Box<dyn Error>> {
        Ok(Nav::copy_from_bytes(&bake(&level, &Options::new().with_network(kind))?.to_bytes())?)
    };
    println!(
        "| Network | Moved by | ms a tick | Allocations | Mean speed |\n|---|---|---|---|---|"
    );
    let corners = load(NetworkKind::Corners)?;
    let mean = run(&corners, Mover::Navigator, 10)?;
    run(&corners, Mover::Game, 5)?;
    run(&load(NetworkKind::Portals)?, Mover::Navigator, 2)?;
    if mean > TARGET_MS {
        return Err(format!("a tick took {mean:.2} ms, and the target is {TARGET_MS} ms").into());
    }
    Ok(())
}
