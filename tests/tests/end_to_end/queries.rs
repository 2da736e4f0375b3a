//! Every other query, against brute force.

use navbake_tests::Point;
use navbake_tests::oracle::{FreeSpace, Oracle};

use crate::changes::on_changed_levels;
use crate::game::{each_table, one_table};
use crate::lengths::{check_leg, free_queries};
use crate::trials::{MIXED, Trial, Verdict, for_all, require};

fn free_points(trial: &Trial, space: &FreeSpace, count: usize) -> Vec<Point> {
    let mut rng = trial.rng();
    (0..count).filter_map(|_| space.random_point(&mut rng)).collect()
}

/// Points in and round the level, whether free or not.
fn any_points(trial: &Trial, count: usize) -> Vec<Point> {
    let mut rng = trial.rng().fork();
    let (min, max) = trial.scene.bounds();
    (0..count).map(|_| min.midpoint(max).lerp(trial.scene.any_point(&mut rng), 1.2)).collect()
}

fn distances(trial: &Trial) -> Verdict {
    let queries = free_queries(trial, &Oracle::new(&trial.scene, trial.radius), 7);
    each_table(trial, |game| {
        for &([from, to], expected) in &queries {
            let got = game.distance(from, to)?;
            require!(
                trial.agree(got, expected),
                "{from} to {to}: expected {expected:?}, got {got:?}"
            );
            let reachable = game.is_reachable(from, to)?;
            require!(reachable == expected.is_some(), "{from} to {to}: reachable is {reachable}");
        }
        Ok(())
    })
}

#[test]
fn distance_and_reachability_equal_brute_force() {
    for_all(&MIXED, 6, distances);
}

#[test]
fn distances_honour_an_overlay() {
    on_changed_levels(6, distances);
}

fn next_waypoints(trial: &Trial) -> Verdict {
    let oracle = Oracle::new(&trial.scene, trial.radius);
    let queries = free_queries(trial, &oracle, 5);
    each_table(trial, |game| {
        for &([from, to], expected) in queries.iter().filter(|([from, to], _)| from != to) {
            let mut track = vec![from];
            while let Some(next) = game.next_waypoint(track[track.len() - 1], to)? {
                check_leg(trial, oracle.space(), [track[track.len() - 1], next])?;
                track.push(next);
                require!(track.len() < 100, "{from} to {to} never arrives: {:?}", &track[..9]);
                if next.distance(to) <= trial.slack() {
                    break;
                }
            }
            let walked = track.windows(2).map(|leg| leg[0].distance(leg[1])).reduce(|a, b| a + b);
            require!(
                trial.agree(walked, expected),
                "{from} to {to}: expected {expected:?}, walked {track:?}"
            );
        }
        Ok(())
    })
}

#[test]
fn next_waypoints_arrive_by_a_shortest_path() {
    for_all(&MIXED, 6, next_waypoints);
}

#[test]
fn next_waypoints_honour_an_overlay() {
    on_changed_levels(6, next_waypoints);
}

fn clear_shots(trial: &Trial) -> Verdict {
    let space = FreeSpace::new(&trial.scene, trial.radius);
    let points = free_points(trial, &space, 12);
    one_table(trial, |game| {
        for (&from, &to) in points.iter().flat_map(|from| points.iter().map(move |to| (from, to))) {
            let got = game.has_clear_shot(from, to);
            require!(got == space.sees(from, to), "{from} to {to}: the clear shot is {got}");
        }
        Ok(())
    })
}

#[test]
fn clear_shots_equal_brute_force() {
    for_all(&MIXED, 12, clear_shots);
}

#[test]
fn clear_shots_honour_an_overlay() {
    on_changed_levels(12, clear_shots);
}

