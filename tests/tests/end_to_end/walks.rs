//! Bakes each kind of network, and drives agents as a game would.

use navbake::{Error, NetworkKind, Options, Warning, bake};
use navbake_agent::{Navigator, State};
use navbake_level::Level;
use navbake_runtime::{LinkId, Nav, Position, Query};
use navbake_tests::Point;
use navbake_tests::oracle::FreeSpace;

use crate::lengths::check_leg;
use crate::trials::{Trial, Verdict};

/// Time steps from 1/240 s to 1 s.
pub const STEPS: [f32; 4] = [1.0 / 240.0, 1.0 / 60.0, 0.13, 1.0];

pub fn load(level: &Level, options: &Options) -> Nav<'static> {
    Nav::copy_from_bytes(&bake(level, options).unwrap().to_bytes()).unwrap()
}

pub fn load_json(json: &str, options: &Options) -> Nav<'static> {
    load(&Level::from_json(json).unwrap(), options)
}

pub fn point(position: Position) -> Point {
    position.point.map(f64::from).into()
}

pub fn position(point: Point) -> Position {
    Position::new(point.as_vec2())
}

/// Checks a trial with each of these networks. It gets thirty waypoints at random.
pub fn each_network(
    trial: &Trial,
    kinds: &[NetworkKind],
    mut check: impl FnMut(&Nav, &[Warning]) -> Verdict,
) -> Verdict {
    let (space, mut rng) = (FreeSpace::new(&trial.scene, trial.radius), trial.rng());
    let waypoints: Vec<_> = (0..30).filter_map(|_| space.random_point(&mut rng)).collect();
    let mut json = serde_json::to_value(&trial.scene).unwrap();
    json["waypoints"] = serde_json::to_value(waypoints).unwrap();
    for &kind in kinds {
        let mut options = Options::new().with_radius(trial.radius).with_network(kind);
        if kind == NetworkKind::Flood {
            options = options.with_spacing(trial.scene.size() / 20.0);
        }
        let level = match kind {
            NetworkKind::Waypoints => Level::from_json(&json.to_string()).unwrap(),
            _ => trial.level(),
        };
        let verdict = match bake(&level, &options) {
            Ok(baked) => check(&Nav::from_bytes(&baked.to_bytes()).unwrap(), baked.warnings()),
            Err(Error::NothingWalkable | Error::NoRoom { .. }) => Ok(()),
            Err(error) => Err(error.to_string()),
        };
        verdict.map_err(|fault| format!("{kind:?}: {fault}"))?;
    }
    Ok(())
}

/// Where an agent went.
#[derive(Debug, Default)]
pub struct Walk {
    /// Its straight moves, which leave out links.
    pub legs: Vec<[Position; 2]>,
    pub links: Vec<LinkId>,
    pub distance: f64,
    /// In how many ticks its path changed.
    pub changes: usize,
    pub at: Position,
    pub state: State,
}

impl Walk {
    pub fn starting_at(at: impl Into<Position>) -> Self {
        Self { at: at.into(), state: State::Planning, ..Self::default() }
    }

    /// Adds the moves of one tick.
    pub fn record(&mut self, turns: impl Iterator<Item = Position>, tick: navbake_agent::Tick) {
        for to in turns.chain([tick.position]) {
            self.legs.push([std::mem::replace(&mut self.at, to), to]);
        }
        self.distance += f64::from(tick.distance);
        self.changes += usize::from(tick.path_changed);
        self.state = tick.state;
        if let State::OnLink(crossing) = tick.state {
            self.links.push(crossing.link);
            self.at = crossing.to;
        }
    }

    /// One tick of a navigator, which crosses a link at once.
    pub fn tick(&mut self, navigator: &mut Navigator, query: &mut Query, seconds: f32) {
        let tick = navigator.tick(query, self.at, seconds);
        self.record(navigator.turns(), tick);
        navigator.finish_link();
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Arrived | State::NoPath(_) | State::Idle)
    }

    /// Ticks until the navigator has arrived or has no path, or plainly never will.
    pub fn finish(mut self, navigator: &mut Navigator, query: &mut Query, seconds: f32) -> Self {
        for _ in 0..50_000 {
            self.tick(navigator, query, seconds);
            if self.is_over() {
                break;
            }
        }
        self
    }

    pub fn check_clearance(&self, trial: &Trial, space: &FreeSpace) -> Verdict {
        self.legs.iter().try_for_each(|leg| check_leg(trial, space, leg.map(point)))
    }
}

/// A whole trip.
pub fn walk(
    mut navigator: Navigator,
    query: &mut Query,
    [from, to]: [Position; 2],
    seconds: f32,
) -> Walk {
    navigator.set_destination(to);
    Walk::starting_at(from).finish(&mut navigator, query, seconds)
}

/// Pairs of random points on the mesh.
pub fn trips(trial: &Trial, query: &mut Query, count: usize) -> Vec<[Position; 2]> {
    let mut rng = trial.rng();
    let mut any = || query.random_point(|| rng.u32(..));
    (0..count).filter_map(|_| Some([any()?, any()?])).collect()
}
