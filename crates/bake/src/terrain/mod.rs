//! A level's shapes on the lattice, and the free space that they leave for each radius.

mod areas;
mod free_space;
mod scenery;
mod seams;
mod segment_index;
mod stitch;
mod untangle;

use navbake_geometry::exact::{ring_edges, round, side};
use navbake_geometry::{Clearance, DVec2, IVec2, Lattice, Region, Solids, tolerance};
use navbake_level::{Floor, Ground, Level, Point, Polygon};
use navbake_model::{DoorEdge, GroundTriangle};

use self::areas::Areas;
use self::seams::{Rim, Seams};
use crate::Error;

type Segment = [IVec2; 2];

pub(crate) struct Terrain<'a> {
    pub lattice: Lattice,
    level: &'a Level,
    /// Each floor's ground.
    grounds: Vec<Region>,
    seams: Seams,
    areas: Areas,
    /// Each floor's free space for an agent with no radius.
    bare: Vec<Region>,
}

impl<'a> Terrain<'a> {
    pub fn new(level: &'a Level, lattice: Lattice) -> Self {
        let (mut grounds, mut rims) = (Vec::new(), Vec::new());
        for (index, floor) in (0..).zip(level.floors()) {
            grounds.push(ground(lattice, index, floor, &mut rims));
        }
        let seams = Seams::find(&rims, grounds.len(), lattice);
        seams.close_cracks(&mut grounds);
        let areas = Areas::new(level, lattice, &grounds);
        let mut terrain = Self { lattice, level, grounds, seams, areas, bare: Vec::new() };
        terrain.bare = terrain.regions(0.0);
        terrain
    }

    /// Each floor's edges, ready to be triangulated.
    pub fn free_space(&self, radius: f64, simplify: f64) -> Vec<Vec<Segment>> {
        let mut regions = if radius == 0.0 { self.bare.clone() } else { self.regions(radius) };
        if simplify > 0.0 {
            let on_a_seam = |point| self.seams.floors_near(point).next().is_some();
            for region in &mut regions {
                *region = region.shrunk_simpler(simplify / self.lattice.step(), on_a_seam).tidied();
            }
        }
        let sliced =
            regions.iter().enumerate().map(|(floor, region)| self.areas.slice(floor, region));
        stitch::stitch(sliced.collect(), &self.seams, self.areas.spacing())
    }

    /// The outlines of the doors, expanded for an agent.
    pub fn doors(&self, radius: f64) -> Vec<DoorEdge> {
        let clearance = Clearance::new(radius / self.lattice.step(), tolerance::BLOCKER_MARGIN);
        let floors = (0..).zip(self.level.floors());
        let doors =
            floors.flat_map(|(index, floor)| floor.doors.iter().map(move |door| (index, door)));
        let mut edges = Vec::new();
        for (index, (floor, door)) in (0..).zip(doors) {
            let outline = expand(self.lattice, &door.polygons, clearance).union();
            let outline = outline.intersection(&surroundings()).tidied();
            edges.extend(outline.edges().map(|ends| DoorEdge { ends, door: index, floor }));
        }
        edges
    }
}

impl navbake_navmesh::Floors for Terrain<'_> {
    fn area(&self, floor: u32, at: IVec2) -> u16 {
        self.areas.at(floor as usize, at)
    }

    fn join(&self, floors: [u32; 2], [a, b]: Segment) -> bool {
        self.seams.floors_near((a + b) / 2).any(|pair| pair == floors)
    }
}

pub(crate) fn fit(level: &Level) -> Result<Lattice, Error> {
    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let mut include = |point: Point| (min, max) = (min.min(point.into()), max.max(point.into()));
    for floor in level.floors() {
        match &floor.ground {
            Ground::Flat { polygons, .. } => {
                polygons.iter().flat_map(|polygon| &polygon.outer).for_each(|&point| include(point))
            }
            Ground::Surface(triangles) => {
                triangles.as_flattened().iter().for_each(|&[x, y, _]| include([x, y]))
            }
        }
    }
    let size = (max - min).max_element();
    let error = if size > 0.0 { Error::BadScale { size } } else { Error::NothingWalkable };
    Lattice::fit(min.into(), max.into()).ok_or(error)
}

/// A floor's ground. Its edges that might be a border or a seam are added to `rims`.
fn ground(lattice: Lattice, index: u32, floor: &Floor, rims: &mut Vec<Rim>) -> Region {
    let mut solids = Solids::default();
    match &floor.ground {
        Ground::Flat { polygons, height } => {
            for polygon in polygons {
                let (outer, holes) = polygon_steps(lattice, polygon);
                solids.add_polygon(&outer, &holes);
            }
            let region = solids.union();
            rims.extend(region.edges().map(|ends| Rim {
                ends,
                heights: [*height as f32; 2],
                floor: index,
            }));
            region
        }
        Ground::Surface(triangles) => {
            let mut edges = Vec::new();
            for GroundTriangle { points, heights, floor } in surface(lattice, index, triangles) {
                solids.add_polygon(&points.map(IVec2::as_dvec2), &[]);
                edges.extend(
                    ring_edges(&points).zip(ring_edges(&heights)).map(|(ends, heights)| Rim {
                        ends,
                        heights,
                        floor,
                    }),
                );
            }
            rims.extend(seams::without_twins(edges));
            solids.union()
        }
    }
}

/// Those of a surface's triangles that have an area in plan, counter-clockwise.
fn surface(
    lattice: Lattice,
    floor: u32,
    triangles: &[[[f64; 3]; 3]],
) -> impl Iterator<Item = GroundTriangle> {
    triangles.iter().filter_map(move |triangle| {
        let mut points = triangle.map(|[x, y, _]| round(lattice.to_steps([x, y])));
        let mut heights = triangle.map(|[.., height]| height as f32);
        let area = side(points[0], points[1], points[2]);
        if area < 0 {
            points.reverse();
            heights.reverse();
        }
        (area != 0).then_some(GroundTriangle { points, heights, floor })
    })
}

fn steps(lattice: Lattice, points: &[Point]) -> Vec<DVec2> {
    points.iter().map(|&point| lattice.to_steps(point)).collect()
}

fn polygon_steps(lattice: Lattice, polygon: &Polygon) -> (Vec<DVec2>, Vec<Vec<DVec2>>) {
    (
        steps(lattice, &polygon.outer),
        polygon.holes.iter().map(|hole| steps(lattice, hole)).collect(),
    )
}

fn expand(lattice: Lattice, polygons: &[Polygon], clearance: Clearance) -> Solids {
    let mut solids = Solids::default();
    for polygon in polygons {
        let (outer, holes) = polygon_steps(lattice, polygon);
        solids.add_expanded_polygon(&outer, &holes, clearance);
    }
    solids
}

/// A square that holds any level, with room to spare.
fn surroundings() -> Region {
    let far = 2.0 * f64::from(Lattice::REACH);
    let mut square = Solids::default();
    square.add_polygon(&[[-far, -far], [far, -far], [far, far], [-far, far]].map(DVec2::from), &[]);
    square.union()
}
