//! Awkward levels with every feature together, wild arguments and damaged files.
//!
//! `NAVBAKE_SEEDS=0..100000` chooses the seeds, in place of the first few.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use navbake::NetworkKind;
use navbake_runtime::{Nav, NoPath, Obstacle, Overlay, Position, Query};
use navbake_tests::Point;
use navbake_tests::oracle::{FreeSpace, Oracle};
use navbake_tests::scenes::{self, Scene};
use navbake_tests::stress::{Sample, ask_wildly, damage, load_and_ask, walk_wildly};

use crate::trials::{Verdict, effort, require};

/// Brute force checks one level in so many. It is far slower where there are areas.
const SAMPLED: [u64; 2] = [8, 256];

fn seeds(usual: u64) -> Range<u64> {
    let Ok(seeds) = std::env::var("NAVBAKE_SEEDS") else { return 0..usual * effort() };
    let (first, end) = seeds.split_once("..").expect("NAVBAKE_SEEDS such as 0..1000");
    first.parse().unwrap()..end.parse().unwrap()
}

fn for_seeds(seeds: impl IntoIterator<Item = u64>, check: impl Fn(u64) -> Verdict + Sync) {
    // Handing such small bakes from thread to thread would take longer than they do.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let fails = |&seed: &u64| {
        let verdict = catch_unwind(AssertUnwindSafe(|| check(seed)));
        let verdict = verdict.unwrap_or_else(|_| Err("a panic".to_owned()));
        verdict.inspect_err(|fault| eprintln!("seed {seed}: {fault}")).is_err()
    };
    let seeds: Vec<_> = seeds.into_iter().collect();
    let failed: Vec<_> = pool.install(|| seeds.into_iter().filter(fails).collect());
    assert!(failed.is_empty(), "{} seeds failed: {failed:?}", failed.len());
}

/// One agent's view of a sample: `scene` is what the level has become.
struct View<'a> {
    sample: &'a Sample,
    scene: &'a Scene,
    radius: f64,
    by_brute_force: bool,
}

impl View<'_> {
    /// A radius for which all free space is sure to be on the mesh. Joins are up to 8% wider than
    /// the circle, and rounding may change how a corner is divided.
    fn wider(&self) -> f64 {
        1.09 * self.radius + 1.01 * self.sample.simplify + self.sample.slack()
    }

    fn check(&self, query: &mut Query, rng: &mut Rng) -> Verdict {
        let sure = FreeSpace::new(self.scene, self.wider());
        let mut free = || (0..8).map(|_| self.scene.any_point(rng)).find(|&at| sure.contains(at));
        let oracles = self.by_brute_force.then(|| {
            [0.92 * self.radius, self.wider()].map(|radius| Oracle::new(self.scene, radius))
        });
        for (from, to) in (0..6).filter_map(|_| free().zip(free())) {
            let [start, goal] = [from, to].map(|end| local(self.sample, query.nav(), end));
            let right = query.clear_shot(start, goal) || !sure.sees(from, to);
            require!(right, "radius {}, {from} to {to}: no clear shot", self.radius);
        }
        for (from, to) in (0..3).filter_map(|_| free().zip(free())) {
            let blame = |fault| format!("radius {}, {from} to {to}: {fault}", self.radius);
            let cost = self.check_path(query, &sure, [from, to]).map_err(blame)?;
            let Some(oracles) = &oracles else { continue };
            let [least, most] = oracles.each_ref().map(|oracle| oracle.cost(from, to));
            let [least, cost, most] = [least, cost, most].map(|c| c.unwrap_or(f64::INFINITY));
            let leeway = if self.scene.areas.is_empty() { 1.0001 } else { 1.03 };
            let within = |low: f64, high: f64| low <= high * leeway + 10.0 * self.sample.slack();
            let right = within(least, cost)
                && match self.sample.network {
                    NetworkKind::Corners => within(cost, most),
                    NetworkKind::Waypoints | NetworkKind::Flood => true,
                    // An obstacle can cover the only node that leads past a corner.
                    _ => cost.is_finite() || most.is_infinite() || query.overlay().is_some(),
                };
            require!(right, "{}", blame(format!("{cost} is not from {least} to {most}")));
        }
        Ok(())
    }

    /// The cost of the path, if it keeps clear of solids and the other queries agree with it.
    fn check_path(
        &self,
        query: &mut Query,
        space: &FreeSpace,
        ends: [Point; 2],
    ) -> Result<Option<f64>, String> {
        let (nav, slack) = (query.nav(), self.sample.slack());
        let [from, to] = ends.map(|end| local(self.sample, nav, end));
        let (distance, reachable) = (query.cost(from, to), query.is_reachable(from, to));
        let path = query.path(from, to);
        require!(reachable == Ok(path.is_ok()), "reachable is {reachable:?}, with {path:?}");
        let path = match path {
            Err(NoPath::Unreachable) if distance == Err(NoPath::Unreachable) => return Ok(None),
            path => path.map_err(|error| format!("{error}, with distance {distance:?}"))?,
        };
        let cost = f64::from(path.cost()) / self.sample.unit;
        let agrees = |other: f32| (f64::from(other) / self.sample.unit - cost).abs() < 1e-3 + slack;
        require!(distance.is_ok_and(agrees), "the distance is {distance:?}, with {path:?}");
        for step in path.steps().filter(|step| step.link.is_none()) {
            let [a, b] = [step.from, step.to]
                .map(|end| self.sample.to_scene(Point::from_slice(&nav.to_level(end))));
            let is_clear = if self.radius > slack {
                space.clearance(a, b) >= self.radius - slack
            } else {
                !space.cuts_solid(a, b, slack)
            };
            require!(is_clear, "the leg from {a} to {b} is not clear");
        }
        Ok(Some(cost))
    }
}

