//! A level's free space, worked out without the baker.

use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};
use navbake_level::{Floor, Ground, Level, Point, Polygon};

type Rings = Vec<Vec<Point>>;

fn union(polygons: &[Polygon]) -> Rings {
    let filled = |ring: &Vec<Point>| ring.simplify_shape(FillRule::NonZero).concat();
    let shapes = polygons.iter().flat_map(|polygon| {
        let holes: Rings = polygon.holes.iter().flat_map(filled).collect();
        filled(&polygon.outer).overlay(&holes, OverlayRule::Difference, FillRule::NonZero).concat()
    });
    shapes.collect()
}

fn ground(floor: &Floor) -> Vec<Polygon> {
    match &floor.ground {
        Ground::Flat { polygons, .. } => polygons.clone(),
        Ground::Surface(faces) => {
            faces.iter().map(|f| f.map(|[x, y, _]| [x, y]).to_vec().into()).collect()
        }
    }
}

fn sides(ring: &[Point]) -> impl Iterator<Item = (&Point, &Point)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

/// The sum over the floors of ground less obstacles.
pub fn area(level: &Level) -> f64 {
    let free = level.floors().iter().flat_map(|floor| {
        let (ground, solids) = (union(&ground(floor)), union(&floor.obstacles));
        ground.overlay(&solids, OverlayRule::Difference, FillRule::NonZero).concat()
    });
    free.map(|ring| sides(&ring).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0).sum()
}

pub fn contains(polygon: &Polygon, [x, y]: Point) -> bool {
    let winds = |ring: &Vec<Point>| {
        let crossing = sides(ring).filter(|(a, b)| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        });
        crossing.map(|(a, b)| if a[1] < b[1] { 1 } else { -1 }).sum::<i32>() != 0
    };
    winds(&polygon.outer) && !polygon.holes.iter().any(winds)
}

pub fn is_free(level: &Level, point: Point) -> bool {
    let covers = |polygons: &[Polygon]| polygons.iter().any(|polygon| contains(polygon, point));
    level.floors().iter().any(|floor| covers(&ground(floor)) && !covers(&floor.obstacles))
}

#[track_caller]
pub fn assert_area(level: &Level, expected: f64) {
    let found = area(level);
    assert!((found - expected).abs() <= 1e-6 * expected, "the area is {found}, not {expected}");
}

/// Checks the left, top, right and bottom of all the obstacles together.
#[track_caller]
pub fn assert_solid_box(level: &Level, expected: [f64; 4]) {
    let points = || level.floors()[0].obstacles.iter().flat_map(|obstacle| &obstacle.outer);
    let least = |axis: usize| points().map(|point| point[axis]).fold(f64::MAX, f64::min);
    let most = |axis: usize| points().map(|point| point[axis]).fold(f64::MIN, f64::max);
    let found = [least(0), least(1), most(0), most(1)];
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4),
        "{found:?}, not {expected:?}"
    );
}
