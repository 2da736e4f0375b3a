//! Ticking agents, and carrying the result to transforms and events.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{DAffine3, DVec3, Vec3};
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_runtime::{Query as NavQuery, Scratch};

use crate::agent::Move;
use crate::level::Loaded;
use crate::placement::locate;
use crate::{AgentState, Arrived, LinkReached, NavAgent, NavLevel, NavTarget, NoPathFound};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Walker {
    entity: Entity,
    agent: &'static mut NavAgent,
    transform: &'static Transform,
    parent: Option<&'static ChildOf>,
    target: Option<Ref<'static, NavTarget>>,
}

pub(crate) fn tick(
    mut walkers: Query<Walker>,
    levels: Query<&NavLevel>,
    transforms: TransformHelper,
    time: Res<Time>,
    mut scratch: Local<Scratch>,
    mut commands: Commands,
) {
    for WalkerItem { entity, mut agent, transform, parent, target } in &mut walkers {
        agent.velocity = Vec3::ZERO;
        let Some(level) = levels.get(agent.level).ok().and_then(|level| level.loaded.as_ref())
        else {
            continue;
        };
        let Some(mut query) = agent.query(entity, level, &mut scratch) else { continue };
        let goal = target.as_deref().and_then(|target| match *target {
            NavTarget::Point(point) => Some(point.as_dvec3()),
            NavTarget::Entity(other) => Some(locate(&transforms, other)?.translation),
        });
        let Some(goal) = goal else {
            agent.navigator.stop();
            continue;
        };

        // A new target gets its own event. One that is being chased does not, each time it moves.
        let mut before = agent.state();
        agent.navigator.set_destination(level.placement.position(goal));
        if target.is_some_and(|target| target.is_changed()) {
            before = agent.state();
        }
        let parent =
            parent.and_then(|parent| locate(&transforms, parent.parent())).unwrap_or_default();
        let state =
            agent.advance(&mut query, level, parent, transform.translation, time.delta_secs());
        if state != before {
            let now = parent.transform_point3(transform.translation.as_dvec3());
            announce(&mut commands, entity, state, level, now);
        }
    }
}

/// This is a system of its own because `tick` reads the transforms of targets and parents, which
/// may be agents too.
pub(crate) fn place(mut agents: Query<(&mut NavAgent, &mut Transform)>) {
    for (mut agent, transform) in &mut agents {
        if let Some(next) = agent.next.take() {
            transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(next);
        }
    }
}

impl NavAgent {
    fn query<'a>(
        &mut self,
        entity: Entity,
        level: &'a Loaded,
        scratch: &'a mut Scratch,
    ) -> Option<NavQuery<'a>> {
        let mut query = level.nav.query_in(scratch).with_overlay(&level.overlay);
        if let Some(name) = &self.size {
            let size = level.nav.agent(name);
            if size.is_none() && !std::mem::replace(&mut self.has_warned, true) {
                log::warn!(
                    "agent {entity} cannot move: bake its level with `--agent {name}=RADIUS`"
                );
            }
            query.set_agent(size?);
        }
        Some(match self.snap {
            Some(distance) => query.with_snap(distance),
            None => query,
        })
    }

    fn advance(
        &mut self,
        query: &mut NavQuery,
        Loaded { placement, .. }: &Loaded,
        parent: DAffine3,
        translation: Vec3,
        seconds: f32,
    ) -> AgentState {
        let (now, parent_to_plan) =
            (parent.transform_point3(translation.as_dvec3()), placement.to_plan * parent);
        let position = self
            .last_move
            .filter(|last| (last.translation, last.parent_to_plan) == (translation, parent_to_plan))
            .map_or_else(|| placement.position(now), |last| last.position);
        let tick = if self.steers {
            self.navigator.steer(query, position, seconds)
        } else {
            self.navigator.tick(query, position, seconds)
        };
        self.velocity = placement.direction(tick.velocity);

        let next = match tick.state {
            AgentState::OnLink(crossing) if !self.waits_at_links => {
                self.navigator.finish_link();
                Some(crossing.to)
            }
            _ => (!self.steers && tick.position != position).then_some(tick.position),
        };
        let next = next.map(|position| {
            let translation =
                parent.inverse().transform_point3(placement.moved(now, position)).as_vec3();
            Move { translation, parent_to_plan, position }
        });
        // A parent of no size has no inverse.
        if let Some(next) = next.filter(|next| next.translation.is_finite()) {
            (self.next, self.last_move) = (Some(next.translation), Some(next));
        }
        tick.state
    }
}

fn announce(
    commands: &mut Commands,
    entity: Entity,
    state: AgentState,
    level: &Loaded,
    now: DVec3,
) {
    match state {
        AgentState::Arrived => commands.trigger(Arrived { entity }),
        AgentState::NoPath(reason) => commands.trigger(NoPathFound { entity, reason }),
        AgentState::OnLink(crossing) => {
            let link = level.nav.link_info(crossing.link);
            let name = link.map_or("", |link| link.name).into();
            let [from, to] =
                [crossing.from, crossing.to].map(|end| level.placement.moved(now, end).as_vec3());
            commands.trigger(LinkReached { entity, link: crossing.link, name, from, to });
        }
        _ => {}
    }
}
