//! Proving quickly that closed doors have sealed one end of a query off from the other.
//!
//! A search learns that only by trying every node that it can reach. This floods cells instead, a
//! little at a time beside the search, and keeps the zones that it finds until a barrier changes.
//!
//! What one convex blocker leaves of a convex cell falls into pieces that each hold one run of the
//! cell's vertices. So the flood goes from vertex to vertex along sides that are not cut. It heeds
//! at most one blocker in a cell, and takes every link as open both ways. That can only make it
//! miss a seal, never invent one.

use alloc::vec::Vec;

use navbake_model::{NONE, Spot};

use crate::overlay::Active;
use crate::world::World;

#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    /// The file, the agent and the barriers that the zones are for.
    subject: Option<(u32, u32, u64)>,
    /// For each cell, a bit for each side that is cut, and the blocker that cuts them.
    cuts: Vec<(u16, u32)>,
    /// The zone of the vertex where each side starts, or 0 if no flood has come there.
    zones: Vec<u32>,
    /// The newest zone. It is complete only once `open` is empty.
    newest: u32,
    /// Cells, each with a side whose vertex is still to be spread from.
    open: Vec<(u32, u32)>,
}

fn subject(world: &World) -> Option<(u32, u32, u64)> {
    Some((world.agent.nav.checksum(), world.agent.id.0, world.overlay?.barrier_revision()))
}

impl Zones {
    pub fn reserve(&mut self, world: &World) {
        let mesh = world.mesh();
        if world.blockers.is_some() && self.zones.capacity() < mesh.sides.len() {
            self.zones.reserve(mesh.sides.len());
            self.cuts.reserve(mesh.cells.len());
            self.open.reserve(mesh.cells.len().min(4096));
        }
    }

    /// Whether earlier floods have shown that there is no way.
    #[inline]
    pub fn are_known_apart(&self, world: &World, ends: [Spot; 2]) -> bool {
        let Some(blockers) = world.blockers.filter(|_| self.subject == subject(world)) else {
            return false;
        };
        let [from, to] =
            ends.map(|end| self.vertex(world, blockers, end).map(|side| self.zones[side as usize]));
        let is_complete = |zone: u32| zone != 0 && (zone != self.newest || self.open.is_empty());
        from.zip(to).is_some_and(|(from, to)| from != to && (is_complete(from) || is_complete(to)))
    }

    /// Floods up to so many more cells, towards knowing the zone of a spot.
    pub fn flood(&mut self, world: &World, from: Spot, cells: usize) {
        let Some(blockers) = world.blockers else { return };
        if self.subject != subject(world) {
            self.start(world, blockers);
        }
        if self.open.is_empty()
            && let Some(side) =
                self.vertex(world, blockers, from).filter(|&side| self.zones[side as usize] == 0)
        {
            self.newest += 1;
            self.open.push((from.cell, side));
        }
        for _ in 0..cells {
            let Some((cell, side)) = self.open.pop() else { return };
            if self.zones[side as usize] == 0 {
                self.spread(world, cell, side);
            }
        }
    }

    fn start(&mut self, world: &World, blockers: Active) {
        (self.subject, self.newest) = (subject(world), 0);
        self.open.clear();
        self.cuts.clear();
        self.cuts.resize(world.mesh().cells.len(), (0, NONE));
        self.zones.clear();
        self.zones.resize(world.mesh().sides.len(), 0);
        for (index, barrier) in blockers.barriers() {
            if barrier.iter().all(|&(cell, _)| self.cuts[cell as usize].0 == 0) {
                barrier.iter().for_each(|&(cell, cut)| self.cuts[cell as usize] = (cut, index));
            }
        }
    }

    /// A side of a spot's cell that starts in the same piece of it.
    fn vertex(&self, world: &World, blockers: Active, spot: Spot) -> Option<u32> {
        let (mesh, (cut, blocker)) = (world.mesh(), self.cuts[spot.cell as usize]);
        let in_view = |&side: &u32| {
            cut == 0
                || blockers
                    .shape(blocker)
                    .entrances([spot.at, mesh.side(side).from])
                    .next()
                    .is_none()
        };
        mesh.cell(spot.cell).range().map(|side| side as u32).find(in_view)
    }

    fn spread(&mut self, world: &World, index: u32, entry: u32) {
        let (mesh, cut) = (world.mesh(), self.cuts[index as usize].0);
        let cell = mesh.cell(index);
        if cut == 0 {
            self.zones[cell.range()].fill(self.newest);
        } else {
            let is_whole = |side: u32| cut >> (side - cell.first) & 1 == 0;
            let onward = core::iter::successors(Some(entry), |&side| {
                is_whole(side).then(|| cell.after(side))
            });
            let back = core::iter::successors(Some(entry), |&side| {
                Some(cell.before(side)).filter(|&side| is_whole(side))
            });
            onward.chain(back).for_each(|side| self.zones[side as usize] = self.newest);
        }
        for own in cell.range().map(|side| side as u32) {
            let side = mesh.side(own);
            if side.is_wall() {
                continue;
            }
            // Seen from the other cell, the side runs the other way.
            let at_its_start = (self.cuts[side.across as usize].0 | cut != 0)
                .then(|| (own, mesh.cell(side.across).after(side.twin)));
            for (own, theirs) in [(cell.after(own), side.twin)].into_iter().chain(at_its_start) {
                if self.zones[own as usize] == self.newest && self.zones[theirs as usize] == 0 {
                    self.open.push((side.across, theirs));
                }
            }
        }
        if world.has_links() {
            self.cross_links(world, index);
        }
    }

    /// Joins all of a cell to all of the cells that its links lead to or come from.
    fn cross_links(&mut self, world: &World, cell: u32) {
        let network = &world.layer.network;
        // A link's nodes are its start, middle and end, in that order.
        let is_middle =
            |node: u32| network.nodes.get(node as usize).is_some_and(|node| node.link != NONE);
        for &node in network.nodes_in(cell) {
            for middle in
                [node + 1, node.wrapping_sub(1)].into_iter().filter(|&node| is_middle(node))
            {
                let ends = [middle.wrapping_sub(1), middle + 1]
                    .into_iter()
                    .filter_map(|end| network.nodes.get(end as usize));
                for end in ends {
                    let sides =
                        world.mesh().cell(end.cell).range().filter(|&side| self.zones[side] == 0);
                    self.open.extend(sides.map(|side| (end.cell, side as u32)));
                }
            }
        }
    }
}
