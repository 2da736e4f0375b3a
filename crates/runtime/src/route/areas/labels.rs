//! What a search among areas knows of each node, and how an edge changes that.

use alloc::vec::Vec;

use navbake_geometry::exact::distance;
use navbake_geometry::{IVec2, tolerance};
use navbake_index::LandmarkBound;
use navbake_model::{NONE, Spot};

use super::crossing::{Approach, Crossing};
use super::waking::Woken;
use crate::route::open_list::OpenList;
use crate::route::roadmap::{Arrival, Roadmap};
use crate::route::stops::spot_near;
use crate::route::tree::GOAL;
use crate::space::Space;
use crate::sparse_set::SparseSet;

/// Marks a blocker in the open list.
pub(super) const WAKE: u32 = 1 << 31;
/// Marks a deferred edge there.
pub(super) const TRY: u32 = 1 << 30;
/// Slides can make a node cheaper after it was expanded, but it is not expanded more often than this.
const MOST_EXPANSIONS: u8 = 4;

/// A slide that saves this share of a path's cost is checked at once, since it shuts out other ways.
const GREAT_GAIN: f64 = 4.0 * tolerance::SMALL_GAIN;

/// How a path comes to a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub cost: f64,
    /// The visit that it leaves from.
    pub from: u32,
    /// The link from there, or [`NONE`] for a walk.
    pub link: u32,
    /// What it passes in place of that visit's node.
    pub crossing: Option<Crossing>,
    /// The mean price of its last walk.
    pub price: f32,
    /// See [`Arrival::came`].
    pub came: i16,
    pub is_unchecked: bool,
}

impl Way {
    pub const NONE: Self = Self {
        cost: f64::INFINITY,
        from: NONE,
        link: NONE,
        crossing: None,
        price: 0.0,
        came: 0,
        is_unchecked: false,
    };
}

/// A node that the search has met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub arrival: Arrival,
    /// The least that the rest of the way can cost.
    pub estimate: f64,
    pub way: Way,
    /// The cost and the visit of the best walk that does not slide, in case a slide is blocked.
    pub plain: (f64, u32),
    /// The last edge that the search itself has given it.
    pub added: u32,
    /// Its latest visit.
    pub visit: u32,
    pub expansions: u8,
    pub is_open: bool,
}

/// A node as it was expanded. A label may change later, but the paths that lead on from here do not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub spot: Spot,
    pub way: Way,
    /// How much sooner to expand the nodes that it leads to, since sliding them may save so much.
    pub hurry: f64,
}

/// The cost of a straight walk.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cost {
    Known(f64),
    /// It may cross borders, so the mesh must be asked.
    AtLeast(f64),
}

/// An edge that is not the roadmap's: to or from an end or a blocker's corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct AddedEdge {
    pub to: u32,
    pub next: u32,
    pub cost: Cost,
}

/// An edge whose costly tests wait until a path along it could be the cheapest left to try.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deferred {
    pub visit: u32,
    pub to: u32,
    pub cost: Cost,
}

/// One search. Like any other, it can be paused in one query's memory and go on in another's.
#[derive(Clone, Debug, Default)]
pub(in crate::route) struct AreaSearch {
    pub(super) labels: Vec<Label>,
    pub(super) visits: Vec<Visit>,
    pub(super) added: Vec<AddedEdge>,
    pub(super) deferred: Vec<Deferred>,
    pub(super) open: OpenList,
    pub(super) woken: Woken,
    /// The labels of the ends' own points on borders.
    pub(super) entries: Vec<u32>,
    /// Whether turns that no cheapest path makes are left out.
    pub(super) is_taut: bool,
    pub(super) goal: IVec2,
    pub(super) landmarks: Option<LandmarkBound>,
    /// The least cost of a step as the crow flies, by any ground or link.
    pub(super) least_price: f64,
    /// How far past the goal's cost to search, since a slide just before it may save so much.
    pub(super) patience: f64,
}

/// A visit whose edges are being tried.
pub(super) struct Departure {
    pub visit: u32,
    pub spot: Spot,
    pub cost: f64,
    pub approach: Approach,
    pub hurry: f64,
}

impl AreaSearch {
    /// Adds a label for a spot that is not one of the roadmap's nodes.
    pub(super) fn add_point(&mut self, Spot { at, cell, .. }: Spot, estimate: f64) -> u32 {
        self.add(Arrival { node: NONE, at, cell, came: 0 }, estimate)
    }

    /// Adds a second label for a node, which only its own edges lead to.
    pub(super) fn add_twin(&mut self, label: u32) -> u32 {
        self.labels.push(self.labels[label as usize]);
        self.labels.len() as u32 - 1
    }

    #[inline(always)]
    fn add(&mut self, arrival: Arrival, estimate: f64) -> u32 {
        self.labels.push(Label {
            arrival,
            estimate: estimate.max(distance(arrival.at, self.goal) * self.least_price),
            way: Way::NONE,
            plain: (f64::INFINITY, NONE),
            added: NONE,
            visit: NONE,
            expansions: 0,
            is_open: false,
        });
        self.labels.len() as u32 - 1
    }

    #[inline(always)]
    pub(super) fn label_of(
        &mut self,
        roadmap: Roadmap,
        places: &mut [u32],
        arrival: Arrival,
    ) -> u32 {
        let place = &mut places[arrival.node as usize];
        if self.labels.get(*place as usize).is_none_or(|it| it.arrival.node != arrival.node) {
            let bound = self.landmarks.as_ref().zip(roadmap.network());
            *place = self
                .add(arrival, bound.map_or(0.0, |(it, network)| it.from(network, arrival.node)));
        }
        *place
    }

