//! All of one agent's doors and obstacles, and the tests that a query makes against them.

use alloc::sync::Arc;
use alloc::vec::Vec;

use navbake_geometry::{Bounds, IVec2};
use navbake_model::{Mesh, Spot};

use super::blocker::{Blocker, ExtraNode};
use super::box_index::BoxIndex;
use super::shape::Shape;
use crate::AgentInfo;

#[derive(Clone, Debug)]
pub(crate) struct Blockers {
    /// Each with the number of its first node among all the blockers' nodes.
    list: Vec<(Arc<Blocker>, u32)>,
    /// The blocker of each of those nodes.
    owners: Vec<u32>,
    shapes: BoxIndex,
    sights: BoxIndex,
}

impl Blockers {
    pub fn of_doors(agent: AgentInfo) -> Self {
        let (edges, index) =
            (&agent.layer().doors, BoxIndex::new(agent.layer().mesh.buckets.bounds()));
        let mut blockers =
            Self { list: Vec::new(), owners: Vec::new(), shapes: index.clone(), sights: index };
        let start = |door: usize| edges.partition_point(|edge| (edge.door as usize) < door);
        for door in 0..agent.nav.doors().len() {
            blockers.set(door, Blocker::of_door(agent, &edges[start(door)..start(door + 1)]));
        }
        blockers
    }

    pub fn is_barrier(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|(blocker, _)| !blocker.barrier.is_empty())
    }

    /// Replaces a blocker, or adds one after the last.
    pub fn set(&mut self, index: usize, blocker: Blocker) {
        self.shapes.set(index, blocker.shape.bounds);
        self.sights.set(index, blocker.sight);
        let Some((old, first)) = self.list.get_mut(index) else {
            let first = self.owners.len();
            self.owners.resize(first + blocker.nodes.len(), index as u32);
            return self.list.push((Arc::new(blocker), first as u32));
        };
        let renumbers = old.nodes.len() != blocker.nodes.len();
        *old = Arc::new(blocker);
        if renumbers {
            self.owners.truncate(*first as usize);
            for (owner, (blocker, first)) in (0..).zip(&mut self.list).skip(index) {
                *first = self.owners.len() as u32;
                self.owners.resize(self.owners.len() + blocker.nodes.len(), owner);
            }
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
    pub fn node_count(self) -> usize {
        self.all.owners.len()
    }

    #[inline]
    pub fn node(self, node: u32) -> &'a ExtraNode {
        let (blocker, first) = &self.all.list[self.all.owners[node as usize] as usize];
        &blocker.nodes[(node - first) as usize]
    }

    /// Those that reach from wall to wall, each with its number. See [`Blocker::barrier`].
    pub fn barriers(self) -> impl Iterator<Item = (u32, &'a [(u32, u16)])> {
        let active = self.all.shapes.near(Bounds::of([IVec2::MIN, IVec2::MAX]), self.bits);
        active
            .map(move |index| (index as u32, &self.all.list[index].0.barrier[..]))
            .filter(|(_, cells)| !cells.is_empty())
    }

    pub fn shape(self, blocker: u32) -> &'a Shape {
        &self.all.list[blocker as usize].0.shape
    }

    #[inline]
    pub fn near(self, bounds: Bounds) -> impl Iterator<Item = &'a Blocker> {
        let near =
            self.all.shapes.near(bounds, self.bits).map(move |index| &*self.all.list[index].0);
        near.filter(move |blocker| blocker.shape.bounds.overlaps(bounds))
    }

    #[inline]
    pub fn cover(self, spot: Spot) -> bool {
        self.near(Bounds::of([spot.at]))
            .any(|blocker| blocker.shape.covers(spot.at) && blocker.stands_on(spot.cell))
    }

    /// Whether a walk from an uncovered spot goes into one. The spot is needed only among floors.
    #[inline]
    pub fn cut(self, mesh: &Mesh, ends: [IVec2; 2], from: impl Fn() -> Spot) -> bool {
        self.near(Bounds::of(ends)).any(|blocker| {
            blocker
                .shape
                .entrances(ends)
                .any(|(share, _)| blocker.is_met(mesh, &from, ends[1], share))
        })
    }

    /// The share of such a walk at which it first does, and the direction of the edge there.
    pub fn first_cut(self, mesh: &Mesh, from: Spot, to: IVec2) -> Option<(f64, IVec2)> {
        let cuts = self.near(Bounds::of([from.at, to])).flat_map(|blocker| {
            blocker
                .shape
                .entrances([from.at, to])
                .filter(move |&(share, _)| blocker.is_met(mesh, || from, to, share))
        });
        cuts.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    #[inline]
    fn in_sight(self, at: IVec2) -> impl Iterator<Item = &'a (Arc<Blocker>, u32)> {
        let near = self
            .all
            .sights
            .near(Bounds::of([at]), self.bits)
            .map(move |index| &self.all.list[index]);
        near.filter(move |(blocker, _)| blocker.sight.contains(at))
    }

    /// Visits the corners that a path from a spot could go round, if no other blocker is between.
    #[inline]
    pub fn nodes_in_view(self, mesh: &Mesh, spot: Spot, mut visit: impl FnMut(u32)) {
        for (blocker, first) in self.in_sight(spot.at) {
            mesh.for_each_touching(spot, |cell| {
                blocker.nodes_in_view(cell, spot.at).for_each(|own| visit(first + own))
            });
        }
    }

    /// The same for a baked node.
    #[inline]
    pub fn nodes_joined_to(self, node: u32, at: IVec2, mut visit: impl FnMut(u32)) {
        for (blocker, first) in self.in_sight(at) {
            blocker.nodes_joined_to(node).for_each(|own| visit(first + own));
        }
    }
}
