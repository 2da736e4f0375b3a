//! What `headless.rs` does, with navbake's own crates. The two print the same numbers.

use navbake_bevy::crowd::{Crowd, Settings};
use navbake_bevy::navbake::level::{Level, Object, Scenery};
use navbake_bevy::navbake::{Options, bake};
use navbake_bevy::runtime::Position;
use navbake_bevy::world::{Edit, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Points are [x, y, height], which in Bevy is (x, height, y).
    let ground = Object::cuboid([0.0, 0.0, -1.0], [20.0, 10.0, 0.0]);
    let hut = Object::cuboid([6.0, 2.0, 0.0], [10.0, 7.0, 3.0]);
    let level = Level::builder().with_scenery(Scenery::new([ground, hut])).build()?;
    let baked = bake(&level, &Options::new().with_radius(0.4).with_editable(true))?;
    let mut world = World::from_nav(&baked.nav())?;
    let at = |x, y| Position::new([x, y]).with_height(0.0);
    println!("baked: {}", world.nav().query().cost(at(2.0, 5.0), at(18.0, 5.0))?);

    world.edit(Edit::object("wall", Object::cuboid([14.0, 3.0, 0.0], [15.0, 10.0, 3.0])))?;
    println!("edited: {}", world.nav().query().cost(at(2.0, 5.0), at(18.0, 5.0))?);

    let mut crowd = Crowd::new();
    for y in [2.0, 4.0, 6.0, 8.0] {
        let agent = crowd.add(world.nav(), at(2.0, y), Settings::new(0.4, 1.4))?;
        crowd.set_goal(agent, at(18.0, y))?;
    }
    for _ in 0..200 {
        crowd.tick(world.nav(), None, 0.05)?;
    }
    for [x, y] in crowd.agents().map(|agent| agent.position().point) {
        println!("agent: {x} {y}");
    }
    Ok(())
}
