//! All of one agent's doors and obstacles, and the tests that a query makes against them.

use alloc::sync::Arc;
use alloc::vec::Vec;

use navbake_geometry::{Bounds, IVec2};
use navbake_model::{Mesh, Spot};

use super::blocker::Blocker;
use super::box_index::BoxIndex;
use crate::AgentInfo;

#[derive(Clone, Debug)]
pub(crate) struct Blockers {
    list: Vec<Arc<Blocker>>,
    shapes: BoxIndex,
}

impl Blockers {
    pub fn of_doors(agent: AgentInfo) -> Self {
        let shapes = BoxIndex::new(agent.layer().mesh.bounds());
        let mut blockers = Self { list: Vec::new(), shapes };
        for door in 0..agent.nav.catalog().doors.len() {
            blockers.set(door, Blocker::of_door(agent, door as u32));
        }
        blockers
    }

    pub fn has(&self, index: usize) -> bool {
        index < self.list.len()
    }

    pub fn bounds(&self, index: usize) -> Bounds {
        self.list[index].shape.bounds
    }

    pub fn is_barrier(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|blocker| blocker.is_barrier)
    }

    /// Replaces a blocker, or adds one after the last.
    pub fn set(&mut self, index: usize, blocker: Blocker) {
        self.shapes.set(index, blocker.shape.bounds);
        match self.list.get_mut(index) {
            Some(old) => *old = Arc::new(blocker),
            None => self.list.push(Arc::new(blocker)),
        }
    }
}

/// The closed doors and the obstacles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Active<'a> {
    pub(super) all: &'a Blockers,
    pub(super) bits: &'a [u64],
}

impl<'a> Active<'a> {
    #[inline]
    pub fn get(self, blocker: u32) -> &'a Blocker {
        &self.all.list[blocker as usize]
    }

    /// Those whose boxes overlap this one, each with its number.
    #[inline]
    pub fn numbered_near(self, bounds: Bounds) -> impl Iterator<Item = (u32, &'a Blocker)> {
        let near = self.all.shapes.near(bounds, self.bits).map(|index| index as u32);
        near.map(move |index| (index, self.get(index)))
            .filter(move |(_, it)| it.shape.bounds.overlaps(bounds))
    }

    #[inline]
    pub fn near(self, bounds: Bounds) -> impl Iterator<Item = &'a Blocker> {
        self.numbered_near(bounds).map(|(_, blocker)| blocker)
    }

    #[inline]
    pub fn cover(self, mesh: &Mesh, spot: Spot) -> bool {
        self.near(Bounds::of([spot.at]))
            .any(|it| it.shape.covers(spot.at) && it.stands_on(mesh, spot.cell, spot.at))
    }

    /// One that a walk from an uncovered spot goes into. The spot is needed only among floors.
    pub fn cutter(self, mesh: &Mesh, ends: [IVec2; 2], from: &dyn Fn() -> Spot) -> Option<u32> {
        let bounds = Bounds::of(ends);
        for index in self.all.shapes.near(bounds, self.bits) {
            let blocker = self.get(index as u32);
            if blocker.shape.bounds.overlaps(bounds) && blocker.cuts(mesh, ends, from) {
                return Some(index as u32);
            }
        }
        None
    }

    /// The share of such a walk at which it first does, and the direction of any edge there.
    pub fn first_cut(self, mesh: &Mesh, from: Spot, to: IVec2) -> Option<(f64, IVec2)> {
        let cuts = self.near(Bounds::of([from.at, to])).flat_map(|blocker| {
            blocker.entrances([from.at, to]).filter_map(move |(share, edge)| {
                let stop = blocker.stop(mesh, || from, to, share)?;
                Some((stop, if stop == share { edge } else { IVec2::ZERO }))
            })
        });
        cuts.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
