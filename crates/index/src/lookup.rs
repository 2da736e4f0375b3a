//! Asking an index for the nodes that an end sees, and for the route between two ends.

use alloc::vec::Vec;

use navbake_geometry::exact::distance;
use navbake_geometry::{Corner, IVec2, tolerance};
use navbake_model::{Mesh, Prices, Spot, Viewer};

use crate::compact::{LabelMerger, Meeting, Sides};
use crate::entries::{Detail, Entries};
use crate::filter::{Candidates, Heading, Test, filter, sift};
use crate::index::is_sparse;
use crate::{Index, Labels, Sector, Span, Table, dense, simd};

/// A long query reads about so many cache lines of a cell's wedges.
const PREFETCHED_LINES: usize = 8;

/// Memory for reading an index, to be used again and again.
#[derive(Clone, Debug, Default)]
pub struct Lookup {
    /// Where a path can enter the network, and where it can leave.
    entries: [Entries; 2],
    /// The same for each trip of a batch.
    batch: Vec<[Entries; 2]>,
    merger: LabelMerger,
    columns: Vec<u32>,
    viewer: Viewer,
}

impl Lookup {
    /// Takes at once what nearly any query will need on a network of so many nodes.
    pub fn reserve(&mut self, nodes: usize) {
        let entries = 4 * (nodes.min(4096) + 64);
        self.viewer.reserve();
        self.columns.reserve(entries);
        self.entries.iter_mut().for_each(|own| own.make_room(entries));
        self.merger.reserve(nodes, entries);
    }
}

/// An index, with the mesh that it was built on and the present prices of its areas.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    /// The index.
    pub index: &'a Index<'a>,
    /// Its mesh.
    pub mesh: &'a Mesh<'a>,
    /// The table holds only while they are as baked.
    pub prices: &'a Prices,
}

/// Whether a path leaves an end for the network, or comes in to it from there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Out,
    In,
}

impl<'a> Reader<'a> {
    /// Starts loading a cell's first wedges, which on a large level are rarely in the cache.
    #[inline]
    pub fn prefetch(self, cell: u32) {
        let Some(wedges) = &self.index.wedges else { return };
        let first = wedges.starts[cell as usize] as usize;
        (0..PREFETCHED_LINES).for_each(|line| simd::prefetch_at(&wedges.list, first + 8 * line));
    }

    /// The table's route between two ends: it appends the nodes, and returns the cost. `None` says
    /// only that the table has none.
    #[inline]
    pub fn route(
        self,
        lookup: &mut Lookup,
        ends: [Spot; 2],
        detail: Detail,
        nodes: &mut Vec<u32>,
    ) -> Option<f64> {
        if !self.index.has_table() {
            return None;
        }
        let Lookup { entries, merger, columns, viewer, .. } = lookup;
        self.sift_both(entries, ends, viewer);
        self.filter_both(entries, ends);
        let meeting = self.meet(entries, merger, columns, ends)?;
        self.unpack(lookup, meeting, detail, nodes)
    }

    /// Where the table's routes meet for several trips, to [unpack](Reader::unpack). Each step is
    /// taken for all before the next, so that their waits for memory overlap.
    pub fn meet_all<const N: usize>(
        self,
        lookup: &mut Lookup,
        trips: [Option<[Spot; 2]>; N],
    ) -> [Option<Meeting>; N] {
        let Lookup { batch, merger, columns, viewer, .. } = lookup;
        let trips = trips.map(|ends| ends.filter(|_| self.index.has_table()));
        batch.resize_with(batch.len().max(N), Default::default);
        let asked = || trips.into_iter().enumerate().filter_map(|(at, ends)| Some((at, ends?)));
        asked().for_each(|(at, ends)| self.sift_both(&mut batch[at], ends, viewer));
        asked().for_each(|(at, ends)| self.filter_both(&mut batch[at], ends));
        core::array::from_fn(|at| self.meet(&mut batch[at], merger, columns, trips[at]?))
    }

    /// Lists what may be the entries of both ends, and starts loading their places.
    #[inline(always)]
    fn sift_both(self, entries: &mut [Entries; 2], ends: [Spot; 2], viewer: &mut Viewer) {
        for (way, own) in [Way::Out, Way::In].into_iter().zip(entries) {
            self.sift(own, ends[way as usize], way, Some(ends[1 - way as usize].at), viewer);
            let apexes = self.apexes(way);
            own.spans[..own.count].iter().for_each(|span| simd::prefetch_at(apexes, span.start()));
        }
    }

