//! What happens to agents. Each is triggered on the agent's entity, for observers.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use navbake_runtime::{LinkId, Nav, NoPath, Position};

use crate::tracker::Stand;

/// An agent has reached its target.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
}

/// An agent has come to a jump, a ladder or a teleport.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LinkReached {
    /// The agent.
    pub entity: Entity,
    /// The link.
    pub link: LinkId,
    /// The link's name.
    pub name: String,
    /// Where in the world the agent enters it.
    pub from: Vec3,
    /// Where in the world it should come out.
    pub to: Vec3,
}

impl LinkReached {
    pub(crate) fn new(
        entity: Entity,
        nav: &Nav,
        link: LinkId,
        ends: [Position; 2],
        stand: &Stand,
    ) -> Self {
        let name = nav.link_info(link).map_or("", |link| link.name).into();
        let [from, to] = ends.map(|end| stand.moved(end).as_vec3());
        Self { entity, link, name, from, to }
    }
}

/// An agent of a crowd has got no nearer to its target for three seconds. It keeps trying.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Blocked {
    /// The agent.
    pub entity: Entity,
}

/// An agent cannot get to its target. It tries again when it is moved or the level changes.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct NoPathFound {
    /// The agent.
    pub entity: Entity,
    /// Why.
    pub reason: NoPath,
}
