//! Levels of any size, for benchmarks of scale.

use fastrand::Rng;

use super::shapes::between;
use super::{Scene, rectangle};
use crate::Point;

/// An open square strewn with 2 x 2 boxes, which has no small separators.
/// `box_field(1000.0, 5000, seed)` has nearly 20,000 corners.
pub fn box_field(side: f64, boxes: usize, seed: u64) -> Scene {
    let mut rng = Rng::with_seed(seed);
    let mut scene = Scene::open(side, side);
    for _ in 0..boxes {
        let min = Point::new(rng.f64(), rng.f64()) * (side - 2.0);
        scene.obstacles.push(rectangle(min, min + 2.0));
    }
    scene
}

/// `across` x `across` rooms of 20 x 20, each with a pillar and a doorway to every neighbour.
/// A room has 12 corners, so `rooms(93, seed)` has over 100,000.
pub fn rooms(across: usize, seed: u64) -> Scene {
    const ROOM: f64 = 20.0;
    const DOORWAY: f64 = 3.0;
    let rng = &mut Rng::with_seed(seed);
    let side = across as f64 * ROOM;
    let mut scene = Scene::open(side, side);
    for line in 1..across {
        let middle = line as f64 * ROOM;
        for upright in [false, true] {
            let place =
                |along, off| if upright { [middle + off, along] } else { [along, middle + off] };
            let mut start = 0.0;
            for room in 0..across {
                let doorway = room as f64 * ROOM + between(rng, 2.0, ROOM - DOORWAY - 2.0);
                scene.obstacles.push(rectangle(place(start, -0.5), place(doorway, 0.5)));
                start = doorway + DOORWAY;
            }
            scene.obstacles.push(rectangle(place(start, -0.5), place(side, 0.5)));
        }
    }
    for room in 0..across * across {
        let corner = Point::new((room % across) as f64, (room / across) as f64) * ROOM;
        let min = corner + Point::new(between(rng, 4.0, 13.0), between(rng, 4.0, 13.0));
        scene.obstacles.push(rectangle(min, min + 3.0));
    }
    scene
}
