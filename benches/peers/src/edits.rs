//! The cost of a world that is built in: edits, queries after them, and an army's ticks.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use navbake::Options;
use navbake_agent::{Navigator, State};
use navbake_level::{Floor, Ground, Level, Polygon};
use navbake_peers_harness::Query;
use navbake_runtime::{Nav, Position, Scratch};
use navbake_world::{Edit, World};

use crate::engines::Engine;
use crate::engines::tile_cache::TileCache;
use crate::maps::Map;
use crate::options::{self, Peer};

const BUILDINGS: usize = 300;
const NAVIGATORS: usize = 500;
const TICKS: usize = 3000;

type Corners = [[f64; 2]; 2];

fn micros<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64() * 1e6, result)
}

/// Each item's best time over the passes, in ascending order.
fn best_times(passes: u32, mut pass: impl FnMut() -> Result<Vec<f64>>) -> Result<Vec<f64>> {
    let mut best = pass()?;
    for _ in 1..passes {
        best.iter_mut().zip(pass()?).for_each(|(best, time)| *best = best.min(time));
    }
    best.sort_by(f64::total_cmp);
    Ok(best)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// Prints each figure in µs, and in polyanya's mean queries on the map as it is.
pub fn compare(name: &str, options: &options::Options) -> Result<()> {
    ensure!(options.radius > 0.0, "--edits needs a --radius");
    let (map, passes) = (Map::load(name, options)?, options.passes);
    let mut polyanya = Engine::peer(Peer::Polyanya, &map.mesh)?;
    (0..passes).try_for_each(|_| polyanya.pass(&map.queries))?;
    let unit = mean(&polyanya.samples.iter().map(|sample| sample.micros).collect::<Vec<_>>());
    println!("{name}: µs, and polyanya's mean queries of {unit:.1} µs");
    let row = |what: &str, time: f64| println!("{time:12.1} {:9.3}  {what}", time / unit);

    let baking = Options::new().with_radius(options.radius).with_index(false);
    let (bare, mut rng) = (World::new(&map.level, &baking)?, Rng::with_seed(1));
    let sites: Vec<_> =
        (0..BUILDINGS).map(|_| site(bare.nav(), &mut rng)).collect::<Result<_>>()?;
    let size = map.mesh.vertices.as_flattened().iter().copied().fold(0.0, f32::max) + 1.0;
    let large = World::new(&repeated(&map.level, size.ceil().into(), 10)?, &baking)?;
    let edit = |world: &World| best_times(passes, || build(&mut world.clone(), &sites));
    row("an edit", mean(&edit(&bare)?));
    row("an edit, on ten such maps side by side", mean(&edit(&large)?));
    let detour = best_times(passes.min(3), || {
        let mut cache = TileCache::new(bare.nav(), size)?;
        let add =
            |&site| Ok(micros(|| cache.add(site))).and_then(|(time, added)| added.map(|()| time));
        sites.iter().map(add).collect()
    });
    row("Detour's tile rebuild", mean(&detour?));

    let mut built = bare.clone();
    build(&mut built, &sites)?;
    let mut queries = map.queries.clone();
    queries.retain(|query| built.nav().query().is_reachable(query.from, query.to) == Ok(true));
    let asked = |nav: &Nav| best_times(passes, || Ok(ask(nav, &queries))).map(|it| mean(&it));
    row("a query after the edits, from fresh memory", asked(built.nav())?);
    let mut indexed = World::new(&map.level, &baking.with_index(true))?;
    build(&mut indexed, &sites)?;
    let (time, done) = micros(|| indexed.reindex());
    done?;
    row("reindexing, on all threads", time);
    row("a query after reindexing", asked(indexed.nav())?);

    let mut arrivals = 0;
    let ticks = best_times(passes.min(3), || play(built.clone(), options.budget, &mut arrivals))?;
    row("a tick of 500 navigators, with its edit: the mean", mean(&ticks));
    row("  the 999th of 1,000", ticks[ticks.len() * 999 / 1000 - 1]);
    row("  the worst", ticks[ticks.len() - 1]);
    println!("{arrivals} arrivals in {TICKS} ticks");
    Ok(())
}

fn random_point(nav: &Nav, rng: &mut Rng) -> Result<Position> {
    nav.query().random_point(|| rng.u32(..)).context("the map has no ground")
}

/// A box of 2 to 5 cells a side, with a corner on walkable ground.
fn site(nav: &Nav, rng: &mut Rng) -> Result<Corners> {
    let min = random_point(nav, rng)?.point.map(|it| f64::from(it).floor());
    Ok([min, min.map(|it| it + f64::from(rng.u8(2..=5)))])
}

fn build(world: &mut World, sites: &[Corners]) -> Result<Vec<f64>> {
    let add = |(id, &[min, max]): (usize, &Corners)| {
        let edit = Edit::solid(id.to_string(), Polygon::rectangle(min, max));
        let (time, done) = micros(|| world.edit(edit));
        Ok(done.map(|()| time)?)
    };
    sites.iter().enumerate().map(add).collect()
}

fn ask(nav: &Nav, queries: &[Query]) -> Vec<f64> {
    let mut query = nav.query();
    queries.iter().map(|it| micros(|| query.path(it.from, it.to).is_ok()).0).collect()
}

/// Copies of a flat level's ground in a row.
fn repeated(level: &Level, width: f64, count: u8) -> Result<Level> {
    let Some(Ground::Flat { polygons, height }) = level.floors().first().map(|it| &it.ground)
    else {
        anyhow::bail!("--edits needs a flat map");
    };
    let copy = |index: u8| {
        polygons.iter().cloned().map(move |mut polygon| {
            let points = polygon.outer.iter_mut().chain(polygon.holes.iter_mut().flatten());
            points.for_each(|point| point[0] += f64::from(index) * width);
            polygon
        })
    };
    let polygons = (0..count).flat_map(copy).collect();
    Ok(Level::from_floor(Floor::new("", Ground::Flat { polygons, height: *height }))?)
}

/// The time of each tick, while a building goes up or a wall is dug in every tenth.
fn play(mut world: World, budget: u32, arrivals: &mut usize) -> Result<Vec<f64>> {
    let (mut rng, mut scratch, mut times) = (Rng::with_seed(2), Scratch::new(), Vec::new());
    let unit =
        |_| Ok((Navigator::new(8.0).with_partial_paths(), random_point(world.nav(), &mut rng)?));
    let mut army: Vec<_> = (0..NAVIGATORS).map(unit).collect::<Result<_>>()?;
    *arrivals = 0;
    for tick in 0..TICKS {
        for (navigator, _) in &mut army {
            *arrivals += usize::from(navigator.state() == State::Arrived);
            if matches!(navigator.state(), State::Idle | State::Arrived | State::NoPath(_)) {
                navigator.set_destination(random_point(world.nav(), &mut rng)?);
            }
        }
        let edit = (tick % 10 == 0).then(|| order(world.nav(), &mut rng, tick)).transpose()?;
        let (time, done) = micros(|| {
            world.edit_all(edit)?;
            let mut query = world.nav().query_in(&mut scratch).with_total_budget(budget);
            for (navigator, position) in &mut army {
                *position = navigator.tick(&mut query, *position, 1.0 / 30.0).position;
            }
            anyhow::Ok(())
        });
        done?;
        times.push(time);
    }
    Ok(times)
}

/// A building and a hole in a wall, in turns.
fn order(nav: &Nav, rng: &mut Rng, tick: usize) -> Result<Edit> {
    let (id, [min, max]) = (format!("tick {tick}"), site(nav, rng)?);
    if tick.is_multiple_of(20) {
        return Ok(Edit::solid(id, Polygon::rectangle(min, max)));
    }
    let wall = nav.query().nearest_wall(random_point(nav, rng)?, f32::INFINITY)?;
    let at = wall.context("the map has no wall")?.nearest.map(|it| f64::from(it).round());
    Ok(Edit::ground(id, Polygon::rectangle(at.map(|it| it - 2.0), at.map(|it| it + 2.0))))
}