fn rays(trial: &Trial) -> Verdict {
    let space = FreeSpace::new(&trial.scene, trial.radius);
    // Along a slanting wall a margin moves the hit a long way, so bracket it.
    let tighter = FreeSpace::new(&trial.scene, trial.radius + trial.slack());
    let rays: Vec<_> =
        free_points(trial, &tighter, 20).into_iter().zip(any_points(trial, 20)).collect();
    one_table(trial, |game| {
        for &(from, to) in &rays {
            let hit = game.raycast(from, to)?;
            let end = hit.unwrap_or(to);
            let bounds = tighter.free_run(from, to) - trial.slack()
                ..=space.free_run(from, to) + trial.slack();
            let run = from.distance(end);
            require!(
                bounds.contains(&run),
                "{from} to {to}: expected a run of {bounds:?}, got {hit:?}"
            );
            let back = game.distance(end, from)?;
            require!(
                trial.agree(back, Some(run)),
                "{from} to {to}: back from {end} is {back:?}, not {run}"
            );
        }
        Ok(())
    })
}

#[test]
fn a_ray_stops_at_the_first_solid_and_its_hit_is_a_valid_start() {
    for_all(&MIXED, 12, rays);
}

#[test]
fn rays_honour_an_overlay() {
    on_changed_levels(12, rays);
}

fn nearest_points(trial: &Trial) -> Verdict {
    let space = FreeSpace::new(&trial.scene, trial.radius);
    one_table(trial, |game| {
        for point in any_points(trial, 8) {
            let (got, expected) = (game.nearest(point), space.distance_to(point, |_| true));
            let distance = got.map(|got| got.distance(point));
            require!(
                trial.agree(distance, expected),
                "near {point}: expected {expected:?} away, got {got:?}"
            );
            let Some(got) = got else { continue };
            check_leg(trial, &space, [got, got])?;
            require!(game.distance(got, got)? == Some(0.0), "{got}, near {point}, is no start");
        }
        Ok(())
    })
}

#[test]
fn the_nearest_point_is_nearest_and_a_valid_start() {
    for_all(&MIXED, 6, nearest_points);
}

#[test]
fn nearest_points_honour_an_overlay() {
    on_changed_levels(6, nearest_points);
}

fn partial_paths(trial: &Trial) -> Verdict {
    let oracle = Oracle::new(&trial.scene, trial.radius);
    let ends = free_points(trial, oracle.space(), 4).into_iter().zip(any_points(trial, 4));
    let miss = |from, to| {
        let cost = oracle.costs_from(from);
        oracle.space().distance_to(to, |point| cost(point).is_some())
    };
    let queries: Vec<_> = ends.map(|(from, to)| (from, to, miss(from, to))).collect();
    each_table(trial, |game| {
        for &(from, to, expected) in &queries {
            let route = game.partial_route(from, to)?;
            let end = route.points[route.points.len() - 1];
            let right = trial.agree(Some(end.distance(to)), expected);
            require!(right, "{from} to {to}: expected to end {expected:?} away, got {route:?}");
            // Step back from the wall, where two regions may touch.
            let before = route.points[route.points.len().saturating_sub(2)];
            let lengths = oracle.costs_between_sides(from, end.move_towards(before, trial.slack()));
            let right = lengths.iter().any(|&length| trial.agree(Some(route.length), length));
            require!(right, "{from} to {to}: expected a length of {lengths:?}, got {route:?}");
        }
        Ok(())
    })
}

#[test]
fn a_partial_path_ends_at_the_nearest_reachable_point() {
    for_all(&MIXED, 6, partial_paths);
}

#[test]
fn partial_paths_honour_an_overlay() {
    on_changed_levels(6, partial_paths);
}

/// Whether two samples could come from one distribution, by Pearson's test on 4 x 4 bins.
fn alike(trial: &Trial, samples: [&[Point]; 2]) -> bool {
    let (min, max) = trial.scene.bounds();
    let [first, second] = samples.map(|points| {
        let mut counts = [0.0_f64; 16];
        for &point in points {
            let bin = ((point - min) / (max - min) * 4.0).clamp(Point::ZERO, Point::splat(3.0));
            counts[4 * bin.y as usize + bin.x as usize] += 1.0;
        }
        counts
    });
    let statistic: f64 =
        first.iter().zip(second).map(|(a, b)| (a - b).powi(2) / (a + b).max(1.0)).sum();
    // With 15 degrees of freedom, chance passes this less than once in a million.
    statistic < 60.0
}

