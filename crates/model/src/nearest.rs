//! The nearest spot to a point that may be off the mesh.

use alloc::vec::Vec;

use navbake_geometry::exact::{meeting, nearest_on_segment, round};
use navbake_geometry::{Bounds, DVec2, IVec2, Lattice, tolerance};

use crate::storey::Storey;
use crate::{Ground, Spot};

/// Which spots a search for the nearest may return.
pub trait Wanted {
    /// Whether any of a cell is wanted.
    fn cell(&self, _cell: u32) -> bool {
        true
    }

    /// Adds the edges, near a box, of whatever covers parts of cells.
    fn cover_edges(&self, _near: Bounds, _edges: &mut Vec<[IVec2; 2]>) {}

    /// Whether one of those things covers a spot.
    fn is_covered(&self, _spot: Spot) -> bool {
        false
    }

    /// A last and costly test, whose answer is the same all along an uncovered stretch of edge.
    fn accepts(&mut self, _spot: Spot) -> bool {
        true
    }
}

/// Wants every spot of the mesh.
#[derive(Clone, Copy, Debug)]
pub struct AnySpot;

impl Wanted for AnySpot {}

/// The point to get near to.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Within the lattice's horizon.
    pub at: IVec2,
    /// It picks the floor.
    pub height: Option<f32>,
    /// How many steps away in plan the spot may be.
    pub reach: f64,
    /// Whether the spot may lie beyond a wall.
    pub through_walls: bool,
}

/// Memory for finding nearest spots, to be used again and again.
#[derive(Clone, Debug, Default)]
pub struct Finder {
    cells: Vec<u32>,
    edges: Vec<[IVec2; 2]>,
    /// Points of the wanted ground's border, each with its distance.
    candidates: Vec<(f64, DVec2)>,
}

/// A search for the nearest spot, and the best that it has found.
struct Hunt<'a, W> {
    ground: Ground<'a>,
    goal: Goal,
    storey: Option<Storey>,
    wanted: &'a mut W,
    best: Option<Spot>,
    remoteness: f64,
}

impl Finder {
    /// Makes room for the searches that games usually make.
    pub fn reserve(&mut self) {
        self.cells.reserve(2048);
        self.edges.reserve(1024);
        self.candidates.reserve(1024);
    }

    /// The nearest wanted spot, on the right floor. It is the point itself if that will do.
    pub fn nearest(
        &mut self,
        ground: Ground,
        goal: Goal,
        wanted: &mut impl Wanted,
    ) -> Option<Spot> {
        let storey = ground.storey(goal.at, goal.height);
        let mut hunt = Hunt { ground, goal, storey, wanted, best: None, remoteness: f64::INFINITY };
        hunt.try_point(goal.at, 0.0);

        let all = ground.mesh.buckets.bounds();
        let outside = (goal.at - goal.at.clamp(all.min(), all.max())).as_dvec2().length();
        let everything = outside + (all.max() - all.min()).as_dvec2().length();
        let (mut searched, mut stride) = (f64::MIN, f64::from(ground.mesh.buckets.width()));
        loop {
            let limit = goal.reach.min(hunt.remoteness).min(everything);
            if searched >= limit || limit < outside || hunt.remoteness == 0.0 {
                return hunt.best;
            }
            let radius = limit.min(outside + stride);
            self.gather(&hunt, radius);
            for &(distance, point) in
                self.candidates.iter().filter(|(distance, _)| *distance > searched)
            {
                if distance < hunt.remoteness {
                    hunt.settle(point, distance);
                }
            }
            (searched, stride) = (radius, 2.0 * stride);
        }
    }

    /// Lists, nearest first, the points within a radius where the nearest spot could be: on each
    /// edge of the wanted ground, and where two such edges cross.
    fn gather(&mut self, hunt: &Hunt<impl Wanted>, radius: f64) {
        let (mesh, at) = (hunt.ground.mesh, hunt.goal.at);
        let near = Bounds::of([at])
            .grown((radius + tolerance::SEAM).min(f64::from(4 * Lattice::HORIZON)) as i32);
        self.cells.clear();
        self.cells.extend(mesh.buckets.near(near).filter(|&cell| hunt.wanted.cell(cell)));
        self.cells.sort_unstable();
        self.cells.dedup();

        self.edges.clear();
        hunt.wanted.cover_edges(near, &mut self.edges);
        let covers = self.edges.len();
        for &cell in &self.cells {
            let floor = mesh.cell(cell).floor;
            let ends_here =
                |across: u32| !hunt.wanted.cell(across) || mesh.cell(across).floor != floor;
            let border =
                mesh.edges_of(cell).filter(|(side, _)| side.is_wall() || ends_here(side.across));
            self.edges.extend(border.map(|(_, ends)| ends));
        }

        self.candidates.clear();
        let mut offer = |point: DVec2| {
            // Of two spots equally near, as at a pinch, the one on the +x, +y side wins.
            let way = point - at.as_dvec2();
            let (length, lean) = (way.length(), way.normalize_or_zero().element_sum());
            let distance = length + (core::f64::consts::SQRT_2 - lean) * tolerance::NOISE / 2.0;
            if distance <= radius {
                self.candidates.push((distance, point));
            }
        };
        for (index, &edge) in self.edges.iter().enumerate() {
            offer(nearest_on_segment(edge, at));
            for share in
                self.edges[..index.min(covers)].iter().filter_map(|&cover| meeting(edge, cover))
            {
                offer(edge[0].as_dvec2().lerp(edge[1].as_dvec2(), share));
            }
        }
        self.candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }
}

impl<W: Wanted> Hunt<'_, W> {
    /// Tries lattice points round a point of a border, until one is on the right side of it.
    fn settle(&mut self, point: DVec2, distance: f64) {
        const WAYS: [[i32; 2]; 8] =
            [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
        let offsets = [1, 3].into_iter().flat_map(|far| WAYS.map(|way| IVec2::from(way) * far));
        for offset in [IVec2::ZERO].into_iter().chain(offsets) {
            if self.try_point(round(point) + offset, distance) {
                return;
            }
        }
    }

    /// Whether the point is uncovered ground on the right floor, be it accepted or not.
    fn try_point(&mut self, at: IVec2, distance: f64) -> bool {
        let mesh = self.ground.mesh;
        let mut is_ground = false;
        let preferred = mesh.spots(at).filter(|&spot| mesh.is_preferred(spot));
        let spots = preferred.chain(mesh.spots(at).filter(|&spot| !mesh.is_preferred(spot)));
        // The point of a pinch belongs to one side only.
        let belongs = |spot: &Spot| {
            let same_floor =
                |other: &Spot| mesh.cell(other.cell).floor == mesh.cell(spot.cell).floor;
            spots.clone().find(same_floor).is_some_and(|owner| mesh.touches(owner, spot.cell))
        };
        for spot in spots.clone().filter(belongs) {
            let remoteness = self.ground.remoteness(self.storey, spot, distance);
            let usable = remoteness.is_finite()
                && self.wanted.cell(spot.cell)
                && !self.wanted.is_covered(spot);
            is_ground |= usable;
            let walled_off = || {
                !self.goal.through_walls
                    && distance > tolerance::ON_MESH
                    && self.ground.passes_a_wall(self.storey, self.goal.at, spot)
            };
            if usable && remoteness < self.remoteness && !walled_off() && self.wanted.accepts(spot)
            {
                (self.best, self.remoteness) = (Some(spot), remoteness);
            }
        }
        is_ground
    }
}
