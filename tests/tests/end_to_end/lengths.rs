//! Whole paths on random levels against the visibility graph, with every kind of table.

use navbake_tests::Point;
use navbake_tests::oracle::{FreeSpace, Oracle};
use navbake_tests::scenes::{self, Grid};

use crate::game::{Game, each_table};
use crate::trials::{Family, Trial, Verdict, for_all, for_radii, require};

/// The path has one of the `expected` lengths, joins its ends, and keeps clear of every solid.
pub fn check_path(
    game: &mut Game,
    trial: &Trial,
    space: &FreeSpace,
    [from, to]: [Point; 2],
    expected: &[Option<f64>],
) -> Verdict {
    let route = game.route(from, to)?;
    let got = route.as_ref().map(|route| route.length);
    let right = expected.iter().any(|&length| trial.agree(got, length));
    require!(right, "{from} to {to}: expected {expected:?}, got {route:?}");
    let Some(route) = route else { return Ok(()) };

    let off = route.points[0].distance(from).max(route.points[route.points.len() - 1].distance(to));
    require!(off <= trial.slack(), "{from} to {to}: an end moved by {off} in {route:?}");
    let walked: f64 = route.legs().map(|[a, b]| a.distance(b)).sum();
    require!(
        trial.agree(got, Some(walked)),
        "{from} to {to}: the points add up to {walked} in {route:?}"
    );
    route.legs().try_for_each(|leg| check_leg(trial, space, leg))
}

/// A straight walk keeps the radius from every solid.
pub fn check_leg(trial: &Trial, space: &FreeSpace, [a, b]: [Point; 2]) -> Verdict {
    // About two roundings of an f32 coordinate.
    let rounding = trial.slack() / 10.0;
    require!(!space.cuts_solid(a, b, rounding), "the walk from {a} to {b} cuts a solid");
    let clearance = space.clearance(a, b);
    require!(
        clearance >= trial.radius - rounding,
        "the walk from {a} to {b} is {clearance} from a solid"
    );
    Ok(())
}

/// Queries with every pair of a few free points.
pub fn free_queries(
    trial: &Trial,
    oracle: &Oracle,
    points: usize,
) -> Vec<([Point; 2], Option<f64>)> {
    let mut rng = trial.rng();
    let points: Vec<_> =
        (0..points).filter_map(|_| oracle.space().random_point(&mut rng)).collect();
    let mut queries = Vec::new();
    for &from in &points {
        let cost = oracle.costs_from(from);
        queries.extend(points.iter().map(|&to| ([from, to], cost(to))));
    }
    queries
}

pub fn random_ends(trial: &Trial) -> Verdict {
    let oracle = Oracle::new(&trial.scene, trial.radius);
    let queries = free_queries(trial, &oracle, 7);
    each_table(trial, |game| {
        queries.iter().try_for_each(|&(ends, length)| {
            check_path(game, trial, oracle.space(), ends, &[length])
        })
    })
}

/// Checks random pairs of `ends`, which may lie on solids' edges or inside them.
fn chosen_ends(trial: &Trial, oracle: &Oracle, mut ends: Vec<Point>) -> Verdict {
    let mut rng = trial.rng();
    ends.retain(|&end| !oracle.space().sides(end).is_empty());
    let pairs = (0..40).filter_map(|_| Some([*rng.choice(&ends)?, *rng.choice(&ends)?]));
    let queries: Vec<_> =
        pairs.map(|[from, to]| ([from, to], oracle.costs_between_sides(from, to))).collect();
    each_table(trial, |game| {
        queries
            .iter()
            .try_for_each(|(ends, lengths)| check_path(game, trial, oracle.space(), *ends, lengths))
    })
}

