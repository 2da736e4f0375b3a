//! Sorts a plot's pieces into *charts*: connected ground that has one height at each point of a
//! square and of the margin round it.
//!
//! Connected ground can overlap itself only by going round something. So halving a square soon
//! parts the layers, except at the very pole of a spiral, and along a fold.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use navbake_geometry::{Bounds, IVec2};

use super::contacts::{Contact, Contacts};
use super::convex::{self, Rect};
use super::forest::Forest;
use super::measures::Gauge;
use super::pieces::Piece;

/// Of each size, at most so many squares of a plot are halved, and so many more for each piece that
/// overlaps another. Poles need fewer; a fold would need as many as its length holds.
const MOST_HALVED: [usize; 2] = [128, 32];

pub(super) struct Chart {
    pub square: Bounds,
    /// In rising order.
    pub pieces: Vec<u32>,
}

pub(super) fn find(
    square: Bounds,
    pieces: &[Piece],
    contacts: &Contacts,
    gauge: &Gauge,
) -> Vec<Chart> {
    let overlapping: BTreeSet<_> = contacts.overlaps.iter().flatten().collect();
    let mut sorter = Sorter {
        pieces,
        gauge,
        forest: Forest::new(pieces.len()),
        charts: Vec::new(),
        halved: BTreeMap::new(),
        most_halved: MOST_HALVED[0] + MOST_HALVED[1] * overlapping.len(),
    };
    let all = Ground {
        pieces: (0..pieces.len() as u32).collect(),
        portals: contacts.portals.iter().collect(),
        overlaps: contacts.overlaps.clone(),
    };
    sorter.sort(square, 0, &all);
    sorter.charts
}

/// Two halves of a square. The cut is off the middle, where a level is likely to have a wall.
pub(super) fn halves(square: Bounds) -> [Bounds; 2] {
    let (min, max) = (square.min(), square.max());
    let axis = (max - min).max_position();
    let cut = min[axis] + (f64::from(max[axis] - min[axis]) * 0.4871) as i32;
    let moved = |mut corner: IVec2| {
        corner[axis] = cut;
        corner
    };
    [Bounds::of([min, moved(max)]), Bounds::of([moved(min), max])]
}

/// Some pieces, and how they meet.
struct Ground<'a> {
    pieces: Vec<u32>,
    portals: Vec<&'a Contact>,
    overlaps: Vec<[u32; 2]>,
}

struct Sorter<'a> {
    pieces: &'a [Piece],
    gauge: &'a Gauge,
    forest: Forest,
    charts: Vec<Chart>,
    /// How many squares have been halved, at each depth.
    halved: BTreeMap<u32, usize>,
    most_halved: usize,
}

impl<'a> Sorter<'a> {
    fn sort(&mut self, square: Bounds, depth: u32, outer: &Ground<'a>) {
        let mut ground = self.connect(outer, Rect::from(square).grown(self.gauge.reach()));
        let tangled: BTreeSet<_> =
            ground.overlaps.iter().map(|pair| self.forest.root(pair[0])).collect();
        for pieces in self.forest.groups(ground.pieces.iter().copied()) {
            if !tangled.contains(&pieces[0])
                && pieces.iter().any(|&piece| self.pieces[piece as usize].meets(square.into()))
            {
                self.charts.push(Chart { square, pieces });
            }
        }
        if tangled.is_empty() {
            return;
        }
        ground.pieces.retain(|&piece| tangled.contains(&self.forest.root(piece)));
        ground.portals.retain(|portal| tangled.contains(&self.forest.root(portal.pieces[0])));
        // An agent cannot stand anywhere in so small a square if it holds a wall.
        let least = (0.7 * self.gauge.radius).max(4.0 * self.gauge.weld);
        let halved = self.halved.entry(depth).or_default();
        if f64::from((square.max() - square.min()).max_element()) > least
            && *halved < self.most_halved
        {
            *halved += 1;
            halves(square).into_iter().for_each(|half| self.sort(half, depth + 1, &ground));
        } else {
            self.unwind(square, &ground);
        }
    }

    /// The ground in a window, with only the overlaps of connected pieces. The forest then holds
    /// what is connected there.
    fn connect(&mut self, outer: &Ground<'a>, window: Rect) -> Ground<'a> {
        let pieces: Vec<_> = outer
            .pieces
            .iter()
            .copied()
            .filter(|&piece| self.pieces[piece as usize].meets(window))
            .collect();
        let has = |pair: [u32; 2]| pair.iter().all(|piece| pieces.binary_search(piece).is_ok());
        let inside = |portal: &&Contact| {
            window.meets(Rect::of(&portal.ends))
                && has(portal.pieces)
                && !window.clip(&portal.ends).is_empty()
        };
        let portals: Vec<_> = outer.portals.iter().copied().filter(inside).collect();
        outer.pieces.iter().for_each(|&piece| self.forest.reset(piece));
        portals.iter().for_each(|portal| self.forest.unite(portal.pieces[0], portal.pieces[1]));
        let overlaps = outer.overlaps.iter().copied().filter(|&[a, b]| {
            let shape = |piece: u32| convex::tidy(window.clip(&self.pieces[piece as usize].shape));
            has([a, b])
                && self.forest.root(a) == self.forest.root(b)
                && convex::overlap(&shape(a), &shape(b), self.gauge.weld / 2.0)
        });
        Ground { overlaps: overlaps.collect(), pieces, portals }
    }

    /// Near a pole, each layer in the square takes the nearest pieces round it that leave it one
    /// layer. The chart then ends behind the pole, which hides that end from the square.
    fn unwind(&mut self, square: Bounds, ground: &Ground<'a>) {
        let inner = self.connect(ground, square.into());
        let at_the_pole: BTreeSet<_> =
            inner.overlaps.iter().map(|pair| self.forest.root(pair[0])).collect();
        let window = Rect::from(square).grown(self.gauge.reach());
        let (mut ways, mut rivals) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for portal in &ground.portals {
            let ([a, b], middle) = (portal.pieces, convex::middle(&window.clip(&portal.ends)));
            ways.entry(a).or_default().push((b, middle));
            ways.entry(b).or_default().push((a, middle));
        }
        for &[a, b] in &ground.overlaps {
            rivals.entry(a).or_default().push(b);
            rivals.entry(b).or_default().push(a);
        }
        let centre = (square.min() + square.max()).as_dvec2() / 2.0;
        for layer in self.forest.groups(inner.pieces.iter().copied()) {
            if at_the_pole.contains(&layer[0]) {
                continue;
            }
            let mut open: BinaryHeap<_> = layer
                .iter()
                .map(|&piece| Reverse((0, piece, centre.as_ivec2().to_array())))
                .collect();
            let mut chart = BTreeSet::new();
            while let Some(Reverse((walked, piece, at))) = open.pop() {
                let is_taken =
                    rivals.get(&piece).into_iter().flatten().any(|rival| chart.contains(rival));
                let is_another_layer = walked > 0 && inner.pieces.binary_search(&piece).is_ok();
                if is_taken || is_another_layer || !chart.insert(piece) {
                    continue;
                }
                for &(next, middle) in ways.get(&piece).into_iter().flatten() {
                    let onward = walked + 1 + middle.distance(IVec2::from(at).as_dvec2()) as u64;
                    open.push(Reverse((onward, next, middle.as_ivec2().to_array())));
                }
            }
            self.charts.push(Chart { square, pieces: chart.into_iter().collect() });
        }
    }
}
