//! A warm query allocates nothing.

use fastrand::Rng;
use navbake_runtime::{Position, Query};
use navbake_tests::scenes;

use crate::changes::on_changed_levels;
use crate::game::each_table;
use crate::trials::{Family, Trial, Verdict, for_all, require};

/// Makes every call once for each point, and counts the paths found.
fn ask_everything(
    query: &mut Query,
    points: &[Position],
    distances: &mut Vec<Option<f32>>,
) -> usize {
    let mut rng = Rng::with_seed(1);
    let mut found = 0;
    for pair in points.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        found += usize::from(query.path(from, to).is_ok());
        found += usize::from(query.partial_path(from, to).is_ok());
        let goals = || points[..4].iter().copied();
        std::hint::black_box(&(
            query.cost(from, to),
            query.next_waypoint(from, to),
            query.is_reachable(from, to),
            query.clear_shot(from, to),
            query.raycast(from, to),
            query.nearest(from),
            query.random_point(|| rng.u32(..)),
            query.random_reachable_point(from, || rng.u32(..)),
            query.nearest_goal(from, goals()),
            query.costs(from, goals(), distances),
        ));
    }
    found
}

fn second_round_allocates_nothing(trial: &Trial) -> Verdict {
    each_table(trial, |game| {
        let mut rng = trial.rng();
        let points: Vec<_> = (0..24).map(|_| game.local(trial.scene.any_point(&mut rng))).collect();
        let (mut query, mut distances, mut found) = (game.query(), Vec::new(), 0);
        let mut round = || {
            allocation_counter::measure(|| {
                found = ask_everything(&mut query, &points, &mut distances)
            })
        };
        let [cold, warm] = [round().count_total, round().count_total];
        require!(found > 0 && cold > 0, "the queries did no work");
        require!(warm == 0, "{warm} allocations once warm");
        Ok(())
    })
}

#[test]
fn warm_queries_allocate_nothing() {
    let families: [Family; 2] =
        [|seed| scenes::rotated_shapes(seed).into(), |seed| scenes::everything(seed).into()];
    for_all(&families, 2, second_round_allocates_nothing);
}

#[test]
fn warm_queries_with_an_overlay_allocate_nothing() {
    on_changed_levels(2, second_round_allocates_nothing);
}