fn lattice_ends(trial: &Trial) -> Verdict {
    let (_, max) = trial.scene.bounds();
    let steps =
        |side: f64| (0..=(side / trial.unit) as u32).map(|step| f64::from(step) * trial.unit);
    let ends = steps(max.x).flat_map(|x| steps(max.y).map(move |y| Point::new(x, y)));
    chosen_ends(trial, &Oracle::new(&trial.scene, trial.radius), ends.collect())
}

fn vertex_ends(trial: &Trial) -> Verdict {
    let ends = trial.scene.obstacles.iter().flatten().chain(&trial.scene.boundary);
    chosen_ends(trial, &Oracle::new(&trial.scene, 0.0), ends.copied().collect())
}

const ROTATED: Family = |seed| scenes::rotated_shapes(seed).into();
const LATTICE: Family = |seed| scenes::lattice_boxes(seed).into();
const GRID: Family = |seed| Grid::random(seed).into();

#[test]
fn paths_among_rotated_shapes_are_shortest_and_clear() {
    for_all(&[ROTATED], 48, random_ends);
}

#[test]
fn paths_among_boxes_on_a_lattice_are_shortest_and_clear() {
    for_all(&[LATTICE], 48, random_ends);
}

#[test]
fn turned_boxes_that_abut_leave_no_gap() {
    for_all(&[|seed| scenes::turned_lattice(seed).into()], 48, random_ends);
}

#[test]
fn paths_on_grids_are_shortest_and_clear() {
    for_all(&[GRID], 48, random_ends);
}

#[test]
fn paths_among_tangled_shapes_and_walls_are_shortest_and_clear() {
    for_all(&[|seed| scenes::tangled_shapes(seed).into()], 48, random_ends);
}

#[test]
fn paths_among_slivers_are_shortest_and_clear() {
    for_all(&[|seed| scenes::slivers(seed).into()], 48, random_ends);
}

#[test]
fn huge_tiny_and_far_levels_are_as_exact() {
    let families: [Family; 4] = [
        |seed| ROTATED(seed).placed(1e6, Point::ZERO),
        |seed| ROTATED(seed).placed(1e-5, Point::ZERO),
        |seed| ROTATED(seed).placed(1.0, Point::new(500_000.25, -5_400_000.5)),
        |seed| LATTICE(seed).placed(0.1, Point::new(-3.3, 70.7)),
    ];
    for_all(&families, 12, random_ends);
}

#[test]
fn ends_may_lie_on_a_grids_edges_corners_and_pinches() {
    for_radii(&[GRID], &[0.0, 0.0, 0.5], 48, lattice_ends);
}

#[test]
fn ends_may_lie_on_the_edges_corners_and_pinches_of_boxes() {
    for_radii(&[LATTICE], &[0.0, 0.0, 0.5], 48, lattice_ends);
}

#[test]
fn ends_may_be_the_vertices_of_solids() {
    for_radii(&[ROTATED, LATTICE, GRID], &[0.0], 16, vertex_ends);
}

#[test]
fn ends_may_be_the_points_of_other_paths() {
    for_all(&[ROTATED, LATTICE], 18, |trial| {
        let oracle = Oracle::new(&trial.scene, trial.radius);
        let queries = free_queries(trial, &oracle, 4);
        each_table(trial, |game| {
            for &([from, to], _) in &queries {
                let Some(route) = game.route(from, to)? else { continue };
                let mut left = route.length;
                for [a, b] in route.legs() {
                    check_path(game, trial, oracle.space(), [a, to], &[Some(left)])?;
                    check_path(
                        game,
                        trial,
                        oracle.space(),
                        [to, a.midpoint(b)],
                        &[Some(left - a.distance(b) / 2.0)],
                    )?;
                    left -= a.distance(b);
                }
            }
            Ok(())
        })
    });
}

#[test]
fn paths_through_hundreds_of_corners_are_shortest_and_clear() {
    let families: [Family; 2] =
        [|seed| scenes::rooms(5, seed).into(), |seed| scenes::box_field(70.0, 90, seed).into()];
    for_all(&families, 2, random_ends);
}
