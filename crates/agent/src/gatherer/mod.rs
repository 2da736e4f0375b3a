//! Collecting resources.

mod touch;

use alloc::vec;
use alloc::vec::Vec;

use navbake_runtime::{NoPath, Position, Query};

use self::touch::{Resources, first_touch};
use crate::leg::Leg;
use crate::order::nearest;
use crate::{Navigator, Order, State, Tick, plan_tour};

/// Collects resources. One vanishes as soon as the agent's disc covers it, also in passing.
///
/// A resource that there is no way to when its turn comes is reported and skipped. When none is
/// left, the state is [`State::Arrived`]. The first tick plans the order, and allocates.
#[derive(Clone, Debug)]
pub struct Gatherer {
    navigator: Navigator,
    order: Order,
    resources: Resources,
    /// Those yet to be fetched, last first, once the first tick has ordered them. Each has the point
    /// of the mesh that it is fetched from.
    queue: Option<Vec<(usize, Position)>>,
    target: Option<usize>,
    is_collected: Vec<bool>,
    collected: Vec<usize>,
    unreachable: Vec<usize>,
    state: State,
    /// What its positions are relative to, once it has ticked.
    origin: Option<[f64; 2]>,
    turns: Vec<Position>,
    /// The touches along one leg, each after its distance.
    touches: Vec<(f64, usize)>,
}

impl Gatherer {
    /// A gatherer that moves as a navigator does.
    pub fn new<P: Into<Position>>(
        mut navigator: Navigator,
        resources: impl IntoIterator<Item = P>,
        order: Order,
    ) -> Self {
        navigator.stop();
        let resources = Resources::new(resources.into_iter().map(Into::into).collect());
        let count = resources.positions.len();
        Self {
            navigator,
            order,
            resources,
            queue: None,
            target: None,
            is_collected: vec![false; count],
            collected: Vec::with_capacity(count),
            unreachable: Vec::with_capacity(count),
            state: State::Planning,
            origin: None,
            turns: Vec::with_capacity(32),
            touches: Vec::with_capacity(count),
        }
    }

    /// The indices of the resources that it has collected, in that order.
    pub fn collected(&self) -> &[usize] {
        &self.collected
    }

    /// The indices of those that it has given up on.
    pub fn unreachable(&self) -> &[usize] {
        &self.unreachable
    }

    /// The index of the one that it is heading for.
    pub fn target(&self) -> Option<usize> {
        self.target
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// As [`Navigator::set_speed`].
    pub fn set_speed(&mut self, speed: f32) {
        self.navigator.set_speed(speed);
    }

    /// As [`Navigator::finish_link`].
    pub fn finish_link(&mut self) {
        if let State::OnLink(_) = self.state {
            self.navigator.finish_link();
            self.state = State::Moving;
        }
    }

    /// As [`Navigator::turns`], with the points where it turned from one resource to the next.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Position> + Clone + '_ {
        self.turns.iter().copied()
    }

    /// As [`Navigator::tick`].
    pub fn tick(&mut self, query: &mut Query, position: impl Into<Position>, seconds: f32) -> Tick {
        let start = position.into();
        let mut total = Tick::standing(start, self.state);
        self.turns.clear();
        self.follow_origin(query.nav().origin());
        if !matches!(self.state, State::OnLink(_)) {
            // Each round but the last is done with one resource.
            while self.walk_on(query, &mut total, seconds) {}
        }
        self.state = total.state;
        total.with_velocity_from(start, seconds)
    }

    fn follow_origin(&mut self, origin: [f64; 2]) {
        let Some(before) = self.origin.replace(origin).filter(|&before| before != origin) else {
            return;
        };
        let places = self.queue.iter_mut().flatten().map(|place| &mut place.1);
        for at in self.resources.positions.iter_mut().chain(places) {
            *at = at
                .moved_to([0, 1].map(|axis| at.point[axis] - (origin[axis] - before[axis]) as f32));
        }
    }

