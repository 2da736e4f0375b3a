//! One agent's run through a level, tick by tick, as a game would drive it.

use anyhow::{Result, ensure};
use navbake_agent::{Gatherer, Navigator, Order, State, Tick, Wanderer};
use navbake_runtime::{LinkId, Nav, Position, Query};

pub const TICKS_A_SECOND: f32 = 60.0;
/// The most points of a track.
pub const MOST_POINTS: u32 = 10_000_000;

#[derive(Default)]
pub struct Run {
    /// The agent's position at the start, each tick and each turn.
    pub track: Vec<Position>,
    /// The points of the track where it may turn, each with whether a link leads to it.
    pub bends: Vec<(Position, bool)>,
    /// The track's length in plan.
    pub distance: f64,
    pub ticks: u32,
    pub links: Vec<LinkId>,
    /// The index of each resource that was collected, and the distance by then.
    pub collected: Vec<(usize, f64)>,
    pub unreachable: Vec<usize>,
    pub state: State,
}

/// The speed that crosses a level in ten seconds.
pub fn default_speed(nav: &Nav) -> f32 {
    let extent = |axis: usize| {
        let values = nav.outline().map(|edge| edge.ends[0][axis]);
        values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
    };
    extent(0).max(extent(1)) / 10.0
}

impl Run {
    /// Runs until no resource is left.
    pub fn gather(
        query: &mut Query,
        navigator: Navigator,
        from: Position,
        resources: &[Position],
        order: Order,
    ) -> Result<Self> {
        let mut gatherer = Gatherer::new(navigator, resources.iter().copied(), order);
        let mut run = Self::starting_at(from);
        while !matches!(run.state, State::Arrived | State::NoPath(_)) {
            let tick = gatherer.tick(query, run.position(), 1.0 / TICKS_A_SECOND);
            let by_then = run.distance + f64::from(tick.distance);
            let fresh = &gatherer.collected()[run.collected.len()..];
            run.collected.extend(fresh.iter().map(|&index| (index, by_then)));
            run.record(gatherer.turns(), tick)?;
            gatherer.finish_link();
        }
        if let State::NoPath(why) = run.state {
            return Err(why.into());
        }
        run.unreachable.extend(gatherer.unreachable());
        run.unreachable.sort_unstable();
        run.bend(run.position(), false);
        Ok(run)
    }

    pub fn wander(
        query: &mut Query,
        mut wanderer: Wanderer,
        from: Position,
        ticks: u32,
    ) -> Result<Self> {
        let mut run = Self::starting_at(from);
        for _ in 0..ticks {
            let tick = wanderer.tick(query, run.position(), 1.0 / TICKS_A_SECOND);
            run.record(wanderer.turns(), tick)?;
            wanderer.finish_link();
        }
        run.bend(run.position(), false);
        Ok(run)
    }

    fn starting_at(from: Position) -> Self {
        Self { track: vec![from], bends: vec![(from, false)], ..Self::default() }
    }

    fn position(&self) -> Position {
        self.track[self.track.len() - 1]
    }

    fn record(&mut self, turns: impl Iterator<Item = Position>, tick: Tick) -> Result<()> {
        if tick.path_changed {
            self.bend(self.position(), false);
        }
        let before = self.track.len();
        for turn in turns {
            self.bend(turn, false);
            if turn != self.position() {
                self.go_to(turn);
            }
        }
        if self.track.len() == before || tick.position != self.position() {
            self.go_to(tick.position);
        }
        if let State::OnLink(crossing) = tick.state {
            self.links.push(crossing.link);
            self.bend(crossing.to, true);
            self.go_to(crossing.to);
        }
        (self.ticks, self.state) = (self.ticks + 1, tick.state);
        ensure!(
            self.track.len() <= MOST_POINTS as usize,
            "the run's track has more than {MOST_POINTS} points; change --speed, or ask for less"
        );
        Ok(())
    }

    fn go_to(&mut self, to: Position) {
        self.distance += gap(self.position(), to);
        self.track.push(to);
    }

    fn bend(&mut self, at: Position, by_link: bool) {
        if self.bends.last().is_none_or(|last| last.0 != at) {
            self.bends.push((at, by_link));
        }
    }
}

/// The distance between two positions in plan.
pub fn gap(a: Position, b: Position) -> f64 {
    let [x, y] = [0, 1].map(|axis| f64::from(a.point[axis]) - f64::from(b.point[axis]));
    x.hypot(y)
}
