//! The cost of a level that changes: 50 doors, half of them closed, and 20 obstacles.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use navbake::{Options, bake};
use navbake_level::{Door, Level, Polygon};
use navbake_runtime::{Nav, Obstacle, Overlay, Scratch};

const DOORS: usize = 50;
const OBSTACLES: usize = 20;
/// A door spans a passage that is no wider than this.
const WIDEST_DOOR: f32 = 12.0;

/// Best times in microseconds.
pub struct Figures {
    pub rebake: f64,
    pub new_overlay: f64,
    pub toggle_door: f64,
    pub add_obstacle: f64,
    pub static_query: f64,
    pub changed_query: f64,
    /// The same when a door has just opened and closed, so that nothing is known of what is sealed.
    pub first_query: f64,
    /// The mean of those queries that still have a path, and how many they are.
    pub solved_query: (f64, usize),
}

fn best_of(passes: u32, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..passes).map(timed).fold(f64::INFINITY, f64::min)
}

pub fn measure(level: &Level, queries: &[[[f32; 2]; 2]], passes: u32) -> Result<Figures> {
    let mut random = fastrand::Rng::with_seed(1);
    let level = with_doors(level, &mut random)?;
    let bytes = bake(&level, &Options::new())?.to_bytes();
    let nav = Nav::from_bytes(&bytes)?;

    let mut overlay = Overlay::new(&nav);
    for door in nav.doors().step_by(2) {
        overlay.set_door_open(door.id, false)?;
    }
    let mut obstacles = Vec::new();
    for _ in 0..OBSTACLES {
        let [x, y] = nav.query().random_point(|| random.u32(..)).context("no ground")?.point;
        let half = 1.0 + 2.0 * random.f32();
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        obstacles.push(Obstacle::polygon(corners.map(|[dx, dy]| [x + dx * half, y + dy * half])));
    }
    let add_all = |overlay: &mut Overlay| {
        obstacles
            .iter()
            .try_for_each(|obstacle| overlay.add_obstacle(&nav, obstacle.clone()).map(drop))
    };
    let add_obstacle = best_of(passes, || drop(add_all(&mut overlay.clone()))) / OBSTACLES as f64;
    add_all(&mut overlay)?;

    let mut toggled = overlay.clone();
    let toggle_all = || {
        for door in nav.doors() {
            let open = !toggled.is_door_open(door.id);
            black_box(black_box(&mut toggled).set_door_open(door.id, open).is_ok());
        }
    };
    let (mut scratch, unchanged) = (Scratch::new(), Overlay::new(&nav));
    let mut solved = queries.to_vec();
    solved.retain(|&[from, to]| {
        nav.query_in(&mut scratch).with_overlay(&overlay).path(from, to).is_ok()
    });
    let (mut swung, door) =
        (overlay.clone(), nav.doors().next().context("no passage for a door")?.id);
    let first_query = best_of(passes, || {
        for &[from, to] in queries {
            _ = black_box([true, false].map(|open| swung.set_door_open(door, open)));
            _ = black_box(nav.query_in(&mut scratch).with_overlay(&swung).path(from, to));
        }
    });
    let mut mean = |overlay: &Overlay, queries: &[[[f32; 2]; 2]]| {
        let mut query = nav.query_in(&mut scratch).with_overlay(overlay);
        let mut times = vec![f64::INFINITY; queries.len()];
        for _ in 0..passes {
            for (best, &[from, to]) in times.iter_mut().zip(queries) {
                *best = best.min(best_of(1, || _ = black_box(query.path(from, to))));
            }
        }
        times.iter().sum::<f64>() / queries.len() as f64
    };
    Ok(Figures {
        rebake: best_of(passes.min(3), || drop(bake(&level, &Options::new()))),
        new_overlay: best_of(passes, || drop(Overlay::new(&nav))),
        toggle_door: best_of(passes, toggle_all) / nav.doors().len() as f64,
        add_obstacle,
        first_query: first_query / queries.len() as f64,
        static_query: mean(&unchanged, queries),
        changed_query: mean(&overlay, queries),
        solved_query: (mean(&overlay, &solved), solved.len()),
    })
}

/// Puts doors on random narrow edges between cells, which reach from wall to wall.
fn with_doors(level: &Level, random: &mut fastrand::Rng) -> Result<Level> {
    let bytes = bake(level, &Options::new())?.to_bytes();
    let nav = Nav::from_bytes(&bytes)?;
    let mut passages = Vec::new();
    for cell in nav.query().agent().cells() {
        let ends = cell.vertices().zip(cell.vertices().cycle().skip(1));
        for ((from, to), neighbour) in ends.zip(cell.neighbours()) {
            let width = (to.point[0] - from.point[0]).hypot(to.point[1] - from.point[1]);
            if neighbour > Some(cell.id()) && (2.0..=WIDEST_DOOR).contains(&width) {
                passages
                    .push(([from.point, to.point].map(|end| end.map(f64::from)), f64::from(width)));
            }
        }
    }
    random.shuffle(&mut passages);
    let mut builder = level.clone().into_builder();
    for (index, &([from, to], width)) in passages.iter().take(DOORS).enumerate() {
        let across = [from[1] - to[1], to[0] - from[0]].map(|part| part / width / 4.0);
        let corners = [(from, -1.0), (to, -1.0), (to, 1.0), (from, 1.0)];
        let ring = corners.map(|([x, y], side)| [x + across[0] * side, y + across[1] * side]);
        let door = Door::new(format!("door {index}"), vec![Polygon::from(ring.to_vec())]);
        builder.floors_mut()[0].doors.push(door);
    }
    Ok(builder.build()?)
}
