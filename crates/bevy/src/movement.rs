//! Ticking agents that walk alone.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_runtime::{Nav, Query as NavQuery, Scratch};

use crate::level::Loaded;
use crate::tracker::Stand;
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
        let goal = target.as_deref().and_then(|target| target.locate(&transforms));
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
        let stand = Stand::new(level.placement, &transforms, parent, transform);
        let state = agent.advance(&mut query, &stand, time.delta_secs());
        if state != before {
            announce(&mut commands, entity, state, &level.nav, &stand);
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

    fn advance(&mut self, query: &mut NavQuery, stand: &Stand, seconds: f32) -> AgentState {
        let position = self.tracker.position(stand);
        let tick = if self.steers {
            self.navigator.steer(query, position, seconds)
        } else {
            self.navigator.tick(query, position, seconds)
        };
        self.velocity = stand.placement.direction(tick.velocity);

        let next = match tick.state {
            AgentState::OnLink(crossing) if !self.waits_at_links => {
                self.navigator.finish_link();
                Some(crossing.to)
            }
            _ => (!self.steers && tick.position != position).then_some(tick.position),
        };
        if let Some(next) = next {
            self.tracker.move_to(stand, next);
        }
        tick.state
    }
}

fn announce(commands: &mut Commands, entity: Entity, state: AgentState, nav: &Nav, stand: &Stand) {
    match state {
        AgentState::Arrived => commands.trigger(Arrived { entity }),
        AgentState::NoPath(reason) => commands.trigger(NoPathFound { entity, reason }),
        AgentState::OnLink(it) => {
            commands.trigger(LinkReached::new(entity, nav, it.link, [it.from, it.to], stand));
        }
        _ => {}
    }
}