    /// Adds a walk towards one resource to a tick, and tells whether to go on to another.
    fn walk_on(&mut self, query: &mut Query, total: &mut Tick, seconds: f32) -> bool {
        let from = total.position;
        let target = match self.choose(query, from) {
            Ok(Some(target)) => target,
            done => {
                total.state = done.map_or_else(State::NoPath, |_| State::Arrived);
                return false;
            }
        };
        let spent =
            if total.distance > 0.0 { total.distance / self.navigator.speed() } else { 0.0 };
        let mut tick = self.navigator.tick(query, from, seconds - spent);
        if let Some((position, distance)) = self.sweep(query, from, tick.position) {
            (tick.position, tick.distance) = (position, distance as f32);
        }
        *total = total.then(tick);
        if !self.is_collected[target] {
            let resource = self.resources.positions[target];
            let is_short = |goal: Position| goal.point != tick.position.point;
            match tick.state {
                // A push has left it near enough for a navigator, but not to touch.
                State::Arrived if query.locate(resource).is_some_and(is_short) => {
                    self.navigator.stop();
                    self.navigator.set_destination(resource);
                    total.state = State::Moving;
                    return false;
                }
                // A generous snap can end a path out of reach of its resource.
                State::Arrived | State::NoPath(NoPath::Unreachable | NoPath::GoalOffMesh) => {
                    self.unreachable.push(target);
                }
                _ => return false,
            }
        }
        self.target = None;
        self.navigator.stop();
        true
    }

    /// The resource to head for, which the navigator has been sent to.
    fn choose(&mut self, query: &mut Query, from: Position) -> Result<Option<usize>, NoPath> {
        if self.target.is_some() {
            return Ok(self.target);
        }
        if self.queue.is_none() {
            self.queue = Some(self.plan_order(query, from)?);
        }
        let queue = self.queue.get_or_insert_default();
        while queue.pop_if(|last| self.is_collected[last.0]).is_some() {}
        let next = if self.order == Order::Nearest && !queue.is_empty() {
            queue.retain(|place| !self.is_collected[place.0]);
            match nearest(query, from, queue) {
                Err(NoPath::Unreachable) => {
                    self.unreachable.extend(queue.drain(..).map(|place| place.0));
                    None
                }
                found => Some(queue.remove(found?)),
            }
        } else {
            queue.pop()
        };
        self.target = next.map(|place| place.0);
        if let Some(target) = self.target {
            self.navigator.set_destination(self.resources.positions[target]);
        }
        Ok(self.target)
    }

    fn plan_order(
        &mut self,
        query: &mut Query,
        from: Position,
    ) -> Result<Vec<(usize, Position)>, NoPath> {
        let all = &self.resources.positions;
        let mut order: Vec<_> = (0..all.len()).collect();
        if self.order == Order::Best {
            let tour = plan_tour(query, from, all.iter().copied(), Order::Best)?;
            self.unreachable.extend(tour.unreachable);
            order = tour.order;
        } else {
            // Asking from the start now spares each later choice from trying the hopeless again.
            let mut distances = Vec::new();
            query.costs(from, all.iter().copied(), &mut distances)?;
            self.unreachable.extend(order.extract_if(.., |index| distances[*index].is_none()));
        }
        if self.order != Order::Nearest {
            order.reverse();
        }
        let place = |index: usize| (index, query.locate(all[index]).unwrap_or(all[index]));
        Ok(order.into_iter().map(place).collect())
    }

    /// Collects what the navigator's last tick passed over, up to where it touched the target. If
    /// it did, tells that point and the distance to it.
    fn sweep(
        &mut self,
        query: &mut Query,
        mut at: Position,
        end: Position,
    ) -> Option<(Position, f64)> {
        let (mut walked, turns) = (0.0, self.navigator.turns().len());
        for (index, to) in self.navigator.turns().chain([end]).enumerate() {
            let leg = Leg::new(at, to);
            let near = self.resources.near(query, leg).iter().copied();
            self.touches.clear();
            self.touches.extend(near.filter(|&it| !self.is_collected[it]).filter_map(|it| {
                Some((first_touch(query, leg, self.resources.positions[it])?, it))
            }));
            self.touches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let stop = self.touches.iter().find(|it| Some(it.1) == self.target).map(|it| it.0);
            for &(_, resource) in self.touches.iter().filter(|it| stop.is_none_or(|at| it.0 <= at))
            {
                self.is_collected[resource] = true;
                self.collected.push(resource);
                self.unreachable.retain(|&other| other != resource);
            }
            if let Some(distance) = stop {
                let position = leg.at(query, distance, at);
                self.turns.push(position);
                return Some((position, walked + distance));
            }
            self.turns.extend((index < turns).then_some(to));
            (at, walked) = (to, walked + leg.length);
        }
        None
    }
}
