//! The navmesh in a baked file, against the raw shapes.

use navbake_tests::Point;
use navbake_tests::oracle::FreeSpace;

use crate::game::one_table;
use crate::lengths::check_leg;
use crate::trials::{MIXED, for_all, require};

fn sides(cell: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    cell.iter().zip(cell.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn covers(cell: &[Point], point: Point) -> bool {
    sides(cell).all(|[a, b]| (b - a).perp_dot(point - a) >= 0.0)
}

#[test]
fn cells_are_convex_and_tile_the_free_space() {
    for_all(&MIXED, 12, |trial| {
        let space = FreeSpace::new(&trial.scene, trial.radius);
        // A point within the baker's margin of a solid may go either way.
        let tighter = FreeSpace::new(&trial.scene, trial.radius + trial.slack());
        one_table(trial, |game| {
            let cells = game.cells();
            for cell in &cells {
                require!(cell.iter().all(|&vertex| covers(cell, vertex)), "{cell:?} is not convex");
                let area: f64 = sides(cell).map(|[a, b]| (a - cell[0]).perp_dot(b - cell[0])).sum();
                require!(area > 0.0, "{cell:?} has no area");
                sides(cell).try_for_each(|side| check_leg(trial, &space, side))?;
            }
            let mut rng = trial.rng();
            for point in (0..500).map(|_| trial.scene.any_point(&mut rng)) {
                let count = cells.iter().filter(|cell| covers(cell, point)).count();
                let expected =
                    usize::from(tighter.contains(point))..=usize::from(space.contains(point));
                require!(
                    expected.contains(&count),
                    "{point} is in {count} cells, not {expected:?}"
                );
            }
            Ok(())
        })
    });
}