    /// The cost below which a way to a label could be part of a better path.
    #[inline(always)]
    pub(super) fn worth(&self, label: u32) -> f64 {
        let own = &self.labels[label as usize];
        let better = match own.expansions {
            0 => own.way.cost,
            MOST_EXPANSIONS.. => 0.0,
            _ => own.way.cost - tolerance::SMALL_GAIN * (own.way.cost + own.estimate),
        };
        let useful = self.labels[GOAL as usize].way.cost + self.patience - own.estimate;
        if useful < better { useful } else { better }
    }

    /// The least that a way can cost to the end of an edge from a visit, if it slides but little.
    #[inline]
    pub(super) fn least_by(
        &self,
        visit: u32,
        (Cost::Known(cost) | Cost::AtLeast(cost)): Cost,
    ) -> f64 {
        let from = &self.visits[visit as usize];
        from.way.cost + cost - from.hurry
    }

    #[inline]
    pub(super) fn defer(&mut self, visit: u32, to: u32, cost: Cost) {
        let least = self.least_by(visit, cost);
        if least < self.worth(to) {
            let key = (least + self.labels[to as usize].estimate).max(0.0) * (1.0 - GREAT_GAIN);
            self.open.push(key, self.deferred.len() as u32 | TRY);
            self.deferred.push(Deferred { visit, to, cost });
        }
    }

    /// Tries a straight walk, both from the node and from the best crossing beside it.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        roadmap: Roadmap,
        awake: &SparseSet,
        from: &Departure,
        (to, came): (u32, i16),
        cost: f64,
    ) {
        let (own, total) = (&self.labels[to as usize], from.cost + cost);
        let (at, whole) = (own.arrival.at, total + own.estimate);
        let (shortfall, trifle) =
            (total - from.hurry - self.worth(to), tolerance::SLIGHT_GAIN * whole);
        let slide =
            from.approach.slide(at, cost, if shortfall > trifle { shortfall } else { trifle });
        let gain = slide.map_or(0.0, |slide| slide.1);
        if !(shortfall < gain && total - gain < own.way.cost)
            || self.is_cut(roadmap, awake, from.spot, at, whole - gain)
        {
            return;
        }
        let plain = &mut self.labels[to as usize].plain;
        if total < plain.0 {
            *plain = (total, from.visit);
        }
        let way = Way {
            cost: total - gain,
            from: from.visit,
            link: NONE,
            crossing: slide.map(|slide| slide.0),
            price: (cost / distance(from.spot.at, at)) as f32,
            came: if slide.is_some() { 0 } else { came },
            is_unchecked: gain > tolerance::SMALL_GAIN * whole,
        };
        if slide.is_none() || gain < GREAT_GAIN * whole {
            return self.improve(to, way, from.hurry);
        }
        let checked = self.checked(roadmap, awake, to, way);
        let way = if checked.cost < total {
            checked
        } else {
            Way { cost: total, crossing: None, ..checked }
        };
        if way.cost < self.labels[to as usize].way.cost {
            self.improve(to, way, from.hurry);
        }
    }

    /// A way that slides, with its true cost.
    #[inline(never)]
    pub(super) fn checked(
        &mut self,
        roadmap: Roadmap,
        awake: &SparseSet,
        label: u32,
        way: Way,
    ) -> Way {
        let (space, Label { arrival, estimate, .. }) = (roadmap.space, self.labels[label as usize]);
        let visit = self.visits[way.from as usize];
        let (before, crossing) = (self.passed(space, visit.way), self.passed(space, way));
        let mut cost =
            visit.way.cost - f64::from(visit.way.price) * distance(before.at, visit.spot.at);
        for [from, to] in [[before, crossing], [crossing, roadmap.spot(arrival)]] {
            let is_cut = self.is_cut(roadmap, awake, from, to.at, way.cost + estimate);
            cost += if is_cut { f64::INFINITY } else { space.open_walk([from, to]) };
        }
        Way { cost, is_unchecked: false, ..way }
    }

    /// The spot where a way's last walk begins.
    pub(super) fn passed(&self, space: &Space, way: Way) -> Spot {
        let spot = |it: Crossing| spot_near(space, it.cells, it.at.as_dvec2());
        way.crossing.and_then(spot).unwrap_or(self.visits[way.from as usize].spot)
    }

    /// The way to a point, at this cost in all, straight from a visit's node.
    pub(super) fn walk(&self, (cost, from): (f64, u32), to: IVec2) -> Way {
        let visit = &self.visits[from as usize];
        let price = ((cost - visit.way.cost) / distance(visit.spot.at, to)) as f32;
        Way { cost, from, price, ..Way::NONE }
    }

    #[inline]
    pub(super) fn improve(&mut self, label: u32, way: Way, hurry: f64) {
        let own = &mut self.labels[label as usize];
        (own.way, own.is_open) = (way, way.cost.is_finite());
        let delay = if label == GOAL { self.patience } else { -hurry };
        self.open.push((way.cost + own.estimate + delay).max(0.0), label);
    }

    /// Whether a blocker cuts a walk. If it sleeps, it is woken once nothing below `key` is left.
    #[inline]
    fn is_cut(
        &mut self,
        roadmap: Roadmap,
        awake: &SparseSet,
        from: Spot,
        to: IVec2,
        key: f64,
    ) -> bool {
        let Some(blockers) = roadmap.space.blockers else { return false };
        let cutter = blockers.cutter(roadmap.space.mesh(), [from.at, to], &|| from);
        if let Some(blocker) = cutter.filter(|&blocker| !awake.contains(blocker)) {
            self.open.push(key.max(0.0), blocker | WAKE);
        }
        cutter.is_some()
    }
}
