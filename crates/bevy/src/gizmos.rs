//! Debug drawing.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Srgba;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::AppGizmoBuilder;
use bevy_gizmos::config::{GizmoConfig, GizmoConfigGroup};
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::{DVec3, Vec2};
use bevy_reflect::Reflect;
use bevy_transform::helper::TransformHelper;
use navbake_runtime::{Obstacle, Position};

use crate::level::Loaded;
use crate::placement::{Placement, locate};
use crate::{NavAgent, NavCrowdAgent, NavLevel};

/// Draws each level's navmesh for its first size of agent, its doors, links and obstacles, each
/// agent's path, and the bodies of a crowd. Add it after Bevy's own plugins.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NavGizmoPlugin;

/// The group that [`NavGizmoPlugin`] draws in. Switch it off or style it in `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, Default)]
#[non_exhaustive]
#[reflect(no_auto_register)]
pub struct NavGizmos;

impl Plugin for NavGizmoPlugin {
    fn build(&self, app: &mut App) {
        // The lines lie in the ground, which would hide them in patches.
        let config = GizmoConfig { depth_bias: -0.002, ..GizmoConfig::default() };
        app.insert_gizmo_config(NavGizmos, config).add_systems(PostUpdate, draw);
    }
}

fn draw(
    mut gizmos: Gizmos<NavGizmos>,
    levels: Query<&NavLevel>,
    agents: Query<(Entity, &NavAgent)>,
    crowd_agents: Query<(Entity, &NavCrowdAgent)>,
    transforms: TransformHelper,
) {
    if !gizmos.config.enabled {
        return;
    }
    for level in levels.iter().filter_map(|level| level.loaded.as_ref()) {
        trace(level, |ends, colour| {
            let [from, to] = ends.map(|end| level.placement.world(end).as_vec3());
            gizmos.line(from, to, colour);
        });
    }
    let stand = |entity, level| {
        let placement = levels.get(level).ok()?.loaded.as_ref()?.placement;
        Some((placement, locate(&transforms, entity)?.translation))
    };
    for (entity, agent) in &agents {
        let Some((placement, at)) = stand(entity, agent.level) else { continue };
        draw_path(&mut gizmos, &placement, at, agent.waypoints());
    }
    for (entity, agent) in &crowd_agents {
        let Some((placement, at)) = stand(entity, agent.level) else { continue };
        let body = outline(&Obstacle::circle(placement.position(at), agent.settings.radius));
        for side in sides(body.into_iter()) {
            let [from, to] = side.map(|end| placement.moved(at, end).as_vec3());
            gizmos.line(from, to, css::DODGER_BLUE);
        }
        let level = levels.get(agent.level).ok().and_then(|level| level.loaded.as_ref());
        let member = level.and_then(|level| level.roster.agent(entity));
        draw_path(&mut gizmos, &placement, at, member.into_iter().flat_map(|it| it.corners()));
    }
}

fn draw_path(
    gizmos: &mut Gizmos<NavGizmos>,
    placement: &Placement,
    mut from: DVec3,
    waypoints: impl Iterator<Item = Position>,
) {
    for waypoint in waypoints {
        let to = placement.moved(from, waypoint);
        gizmos.line(from.as_vec3(), to.as_vec3(), css::YELLOW);
        from = to;
    }
}

fn trace(Loaded { nav, overlay, .. }: &Loaded, mut line: impl FnMut([Position; 2], Srgba)) {
    let Some(agent) = nav.agents().next() else { return };
    for cell in agent.cells() {
        for (side, beyond) in sides(cell.vertices()).zip(cell.neighbours()) {
            match beyond {
                None => line(side, css::WHITE),
                Some(other) if other > cell.id() => line(side, css::DIM_GRAY),
                Some(_) => {}
            }
        }
    }
    for door in nav.doors() {
        let colour = if overlay.is_door_open(door.id) { css::GREEN } else { css::RED };
        agent.door_outline(door.id).for_each(|side| line(side, colour));
    }
    for link in nav.links().filter(|link| overlay.is_link_enabled(link.id)) {
        line([link.from, link.to], css::AQUA);
    }
    for (_, obstacle) in overlay.obstacles() {
        sides(outline(obstacle).into_iter()).for_each(|side| line(side, css::ORANGE));
    }
}

fn sides(ring: impl Iterator<Item = Position> + Clone) -> impl Iterator<Item = [Position; 2]> {
    ring.clone().zip(ring.cycle().skip(1)).map(<[Position; 2]>::from)
}

fn outline(obstacle: &Obstacle) -> Vec<Position> {
    const SIDES: u8 = 24;
    let place = |point: Vec2| Position::new(point).with_height(obstacle.height());
    match obstacle.points() {
        &[centre] => (0..SIDES)
            .map(|side| {
                Vec2::from_angle(std::f32::consts::TAU * f32::from(side) / f32::from(SIDES))
            })
            .map(|spoke| place(Vec2::from(centre) + spoke * obstacle.radius()))
            .collect(),
        points => points.iter().map(|&point| place(point.into())).collect(),
    }
}
