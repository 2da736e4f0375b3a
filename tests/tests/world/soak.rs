//! Long runs of random edits, with a crowd that walks among them.

use fastrand::Rng;
use navbake::{Options, bake};
use navbake_crowd::{AgentHandle, Crowd, Settings, State};
use navbake_runtime::Nav;
use navbake_tests::oracle::FreeSpace;
use navbake_tests::scenes::{Scene, turned_box};
use navbake_tests::{Point, tolerance};
use navbake_world::{Edit, World};

const RADIUS: f64 = 0.3;
const SPEED: f64 = 3.0;
const TICK: f32 = 1.0 / 30.0;

/// A world and its crowd.
struct Game {
    world: World,
    crowd: Crowd,
}

impl Game {
    fn tick(&mut self) -> Vec<Point> {
        self.crowd.tick(self.world.nav(), None, TICK).unwrap();
        while self.crowd.next_event().is_some() {}
        self.points()
    }

    fn points(&self) -> Vec<Point> {
        self.crowd.agents().map(|agent| agent.position().point.map(f64::from).into()).collect()
    }

    fn reloaded(&self) -> Self {
        let nav = Nav::copy_from_bytes(&self.world.to_bytes()).unwrap();
        let world = World::from_nav(&nav).unwrap();
        let saved = serde_json::to_string(&self.crowd.save(self.world.nav(), None)).unwrap();
        let crowd = Crowd::restore(world.nav(), None, &serde_json::from_str(&saved).unwrap());
        Self { world, crowd: crowd.unwrap() }
    }
}

/// A game, and the plain shapes that its world should now be made of.
struct Soak {
    game: Game,
    agents: Vec<AgentHandle>,
    scene: Scene,
    /// The id of each of the scene's obstacles.
    ids: Vec<String>,
    rng: Rng,
}

impl Soak {
    fn new(seed: u64) -> Self {
        let scene = Scene::open(30.0, 20.0);
        let options = Options::new().with_radius(RADIUS).with_tile_size(8.0);
        let (world, mut crowd) = (World::new(&scene.level(), &options).unwrap(), Crowd::new());
        let settings = Settings::new(RADIUS as f32, SPEED as f32);
        let agents =
            (0..24).map(|it| crowd.add(world.nav(), home(it), settings).unwrap()).collect();
        let game = Game { world, crowd };
        Self { game, agents, scene, ids: Vec::new(), rng: Rng::with_seed(seed) }
    }

    fn edit(&mut self, number: usize) {
        let Self { scene, ids, rng, .. } = self;
        let edit = if ids.len() < rng.usize(4..24) {
            let (centre, size) = (scene.any_point(rng), Point::new(1.0 + 6.0 * rng.f64(), 1.0));
            let ring = turned_box(rng, centre, size);
            let points: Vec<_> = ring.iter().map(Point::to_array).collect();
            scene.obstacles.push(ring);
            ids.push(number.to_string());
            Edit::solid(number.to_string(), points)
        } else if rng.bool() {
            let (at, by) = (rng.usize(..ids.len()), Point::new(rng.f64(), rng.f64()) - 0.5);
            scene.obstacles[at].iter_mut().for_each(|point| *point += by);
            Edit::move_by(&ids[at], [by.x, by.y, 0.0])
        } else {
            let at = rng.usize(..ids.len());
            scene.obstacles.remove(at);
            Edit::remove(ids.remove(at))
        };
        self.game.world.edit(edit).unwrap();
        let (agent, goal) = (self.agents[number % self.agents.len()], scene.any_point(rng));
        self.game.crowd.set_goal(agent, goal.as_vec2()).unwrap();
    }

    /// Nobody is too fast, and nobody who was on open ground comes too near a solid.
    fn walk(&mut self, ticks: usize, name: &str) {
        let open = FreeSpace::new(&self.scene, 1.09 * RADIUS);
        let mut before = self.game.points();
        let was_free: Vec<_> = before.iter().map(|&point| open.contains(point)).collect();
        for _ in 0..ticks {
            let after = self.game.tick();
            for ((&from, &to), &was_free) in before.iter().zip(&after).zip(&was_free) {
                let is_slow = from.distance(to) <= 1.01 * SPEED * f64::from(TICK);
                let is_clear = !was_free || open.clearance(to, to) >= RADIUS - 0.005;
                assert!(is_slow && is_clear, "{name}: a step from {from} to {to}");
            }
            before = after;
        }
    }

    fn assert_costs_are_a_fresh_bakes(&mut self, name: &str) {
        let fresh = bake(&self.scene.level(), &Options::new().with_radius(RADIUS)).unwrap().nav();
        let open = FreeSpace::new(&self.scene, 1.09 * RADIUS);
        for _ in 0..10 {
            let [from, to] = [(); 2].map(|()| open.random_point(&mut self.rng).unwrap().as_vec2());
            let [got, expected] = [self.game.world.nav(), &fresh]
                .map(|nav| nav.query().cost(from, to).map_or(-1.0, f64::from));
            let is_same = (got - expected).abs() <= tolerance(expected);
            assert!(is_same, "{name}: {from} to {to} is {got}, not {expected}");
        }
    }

    /// With every solid gone, nothing that has happened keeps anyone from going home.
    fn assert_all_go_home(mut self, name: &str) {
        self.game.world.edit_all(self.ids.iter().map(Edit::remove)).unwrap();
        for (number, &agent) in self.agents.iter().enumerate() {
            self.game.crowd.set_goal(agent, home(number)).unwrap();
        }
        (0..900).for_each(|_| drop(self.game.tick()));
        for (number, agent) in self.game.crowd.agents().enumerate() {
            let gap = glam::Vec2::from(agent.position().point).distance(home(number).into());
            assert!(agent.state() == State::Arrived && gap < 1.0, "{name}: agent {number}");
        }
    }
}

fn home(number: usize) -> [f32; 2] {
    [2.5 + 5.0 * (number % 6) as f32, 2.5 + 5.0 * (number / 6) as f32]
}

fn soak(seed: u64, edits: usize) {
    let mut soak = Soak::new(seed);
    for number in 0..edits {
        let name = &format!("seed {seed}, edit {number}");
        soak.edit(number);
        if soak.rng.u8(0..20) == 0 {
            soak.game.world.reindex().unwrap();
        }
        if number % 50 == 49 {
            soak.assert_costs_are_a_fresh_bakes(name);
            let mut loaded = soak.game.reloaded();
            (0..30).for_each(|_| assert_eq!(loaded.tick(), soak.game.tick(), "{name}"));
            soak.game = loaded;
        }
        let ticks = soak.rng.usize(0..16);
        soak.walk(ticks, name);
    }
    soak.assert_all_go_home(&format!("seed {seed}"));
}

#[test]
fn a_crowd_keeps_clear_of_solids_that_come_move_and_go() {
    (0..3).for_each(|seed| soak(seed, 200));
}

#[test]
#[ignore = "slow"]
fn a_crowd_keeps_clear_through_thousands_of_edits() {
    (3..7).for_each(|seed| soak(seed, 4000));
}