    /// Keeps those that are, and starts loading their labels.
    #[inline(always)]
    fn filter_both(self, entries: &mut [Entries; 2], ends: [Spot; 2]) {
        for (way, own) in [Way::Out, Way::In].into_iter().zip(entries) {
            self.filter(own, ends[way as usize], way, Some(ends[1 - way as usize].at));
            if let Some(labels) = self.labels(way) {
                own.spans[..own.count].iter().for_each(|&span| labels.prefetch(span));
            }
        }
    }

    /// The cheapest way between entries that the ends really see.
    #[inline(always)]
    fn meet(
        self,
        entries: &mut [Entries; 2],
        merger: &mut LabelMerger,
        columns: &mut Vec<u32>,
        ends: [Spot; 2],
    ) -> Option<Meeting> {
        loop {
            let meeting = match &self.index.table {
                Table::Dense(table) => dense::meet(table, entries, columns)?,
                _ => merger.meet(self.sides()?, entries)?,
            };
            let [first, last] = meeting.entries;
            if self.confirm(&mut entries[0], first, ends[0], Way::Out)
                & self.confirm(&mut entries[1], last, ends[1], Way::In)
            {
                return Some(meeting);
            }
        }
    }

    /// Appends the nodes of a meeting's route, and returns its cost.
    #[inline(always)]
    pub fn unpack(
        self,
        lookup: &mut Lookup,
        meeting: Meeting,
        detail: Detail,
        nodes: &mut Vec<u32>,
    ) -> Option<f64> {
        match &self.index.table {
            _ if detail == Detail::CostAndFirstNode => nodes.push(meeting.nodes[0]),
            Table::Dense(table) => dense::unpack(table, meeting.nodes, nodes)?,
            _ => lookup.merger.unpack(self.sides()?, meeting, &self.index.network.points, nodes)?,
        }
        Some(meeting.cost)
    }

    /// Does a start's share of the work for [`Reader::cost_from_held`], if the table allows that.
    pub fn hold(self, lookup: &mut Lookup, from: Spot) -> bool {
        let Some(sides) = self.sides().filter(|_| self.index.has_table()) else { return false };
        self.gather_all(lookup, from);
        lookup.merger.hold(sides, &lookup.entries[0]);
        true
    }

    /// The cost of the table's route from the start that is held.
    pub fn cost_from_held(self, lookup: &mut Lookup, [from, to]: [Spot; 2]) -> Option<f64> {
        let Lookup { entries: [_, entries], merger, viewer, .. } = lookup;
        self.gather(entries, to, Way::In, Some(from.at), viewer);
        loop {
            let (cost, entry) = merger.cost_from_held(self.sides()?, entries)?;
            if self.confirm(entries, entry, to, Way::In) {
                return Some(cost);
            }
        }
    }

    /// The nodes where a path from an end can enter the network, each with the cost of the straight
    /// walk. One may come twice. `is_changed` says that the usual ones may be cut off.
    pub fn entries(
        self,
        lookup: &mut Lookup,
        end: Spot,
        is_changed: bool,
    ) -> impl Iterator<Item = (u32, f32)> {
        self.gather_all(lookup, end);
        let Lookup { entries: [entries, _], viewer, .. } = lookup;
        for span in &mut entries.spans[..entries.count] {
            *span = Span::of_node(self.node_of(Way::Out, *span));
        }
        if !self.index.is_exact() && (entries.count == 0 || is_changed) {
            self.look(entries, end, viewer);
        }
        entries.iter().map(|(span, leg)| (span.start() as u32, leg))
    }

    /// Makes the first list of entries hold just those that an end sees.
    fn gather_all(self, lookup: &mut Lookup, end: Spot) {
        let Lookup { entries: [entries, _], viewer, .. } = lookup;
        self.gather(entries, end, Way::Out, None, viewer);
        for entry in (0..entries.count).rev() {
            self.confirm(entries, entry, end, Way::Out);
        }
    }

    /// Whether an end sees the node of one of its entries. If not, the entry is removed.
    #[inline(always)]
    fn confirm(self, entries: &mut Entries, entry: usize, end: Spot, way: Way) -> bool {
        let apex = self.apexes(way)[entries.spans[entry].start()];
        entries.sectors[entry].surely_holds((end.at.as_vec2() - apex.as_vec2()).into())
            || self.confirm_by_walking(entries, entry, end, way)
    }

