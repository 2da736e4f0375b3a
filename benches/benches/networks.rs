//! Each kind of path network: its size, and how much longer than the shortest its paths are.

use std::error::Error;

use fastrand::Rng;
use navbake::level::Level;
use navbake::{NetworkKind, Options, bake, import};
use navbake_agent::{Navigator, Smoothing, State};
use navbake_benches::data_file;
use navbake_runtime::{Nav, Position, Query};
use navbake_tests::oracle::FreeSpace;
use navbake_tests::scenes;

const RADIUS: f64 = 0.5;
const WAYPOINTS: usize = 40;

/// A level, and the trips to make in it, each with its shortest length.
struct Course {
    level: Level,
    radius: f64,
    trips: Vec<(Position, Position, f64)>,
}

impl Course {
    fn new(level: Level, radius: f64, count: usize) -> Result<Self, Box<dyn Error>> {
        let bytes = bake(&level, &Options::new().with_radius(radius))?.to_bytes();
        let nav = Nav::from_bytes(&bytes)?;
        let (mut query, mut rng, mut trips) = (nav.query(), Rng::with_seed(1), Vec::new());
        for _ in 0..count {
            let from = query.random_point(|| rng.u32(..)).ok_or("nothing is walkable")?;
            let to = query.random_reachable_point(from, || rng.u32(..))?;
            trips.push((from, to, query.cost(from, to)?.into()));
        }
        Ok(Self { level, radius, trips })
    }

    /// Turned shapes in a yard, with waypoints at random.
    fn yard(seed: u64) -> Result<Self, Box<dyn Error>> {
        let scene = scenes::rotated_shapes(seed);
        let (space, mut rng) = (FreeSpace::new(&scene, RADIUS), Rng::with_seed(seed));
        let waypoints: Vec<_> =
            (0..WAYPOINTS).filter_map(|_| space.random_point(&mut rng)).collect();
        let mut json = serde_json::to_value(&scene)?;
        json["waypoints"] = serde_json::to_value(waypoints)?;
        Self::new(Level::from_json(&json.to_string())?, RADIUS, 50)
    }
}

/// How far an agent walks, half a unit a tick, if it gets there.
fn walk(query: &mut Query, mut at: Position, to: Position, smoothing: Smoothing) -> Option<f64> {
    let (mut navigator, mut distance) = (Navigator::new(0.5).with_smoothing(smoothing), 0.0);
    navigator.set_destination(to);
    while matches!(navigator.state(), State::Planning | State::Moving) {
        let tick = navigator.tick(query, at, 1.0);
        (at, distance) = (tick.position, distance + f64::from(tick.distance));
    }
    (navigator.state() == State::Arrived).then_some(distance)
}

fn row(courses: &[Course], kind: NetworkKind) -> Result<(), Box<dyn Error>> {
    let (mut nodes, mut edges, mut found, mut shortest, mut lengths) = (0, 0, 0, 0.0, [0.0; 4]);
    for course in courses {
        let baked =
            bake(&course.level, &Options::new().with_radius(course.radius).with_network(kind))?;
        let nav = Nav::copy_from_bytes(&baked.to_bytes())?;
        let mut query = nav.query();
        (nodes, edges) = (nodes + query.agent().nodes().len(), edges + query.agent().edge_count());
        for &(from, to, least) in &course.trips {
            let Ok(length) = query.path(from, to).map(|path| path.length()) else { continue };
            (found, shortest) = (found + 1, shortest + least);
            lengths[0] += f64::from(length);
            for (total, &smoothing) in lengths[1..].iter_mut().zip(Smoothing::ALL) {
                *total += walk(&mut query, from, to, smoothing).ok_or("an agent did not arrive")?;
            }
        }
    }
    let trips: usize = courses.iter().map(|course| course.trips.len()).sum();
    let [nodes, edges] = [nodes, edges].map(|total| total / courses.len());
    let share = 100.0 * f64::from(found) / trips as f64;
    let excess = lengths.map(|length| format!("{:.2}%", (100.0 * (length / shortest - 1.0)).abs()));
    println!("| `{}` | {nodes} | {edges} | {share:.1}% | {} |", kind.name(), excess.join(" | "));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let yards = (0..20).map(Course::yard).collect::<Result<Vec<_>, _>>()?;
    let map = import::load(data_file("maps/brc202d.map"), &import::Options::new())?.level;
    for (name, courses) in [("Yards", yards), ("brc202d", vec![Course::new(map, 0.0, 200)?])] {
        println!("\n| {name} | Nodes | Edges | Found | `path` | `none` | `shortcut` | `tick` |");
        println!("|---|---|---|---|---|---|---|---|");
        // The public map has no waypoints.
        let has = |&&kind: &&NetworkKind| kind != NetworkKind::Waypoints || name == "Yards";
        NetworkKind::ALL.iter().filter(has).try_for_each(|&kind| row(&courses, kind))?;
    }
    Ok(())
}