fn random_points(trial: &Trial) -> Verdict {
    let space = FreeSpace::new(&trial.scene, trial.radius);
    let expected = free_points(trial, &space, 4000);
    one_table(trial, |game| {
        let mut rng = trial.rng().fork();
        let got: Vec<_> =
            expected.iter().filter_map(|_| game.random_point(&mut rng, None)).collect();
        require!(got.len() == expected.len() && alike(trial, [&got, &expected]), "not uniform");
        got.iter().take(200).try_for_each(|&point| check_leg(trial, &space, [point; 2]))
    })
}

#[test]
fn random_points_are_uniform() {
    for_all(&MIXED, 2, random_points);
}

#[test]
fn random_points_honour_an_overlay() {
    on_changed_levels(4, random_points);
}

fn random_reachable_points(trial: &Trial) -> Verdict {
    let oracle = Oracle::new(&trial.scene, trial.radius);
    let mut expected = free_points(trial, oracle.space(), 600);
    let Some(&from) = expected.first() else { return Ok(()) };
    let cost = oracle.costs_from(from);
    expected.retain(|&point| cost(point).is_some());
    one_table(trial, |game| {
        let mut rng = trial.rng().fork();
        let got: Vec<_> =
            expected.iter().filter_map(|_| game.random_point(&mut rng, Some(from))).collect();
        require!(
            got.len() == expected.len() && alike(trial, [&got, &expected]),
            "not uniform from {from}"
        );
        let cut_off = got.iter().find(|&&point| cost(point).is_none());
        require!(cut_off.is_none(), "{cut_off:?} cannot be reached from {from}");
        Ok(())
    })
}

#[test]
fn random_reachable_points_are_reachable_and_uniform() {
    for_all(&MIXED, 2, random_reachable_points);
}

#[test]
fn random_reachable_points_honour_an_overlay() {
    on_changed_levels(4, random_reachable_points);
}

fn many_queries(trial: &Trial) -> Verdict {
    const POINTS: usize = 6;
    let queries = free_queries(trial, &Oracle::new(&trial.scene, trial.radius), POINTS);
    each_table(trial, |game| {
        let points: Vec<_> =
            queries.iter().take(POINTS).map(|&([_, to], _)| game.local(to)).collect();
        let (mut matrix, mut row) = (Vec::new(), Vec::new());
        game.query().cost_matrix(points.clone(), points.clone(), &mut matrix).unwrap();
        require!(matrix.len() == queries.len(), "the matrix has {} entries", matrix.len());
        for (start, (matrix, expected)) in
            matrix.chunks(POINTS).zip(queries.chunks(POINTS)).enumerate()
        {
            let from = points[start];
            game.query().costs(from, points.clone(), &mut row).unwrap();
            require!(row == matrix, "from {from:?}: {row:?} is not the matrix's {matrix:?}");
            for (got, &([from, to], expected)) in row.iter().zip(expected) {
                require!(
                    trial.agree(got.map(f64::from), expected),
                    "{from} to {to}: expected {expected:?}, got {got:?}"
                );
            }
            let others = &expected[start + 1..];
            let least = others.iter().filter_map(|query| query.1).reduce(f64::min);
            let got = game.query().nearest_goal(from, points[start + 1..].to_vec()).ok();
            let right = trial.agree(got.map(|got| got.1.into()), least)
                && trial.agree(got.and_then(|got| others[got.0].1), least);
            require!(right, "of {others:?} the nearest is not {got:?}");
        }
        Ok(())
    })
}

#[test]
fn many_queries_at_once_equal_brute_force() {
    for_all(&MIXED, 6, many_queries);
}

#[test]
fn many_queries_honour_an_overlay() {
    on_changed_levels(6, many_queries);
}
