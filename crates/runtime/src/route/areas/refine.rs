//! Moving a route's crossings of borders to where they refract.
//!
//! A move is kept only if the true cost of the straight walks falls, so the route never gets worse
//! or leaves the mesh.

use alloc::vec::Vec;
use core::ops::Range;

use navbake_geometry::exact::{distance, side};
use navbake_geometry::{DVec2, tolerance};
use navbake_model::{Contact, NONE, RayEnd, Spot, SpotFilter, Stretch};

use super::borders::{self, Rail, is_same_price};
use super::freedom::{Arm, Freedom, refracts_at};
use super::newton::{Joint, tighten};
use crate::route::stops::{self, Stop, spot_near};
use crate::space::Space;

const MOST_PASSES: usize = 32;
/// A trip that is shorter than so many spacings of the nodes near it is a hop.
const HOP: f64 = 4.0;

/// A stop, and the leg that leads to it.
#[derive(Clone, Copy, Debug)]
struct Leg {
    stop: Stop,
    cost: f64,
    /// Whether it has one price all along.
    is_even: bool,
    /// Whether a leg at the stop has changed since it was last tried.
    is_fresh: bool,
}

impl Leg {
    fn walk(space: &Space, from: Spot, to: Spot) -> Self {
        let mut is_even = true;
        let cost = for_each_change(space, [from, to], &mut |_, _| is_even = false);
        let cost =
            if cost.is_finite() && !space.is_blocked(from, to.at) { cost } else { f64::INFINITY };
        Self { stop: Stop::walk(to), cost, is_even, is_fresh: true }
    }
}

/// Visits each point at which the price of a walk changes, with the cells there. Returns its cost.
fn for_each_change(
    space: &Space,
    [from, to]: [Spot; 2],
    visit: &mut dyn FnMut(DVec2, [u32; 2]),
) -> f64 {
    let (length, mut before, mut so_far) = (distance(from.at, to.at), from.cell, None);
    space.mesh().price_by_piece(from, to, space.prices, |cell, [start, end], price| {
        if (end - start) * length > tolerance::ON_MESH
            && so_far.replace(price).is_some_and(|so_far| !is_same_price(so_far, price))
        {
            visit(from.at.as_dvec2().lerp(to.at.as_dvec2(), start), [cell, before]);
        }
        before = cell;
    })
}

/// Memory for refining routes.
#[derive(Clone, Debug, Default)]
pub(in crate::route) struct Refiner {
    legs: Vec<Leg>,
    spare: Vec<Leg>,
    /// For a run of stops that slide together: the rails behind and ahead of each.
    tracks: Vec<[Rail; 2]>,
    joints: Vec<Joint>,
}

impl Refiner {
    /// Improves a route, and returns its cost.
    pub fn refine(&mut self, space: &Space, stops: &mut Vec<Stop>) -> f64 {
        let (from, to) = (stops[0], stops[stops.len() - 1]);
        let cost = self.improve(space, stops, f64::INFINITY);
        let spacing = borders::most_near(space, from.spot, |it| it.length);
        if distance(from.spot.at, to.spot.at) < HOP * spacing {
            self.load(space, &[from, to]);
            return self.settle(space, stops, cost);
        }
        cost
    }

    fn improve(&mut self, space: &Space, stops: &mut Vec<Stop>, best: f64) -> f64 {
        self.load(space, stops);
        self.settle(space, stops, best)
    }

    fn load(&mut self, space: &Space, stops: &[Stop]) {
        self.legs.clear();
        self.legs.push(Leg { stop: stops[0], cost: 0.0, is_even: true, is_fresh: false });
        self.legs.extend(stops.windows(2).map(|leg| match leg[1].link {
            NONE => Leg::walk(space, leg[0].spot, leg[1].spot),
            _ => Leg {
                stop: leg[1],
                cost: stops::cost_of_leg(space, leg[0].spot, leg[1]),
                is_even: true,
                is_fresh: false,
            },
        }));
    }

    /// Improves the loaded route, and puts it in `stops` if it then costs less than `best`.
    fn settle(&mut self, space: &Space, stops: &mut Vec<Stop>, best: f64) -> f64 {
        for _ in 0..MOST_PASSES {
            let trifle = tolerance::SLIGHT_GAIN * self.cost();
            if !trifle.is_finite() {
                return best;
            }
            self.split(space);
            self.straighten(space, trifle, |space, [before, at, after]| {
                !refracts_at(space, at, [before, after])
            });
            self.split(space);
            if !self.slide(space, trifle) {
                break;
            }
        }
        self.legs.iter_mut().for_each(|leg| leg.is_fresh = true);
        self.straighten(space, f64::NEG_INFINITY, |_, [before, at, after]| {
            side(before.at, after.at, at.at).abs() as f64
                <= tolerance::SEAM * distance(before.at, after.at)
        });
        if self.cost() < best {
            stops.clear();
            stops.extend(self.legs.iter().map(|leg| leg.stop));
        }
        self.cost().min(best)
    }

