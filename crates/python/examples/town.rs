//! What `town.py` does, in Rust. The two print the same numbers.

use navbake::level::{Level, Polygon};
use navbake::{Options, bake};
use navbake_crowd::{Crowd, Settings};
use navbake_world::{Edit, World};

const TOWN: &str = r#"{"boundary": [[0, 0], [20, 0], [20, 10], [0, 10]],
    "obstacles": [[[6, 2], [10, 2], [10, 7], [6, 7]]]}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::new().with_radius(0.4).with_editable(true);
    let mut world = World::from_nav(&bake(&Level::from_json(TOWN)?, &options)?.nav())?;
    println!("baked: {:.9}", world.nav().query().path([2.0, 5.0], [18.0, 5.0])?.length());

    world.edit(Edit::solid("wall", Polygon::rectangle([14.0, 3.0], [15.0, 10.0])))?;
    println!("edited: {:.9}", world.nav().query().path([2.0, 5.0], [18.0, 5.0])?.length());

    let mut crowd = Crowd::new();
    for y in [2.0, 4.0, 6.0, 8.0] {
        let agent = crowd.add(world.nav(), [2.0, y], Settings::new(0.4, 1.4))?;
        crowd.set_goal(agent, [18.0, y])?;
    }
    for _ in 0..200 {
        crowd.tick(world.nav(), None, 0.05)?;
    }
    for [x, y] in crowd.agents().map(|agent| agent.position().point) {
        println!("agent: {x:.9} {y:.9}");
    }
    Ok(())
}
