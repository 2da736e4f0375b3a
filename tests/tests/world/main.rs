//! Worlds that are edited and streamed, against brute force and fresh bakes.

mod digging;
mod navigators;
mod rough;
mod scenery;
mod sharing;
mod soak;
mod state;
mod streaming;

use navbake::Options;
use navbake_level::{Floor, Level, Polygon};
use navbake_world::{Edit, World};

/// An empty field of 40 by 20, for agents of radius 0.4.
fn field() -> World {
    let level = Level::from_floor(Floor::flat(Polygon::rectangle([0.0; 2], [40.0, 20.0]))).unwrap();
    World::new(&level, &Options::new().with_radius(0.4).with_tile_size(8.0)).unwrap()
}

fn block(id: &str, min: [f64; 2], max: [f64; 2]) -> Edit {
    Edit::solid(id, Polygon::rectangle(min, max))
}

fn hole(id: &str, min: [f64; 2], max: [f64; 2]) -> Edit {
    Edit::ground(id, Polygon::rectangle(min, max))
}
