//! What each corner of a mesh sees, worked out when a search first needs it and then kept.

use alloc::vec::Vec;
use core::ops::Range;

use navbake_geometry::exact::distance;
use navbake_geometry::{Bounds, Corner, IVec2};
use navbake_model::{NONE, Spot};

use super::bends::Vertex;
use super::dead_ends::DeadEnds;
use super::nodes::{Node, first_vertex};
use super::sweep::Sweep;
use crate::NavId;
use crate::history::Event;
use crate::space::Space;
use crate::sparse_set::SparseSet;

/// With more edges than this, about 130 MB, all are forgotten.
const MOST_EDGES: usize = 1 << 22;
/// A view of more beams and ends of links than this is *wide*: a search for one goal is better off with only a part.
const MOST_BEAMS: usize = 1024;

/// A straight walk to another node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub to: u32,
    pub at: IVec2,
    pub cell: u32,
    /// See [`Vertex::outermost`].
    pub outermost: u32,
    pub length: f64,
    /// Its turn keys at its start and at its end.
    pub turns: [i16; 2],
    /// The areas on its two sides.
    pub areas: [u16; 2],
}

/// The [cones](Corner::cones) by which a path can leave a corner that it came to with this turn key.
/// A node that is no corner has all its edges in the first.
#[inline]
pub(super) fn cones_after(came: i16) -> Range<u32> {
    u32::from(came > 0)..1 + u32::from(came >= 0)
}

/// What one node sees in one of its cones.
#[derive(Clone, Debug)]
struct View {
    /// Twice the node, plus the cone. It is [`NONE`] once an edit has touched the view.
    key: u32,
    is_wide: bool,
    /// `None` if it is wide, and no search has needed all of it.
    edges: Option<Range<u32>>,
    /// A box round the cells that it crossed.
    bounds: Bounds,
}

/// The views of one agent's mesh. A search finds the same with them as without.
#[derive(Clone, Debug, Default)]
pub(super) struct Views {
    subject: Option<(NavId, u32)>,
    views: Vec<View>,
    /// Where the view with each key is, if there is one at all.
    places: Vec<u32>,
    edges: Vec<Edge>,
    /// How many of the views are of no use any more.
    stale: usize,
    /// How often all the edges of a wide view have been asked for.
    pub wide_uses: u64,
    seen: SparseSet,
    pub sweep: Sweep,
}

impl Views {
    /// Forgets what does not hold for this agent of this snapshot.
    pub fn prepare(&mut self, space: &Space) {
        let (nav, agent) = (space.agent.nav, space.agent.id.0);
        let before = self.subject.replace((nav.id(), agent));
        if before == self.subject {
            return;
        }
        self.sweep.bends.clear();
        self.sweep.bends.reserve(space.mesh());
        let before = before.filter(|before| before.1 == agent);
        match before.and_then(|(before, _)| {
            nav.snapshot.history.since(before.to_bits(), nav.id().to_bits())
        }) {
            Some(events) => events.for_each(|event| self.forget(event)),
            None => self.clear(),
        }
        if self.stale > self.views.len() / 2 {
            self.compact();
        }
        let nodes = first_vertex(space.layer) as usize + space.mesh().sides.len();
        self.places.resize(self.places.len().max(2 * nodes), 0);
        self.seen.reserve(nodes);
    }

    fn clear(&mut self) {
        self.views.clear();
        self.edges.clear();
        self.stale = 0;
    }

    fn forget(&mut self, event: Event) {
        let Event::Renumbered(bounds) = event else { return };
        for view in self.views.iter_mut().filter(|it| it.bounds.overlaps(bounds) && it.key != NONE)
        {
            (view.key, self.stale) = (NONE, self.stale + 1);
        }
    }

    fn compact(&mut self) {
        self.views.retain(|view| view.key != NONE);
        let mut end = 0;
        for (place, view) in (0..).zip(&mut self.views) {
            self.places[view.key as usize] = place;
            if let Some(edges) = &mut view.edges {
                self.edges.copy_within(edges.start as usize..edges.end as usize, end as usize);
                *edges = end..end + edges.len() as u32;
                end = edges.end;
            }
        }
        self.edges.truncate(end as usize);
        self.stale = 0;
    }

