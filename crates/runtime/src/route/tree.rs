//! The shortest-path tree and the open list of an A* search.
//!
//! It holds only the nodes that were reached, so a paused search is as small as its work so far.

use alloc::vec::Vec;

use navbake_geometry::tolerance;
use navbake_model::NONE;

use super::open_list::OpenList;
use super::roadmap::Arrival;

/// The records of a search's ends.
pub(super) const START: u32 = 0;
pub(super) const GOAL: u32 = 1;

/// A node that a search has met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    /// Its node is [`NONE`] for a point that is not one of the roadmap's.
    pub arrival: Arrival,
    pub is_closed: bool,
    /// Whether it has been left by beams, and some may still wait.
    pub has_beams: bool,
    /// The record before it on the best way so far.
    pub parent: u32,
    /// The link from there, or [`NONE`] for a walk.
    pub link: u32,
    /// The last edge that the search itself has given it, or [`NONE`].
    pub added: u32,
    /// The cost of the best way so far.
    pub cost: f64,
    /// The least that the rest of the way can cost.
    pub estimate: f64,
}

impl Record {
    /// Whether a way of this cost is worth taking. Ways of equal cost differ by rounding, and
    /// reopening a node for that could repeat much of a search.
    #[inline]
    pub fn is_improved_by(&self, cost: f64) -> bool {
        cost < if self.is_closed { self.cost * (1.0 - tolerance::SAME_SUM) } else { self.cost }
    }
}

/// What a search does next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Expand(u32),
    /// Add the corners of this door or obstacle.
    Wake(u32),
    /// Follow this beam, whose paths cost at least so much.
    Look(u32, f64),
}

/// In the open list, the bits that tell the other tasks from a record to expand.
const WAKE: u32 = 1 << 31;
const LOOK: u32 = 1 << 30;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub records: Vec<Record>,
    open: OpenList,
}

impl Tree {
    pub fn reserve(&mut self, records: usize) {
        self.records.reserve(records);
        self.open.reserve(records);
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.open.clear();
    }

    /// Adds a record that no way leads to yet.
    #[inline]
    pub fn add(&mut self, arrival: Arrival, estimate: f64) -> u32 {
        let (parent, link, added, cost) = (NONE, NONE, NONE, f64::INFINITY);
        self.records.push(Record {
            arrival,
            is_closed: false,
            has_beams: false,
            parent,
            link,
            added,
            cost,
            estimate,
        });
        self.records.len() as u32 - 1
    }

    /// A node's record. `places` has it for every node that has one, and anything for the rest.
    #[inline]
    pub fn find(&self, places: &[u32], node: u32) -> Option<u32> {
        let place = places[node as usize];
        self.records.get(place as usize).is_some_and(|it| it.arrival.node == node).then_some(place)
    }

    /// Whether a way of this cost to a node is the best so far. It has no branch to mispredict.
    #[inline(always)]
    pub fn is_best(&self, places: &[u32], node: u32, cost: f64) -> bool {
        let own = &self.records[(places[node as usize] as usize).min(self.records.len() - 1)];
        (own.arrival.node != node) | (cost < own.cost)
    }

    /// Makes `places` fit this tree again.
    pub fn restore(&self, places: &mut [u32]) {
        for (place, record) in (0..).zip(&self.records).filter(|(_, it)| it.arrival.node != NONE) {
            places[record.arrival.node as usize] = place;
        }
    }

    /// Gives a record a better way, and opens it.
    #[inline]
    pub fn improve(&mut self, record: u32, cost: f64, [parent, link]: [u32; 2], came: i16) {
        let own = &mut self.records[record as usize];
        (own.cost, own.parent, own.link, own.arrival.came, own.is_closed) =
            (cost, parent, link, came, false);
        // Any other record that is expanded too soon is just opened again.
        self.open.push_or_delay(cost + own.estimate, record, record == GOAL);
    }

    /// Asks for a blocker to be woken once no cheaper path than this is left to try.
    pub fn wake_at(&mut self, cost: f64, blocker: u32) {
        self.open.push(cost, blocker | WAKE);
    }

    /// The same for following a beam.
    #[inline]
    pub fn look_at(&mut self, cost: f64, beam: u32) {
        self.open.push(cost, beam | LOOK);
    }

    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    #[inline]
    pub fn next(&mut self) -> Option<Task> {
        loop {
            let (cost, item) = self.open.pop()?;
            if item & WAKE != 0 {
                return Some(Task::Wake(item & !WAKE));
            }
            if item & LOOK != 0 {
                return Some(Task::Look(item & !LOOK, cost));
            }
            if !core::mem::replace(&mut self.records[item as usize].is_closed, true) {
                return Some(Task::Expand(item));
            }
        }
    }

    /// The records from one back to the start.
    pub fn way_back(&self, record: u32) -> impl Iterator<Item = &Record> {
        let way = core::iter::successors(self.records.get(record as usize), |it| {
            self.records.get(it.parent as usize)
        });
        // Only a corrupt file's costs could lead round a loop.
        way.take(self.records.len())
    }
}
