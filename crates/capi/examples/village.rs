//! Bakes a village, builds in it and walks a crowd through it. `village.c` and the C# example do the
//! same, and all three must print the same.

use std::error::Error;

use navbake::Options;
use navbake::level::{Floor, Level, Polygon};
use navbake_crowd::{Crowd, EventKind, Settings};
use navbake_runtime::Nav;
use navbake_world::{Edit, World};

fn print_path(when: &str, nav: &Nav) -> Result<(), Box<dyn Error>> {
    let mut query = nav.query();
    let path = query.path([2.0, 5.0], [38.0, 5.0])?;
    println!("{when}: {} points, {:.6} long", path.points().len(), path.length());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let floor = Floor::flat(Polygon::rectangle([0.0, 0.0], [40.0, 20.0]))
        .with_obstacle(Polygon::rectangle([19.0, 0.0], [21.0, 16.0]));
    let mut world = World::new(&Level::from_floor(floor)?, &Options::new().with_radius(0.4))?;
    print_path("baked", world.nav())?;

    world.edit_all([
        Edit::solid("farm", Polygon::rectangle([8.0, 3.0], [12.0, 8.0])),
        Edit::ground("breach", Polygon::rectangle([18.0, 6.0], [22.0, 9.0])),
    ])?;
    let nav = world.nav();
    print_path("edited", nav)?;

    let mut crowd = Crowd::new();
    for row in 0..8 {
        let y = 2.0 + 2.0 * row as f32;
        let agent = crowd.add(nav, [2.0, y], Settings::new(0.4, 2.0))?;
        crowd.set_goal(agent, [38.0, 18.0 - y])?;
    }
    for tick in 1..=1200 {
        crowd.tick(nav, None, 1.0 / 30.0)?;
        while let Some(event) = crowd.next_event() {
            if event.kind == EventKind::Arrived {
                println!("tick {tick}: agent {} has arrived", event.agent.index());
            }
        }
    }
    for agent in crowd.agents() {
        let [x, y] = agent.position().point;
        println!("agent {} is at {x:.6} {y:.6}", agent.handle().index());
    }
    Ok(())
}
