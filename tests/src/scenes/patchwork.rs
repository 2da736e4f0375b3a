//! One flat scene cut into many floors, which must answer as the uncut scene does.

use fastrand::Rng;
use navbake_level::{Area, Door, Floor, Ground, Level, Link, Polygon};

use super::{Scene, rectangle};
use crate::Point;

/// Rectangles that tile a level and meet in T-junctions: flat floors, ramps, narrow stairs and
/// surfaces of triangles.
#[derive(Clone, Debug)]
pub struct Patchwork {
    /// Each floor's pieces, by their least and greatest corner.
    floors: Vec<Vec<[Point; 2]>>,
    /// The ground rises by this much a unit, east of x = 8.
    slope: f64,
}

impl Patchwork {
    /// Cuts up the rectangle from `[0, 0]` to `[16, 12]`.
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut pieces = vec![
            [Point::ZERO, Point::new(8.0, 12.0)],
            [Point::new(8.0, 0.0), Point::new(16.0, 12.0)],
        ];
        for _ in 0..rng.usize(0..6) {
            let [min, max] = pieces.swap_remove(rng.usize(..pieces.len()));
            let axis = rng.usize(0..2);
            let stairs = if rng.u8(0..5) == 0 { rng.u8(2..5) } else { 1 };
            let first = min[axis] + (max[axis] - min[axis]) * (0.1 + 0.8 * rng.f64());
            let first = if rng.bool() { (first / 2.0).round() * 2.0 } else { first };
            let cuts = (0..stairs).map(|stair| first + 0.25 * f64::from(stair));
            let inside = cuts.filter(|&cut| cut > min[axis] + 0.1 && cut < max[axis] - 0.1);
            let mut from = min;
            for cut in inside.chain([max[axis]]) {
                let mut to = max;
                to[axis] = cut;
                pieces.push([from, to]);
                from[axis] = cut;
            }
        }
        let mut floors: Vec<Vec<_>> = Vec::new();
        for piece in pieces {
            match floors.last_mut().filter(|_| rng.u8(0..4) == 0) {
                Some(floor) => floor.push(piece),
                None => floors.push(vec![piece]),
            }
        }
        Self { floors, slope: if rng.bool() { 0.0 } else { 0.3 } }
    }

    /// The level that has the scene's shapes on every floor, with each point sent through `place`,
    /// which scales by `unit`.
    pub fn level(&self, scene: &Scene, unit: f64, place: impl Fn(Point) -> Point) -> Level {
        let line = |ring: &[Point]| ring.iter().map(|&p| place(p).to_array()).collect::<Vec<_>>();
        let shape = |ring: &[Point]| Polygon::from(line(ring));
        let lift = |p: Point| place(p).extend((p.x - 8.0).max(0.0) * self.slope * unit).to_array();
        let mut level = Level::builder().with_heights(true);
        for (index, pieces) in self.floors.iter().enumerate() {
            let rings = pieces.iter().map(|&[min, max]| rectangle(min, max));
            let is_flat = pieces.iter().all(|&[_, max]| lift(max)[2] == 0.0);
            let ground = if is_flat && index % 3 != 2 {
                Ground::Flat { polygons: rings.map(|ring| shape(&ring)).collect(), height: 0.0 }
            } else {
                let halves =
                    |ring: Vec<_>| [[0, 1, 2], [0, 3, 2]].map(|t| t.map(|i| lift(ring[i])));
                Ground::Surface(rings.flat_map(halves).collect())
            };
            let mut floor = Floor::new(format!("floor{index}"), ground);
            floor.obstacles = scene.obstacles.iter().map(|ring| shape(ring)).collect();
            floor.walls = scene.walls.iter().map(|wall| line(wall)).collect();
            for area in &scene.areas {
                let name = format!("{}.{index}", area.name);
                floor.areas.push(Area::new(name, area.cost, vec![shape(&area.polygon)]));
            }
            for door in &scene.doors {
                let name = format!("{}.{index}", door.name);
                floor.doors.push(Door::new(name, vec![shape(&door.polygon)]));
            }
            level = level.with_floor(floor);
        }
        for link in &scene.links {
            let ends = Link::new(&link.name, lift(link.from), lift(link.to));
            level = level.with_link(ends.with_cost(link.cost * unit).with_one_way(link.one_way));
        }
        level.build().expect("a valid level")
    }
}
