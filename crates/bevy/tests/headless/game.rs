//! A headless app with one level.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, AssetServer, Handle};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use bevy_transform::components::Transform;
use navbake_bevy::{
    AgentState, Arrived, LinkReached, NavAgent, NavAsset, NavLevel, NavTarget, NavbakePlugin,
    NoPathFound,
};

/// A box, with a door on the short way round it and a longer way that is always open.
pub const YARD: (&str, &str) = (
    "json",
    r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]], "obstacles": [[[8,1],[12,1],[12,7],[8,7]]],
        "doors": [{"name": "gate", "polygon": [[9,7],[11,7],[11,10],[9,10]]}],
        "areas": [{"name": "mud", "cost": 2, "polygon": [[19,9],[20,9],[20,10]]}],
        "markers": [{"name": "spawn", "at": [2,5]}]}"#,
);
pub const FIELD: (&str, &str) = ("json", r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]]}"#);
pub const WEST: Vec3 = Vec3::new(2.0, 5.0, 0.0);
pub const EAST: Vec3 = Vec3::new(18.0, 5.0, 0.0);
pub const SPEED: f32 = 4.0;
pub const STEP: Duration = Duration::from_millis(50);

/// The events so far, in words.
#[derive(Resource, Default)]
struct Diary(Vec<String>);

pub struct Game {
    pub app: App,
    pub level: Entity,
    pub folder: PathBuf,
}

/// `NAVBAKE` may name a built command, which saves building one.
pub fn bake(folder: &Path, (extension, text): (&str, &str)) {
    let mut command = std::env::var_os("NAVBAKE").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "-q", "--manifest-path", "../../Cargo.toml", "-p", "navbake-cli", "--"]);
        cargo
    });
    let source = folder.join("level").with_extension(extension);
    std::fs::write(&source, text).unwrap();
    command.arg("bake").arg(source).args(["--agent", "small=0", "--agent", "large=0.25", "-o"]);
    let output = command.arg(folder.join("level.nav")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

impl Game {
    /// The level has not loaded yet. `name` is for a folder, and so is each test's own.
    pub fn new(name: &str, level: (&str, &str), place: fn(Handle<NavAsset>) -> NavLevel) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&folder).unwrap();
        bake(&folder, level);
        let mut app = Self::app(&folder);
        let handle = app.world().resource::<AssetServer>().load("level.nav");
        let level = app.world_mut().spawn(place(handle)).id();
        Self { app, level, folder }
    }

    /// A game whose level is baked by the plugin.
    #[cfg(feature = "bake")]
    pub fn baking(level: impl Bundle) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
        let mut app = Self::app(&folder);
        let level = app.add_plugins(bevy_mesh::MeshPlugin).world_mut().spawn(level).id();
        Self { app, level, folder }
    }

    fn app(folder: &Path) -> App {
        let assets =
            AssetPlugin { file_path: folder.to_str().unwrap().into(), ..Default::default() };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), assets, TimePlugin, NavbakePlugin::default()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP))
            .init_resource::<Diary>()
            .add_observer(|_: On<Arrived>, mut diary: ResMut<Diary>| diary.0.push("arrived".into()))
            .add_observer(|event: On<NoPathFound>, mut diary: ResMut<Diary>| {
                diary.0.push(event.reason.to_string())
            })
            .add_observer(|event: On<LinkReached>, mut diary: ResMut<Diary>| {
                diary.0.push(format!("{} from {:.1} to {:.1}", event.name, event.from, event.to));
            });
        app
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    pub fn agent(&self) -> NavAgent {
        NavAgent::new(self.level, SPEED)
    }

    pub fn send(&mut self, agent: impl Component, from: Vec3, to: Vec3) -> Entity {
        self.spawn((agent, Transform::from_translation(from), NavTarget::Point(to)))
    }

    pub fn at(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    pub fn state(&self, agent: Entity) -> AgentState {
        self.get::<NavAgent>(agent).state()
    }

    pub fn events(&self) -> &[String] {
        &self.app.world().resource::<Diary>().0
    }

    pub fn run_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        // Files load on other threads, so a count of frames would not do.
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed().as_secs() < 30,
                "it never happened; events: {:?}",
                self.events()
            );
            self.app.update();
        }
    }

    pub fn load(&mut self) {
        self.run_until(|game| game.get::<NavLevel>(game.level).nav().is_some());
    }

    /// Time stands still until the level has been replaced.
    pub fn await_new_bake(&mut self) {
        let id = |game: &Self| game.get::<NavLevel>(game.level).nav().unwrap().id();
        let before = id(self);
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        self.run_until(|game| id(game) != before);
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }

    /// The cost between two points of the world, after one more frame.
    #[cfg(feature = "bake")]
    #[track_caller]
    pub fn assert_cost(&mut self, ends: [Vec3; 2], expected: Option<f32>) {
        self.app.update();
        let level = self.get::<NavLevel>(self.level);
        let [from, to] = ends.map(|end| level.to_position(end).unwrap());
        let mut query = level.nav().unwrap().query().with_overlay(level.overlay().unwrap());
        match (query.cost(from, to).ok(), expected) {
            (Some(cost), Some(expected)) => {
                assert!((cost - expected).abs() < 0.02, "{cost} for {expected}")
            }
            (cost, expected) => assert_eq!(cost, expected),
        }
    }

    /// The agent's translation in each frame, until it arrives.
    pub fn walk(&mut self, agent: Entity) -> Vec<Vec3> {
        let mut track = vec![self.at(agent)];
        self.app.update();
        self.run_until(|game| {
            track.push(game.at(agent));
            game.state(agent) == AgentState::Arrived
        });
        track
    }
}

/// A track cuts each corner by less than one frame's stride.
#[track_caller]
pub fn assert_follows(track: &[Vec3], corners: &[Vec3]) {
    let length =
        |points: &[Vec3]| points.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>();
    assert!(
        (length(track) - length(corners)).abs() < 0.15,
        "{} for {}",
        length(track),
        length(corners)
    );
    for corner in corners {
        assert!(
            track.iter().any(|point| point.distance(*corner) < 0.11),
            "{corner} is not on {track:?}"
        );
    }
    assert!(track.last().unwrap().distance(*corners.last().unwrap()) < 1e-3);
}
