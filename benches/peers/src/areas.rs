//! Time and cost among 100 areas, beside Detour; and how the time grows with run-time obstacles.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use navbake::{Options, bake};
use navbake_peers_harness::{Query, Solver};
use navbake_runtime::{Nav, Obstacle, Overlay, Position};
use navbake_tests::Point;
use navbake_tests::oracle::walking_cost;
use navbake_tests::scenes::{Scene, area_field};

use crate::engines::detour::Detour;
use crate::engines::navbake::cells;

const DEAR: [f64; 4] = [1.5, 2.0, 3.0, 5.0];
const MIXED: [f64; 4] = [0.5, 2.0, 3.0, 5.0];
const TRIPS: usize = 300;
const PASSES: usize = 5;

type Trip = [Position; 2];

pub fn compare() -> Result<()> {
    println!("| areas cost | navbake | Detour | Detour's excess cost: mean | worst |");
    println!("|---|---|---|---|---|");
    [DEAR, MIXED].iter().try_for_each(|costs| beside_detour(costs))?;
    println!("\n| areas | obstacles | adding them | a query |\n|---|---|---|---|");
    [(10, 50), (100, 50), (100, 500)].into_iter().for_each(with_obstacles);
    Ok(())
}

fn baked(scene: &Scene) -> Nav<'static> {
    let baked = bake(&scene.level(), &Options::new().with_radius(0.4)).expect("an open field");
    Nav::copy_from_bytes(&baked.to_bytes()).expect("a fresh file")
}

fn any_point(scene: &Scene, rng: &mut Rng) -> Position {
    [(); 2].map(|()| 1.0 + (scene.size() as f32 - 2.0) * rng.f32()).into()
}

fn trips(scene: &Scene) -> Vec<Trip> {
    let mut rng = Rng::with_seed(1);
    (0..TRIPS).map(|_| [(); 2].map(|()| any_point(scene, &mut rng))).collect()
}

/// The mean over the trips of each one's best time, in microseconds.
fn time(trips: &[Trip], mut solve: impl FnMut(Trip)) -> f64 {
    let mut best = vec![f64::INFINITY; trips.len()];
    for _ in 0..PASSES {
        for (best, &trip) in best.iter_mut().zip(trips) {
            let start = Instant::now();
            solve(black_box(trip));
            *best = best.min(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    best.iter().sum::<f64>() / trips.len() as f64
}

fn beside_detour(costs: &[f64]) -> Result<()> {
    let scene = area_field(100, costs);
    let (nav, trips) = (baked(&scene), trips(&scene));
    let mut query = nav.query();
    let area_of_cell = query.agent().cells().map(|cell| nav.area_info(cell.area()?));
    let prices: Vec<_> = area_of_cell.map(|area| area.map_or(1.0, |area| area.cost)).collect();
    let mut detour = Detour::with_costs(&cells(&nav), &prices)?;
    let question = |[from, to]: Trip| Query { from: from.point, to: to.point, heights: None };
    let ours = time(&trips, |[from, to]| _ = black_box(query.path(from, to)));
    let theirs = time(&trips, |trip| detour.solve(question(trip)));

    // Both are priced from the raw polygons. The slack covers Detour's 16-bit vertices.
    let price = |points: &[[f32; 2]]| -> f64 {
        let point = |index: usize| Point::from(points[index].map(f64::from));
        (1..points.len())
            .map(|end| walking_cost(&scene.areas, point(end - 1), point(end), 0.01))
            .sum()
    };
    let excess = |&[from, to]: &Trip| {
        detour.solve(question([from, to]));
        let theirs = detour.points().expect("a path from Detour");
        100.0 * (price(&theirs) / price(query.path(from, to).expect("a path").points()) - 1.0)
    };
    let excess: Vec<_> = trips.iter().map(excess).collect();
    let (mean, worst) =
        (excess.iter().sum::<f64>() / TRIPS as f64, excess.iter().copied().fold(0.0, f64::max));
    println!("| {costs:?} | {ours:.0} µs | {theirs:.0} µs | {mean:.1}% | {worst:.0}% |");
    Ok(())
}

fn with_obstacles((areas, obstacles): (usize, usize)) {
    let scene = area_field(areas, &DEAR);
    let (nav, mut rng) = (baked(&scene), Rng::with_seed(2));
    let (mut overlay, start) = (Overlay::new(&nav), Instant::now());
    for _ in 0..obstacles {
        let obstacle = Obstacle::circle(any_point(&scene, &mut rng), 0.5 + rng.f32());
        overlay.add_obstacle(&nav, obstacle).expect("a small circle");
    }
    let adding = start.elapsed().as_secs_f64() * 1e3;
    let mut query = nav.query().with_overlay(&overlay);
    let micros = time(&trips(&scene)[..100], |[from, to]| _ = black_box(query.path(from, to)));
    println!("| {areas} | {obstacles} | {adding:.2} ms | {micros:.0} µs |");
}
