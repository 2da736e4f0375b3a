//! Writes the current format version's files and answers to `tests/frozen`, unless they are there.
//! Between them the files have every kind of section but `l.nexts`.

use std::error::Error;
use std::fs;
use std::path::Path;

use navbake::level::{Body, Floor, Level, Link, Object, Polygon, Role, Scenery};
use navbake::{NetworkKind, Options, TableKind, bake};
use navbake_crowd::{Crowd, Settings};
use navbake_runtime::{Nav, Obstacle, Overlay, Position};
use navbake_tests::golden_answers;
use navbake_tests::scenes::ramp;
use navbake_world::{Edit, World};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let plain = Level::from_json(include_str!("../cases/thin-walls.json"))?;
    let everything = Level::from_json(include_str!("../frozen/everything.json"))?;
    let baked = |level, options| bake(level, &options).map(|baked| baked.to_bytes());
    let person = || Options::new().with_radius(0.5);
    let table = |kind| person().with_table(kind);
    let sizes = table(TableKind::Compact).with_agent("rat", 0.0).with_agent("ogre", 0.6);
    let waypoints = table(TableKind::Dense).with_network(NetworkKind::Waypoints);
    let tiled = || person().with_tile_size(8.0);
    let files = [
        ("dense", baked(&plain, table(TableKind::Dense))?),
        ("compact", baked(&plain, table(TableKind::Compact))?),
        ("none", baked(&plain, table(TableKind::None))?),
        ("everything", baked(&everything, sizes)?),
        ("waypoints", baked(&everything, waypoints)?),
        ("shard", baked(&everything, tiled().with_shard(0, 2))?),
        ("resaved", Nav::copy_from_bytes(include_bytes!("../frozen/v1/waypoints.nav"))?.to_bytes()),
        ("world", flat_world(World::new(&everything, &tiled())?)?),
        ("endless", endless_world(World::endless(&tiled())?)?),
        ("scenery", scenery_world()?),
    ];
    for (name, bytes) in files {
        let nav = Nav::copy_from_bytes(&bytes)?;
        let folder = format!("frozen/v{}", nav.format_version());
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(format!("{name}.nav"));
        if file.exists() {
            continue;
        }
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(&file, bytes)?;
        fs::write(file.with_extension("json"), format!("{}\n", golden_answers(&nav)))?;
        if name == "everything" {
            fs::write(file.with_file_name("game.json"), format!("{}\n", saved_game(&nav)?))?;
        }
        println!("wrote {}", file.display());
    }
    Ok(())
}

fn flat_world(mut world: World) -> Result<Vec<u8>> {
    world.edit_all([
        Edit::solid("farm", Polygon::rectangle([0.0, 13.0], [4.0, 14.0])),
        Edit::ground("tunnel", Polygon::rectangle([2.0, 9.0], [7.0, 11.0])),
        Edit::wall("fence", vec![[0.0, 3.5], [5.0, 3.5]]),
        Edit::area("fire", 5.0, Polygon::rectangle([22.0, 4.0], [28.0, 6.0])).on_floor(3),
        Edit::door("toll", Polygon::rectangle([23.0, 8.0], [24.0, 12.0])).on_floor(2),
        Edit::link(Link::new("ferry", [8.0, 2.0, 0.0], [24.0, 2.0, 0.0])),
    ])?;
    Ok(world.to_bytes())
}

fn endless_world(mut world: World) -> Result<Vec<u8>> {
    for key in [[0, 0], [1, 0], [1, 1], [2, 1], [3, 1]] {
        let [x, y] = key.map(|it| 8.0 * it as f64);
        let floor = Floor::flat(Polygon::rectangle([x, y], [x + 8.0, y + 8.0]))
            .with_obstacle(Polygon::rectangle([x + 5.0, y + 3.0], [x + 7.0, y + 5.0]))
            .with_see_through(Polygon::rectangle([x, y + 4.0], [x + 3.0, y + 5.0]));
        world.load_tile_with(key, Level::from_floor(floor)?)?;
    }
    world.edit(Edit::solid("farm", Polygon::rectangle([14.0, 8.0], [17.0, 11.0])))?;
    Ok(world.to_bytes())
}

/// A yard with a wall, and a ramp up to a deck that one can drop from.
fn scenery_world() -> Result<Vec<u8>> {
    let scenery = Scenery::new([
        Object::cuboid([0.0, 0.0, -1.0], [30.0, 20.0, 0.0]),
        Object::cuboid([20.0, 8.0, 2.8], [30.0, 12.0, 3.0]),
        Object::cuboid([0.0, 15.0, 0.0], [6.0, 15.5, 2.5]).with_role(Role::Unwalkable),
        Object::cuboid([6.0, 15.0, 0.0], [9.0, 15.5, 2.0]).with_role(Role::Door).with_name("gate"),
        ramp([10.0, 8.0, 0.0], [20.0, 12.0, 3.0]),
    ]);
    let options = Options::new().with_body(Body::new(0.4).with_drop(3.5)).with_tile_size(16.0);
    let mut world = World::new(&Level::builder().with_scenery(scenery).build()?, &options)?;
    world.edit(Edit::object("crate", Object::cuboid([0.0, 4.0, 0.0], [3.0, 5.0, 1.0])))?;
    world.reindex()?;
    Ok(world.to_bytes())
}

/// An overlay and a crowd in mid-run, with where each agent is and is going.
fn saved_game(nav: &Nav) -> Result<Value> {
    let mut overlay = Overlay::new(nav);
    overlay.set_door_open(nav.door("gate").ok_or("no gate")?, false)?;
    overlay.set_area_cost(nav.area("mud").ok_or("no mud")?, 7.0)?;
    let cart = overlay.add_obstacle(nav, Obstacle::circle([7.0, 5.0], 0.8))?;
    let trips = [
        [[1.0, 1.0, 0.0], [8.0, 13.0, 0.0]],
        [[8.0, 12.0, 0.0], [2.0, 2.0, 0.0]],
        [[2.0, 13.0, 0.0], [28.0, 9.0, 3.0]],
        [[26.0, 18.0, 0.0], [24.0, 2.0, 0.0]],
    ];
    let at = |[x, y, height]: [f32; 3]| Position::new([x, y]).with_height(height);
    let (mut crowd, mut agents) = (Crowd::new(), Vec::new());
    for [start, goal] in trips {
        let agent = crowd.add(nav, at(start), Settings::new(0.4, 1.4))?;
        crowd.set_goal(agent, at(goal))?;
        agents.push((agent, goal));
    }
    crowd.add_body(at([8.0, 8.0, 0.0]), Settings::new(0.4, 1.4))?;
    for _ in 0..120 {
        crowd.tick(nav, Some(&overlay), 1.0 / 30.0)?;
    }
    let place = |agent| crowd.agent(agent).map(|agent| agent.position().point);
    let agents = agents.into_iter().map(|(agent, goal)| json!([agent, place(agent), goal]));
    Ok(json!({
        "overlay": overlay.save(nav)?,
        "cart": cart,
        "crowd": crowd.save(nav, Some(&overlay)),
        "agents": agents.collect::<Value>(),
    }))
}
