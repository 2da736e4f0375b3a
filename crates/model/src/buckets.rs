//! A uniform grid that lists the convex shapes near each place.

use alloc::vec;
use alloc::vec::Vec;

use navbake_geometry::exact::ring_edges;
use navbake_geometry::{Bounds, IVec2};

use crate::Array;

/// Square buckets, each listing the shapes that may touch it.
#[derive(Clone, Debug)]
pub struct Buckets<'a> {
    /// The least x and y, the base-2 logarithm of a bucket's width, the columns and the rows.
    pub layout: [i32; 5],
    /// Where each bucket's list starts, row by row, and where the last ends.
    pub starts: Array<'a, u32>,
    /// Indices of shapes.
    pub items: Array<'a, u32>,
}

impl Buckets<'_> {
    /// Indexes `count` convex rings or segments, with up to `density` buckets for each.
    pub fn build<S: AsRef<[IVec2]>>(
        count: usize,
        density: f64,
        shape: impl Fn(usize) -> S,
    ) -> Self {
        let grow =
            |bounds, index| shape(index).as_ref().iter().copied().fold(bounds, Bounds::including);
        let bounds = if count == 0 {
            Bounds::of([IVec2::ZERO])
        } else {
            (0..count).fold(Bounds::EMPTY, grow)
        };
        let size = bounds.max() - bounds.min();
        let mut shift = 0_i32;
        loop {
            let [columns, rows] = ((size >> shift) + 1_i32).to_array();
            let layout = [bounds.min().x, bounds.min().y, shift, columns, rows];
            let few = f64::from(columns) * f64::from(rows) <= (density * count as f64).max(1.0);
            // Long thin shapes each touch many buckets, which coarser buckets make up for.
            let budget = (4.0 * (density + 4.0)) as usize * count;
            if let Some(buckets) = few.then(|| Self::fill(layout, count, budget, &shape)).flatten()
            {
                return buckets;
            }
            shift += 1;
        }
    }

    fn fill<S: AsRef<[IVec2]>>(
        layout: [i32; 5],
        count: usize,
        budget: usize,
        shape: impl Fn(usize) -> S,
    ) -> Option<Self> {
        let [x, y, shift, columns, rows] = layout;
        let mut pairs = Vec::new();
        for index in 0..count {
            rasterise(shape(index).as_ref(), IVec2::new(x, y), shift, |column, row| {
                pairs.push(((row * columns + column) as u32, index as u32));
            });
            if pairs.len() > budget {
                return None;
            }
        }
        let mut starts = vec![0_u32; (columns * rows) as usize + 1];
        for &(bucket, _) in &pairs {
            starts[bucket as usize] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut items = vec![0; pairs.len()];
        for &(bucket, index) in pairs.iter().rev() {
            starts[bucket as usize] -= 1;
            items[starts[bucket as usize] as usize] = index;
        }
        Some(Self { layout, starts: starts.into(), items: items.into() })
    }

    /// A box that holds every shape.
    pub fn bounds(&self) -> Bounds {
        let [x, y, shift, columns, rows] = self.layout;
        let min = IVec2::new(x, y);
        Bounds::of([min, min + (IVec2::new(columns, rows) << shift) - 1])
    }

    /// The width of a bucket.
    pub fn width(&self) -> i32 {
        1 << self.layout[2]
    }

    /// The shapes that may hold a point within the horizon.
    #[inline]
    pub fn at(&self, point: IVec2) -> &[u32] {
        let [x, y, shift, columns, rows] = self.layout;
        let (column, row) = ((point.x - x) >> shift, (point.y - y) >> shift);
        if column as u32 >= columns as u32 || row as u32 >= rows as u32 {
            return &[];
        }
        let bucket = (row * columns + column) as usize;
        &self.items[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    /// The shapes that may touch a box. A shape comes once for each bucket that it is in.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = u32> + '_ {
        let [x, y, shift, columns, _] = self.layout;
        let all = self.bounds();
        let bucket = |point: IVec2| (point.clamp(all.min(), all.max()) - IVec2::new(x, y)) >> shift;
        let (low, high) = (bucket(bounds.min()), bucket(bounds.max()));
        let rows = low.y..if all.overlaps(bounds) { high.y + 1 } else { 0 };
        rows.flat_map(move |row| {
            let start = |column: i32| self.starts[(row * columns + column) as usize] as usize;
            self.items[start(low.x)..start(high.x + 1)].iter().copied()
        })
    }
}

/// Visits every bucket that a convex ring touches, give or take less than a step.
fn rasterise(ring: &[IVec2], min: IVec2, shift: i32, mut visit: impl FnMut(i32, i32)) {
    let bounds = Bounds::of(ring.iter().map(|&point| point - min));
    for row in bounds.min().y >> shift..=bounds.max().y >> shift {
        let (bottom, top) = (row << shift, (row + 1) << shift);
        let (mut left, mut right) = (i32::MAX, i32::MIN);
        for edge in ring_edges(ring) {
            let [a, b] = edge.map(|point| point - min);
            let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
            if low.y > top || high.y < bottom {
                continue;
            }
            let along = |y: i32| {
                let run = i64::from(high.x - low.x) * i64::from(y - low.y);
                low.x + (run / i64::from(high.y - low.y)) as i32
            };
            let ends = if low.y == high.y {
                [low.x, high.x]
            } else {
                [along(low.y.max(bottom)), along(high.y.min(top))]
            };
            left = left.min(ends[0].min(ends[1]));
            right = right.max(ends[0].max(ends[1]));
        }
        for column in left >> shift..=right >> shift {
            visit(column, row);
        }
    }
}
