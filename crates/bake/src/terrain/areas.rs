//! The borders of areas, divided so that a path can cross them almost anywhere.

use navbake_geometry::exact::{distance, ring_edges, round, winding};
use navbake_geometry::{Bounds, Clearance, IVec2, Lattice, Region, tolerance};
use navbake_level::Level;

use super::{Segment, expand, surroundings};

/// A border has a node at least every this share of the level's size,
const NODES_ACROSS_LEVEL: f64 = 64.0;
/// and at least this many round each ring,
const NODES_ROUND_RING: f64 = 32.0;
/// unless that would make more than this many in all. The edges grow with their square.
const MOST_NODES: f64 = 6000.0;

struct Patch {
    /// As cells number areas.
    area: u16,
    region: Region,
    bounds: Bounds,
}

pub(super) struct Areas {
    floors: Vec<Vec<Patch>>,
    widest: f64,
    narrowest: f64,
}

impl Areas {
    pub fn new(level: &Level, lattice: Lattice, grounds: &[Region]) -> Self {
        // The margin leaves no strip of ordinary ground between an area and a wall that it abuts.
        let margin = Clearance::new(0.0, tolerance::MARGIN);
        let level_bounds = Bounds::of(grounds.iter().flat_map(Region::edges).flatten());
        let mut area = 0_u16;
        let mut patch = |polygons| {
            area = area.saturating_add(1);
            let region =
                expand(lattice, polygons, margin).union().intersection(&surroundings()).tidied();
            Patch { area, bounds: Bounds::of(region.edges().flatten()), region }
        };
        let floors = level
            .floors()
            .iter()
            .map(|floor| floor.areas.iter().map(|area| patch(&area.polygons)).collect());
        let floors: Vec<Vec<_>> = floors.collect();
        let length: f64 = floors
            .iter()
            .flatten()
            .flat_map(|patch| patch.region.edges())
            .map(|[a, b]| distance(a, b))
            .sum();
        let size = (level_bounds.max().as_dvec2() - level_bounds.min().as_dvec2()).max_element();
        let narrowest = (length / MOST_NODES).max(tolerance::ON_MESH * tolerance::ON_MESH);
        Self { floors, widest: (size / NODES_ACROSS_LEVEL).max(narrowest), narrowest }
    }

    /// The most steps between nodes on a border, if the level has areas.
    pub fn spacing(&self) -> Option<f64> {
        self.floors.iter().any(|patches| !patches.is_empty()).then_some(self.widest)
    }

    /// The area at a point. The last one wins.
    pub fn at(&self, floor: usize, point: IVec2) -> u16 {
        let holds = |patch: &&Patch| {
            patch.bounds.contains(point) && winding(patch.region.edges(), point) != 0
        };
        self.floors[floor].iter().rfind(holds).map_or(0, |patch| patch.area)
    }

    /// The edges of a floor's free space, and of the borders within it.
    pub fn slice(&self, floor: usize, free: &Region) -> Vec<Segment> {
        if self.floors[floor].is_empty() {
            return free.edges().collect();
        }
        let rings = self.floors[floor].iter().flat_map(|patch| patch.region.rings());
        free.sliced(rings.flat_map(|ring| {
            let length: f64 = ring_edges(ring).map(|[a, b]| distance(a, b)).sum();
            let spacing = (length / NODES_ROUND_RING).clamp(self.narrowest, self.widest);
            ring_edges(ring).flat_map(move |edge| divide(edge, spacing))
        }))
    }
}

/// Cuts a segment into even parts. The cuts are the same whichever way it runs.
pub(super) fn divide([a, b]: Segment, spacing: f64) -> impl Iterator<Item = Segment> {
    let parts = (distance(a, b) / spacing).ceil().max(1.0);
    let point = move |part: u32| {
        round((a.as_dvec2() * (parts - f64::from(part)) + b.as_dvec2() * f64::from(part)) / parts)
    };
    (0..parts as u32).map(move |part| [point(part), point(part + 1)])
}