    fn cost(&self) -> f64 {
        self.legs.iter().map(|leg| leg.cost).sum()
    }

    /// A stop with those before and after it, if it is reached and left on foot.
    fn walks_through(&self, index: usize) -> Option<[Spot; 3]> {
        let &[before, at, after] = self.legs.get(index - 1..index + 2)? else { return None };
        (at.stop.link == NONE && after.stop.link == NONE)
            .then(|| [before, at, after].map(|leg| leg.stop.spot))
    }

    /// Puts the spare legs in place of some others.
    fn replace(&mut self, legs: Range<usize>) {
        self.legs[legs.start - 1].is_fresh = true;
        self.legs.splice(legs, self.spare.iter().copied());
    }

    /// Adds a stop wherever the price changes along a leg.
    fn split(&mut self, space: &Space) {
        for index in (1..self.legs.len()).rev() {
            if core::mem::replace(&mut self.legs[index].is_even, true) {
                continue;
            }
            let ends @ [mut last, to] = [index - 1, index].map(|end| self.legs[end].stop.spot);
            self.spare.clear();
            for_each_change(space, ends, &mut |point, cells| {
                if let Some(spot) = spot_near(space, cells, point) {
                    self.spare.push(Leg { is_even: true, ..Leg::walk(space, last, spot) });
                    last = spot;
                }
            });
            self.spare.push(Leg { is_even: true, ..Leg::walk(space, last, to) });
            if self.gain(index..index + 1) > -tolerance::SLIGHT_GAIN * self.legs[index].cost {
                self.replace(index..index + 1);
            }
        }
    }

    /// What the spare legs save over some others.
    fn gain(&self, legs: Range<usize>) -> f64 {
        let cost = |legs: &[Leg]| legs.iter().map(|leg| leg.cost).sum::<f64>();
        cost(&self.legs[legs]) - cost(&self.spare)
    }

    /// Drops those of some stops that are no help. To leave a change of price without a stop, that
    /// must save `trifle`.
    fn straighten(
        &mut self,
        space: &Space,
        trifle: f64,
        may_be_idle: fn(&Space, [Spot; 3]) -> bool,
    ) {
        let mut index = 1;
        while index + 1 < self.legs.len() {
            if let Some(three @ [before, _, after]) = self.walks_through(index)
                && self.legs[index].is_fresh
                && may_be_idle(space, three)
            {
                self.spare.clear();
                self.spare.push(Leg::walk(space, before, after));
                let (straight, gain) = (self.spare[0], self.gain(index..index + 2));
                let is_idle = gain >= -tolerance::IDLE_STOP * straight.cost.min(f64::MAX);
                if is_idle && (straight.is_even || gain >= trifle) {
                    self.replace(index..index + 2);
                    index = (index - 1).max(1);
                    continue;
                }
            }
            index += 1;
        }
    }

    /// The vector from a stop to each of its neighbours, with the price of the walk there.
    fn arms(&self, index: usize, [before, at, after]: [Spot; 3]) -> [Arm; 2] {
        [(before, index), (after, index + 1)].map(|(end, leg)| {
            let way = (end.at - at.at).as_dvec2();
            Arm { way, price: self.legs[leg].cost / way.length().max(1.0) }
        })
    }

    /// Slides the stops that are on borders, run by run, and tells whether any moved.
    fn slide(&mut self, space: &Space, trifle: f64) -> bool {
        let (mut has_moved, mut is_fresh) = (false, false);
        self.tracks.clear();
        for index in 1..self.legs.len() {
            let was_fresh = core::mem::take(&mut self.legs[index].is_fresh);
            let freedom = self.walks_through(index).map_or(Freedom::None, |three| {
                Freedom::of(space, three[1], self.arms(index, three))
            });
            if let Freedom::Track(track) = freedom {
                self.tracks.push(track);
                is_fresh |= was_fresh;
                continue;
            }
            if core::mem::take(&mut is_fresh) {
                has_moved |= self.slide_run(space, index - self.tracks.len(), trifle);
            }
            self.tracks.clear();
            if let Freedom::Cut(rail, slope) = freedom
                && was_fresh
                && -slope * rail.length > trifle
            {
                has_moved |= self.try_shifts(space, index, &rail, rail.length);
            }
        }
        has_moved
    }

