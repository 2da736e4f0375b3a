//! Trips of every length among areas, against a graph whose nodes close up round each trip's ends.

use fastrand::Rng;
use navbake_tests::Point;
use navbake_tests::oracle::Oracle;
use navbake_tests::scenes::{self, Scene};

use crate::changes::changed;
use crate::costs::check_cost;
use crate::game::{Game, each_table};
use crate::trials::{Family, Trial, Verdict, for_all, for_seeds, require};

const GROUND: [Family; 3] = [
    |seed| scenes::patches(seed).into(),
    |seed| scenes::fields(seed).into(),
    |seed| scenes::strips(seed).into(),
];

/// From a hundredth of a unit to 40, and as often short as long.
fn any_way(rng: &mut Rng, longest: f64) -> Point {
    Point::from_angle(rng.f64() * std::f64::consts::TAU) * longest * 0.01_f64.powf(rng.f64())
}

/// A trip that starts near a border, and one time in four near a corner of it.
fn any_trip(scene: &Scene, rng: &mut Rng) -> [Point; 2] {
    let ring = &scene.areas[rng.usize(..scene.areas.len())].polygon;
    let (side, share) = (rng.usize(..ring.len()), if rng.u8(..4) == 0 { 0.0 } else { rng.f64() });
    let on_border = ring[side].lerp(ring[(side + 1) % ring.len()], share);
    let way = any_way(rng, 40.0);
    let from = on_border + any_way(rng, 2.0 * way.length());
    if rng.bool() { [from, from + way] } else { [from + way, from] }
}

/// `cost` and `costs` give what `path` does.
fn check_agreement(game: &mut Game, [from, to]: [Point; 2]) -> Verdict {
    let (path, cost) = (game.route(from, to)?.map(|route| route.cost), game.distance(from, to)?);
    let (ends, mut costs) = ([game.local(from), game.local(to)], Vec::new());
    game.query().costs(ends[0], [ends[1]], &mut costs).map_err(|error| error.to_string())?;
    let listed = costs[0].map(f64::from);
    require!(path == cost && cost == listed, "{from} to {to}: {path:?}, {cost:?} and {listed:?}");
    Ok(())
}

fn check_trips(trial: &Trial) -> Verdict {
    if trial.scene.areas.is_empty() {
        return Ok(());
    }
    // The baker's margin round an area grows with the level, and is paid at the area's cost.
    let mut trial = trial.clone();
    trial.unit = (trial.scene.size() / 100.0).max(1.0);
    let trial = &trial;
    let (oracle, mut rng) = (Oracle::with_spacing(&trial.scene, trial.radius, 0.6), trial.rng());
    let trips = (0..400).map(|_| any_trip(&trial.scene, &mut rng));
    let trips = trips.filter(|ends| ends.iter().all(|&end| oracle.space().contains(end))).take(40);
    let trips: Vec<_> = trips.map(|[from, to]| ([from, to], oracle.fine_cost(from, to))).collect();
    each_table(trial, |game| {
        trips.iter().try_for_each(|&(ends, cost)| {
            check_cost(game, trial, &oracle, ends, cost)?;
            check_agreement(game, ends)
        })
    })
}

#[test]
fn trips_of_every_length_cost_within_a_percent_of_the_least() {
    for_all(&GROUND, 3, check_trips);
}

#[test]
fn a_crossing_slides_on_behind_a_corner() {
    for_seeds(&GROUND, &[10], check_trips);
}

#[test]
fn a_hop_leaves_a_road_between_two_nodes() {
    for_seeds(&GROUND, &[15], check_trips);
}

#[test]
fn a_goal_behind_two_close_borders_is_come_to_from_the_cheaper_side() {
    for_seeds(&GROUND, &[60], check_trips);
}

#[test]
fn trips_are_as_cheap_with_new_prices_and_under_doors_and_obstacles() {
    for_all(&GROUND, 3, |trial| check_trips(&changed(&cluttered(trial), 4)));
}

/// The trial with doors among its areas, in a level so small that obstacles fall there too.
fn cluttered(trial: &Trial) -> Trial {
    let (mut trial, seed) = (trial.clone(), trial.rng().u64(..));
    trial.scene.boundary = Scene::open(48.0, 36.0).boundary;
    trial.scene = scenes::with_doors(trial.scene, seed);
    trial
}
