//! A bridge over a road, against brute force on its two sheets.

use fastrand::Rng;
use navbake::{Options, TableKind, bake};
use navbake_tests::oracle::BridgeOracle;
use navbake_tests::scenes::Bridge;
use navbake_tests::tolerance;

use crate::game::Game;
use crate::trials::{Verdict, effort, require};

fn check(game: &mut Game, oracle: &BridgeOracle, rng: &mut Rng) -> Verdict {
    let (from, to) = (oracle.random_position(rng), oracle.random_position(rng));
    let (route, expected) = (game.route(from, to)?, oracle.length(from, to));
    let clear = game.has_clear_shot(from, to);
    require!(clear == oracle.sees(from, to), "{from} to {to}: the clear shot is {clear}");
    let Some((route, expected)) = route.as_ref().zip(expected) else {
        require!(
            route.is_none() && expected.is_none(),
            "{from} to {to}: expected {expected:?}, got {route:?}"
        );
        return Ok(());
    };
    require!(
        (route.length - expected).abs() <= tolerance(expected),
        "{from} to {to}: expected {expected}, got {route:?}"
    );

    let heights = &route.heights;
    let ends_match =
        (heights[0] - from.z).abs().max((heights[heights.len() - 1] - to.z).abs()) < 1e-3;
    require!(ends_match, "{from} to {to}: an end is on the wrong floor in {route:?}");
    for (&point, height) in route.points.iter().zip(heights) {
        // A corner at radius 0 lies on a floor's very edge, so look at both sides of it.
        let near = [-1e-4, 1e-4].map(|nudge| point + nudge);
        let grounded = (0..2).any(|sheet| {
            near.iter().any(|&near| (Bridge::height(sheet, near) - height).abs() < 1e-3)
        });
        require!(grounded, "{from} to {to}: {point} is off the ground in {route:?}");
    }
    Ok(())
}

#[test]
fn paths_over_and_under_a_bridge_are_shortest_and_on_the_ground() {
    for (seed, radius) in (0..9 * effort()).zip([0.0, 0.4, 0.9].into_iter().cycle()) {
        let bridge = Bridge::random(seed);
        let oracle = BridgeOracle::new(&bridge, radius);
        for &table in TableKind::ALL {
            let baked =
                bake(&bridge.level(), &Options::new().with_radius(radius).with_table(table))
                    .unwrap();
            let mut rng = Rng::with_seed(seed);
            let verdict = Game::play(&baked.to_bytes(), |game| {
                (0..80).try_for_each(|_| check(game, &oracle, &mut rng))
            });
            assert_eq!(verdict, Ok(()), "{table:?} at radius {radius}\n{}", bridge.to_json());
        }
    }
}
