//! Ticking each level's crowd.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec3;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_crowd::{CrowdError, EventKind, State, Threads};

use crate::level::Loaded;
use crate::tracker::Stand;
use crate::{Arrived, Blocked, LinkReached, NavCrowdAgent, NavLevel, NavTarget, NoPathFound};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Walker {
    entity: Entity,
    agent: &'static mut NavCrowdAgent,
    transform: &'static Transform,
    parent: Option<&'static ChildOf>,
    target: Option<&'static NavTarget>,
}

pub(crate) fn tick(
    mut walkers: Query<Walker>,
    mut levels: Query<(Entity, &mut NavLevel)>,
    transforms: TransformHelper,
    time: Res<Time>,
    mut commands: Commands,
) {
    let seconds = time.delta_secs();
    for mut walker in &mut walkers {
        (walker.agent.state, walker.agent.velocity) = (State::Idle, Vec3::ZERO);
    }
    for (own, mut level) in &mut levels {
        let Some(level) = &mut level.bypass_change_detection().loaded else { continue };
        level.roster.retain(|entity| {
            walkers.get(entity).ok().filter(|it| it.agent.level == own).map(|it| it.agent.is_body)
        });
        let mut each = |step: &mut dyn FnMut(&mut WalkerItem) -> Result<(), CrowdError>| {
            for mut walker in walkers.iter_mut().filter(|walker| walker.agent.level == own) {
                let Err(error) = step(&mut walker) else { continue };
                if !std::mem::replace(&mut walker.agent.has_warned, true) {
                    log::warn!("agent {} cannot move: {error}", walker.entity);
                }
            }
        };
        // All join before any gets its order, which may be to follow another.
        each(&mut |walker| walker.join(level, &transforms, seconds));
        each(&mut |walker| walker.send(level, &transforms));
        if level.roster.crowd.is_empty() {
            continue;
        }
        let pool = Pool(ComputeTaskPool::get_or_init(TaskPool::default));
        let Loaded { roster, nav, overlay, .. } = level;
        if let Err(error) = roster.crowd.tick_on(&pool, nav, Some(overlay), seconds) {
            log::warn!("the crowd of level {own} cannot move: {error}");
        }
        each(&mut |walker| walker.take_result(level, &transforms));
        announce(&mut commands, level, &mut walkers, &transforms);
    }
}

impl WalkerItem<'_, '_> {
    fn stand(&self, level: &Loaded, transforms: &TransformHelper) -> Stand {
        Stand::new(level.placement, transforms, self.parent, self.transform)
    }

    fn join(
        &mut self,
        level: &mut Loaded,
        transforms: &TransformHelper,
        seconds: f32,
    ) -> Result<(), CrowdError> {
        let at = self.agent.tracker.position(&self.stand(level, transforms));
        level.roster.put(&level.nav, self.entity, &self.agent, at, seconds)
    }

    fn send(&mut self, level: &mut Loaded, transforms: &TransformHelper) -> Result<(), CrowdError> {
        let roster = &mut level.roster;
        let Some(member) = roster.agent(self.entity) else { return Ok(()) };
        let (handle, has_goal) = (member.handle(), member.goal().is_some());
        if std::mem::take(&mut self.agent.has_crossed) {
            roster.crowd.finish_link(handle)?;
        }
        if let Some(&NavTarget::Entity(other)) = self.target
            && let Some(leader) = roster.handle(other)
        {
            return roster.crowd.follow(handle, leader);
        }
        match self.target.and_then(|target| target.locate(transforms)) {
            Some(goal) => roster.crowd.set_goal(handle, level.placement.position(goal)),
            None if has_goal => roster.crowd.stop(handle),
            None => Ok(()),
        }
    }

    fn take_result(
        &mut self,
        level: &mut Loaded,
        transforms: &TransformHelper,
    ) -> Result<(), CrowdError> {
        let Some(member) = level.roster.agent(self.entity) else { return Ok(()) };
        let (stand, agent) = (self.stand(level, transforms), &mut *self.agent);
        agent.state = member.state();
        agent.velocity = level.placement.direction(member.velocity());
        agent.facing = level.placement.direction(member.facing()).normalize_or(Vec3::X);
        match agent.state {
            State::OnLink(crossing) if !agent.waits_at_links => {
                agent.tracker.move_to(&stand, crossing.to);
                return level.roster.crowd.finish_link(member.handle());
            }
            _ if agent.steers || agent.is_body => {}
            _ => agent.tracker.move_to(&stand, member.position()),
        }
        Ok(())
    }
}

fn announce(
    commands: &mut Commands,
    level: &mut Loaded,
    walkers: &mut Query<Walker>,
    transforms: &TransformHelper,
) {
    while let Some(event) = level.roster.crowd.next_event() {
        let entity = level.roster.entity(event.agent);
        match event.kind {
            EventKind::Arrived => commands.trigger(Arrived { entity }),
            EventKind::Blocked => commands.trigger(Blocked { entity }),
            EventKind::NoPath(reason) => commands.trigger(NoPathFound { entity, reason }),
            EventKind::ReachedLink(it) => {
                let Ok(walker) = walkers.get_mut(entity) else { continue };
                let stand = walker.stand(level, transforms);
                commands.trigger(LinkReached::new(
                    entity,
                    &level.nav,
                    it.link,
                    [it.from, it.to],
                    &stand,
                ));
            }
            _ => {}
        }
    }
}

/// Bevy's threads, lent to a crowd.
struct Pool(&'static TaskPool);

impl Threads for Pool {
    fn parts(&self) -> usize {
        self.0.thread_num()
    }

    fn join(&self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        self.0.scope(|scope| {
            scope.spawn(async { first() });
            second();
        });
    }
}
