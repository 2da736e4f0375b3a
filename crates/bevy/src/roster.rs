//! A level's crowd, and which entity each of its agents is.

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::Vec2;
use navbake_crowd::{Agent, AgentHandle, Crowd, CrowdError, State};
use navbake_runtime::{Nav, Position};

use crate::NavCrowdAgent;

#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub crowd: Crowd,
    members: EntityHashMap<Member>,
    /// By the indices of their handles.
    entities: Vec<Entity>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    handle: AgentHandle,
    is_body: bool,
    /// Whether its baked size was chosen in the level's present file.
    is_sized: bool,
}

impl Roster {
    /// Agents keep their velocities and their turns, so that a reload does not show.
    pub fn for_new_bake(mut self) -> Self {
        self.members.values_mut().for_each(|member| member.is_sized = false);
        self
    }

    pub fn handle(&self, entity: Entity) -> Option<AgentHandle> {
        Some(self.members.get(&entity)?.handle)
    }

    pub fn agent(&self, entity: Entity) -> Option<Agent<'_>> {
        self.crowd.agent(self.handle(entity)?)
    }

    pub fn entity(&self, handle: AgentHandle) -> Entity {
        self.entities[handle.index()]
    }

    /// Keeps the entities that `is_body` still has an answer for, unless that has changed.
    pub fn retain(&mut self, is_body: impl Fn(Entity) -> Option<bool>) {
        let is_gone = |&entity: &Entity, it: &mut Member| is_body(entity) != Some(it.is_body);
        let mut gone: Vec<_> = self.members.extract_if(is_gone).map(|(_, it)| it.handle).collect();
        // The crowd's future depends on the order of its changes.
        gone.sort_unstable();
        for handle in gone {
            self.crowd.remove(handle).ok();
        }
    }

    /// Brings the crowd up to date with a component. One that is refused is out of the crowd.
    pub fn put(
        &mut self,
        nav: &Nav,
        entity: Entity,
        agent: &NavCrowdAgent,
        at: Position,
        seconds: f32,
    ) -> Result<(), CrowdError> {
        let Some(member) = self.members.get_mut(&entity) else {
            return self.add(nav, entity, agent, at);
        };
        let (handle, crowd) = (member.handle, &mut self.crowd);
        let updated =
            member.resize(crowd, nav, agent).and_then(|()| member.relocate(crowd, at, seconds));
        if updated.is_err() {
            self.members.remove(&entity);
            self.crowd.remove(handle)?;
        }
        updated
    }

    fn add(
        &mut self,
        nav: &Nav,
        entity: Entity,
        agent: &NavCrowdAgent,
        at: Position,
    ) -> Result<(), CrowdError> {
        let handle = if agent.is_body {
            self.crowd.add_body(at, agent.settings)?
        } else {
            self.crowd.add(nav, at, agent.settings)?
        };
        self.members.insert(entity, Member { handle, is_body: agent.is_body, is_sized: true });
        self.entities.resize(self.entities.len().max(handle.index() + 1), entity);
        self.entities[handle.index()] = entity;
        Ok(())
    }
}

impl Member {
    fn resize(
        &mut self,
        crowd: &mut Crowd,
        nav: &Nav,
        agent: &NavCrowdAgent,
    ) -> Result<(), CrowdError> {
        let is_same = crowd.agent(self.handle).is_some_and(|it| it.settings() == agent.settings);
        if std::mem::replace(&mut self.is_sized, true) && is_same {
            return Ok(());
        }
        crowd.set_settings(nav, self.handle, agent.settings)
    }

    /// Tells the crowd where the game has moved an agent. After a nudge it keeps its path, and after
    /// more than it could have walked it starts afresh.
    fn relocate(self, crowd: &mut Crowd, at: Position, seconds: f32) -> Result<(), CrowdError> {
        let agent = crowd.agent(self.handle).ok_or(CrowdError::UnknownAgent)?;
        let (before, settings) = (agent.position(), agent.settings());
        if before == at {
            return Ok(());
        }
        let rise = at.height.zip(before.height).map_or(0.0, |(now, before)| now - before);
        let is_near = Vec2::from(at.point).distance(before.point.into())
            <= settings.radius + settings.speed * seconds
            && rise.abs() < settings.height;
        // The crowd tells a body's velocity from its moves, however long they are.
        if is_near || self.is_body || matches!(agent.state(), State::OnLink(_)) {
            crowd.set_position(self.handle, at)
        } else {
            crowd.teleport(self.handle, at)
        }
    }
}