    #[inline(never)]
    fn confirm_by_walking(self, entries: &mut Entries, entry: usize, end: Spot, way: Way) -> bool {
        let node = self.index.network.spot(self.mesh, self.node_of(way, entries.spans[entry]));
        let most = entries.legs[entry] * (1.0 + tolerance::SAME_SUM_F32);
        let sees = match self.has_areas() {
            true => self.mesh.price(end, node, self.prices) <= f64::from(most),
            false => self.mesh.sees(end, node),
        };
        entries.sectors[entry] = Sector::default();
        if !sees {
            entries.remove(entry);
        }
        sees
    }

    #[inline(always)]
    fn labels(self, way: Way) -> Option<&'a Labels<'a>> {
        self.sides().map(|sides| sides.labels[way as usize])
    }

    /// Where the node of each span's start is.
    #[inline(always)]
    fn apexes(self, way: Way) -> &'a [IVec2] {
        self.labels(way).map_or(&self.index.network.points, Labels::apexes)
    }

    /// The table, if it is a compact one.
    #[inline]
    fn sides(self) -> Option<Sides<'a>> {
        let Table::Compact { scale, outward, inward } = &self.index.table else { return None };
        Some(Sides {
            labels: [outward, inward.as_ref().map_or(outward, |inward| &inward.0)],
            scale: *scale,
        })
    }

    #[inline]
    fn has_areas(self) -> bool {
        self.prices.len() > 1
    }

    #[inline]
    fn price_of(self, cell: u32) -> f64 {
        self.prices[usize::from(self.mesh.cell(cell).area)]
    }

    /// Lists an end's entries for the table, less those that cannot lead to the path's other end.
    fn gather(
        self,
        entries: &mut Entries,
        end: Spot,
        way: Way,
        other: Option<IVec2>,
        viewer: &mut Viewer,
    ) {
        self.sift(entries, end, way, other, viewer);
        self.filter(entries, end, way, other);
    }

    /// The first half of that.
    #[inline(never)]
    fn sift(
        self,
        entries: &mut Entries,
        end: Spot,
        way: Way,
        other: Option<IVec2>,
        viewer: &mut Viewer,
    ) {
        let Some(wedges) = &self.index.wedges else { return self.look(entries, end, viewer) };
        let spans: &[Span] = match &self.index.table {
            Table::Compact { inward: Some((_, spans)), .. } if way == Way::In => spans,
            _ => &[],
        };
        entries.count = 0;
        let heading = Heading::new(end.at, other);
        self.mesh.for_each_touching(end, |cell| {
            let (range, price) = (
                wedges.range(cell),
                if self.has_areas() { self.price_of(cell) as f32 } else { 1.0 },
            );
            if price.is_finite() {
                let spans = spans.get(range.clone()).unwrap_or_default();
                let wedges = &wedges.list[range.start..];
                sift(heading, &Candidates { wedges, count: range.len(), spans, price }, entries);
            }
        });
    }

    /// The second half.
    #[inline(never)]
    fn filter(self, entries: &mut Entries, end: Spot, way: Way, other: Option<IVec2>) {
        if self.index.wedges.is_none() {
            return;
        }
        filter(&Test::new(end.at, other), self.apexes(way), entries);
        if self.has_areas() && is_sparse(self.index.kind) {
            self.price_across_borders(entries, end, &|span| self.node_of(way, span));
        }
    }

    /// Lists the entries by expanding the end's own view.
    #[inline(never)]
    fn look(self, entries: &mut Entries, end: Spot, viewer: &mut Viewer) {
        let network = &self.index.network;
        entries.count = 0;
        viewer.look(self.mesh, end, Corner::FREE, !self.index.is_exact(), |beam| {
            let price = self.price_of(beam.cell);
            for (node, way) in network.nodes_in_beam(end.at, beam) {
                if network.nodes[node as usize].corner.is_tangent(way) && price.is_finite() {
                    entries.make_room(1);
                    let leg = (distance(end.at, end.at + way) * price) as f32;
                    entries.offer(Span::of_node(node), Sector::default(), leg, true);
                }
            }
            price.is_finite()
        });
        if self.has_areas() && !self.index.is_exact() {
            self.price_across_borders(entries, end, &|span| span.start() as u32);
        }
    }

    fn price_across_borders(self, entries: &mut Entries, end: Spot, node: &dyn Fn(Span) -> u32) {
        for (&span, leg) in entries.spans[..entries.count].iter().zip(&mut entries.legs) {
            let to = self.index.network.spot(self.mesh, node(span));
            *leg = self.mesh.price(end, to, self.prices) as f32;
        }
    }

    #[inline]
    fn node_of(self, way: Way, span: Span) -> u32 {
        self.labels(way).map_or(span.start() as u32, |labels| labels.node(span))
    }
}