    /// Slides the run of stops that have the tracks.
    fn slide_run(&mut self, space: &Space, first: usize, trifle: f64) -> bool {
        let run = 0..self.tracks.len();
        if self.plan(first, run.clone(), trifle) < trifle {
            return false;
        }
        if self.try_plan(space, first) {
            return true;
        }
        // Something is in the way of one of them, which need not hold back the others.
        let mut has_moved = false;
        for own in run {
            if self.plan(first, own..own + 1, trifle) >= trifle {
                let shift = self.joints[1].shift;
                let rail = self.tracks[own][usize::from(shift > 0.0)];
                has_moved |= self.try_shifts(space, first + own, &rail, shift.abs());
            }
        }
        has_moved
    }

    /// Works out the best shifts of some stops of a run if nothing is in their way, and the gain.
    fn plan(&mut self, first: usize, own: Range<usize>, trifle: f64) -> f64 {
        self.joints.clear();
        for index in first + own.start - 1..=first + own.end {
            let at = self.legs[index].stop.spot.at;
            let price = self.legs[index].cost
                / distance(self.legs[index.max(1) - 1].stop.spot.at, at).max(1.0);
            self.joints.push(match index.checked_sub(first).filter(|it| own.contains(it)) {
                Some(own) => {
                    let [behind, ahead] = self.tracks[own];
                    Joint::new(ahead.from, ahead.way, [-behind.length, ahead.length], price)
                }
                None => Joint::new(at.as_dvec2(), DVec2::ZERO, [0.0; 2], price),
            });
        }
        tighten(&mut self.joints, trifle / 16.0)
    }

    fn try_plan(&mut self, space: &Space, first: usize) -> bool {
        let (mut last, end) = (self.legs[first - 1].stop.spot, first + self.tracks.len());
        self.spare.clear();
        for (track, joint) in self.tracks.iter().zip(&self.joints[1..]) {
            let rail = track[usize::from(joint.shift >= 0.0)];
            let Some(spot) = spot_on(space, &rail, joint.shift.abs()) else { return false };
            push_walk(space, [last, spot], &mut self.spare);
            last = spot;
        }
        push_walk(space, [last, self.legs[end].stop.spot], &mut self.spare);
        self.keep_if_cheaper(first..end + 1)
    }

    /// Moves one stop along a rail, by this much or less.
    fn try_shifts(&mut self, space: &Space, index: usize, rail: &Rail, shift: f64) -> bool {
        let [before, after] = [index - 1, index + 1].map(|end| self.legs[end].stop.spot);
        let shifts = core::iter::successors(Some(shift), |shift| Some(shift / 3.0));
        shifts.take(6).filter_map(|shift| spot_on(space, rail, shift)).any(|spot| {
            self.spare.clear();
            self.spare.extend([Leg::walk(space, before, spot), Leg::walk(space, spot, after)]);
            self.keep_if_cheaper(index..index + 2)
        })
    }

    fn keep_if_cheaper(&mut self, legs: Range<usize>) -> bool {
        let is_cheaper = self.gain(legs.clone()) > 0.0;
        if is_cheaper {
            self.replace(legs);
        }
        is_cheaper
    }
}

/// Adds the leg between two spots, or else two legs round the end of a wall that is in its way. A
/// crossing could otherwise slide no further than the view from the stop before it allows.
fn push_walk(space: &Space, [from, to]: [Spot; 2], legs: &mut Vec<Leg>) {
    let (mesh, straight) = (space.mesh(), Leg::walk(space, from, to));
    if straight.cost.is_finite() {
        return legs.push(straight);
    }
    let walls = [[from, to], [to, from]].into_iter().filter_map(|[from, to]| {
        match mesh.ray(from, to.at, |_| {}) {
            RayEnd::Stopped(Stretch { cell, exit: Contact::Side(side) }) => Some((cell, side)),
            _ => None,
        }
    });
    let corners =
        walls.flat_map(|(cell, side)| mesh.ends(cell, side).map(|end| mesh.spot_in(cell, end)));
    let ways = corners
        .flatten()
        .filter(|&it| !space.is_covered(it))
        .map(|by| [Leg::walk(space, from, by), Leg::walk(space, by, to)]);
    match ways.min_by(|a, b| (a[0].cost + a[1].cost).total_cmp(&(b[0].cost + b[1].cost))) {
        Some(way) => legs.extend(way),
        None => legs.push(straight),
    }
}

/// The spot so far along a rail, or its very end if that is near.
fn spot_on(space: &Space, rail: &Rail, shift: f64) -> Option<Spot> {
    let shift = if shift > rail.length - tolerance::ON_MESH { rail.length } else { shift };
    spot_near(space, rail.cells, rail.at(shift))
}