    #[inline]
    fn known(&self, key: u32) -> Option<&View> {
        self.views.get(self.places[key as usize] as usize).filter(|view| view.key == key)
    }

    /// Whether a node's view in a cone is not wide.
    #[inline]
    pub fn is_narrow(&mut self, space: &Space, node: u32, cell: u32, cone: u32) -> bool {
        let key = 2 * node + cone;
        if self.known(key).is_none() {
            self.look(space, key, cell, MOST_BEAMS);
        }
        self.known(key).is_some_and(|view| !view.is_wide)
    }

    /// The edges that leave a node in a cone, by rising turn key. They are tangent at both ends, and
    /// cross no area's border.
    #[inline]
    pub fn edges(&mut self, space: &Space, node: u32, cell: u32, cone: u32) -> &[Edge] {
        let key = 2 * node + cone;
        let range = self.known(key).and_then(|view| view.edges.clone());
        let range = range.or_else(|| self.look(space, key, cell, usize::MAX)).unwrap_or_default();
        self.wide_uses += u64::from(self.known(key).is_some_and(|view| view.is_wide));
        &self.edges[range.start as usize..range.end as usize]
    }

    /// Lists the nodes that an end sees on a level without areas, each with its distance.
    pub fn list_legs(
        &mut self,
        space: &Space,
        end: Spot,
        dead_ends: &DeadEnds,
        legs: &mut Vec<(Node, f64)>,
    ) {
        space.mesh().first_beams(end, Corner::FREE, |front| self.sweep.open.push(front));
        let enters = |_, cell| !dead_ends.is_shut(space.mesh(), cell);
        self.sweep.run(space, end.at, usize::MAX, enters, |Vertex { node, .. }, _| {
            legs.push((node, distance(end.at, node.at)));
        });
    }

    /// Expands a view, and gives up after so many beams.
    #[inline(never)]
    fn look(
        &mut self,
        space: &Space,
        key: u32,
        cell: u32,
        most_beams: usize,
    ) -> Option<Range<u32>> {
        if self.edges.len() > MOST_EDGES {
            self.clear();
        }
        if self.known(key).is_some() {
            (self.views[self.places[key as usize] as usize].key, self.stale) =
                (NONE, self.stale + 1);
        }
        let (Self { edges, seen, sweep, .. }, mesh) = (&mut *self, space.mesh());
        let (node, first) = (key / 2, edges.len());
        let (eye, corner) = sweep.bends.eye(space, node, cell)?;
        let cone = corner.cones()[key as usize % 2];
        mesh.first_beams(eye, corner, |front| {
            let is_own =
                if corner.is_free() { key.is_multiple_of(2) } else { front.beam.right == cone[0] };
            sweep.open.extend(is_own.then_some(front));
        });
        seen.clear();
        let enters = |from, to| !space.has_areas() || mesh.cell(from).area == mesh.cell(to).area;
        let (beams, bounds) = sweep.run(space, eye.at, most_beams, enters, |vertex, cell| {
            let (Vertex { node: other, outermost }, area) = (vertex, mesh.cell(cell).area);
            let way = other.at - eye.at;
            // A free node on top of a corner can go wherever the corner can.
            if other.id == node
                || (way == IVec2::ZERO && !(corner.is_free() && other.corner.is_free()))
            {
                return;
            }
            match seen.place(other.id) {
                Some(place) if area != edges[first + place].areas[0] => {
                    edges[first + place].areas[1] = area
                }
                Some(_) => {}
                None => {
                    seen.insert(other.id);
                    edges.push(Edge {
                        to: other.id,
                        at: other.at,
                        cell: other.cell,
                        outermost,
                        length: distance(eye.at, other.at),
                        turns: [corner.turn_key(way), other.corner.turn_key(-way)],
                        areas: [area; 2],
                    });
                }
            }
        });
        edges.truncate(if beams > most_beams { first } else { usize::MAX });
        edges[first..].sort_unstable_by_key(|edge| (edge.turns[0], edge.to));
        let edges = (beams <= most_beams).then_some(first as u32..edges.len() as u32);
        self.places[key as usize] = self.views.len() as u32;
        self.views.push(View { key, is_wide: beams > MOST_BEAMS, edges: edges.clone(), bounds });
        edges
    }
}
