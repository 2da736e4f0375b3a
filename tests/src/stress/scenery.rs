//! Scenery whose faces all but coincide.

use fastrand::Rng;
use navbake::{Error, Options, bake};
use navbake_level::{Body, Level, Object, Role, Scenery};
use navbake_runtime::Nav;

use super::ask_wildly;
use crate::scenes::ramp;

/// Bakes a floor with up to twelve objects on it, and asks it everything. Two bytes choose the
/// options, and each thirteen more make an object: its kind, and three points of a coarse lattice
/// that may be slightly astray. Tells whether anything was walkable.
pub fn bake_scenery(input: &[u8]) -> bool {
    let (&flags, shapes) = input.split_first_chunk().unwrap_or((&[0; 2], &[]));
    let floor = ramp([0.0; 3], [8.0, 8.0, 0.0]);
    let objects = shapes.as_chunks().0.iter().take(12).enumerate().map(object);
    let scenery = Scenery::new(objects.chain([floor]))
        .with_picked(flags[1] & 3 == 3)
        .with_weld([0.01, 0.01, 1e-6, 0.2][usize::from(flags[1] >> 2 & 3)]);
    let scenery = if flags[1] >> 4 == 15 { scenery.with_seed([1.0, 1.0, 0.0]) } else { scenery };
    let Ok(level) = Level::builder().with_scenery(scenery).build() else { return false };
    match bake(&level, &options(flags[0])) {
        Ok(baked) => {
            let nav = Nav::copy_from_bytes(&baked.to_bytes()).expect("a baked file loads");
            ask_wildly(&nav, &mut Rng::with_seed(flags[1].into()), 2);
            true
        }
        Err(error @ Error::Internal { .. }) => panic!("{error}"),
        Err(_) => false,
    }
}

fn options(flags: u8) -> Options {
    let has = |bit: u8| flags >> bit & 1 == 1;
    let body = Body::new([0.25, 0.0, 0.5, 0.01][usize::from(flags & 3)]).with_height(2.0);
    let body = body.with_climb(if has(2) { 0.0 } else { 0.5 });
    let body = if has(3) { body.with_jump(2.0).with_drop(3.0) } else { body };
    let body = if has(4) { body.with_crouch(1.0).with_steep(20.0) } else { body };
    let options = Options::new().with_body(body.with_max_slope(if has(5) { 80.0 } else { 45.0 }));
    let options = if has(6) { options.with_tile_size(4.0) } else { options };
    options.with_index(has(7))
}

fn object((index, [kind, numbers @ ..]): (usize, &[u8; 13])) -> Object {
    let point = |at: usize| {
        let astray = numbers[4 * at + 3];
        [0, 1, 2].map(|axis| {
            let on_lattice = f64::from(numbers[4 * at + axis] % 17) * [0.5, 0.5, 0.25][axis];
            on_lattice + [0.0, 1e-6, -1e-3, 0.011][usize::from(astray >> (2 * axis) & 3)]
        })
    };
    let [a, b, c] = [0, 1, 2].map(point);
    let object = match kind % 4 {
        0 => Object::cuboid(a, b),
        1 => ramp(a, b),
        2 => Object::new([[a, b, c]]),
        _ => Object::new([[a, b, c], [b, a, [a[0], a[1], 0.0]], [c, b, a]]),
    };
    let roles = [Role::Solid, Role::Unwalkable, Role::Door, Role::Area { cost: 3.0 }];
    let role = roles.get(usize::from(kind >> 4)).copied().unwrap_or_default();
    object.with_role(role).with_name(index.to_string())
}
