//! A fixed round of questions for a baked file, whose answers must never change.

use navbake_level::{Object, Polygon};
use navbake_runtime::{Nav, Obstacle, Overlay, Position, Query, Sight};
use navbake_world::{Edit, World};
use serde_json::{Value, json};

/// What a file says of itself, and its paths and sight between some points: for every agent, as it
/// was baked and with its doors closed and an obstacle added.
pub fn golden_answers(nav: &Nav) -> Value {
    let mut changed = Overlay::new(nav);
    for door in nav.doors() {
        changed.set_door_open(door.id, false).expect("the file's own door");
    }
    changed.add_obstacle(nav, Obstacle::circle([7.0, 5.0], 0.8)).expect("a circle");
    let agents = nav.agents().map(|agent| {
        json!({
            "name": agent.name(),
            "radius": agent.radius(),
            "table": agent.table().name(),
            "area": agent.walkable_area(),
            "counts": [agent.cells().len(), agent.nodes().len(), agent.edge_count()],
            "baked": paths(nav.query().with_agent(agent.id())),
            "changed": paths(nav.query().with_agent(agent.id()).with_overlay(&changed)),
            "sight": sight(nav.query().with_agent(agent.id())),
        })
    });
    json!({
        "network": nav.network().name(),
        "floors": nav.floors().map(|floor| json!([floor.name, floor.height])).collect::<Value>(),
        "areas": nav.areas().map(|area| json!([area.name, area.cost])).collect::<Value>(),
        "doors": nav.doors().map(|door| door.name).collect::<Value>(),
        "links": nav.links().map(|link| json!([link.name, link.cost, link.one_way])).collect::<Value>(),
        "markers": nav.markers().map(|marker| json!([marker.name, marker.position.point])).collect::<Value>(),
        "agents": agents.collect::<Value>(),
        "world": edited(nav),
    })
}

/// The paths of a file that can be edited: after each of its edits is taken back, and then one made.
fn edited(nav: &Nav) -> Option<Value> {
    let own = Nav::copy_from_bytes(&nav.to_bytes()).expect("a file that has loaded");
    let mut world = World::from_nav(&own).ok()?;
    let mut edits: Vec<_> = world.edits().map(Edit::remove).collect();
    // A world takes only one of these, by whether it is scenery.
    edits.push(Edit::object("shed", Object::cuboid([0.0, 9.0, 0.0], [9.0, 10.0, 2.0])));
    edits.push(Edit::solid("barn", Polygon::rectangle([0.0, 9.0], [9.0, 10.0])));
    let after = |edit: Edit| {
        json!([edit.id().to_owned(), world.edit(edit).is_ok(), paths(world.nav().query())])
    };
    Some(edits.into_iter().map(after).collect())
}

fn trips() -> impl Iterator<Item = (Position, Position)> {
    let places = [
        [0.7, 2.1, 0.0],
        [0.8, 7.3, 0.0],
        [2.2, 18.1, 0.0],
        [18.3, 9.2, 2.5],
        [25.1, 9.3, 3.0],
        [24.2, 9.1, 0.0],
    ];
    let places = places.map(|[x, y, height]| Position::new([x, y]).with_height(height));
    places.into_iter().flat_map(move |from| places.map(|to| (from, to)))
}

fn sight(mut query: Query) -> Value {
    trips().map(|(from, to)| json!(query.line_of_sight(from, to, Sight::new()).ok())).collect()
}

/// The cost of each path, its height at the end and its links, or why there is none.
fn paths(mut query: Query) -> Value {
    let answer = |(from, to)| match query.path(from, to) {
        Ok(path) => json!([path.cost(), path.heights().last(), path.links().len()]),
        Err(why) => json!(format!("{why:?}")),
    };
    trips().map(answer).collect()
}
