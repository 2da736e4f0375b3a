use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology};
use bevy_transform::components::Transform;
use navbake_bevy::navbake::Options;
use navbake_bevy::{BakeFailed, NavBake, NavDoor, NavEdit, NavLevel, NavObstacle, NavScenery};

use crate::game::Game;

const FROM: Vec3 = vec3(-8.0, 0.0, 1.0);
const TO: Vec3 = vec3(8.0, 0.0, 1.0);

/// Past a block of 2 by 6 at the origin, by its nearer end.
fn round_the_block() -> f32 {
    2.0 * 7_f32.hypot(2.0) + 2.0
}

/// A level with ground of 20 by 10, as a descendant of the returned entity.
fn yard() -> (Game, Entity) {
    let mut game = Game::baking(NavBake::scene(Options::new().with_editable(true)));
    let root = game.spawn(NavScenery::new(game.level));
    let ground = game.mesh(Plane3d::new(Vec3::Y, vec2(10.0, 5.0)));
    game.spawn((ground, ChildOf(root)));
    (game, root)
}

fn block() -> Mesh {
    Cuboid::new(2.0, 6.0, 6.0).into()
}

impl Game {
    fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.meshes().add(mesh))
    }

    fn meshes(&mut self) -> Mut<'_, Assets<Mesh>> {
        self.app.world_mut().resource_mut()
    }

    fn is_current(&self) -> bool {
        self.get::<NavBake>(self.level).is_current()
    }

    #[track_caller]
    fn assert_baked_cost(&mut self, expected: f32) {
        self.app.update();
        self.run_until(Game::is_current);
        self.assert_cost([FROM, TO], Some(expected));
    }
}

#[test]
fn a_scene_is_baked_again_when_a_mesh_comes_moves_changes_or_goes() {
    let (mut game, root) = yard();
    game.assert_baked_cost(16.0);
    let mesh = game.mesh(block());
    let entity = game.spawn((mesh.clone(), ChildOf(root)));
    game.assert_baked_cost(round_the_block());
    game.insert(entity, Transform::from_xyz(0.0, 0.0, -1.0));
    game.assert_baked_cost(2.0 * 7_f32.hypot(1.0) + 2.0);
    game.meshes().insert(&mesh.0, Cuboid::new(4.0, 6.0, 6.0).into()).unwrap();
    game.assert_baked_cost(2.0 * 6_f32.hypot(1.0) + 4.0);
    game.app.world_mut().despawn(entity);
    game.assert_baked_cost(16.0);
}

#[test]
fn a_bake_waits_for_meshes_that_have_not_loaded() {
    let (mut game, root) = yard();
    let handle: Handle<Mesh> = game.meshes().reserve_handle();
    game.spawn((Mesh3d(handle.clone()), ChildOf(root)));
    (0..50).for_each(|_| game.app.update());
    assert!(game.get::<NavLevel>(game.level).nav().is_none());
    game.meshes().insert(&handle, block()).unwrap();
    game.assert_baked_cost(round_the_block());
}

#[test]
fn a_mirrored_or_unindexed_solid_is_still_solid_inside() {
    for (mesh, scale) in
        [(block(), vec3(-1.0, 1.0, 1.0)), (block().with_duplicated_vertices(), Vec3::ONE)]
    {
        let (mut game, root) = yard();
        let mesh = game.mesh(mesh);
        game.spawn((mesh, Transform::from_scale(scale), ChildOf(root)));
        game.assert_baked_cost(round_the_block());
        game.assert_cost([Vec3::ZERO, Vec3::Z], None);
    }
}

#[test]
fn a_strip_is_ground() {
    let mut game = Game::baking(NavBake::scene(Options::new()));
    let points = vec![[-9.0_f32, 0.0, -5.0], [-9.0, 0.0, 5.0], [9.0, 0.0, -5.0], [9.0, 0.0, 5.0]];
    let strip = Mesh::new(PrimitiveTopology::TriangleStrip, RenderAssetUsages::all());
    let mesh = game.mesh(strip.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points));
    game.spawn((mesh, NavScenery::new(game.level)));
    game.assert_baked_cost(16.0);
}

#[test]
fn ignored_meshes_and_those_of_obstacles_are_left_out() {
    let (mut game, root) = yard();
    let mesh = game.mesh(block());
    game.spawn((mesh.clone(), NavScenery::ignored(), ChildOf(root)));
    let cart = game.spawn((NavObstacle::circle(game.level, 0.1), ChildOf(root)));
    game.spawn((mesh, ChildOf(cart)));
    game.assert_baked_cost(16.0);
}

#[test]
fn a_door_of_two_meshes_blocks_only_while_it_is_closed() {
    let (mut game, root) = yard();
    let leaf = game.mesh(Cuboid::new(2.0, 6.0, 3.0));
    let gate = game.spawn((NavScenery::door(game.level, "gate"), ChildOf(root)));
    for z in [-1.5, 1.5] {
        game.spawn((leaf.clone(), Transform::from_xyz(0.0, 0.0, z), ChildOf(gate)));
    }
    game.assert_baked_cost(16.0);
    game.insert(gate, NavDoor::closed(game.level, "gate"));
    game.assert_baked_cost(round_the_block());
}

#[test]
fn a_level_that_moves_with_its_scenery_is_not_baked_again() {
    let (mut game, root) = yard();
    game.insert(root, (ChildOf(game.level), Transform::from_xyz(0.1, 0.0, 0.3)));
    game.assert_baked_cost(16.0);
    let turn = Quat::from_rotation_y(0.7);
    game.insert(game.level, Transform::from_xyz(100.1, 7.0, 3.3).with_rotation(turn));
    game.app.update();
    assert!(game.is_current());
    game.assert_cost([FROM, TO].map(|end| turn * end + vec3(100.1, 7.0, 3.3)), Some(16.0));
}

#[test]
fn a_mesh_is_an_edit_with_no_new_bake() {
    let (mut game, root) = yard();
    game.assert_baked_cost(16.0);
    let mesh = game.mesh(block());
    game.spawn((NavEdit::mesh(game.level, &block()).unwrap(), mesh, ChildOf(root)));
    game.assert_cost([FROM, TO], Some(round_the_block()));
    game.assert_cost([Vec3::ZERO, Vec3::Z], None);
    assert!(game.is_current());
}

#[test]
fn a_failed_bake_names_the_entity_and_keeps_the_last_level() {
    #[derive(Component)]
    struct Problem(String);

    let (mut game, root) = yard();
    game.app.add_observer(|failed: On<BakeFailed>, mut commands: Commands| {
        commands.entity(failed.entity).insert(Problem(failed.problem.clone()));
    });
    game.assert_baked_cost(16.0);
    let broken = game.mesh(block().with_inserted_indices(Indices::U16(vec![0, 1, 999])));
    let entity = game.spawn((broken, ChildOf(root)));
    game.run_until(|game| game.app.world().get::<Problem>(game.level).is_some());
    let expected = format!("entity {entity}: the mesh has an index beyond its last vertex");
    assert_eq!(game.get::<Problem>(game.level).0, expected);
    assert!(!game.is_current());
    game.assert_cost([FROM, TO], Some(16.0));
}
