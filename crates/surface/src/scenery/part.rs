//! From a chart to the free space in its square.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use glam::DVec2;
use navbake_geometry::exact::{round, side};
use navbake_geometry::{Bounds, Clearance, IVec2, Region, Solids, tolerance};

use super::causes::{self, Cause};
use super::charts::Chart;
use super::contacts::Contact;
use super::convex::{self, Convex, Rect};
use super::faces::{Faces, Plane};
use super::marks::Mark;
use super::measures::Gauge;
use super::pieces::Piece;
use super::walls;
use crate::{Facet, Patch};

/// One layer of ground in one square.
pub(super) struct Part {
    pub square: Bounds,
    /// Where an agent with no radius can be.
    pub bare: Region,
    pub causes: Vec<Cause>,
    pub free: Region,
    pub patches: Vec<Patch>,
    pub ground: Vec<Facet>,
    /// The pieces on the square's border.
    rim: Vec<(Convex, Plane)>,
}

impl Part {
    /// `None` if the chart is of no use to the agent.
    pub fn new(
        chart: &Chart,
        all: &[Piece],
        cliffs: &[Contact],
        faces: &Faces,
        gauge: &Gauge,
    ) -> Option<Self> {
        let (square, inner) = (chart.square, Rect::from(chart.square));
        let window = inner.grown(gauge.reach());
        let pieces: Vec<_> = chart.pieces.iter().map(|&piece| &all[piece as usize]).collect();
        let shapes: Vec<_> = pieces.iter().map(|piece| window.clip(&piece.shape)).collect();
        // Half a disc, since bridged cracks add to the area.
        let is_cramped = shapes.iter().map(|shape| convex::area(shape)).sum::<f64>()
            < PI / 2.0 * gauge.radius * gauge.radius;
        if is_cramped && pieces.iter().all(|piece| inner.holds(piece.rect)) {
            return None;
        }
        let rings: Vec<_> = shapes.iter().map(|shape| convex::snapped(shape)).collect();
        let ground = closed(&rings, gauge, -gauge.margin);
        let bare = walls::take_out(ground, walls_of(chart, &pieces, cliffs, window), gauge);
        let free = match gauge.radius > 0.0 {
            _ if is_cramped => Region::default(),
            true => bare.inset(gauge.clearance()).clipped(square),
            false => bare.clipped(square),
        };
        let bare = bare.clipped(square);
        let on_the_rim = |piece: &&&Piece| {
            inner.grown(gauge.weld).meets(piece.rect) && !inner.grown(-gauge.weld).holds(piece.rect)
        };
        (!bare.rings().is_empty()).then(|| Self {
            square,
            causes: causes::find(&bare, &pieces, faces, gauge),
            bare,
            free,
            patches: patches(&pieces, square, gauge),
            ground: pieces.iter().flat_map(|piece| facets(piece, inner, gauge)).collect(),
            rim: pieces
                .iter()
                .filter(on_the_rim)
                .map(|piece| (piece.shape.clone(), piece.plane))
                .collect(),
        })
    }

    /// The height in steps at a point of the square's border.
    pub fn height_on_border(&self, point: DVec2) -> f64 {
        let heights =
            self.rim.iter().map(|(shape, plane)| (convex::outside(shape, point), plane.at(point)));
        heights.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(f64::NAN, |(_, height)| height)
    }
}

/// What some rings cover, with its cracks closed, and grown by some steps.
fn closed(rings: &[Vec<IVec2>], gauge: &Gauge, grown: f64) -> Region {
    let half = gauge.weld / 2.0;
    Region::from_rings(rings).mitred(half).mitred(grown - half)
}

/// The blockers on a chart, and the cliffs between its own pieces.
fn walls_of(chart: &Chart, pieces: &[&Piece], cliffs: &[Contact], window: Rect) -> Vec<Convex> {
    let cliffs = chart.pieces.iter().flat_map(|&piece| {
        let first = cliffs.partition_point(|cliff| cliff.pieces[0] < piece);
        cliffs[first..].iter().take_while(move |cliff| cliff.pieces[0] == piece)
    });
    let cliffs = cliffs.filter(|cliff| chart.pieces.binary_search(&cliff.pieces[1]).is_ok());
    let blockers = pieces.iter().flat_map(|piece| &piece.walls).map(|wall| &wall[..]);
    let all = blockers.chain(cliffs.map(|cliff| &cliff.ends[..]));
    all.map(|wall| convex::tidy(window.clip(wall))).filter(|wall| !wall.is_empty()).collect()
}

fn patches(pieces: &[&Piece], square: Bounds, gauge: &Gauge) -> Vec<Patch> {
    let mut areas = BTreeMap::<_, Vec<_>>::new();
    for mark in pieces.iter().flat_map(|piece| &piece.marks) {
        areas.entry(mark.area).or_default().push(mark);
    }
    let patch = |(area, marks): (u16, Vec<&Mark>)| {
        let region = if gauge.standing.is_some_and(|(_, low)| low == area) {
            // The agent crouches while any part of it is under something low.
            let mut solids = Solids::default();
            let clearance = Clearance::new(gauge.radius, gauge.margin);
            let convex = |mark: &&Mark| {
                Region::from_rings(&[convex::snapped(&clearance.offset(&mark.shape))])
            };
            marks.iter().map(convex).for_each(|region| solids.add_region(region));
            solids.union()
        } else {
            let ring = |mark: &&Mark| {
                let ring = convex::snapped(&mark.shape);
                if mark.takes_away { ring.into_iter().rev().collect() } else { ring }
            };
            closed(&marks.iter().map(ring).collect::<Vec<_>>(), gauge, tolerance::MARGIN)
        };
        Patch { area, region: region.clipped(square) }
    };
    areas.into_iter().map(patch).filter(|patch| !patch.region.rings().is_empty()).collect()
}

fn facets(piece: &Piece, square: Rect, gauge: &Gauge) -> impl Iterator<Item = Facet> {
    // A piece that only just reaches into the square is outside the part's border, so another part
    // of the sheet may lie over it.
    let core = square.grown(-gauge.margin - 2.0 * tolerance::NOISE);
    let shape = if piece.meets(core) { square.clip(&piece.shape) } else { Convex::new() };
    let (plane, step, corners) = (piece.plane, gauge.lattice.step(), shape.len());
    let facet = move |last: usize| {
        let corners = [shape[0], shape[last - 1], shape[last]];
        let points = corners.map(round);
        let heights = corners.map(|corner| (plane.at(corner) * step) as f32);
        (side(points[0], points[1], points[2]) > 0).then_some(Facet { points, heights })
    };
    (2..corners).filter_map(facet)
}