fn local(sample: &Sample, nav: &Nav, point: Point) -> Position {
    nav.to_local(&sample.to_level(point).to_array()).unwrap()
}

/// Closes the doors and adds an obstacle, and gives the scene that this makes.
fn change(sample: &Sample, nav: &Nav, rng: &mut Rng) -> (Overlay, Scene) {
    let (mut overlay, mut scene) = (Overlay::new(nav), sample.scene.clone());
    nav.doors().for_each(|door| overlay.set_door_open(door.id, false).unwrap());
    scene.obstacles.extend(scene.doors.drain(..).map(|door| door.polygon));
    if sample.patchwork.is_none() {
        let corner = (scene.any_point(rng) / 2.0).floor() * 2.0;
        let ring = scenes::rectangle(corner, corner + 2.0);
        let points = ring.iter().map(|&point| local(sample, nav, point).point);
        overlay.add_obstacle(nav, Obstacle::polygon(points)).unwrap();
        scene.obstacles.push(ring);
    }
    (overlay, scene)
}

fn soak(seed: u64) -> Verdict {
    let (sample, rng) = (&Sample::new(seed), &mut Rng::with_seed(!seed));
    let Some(bytes) = sample.bake().map_err(|error| error.to_string())? else { return Ok(()) };
    let nav = Nav::from_bytes(&bytes).map_err(|error| error.to_string())?;
    let by_brute_force = seed.is_multiple_of(SAMPLED[usize::from(!sample.scene.areas.is_empty())]);
    let (overlay, changed) = change(sample, &nav, rng);
    for (agent, &radius) in nav.agents().zip(&sample.radii) {
        let view = |scene| View { sample, scene, radius, by_brute_force };
        let mut query = nav.query().with_agent(agent.id());
        view(&sample.scene).check(&mut query, rng)?;
        let verdict = view(&changed).check(&mut query.with_overlay(&overlay), rng);
        verdict.map_err(|fault| format!("with an overlay, {fault}"))?;
    }
    Ok(())
}

#[test]
fn awkward_levels_bake_and_their_paths_are_clear_and_short() {
    for_seeds(seeds(400), soak);
}

#[test]
fn levels_with_specks_on_seams_and_stops_on_obstacles_hold() {
    for_seeds([431, 981, 1264, 1604, 1905, 2146, 2156, 34_775, 633_319], soak);
}

#[test]
fn a_door_that_reaches_a_floor_reaches_on_from_all_of_it() {
    for_seeds([112_408], soak);
}

#[test]
fn a_seam_stays_open_beside_a_solid_that_only_just_overhangs_it() {
    for_seeds([300_335, 338_880], soak);
}

#[test]
fn a_cheap_area_with_no_width_is_a_road() {
    for_seeds([564_736, 719_616], soak);
}

#[test]
fn wild_arguments_cause_no_panic() {
    for_seeds(seeds(50), |seed| {
        if let Ok(Some(bytes)) = Sample::new(seed).bake() {
            let (nav, rng) = (Nav::from_bytes(&bytes).unwrap(), &mut Rng::with_seed(seed));
            ask_wildly(&nav, rng, 30);
            walk_wildly(&nav, rng, 60);
        }
        Ok(())
    });
}

#[test]
fn damage_behind_the_checksums_is_refused_or_causes_no_panic() {
    for_seeds(seeds(20), |seed| {
        let Ok(Some(bytes)) = Sample::new(seed).bake() else { return Ok(()) };
        let loads = |round: &u64| {
            let (mut bytes, rng) = (bytes.clone(), &mut Rng::with_seed(seed << 8 | round));
            damage(&mut bytes, rng);
            load_and_ask(&mut bytes, rng)
        };
        let loaded = (0..100).filter(loads).count();
        require!((1..100).contains(&loaded), "{loaded} of 100 loaded, so one side is untried");
        Ok(())
    });
}
