//! Small worlds of every kind, and a game that edits them without care.

use std::hint::black_box;

use fastrand::Rng;
use navbake::{Error as BakeError, Options};
use navbake_level::{Body, Floor, Level, Link, Object, Polygon, Role, Scenery};
use navbake_runtime::Nav;
use navbake_world::{Edit, Error, World};

use super::{ask_wildly, walk_wildly};
use crate::scenes::{Block, Patchwork, awkward, heap};

/// How many kinds [`sample_world`] has. Its seeds go through them in turn.
pub const WORLD_KINDS: u64 = 5;

/// A world with a few edits in it, which lies about 0 to 16 in both directions. It is flat, has
/// floors, is scenery, is endless, or is loaded in part.
pub fn sample_world(seed: u64) -> World {
    let rng = &mut Rng::with_seed(seed);
    let flat = Options::new().with_radius(0.3).with_tile_size(8.0);
    let jumper = flat.clone().with_body(Body::new(0.3).with_jump(2.0).with_drop(3.0));
    let mut scene = awkward(seed);
    scene.links.clear();
    let floors = || Patchwork::random(seed).level(&scene, 1.0, |point| point);
    let scenery =
        Level::builder().with_scenery(Scenery::new(heap(0).into_iter().map(Block::object)));
    let world = match seed % WORLD_KINDS {
        0 => World::new(&scene.level(), &flat),
        1 => World::new(&floors(), &flat),
        2 => World::new(&scenery.build().expect("a valid level"), &jumper),
        3 => World::endless(&flat),
        _ => World::unloaded(&scene.level(), &flat),
    };
    let mut world = world.expect("a level with room in it");
    for key in [[0, 0], [1, 0], [1, 1]].into_iter().filter(|_| seed % WORLD_KINDS >= 3) {
        world.load_tile_with(key, meadow(key)).expect("a tile within reach");
    }
    (0..6).for_each(|_| edit_wildly(&mut world, rng));
    if rng.bool() {
        world.reindex().expect("a small world");
    }
    world
}

fn meadow(key: [i64; 2]) -> Level {
    let [x, y] = key.map(|it| 8.0 * it as f64);
    let rock = Polygon::rectangle([x + 6.0, y + 3.0], [x + 9.0, y + 5.0]);
    let floor = Floor::flat(Polygon::rectangle([x, y], [x + 8.0, y + 8.0]));
    Level::from_floor(floor.with_obstacle(rock)).expect("a valid level")
}

/// Makes one change of any kind, which the world may well refuse.
pub fn edit_wildly(world: &mut World, rng: &mut Rng) {
    let key = [rng.i64(-1..3), rng.i64(-1..3)];
    blame_no_fault(match rng.u8(0..16) {
        0 => world.load_tile(key),
        1 => world.load_tile_with(key, meadow(key)),
        2 => world.unload_tile(key),
        3 => world.edit_all([any_edit(rng), any_edit(rng)]),
        _ => world.edit(any_edit(rng)),
    });
}

fn any_edit(rng: &mut Rng) -> Edit {
    let id = rng.u8(0..12).to_string();
    // Whole numbers put shapes on each other's edges, and on the borders of tiles.
    let mut number =
        |most: f64| if rng.bool() { (rng.f64() * most).round() } else { rng.f64() * most };
    let [x, y, width, depth, height] = [16.0, 16.0, 4.0, 4.0, 3.0].map(&mut number);
    let [one, other] = [[x, y], [x + width, y + depth]];
    let polygon = Polygon::rectangle(one, other);
    let block = Object::cuboid([x, y, height - 1.0], [other[0], other[1], height]);
    let role = [Role::Ordinary, Role::Solid, Role::Door, Role::Area { cost: 2.0 }][rng.usize(0..4)];
    match rng.u8(0..12) {
        0 | 1 => Edit::solid(id, polygon),
        2 => Edit::wall(id, vec![one, other]),
        3 => Edit::ground(id, polygon),
        4 => Edit::area(id, 0.5 + height, polygon),
        5 => Edit::door(id, polygon),
        6 => Edit::link(Link::new(id, one, other).with_one_way(rng.bool())),
        7 | 8 => Edit::object(id, block.with_role(role)),
        9 => Edit::move_by(id, [width - 2.0, depth - 2.0, 0.0]),
        _ => Edit::remove(id),
    }
}

/// A change may be refused, but not for a fault in the baker.
fn blame_no_fault(outcome: Result<(), Error>) {
    assert!(!matches!(outcome, Err(Error::Bake(BakeError::Internal { .. }))), "{outcome:?}");
}

/// Makes those lines of a script that are edits, and asks the world everything. It must then be
/// the same world after it is saved and loaded.
pub fn play_script(mut world: World, script: &str, rng: &mut Rng) {
    let frame = world.nav().frame();
    for edit in script.lines().filter_map(|line| Edit::from_json(line, frame).ok()) {
        blame_no_fault(world.edit(edit));
    }
    ask_wildly(world.nav(), rng, 3);
    walk_wildly(world.nav(), rng, 3);
    let bytes = world.to_bytes();
    let nav = Nav::copy_from_bytes(&bytes).expect("a saved world loads");
    let loaded = World::from_nav(&nav).expect("a saved world can be edited");
    assert!(loaded.to_bytes() == bytes, "saving it again gave another file");
}

/// Goes on editing a file that may be damaged, if it is taken for a world. Tells whether it was.
pub fn edit_loaded(nav: &Nav<'static>, rng: &mut Rng) -> bool {
    let Ok(mut world) = World::from_nav(nav) else { return false };
    let first = world.edits().next().map(Edit::remove);
    black_box(world.edit_all(first).is_ok());
    black_box(world.edit_all([any_edit(rng)]).is_ok());
    match rng.u8(0..6) {
        0 => black_box(world.reindex().is_ok()),
        1 => black_box(world.move_origin([20.0, 20.0]).is_ok()),
        2 => black_box(world.unload_tile([1, 0]).and_then(|()| world.load_tiles(nav)).is_ok()),
        _ => true,
    };
    ask_wildly(world.nav(), rng, 2);
    black_box(world.to_bytes());
    true
}
