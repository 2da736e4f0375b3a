//! Doors, areas and links, added to any small scene.

use fastrand::Rng;

use super::shapes::{between, star};
use super::{Area, Door, Link, Scene, convex, rectangle, rotated_shapes, turned_box};
use crate::Point;
use crate::oracle::FreeSpace;

/// Adds doors named `door0`, `door1`, ...: some at any angle, some flush with the lattice.
pub fn with_doors(mut scene: Scene, seed: u64) -> Scene {
    let rng = &mut Rng::with_seed(seed ^ 0xd002);
    for index in 0..rng.usize(2..7) {
        let centre = scene.any_point(rng);
        let long = f64::from(2 * rng.u8(1..7));
        let corner = (centre / 2.0).floor() * 2.0;
        let polygon = match rng.u8(0..3) {
            0 => turned_box(rng, centre, Point::new(long, 0.5)),
            1 => rectangle(corner, corner + Point::new(long, 2.0)),
            _ => rectangle(corner, corner + Point::new(2.0, long)),
        };
        scene.doors.push(Door { name: format!("door{index}"), polygon });
    }
    scene
}

/// Adds areas named `area0`, `area1`, ...: dear or cheap, convex or not, and free to overlap.
pub fn with_areas(mut scene: Scene, seed: u64) -> Scene {
    let rng = &mut Rng::with_seed(seed ^ 0xa2ea);
    for index in 0..rng.usize(1..4) {
        let centre = scene.any_point(rng);
        let polygon = match rng.u8(0..3) {
            0 => turned_box(rng, centre, Point::new(26.0, 3.0)),
            1 => convex(rng, centre, 8.0),
            _ => star(rng, centre, 4.0, 8.0),
        };
        let cost = if rng.u8(0..3) == 0 { between(rng, 0.3, 0.9) } else { between(rng, 1.2, 5.0) };
        scene.areas.push(Area { name: format!("area{index}"), cost, polygon });
    }
    scene
}

/// Adds links named `link0`, `link1`, ..., whose ends an agent of radius 1 can stand on.
pub fn with_links(mut scene: Scene, seed: u64) -> Scene {
    let rng = &mut Rng::with_seed(seed ^ 0x11c5);
    let roomy = FreeSpace::new(&scene, 1.1);
    for index in 0..rng.usize(1..5) {
        let (Some(from), Some(to)) = (roomy.random_point(rng), roomy.random_point(rng)) else {
            break;
        };
        let cost = from.distance(to) * between(rng, 0.05, 1.2);
        scene.links.push(Link {
            name: format!("link{index}"),
            from,
            to,
            cost,
            one_way: rng.bool(),
        });
    }
    scene
}

/// Rotated shapes with doors, areas and links.
pub fn everything(seed: u64) -> Scene {
    with_links(with_areas(with_doors(rotated_shapes(seed), seed), seed), seed)
}
