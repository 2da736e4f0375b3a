//! Telling the agents of a crowd what to do.

use std::mem::MaybeUninit;

use navbake_crowd::{AgentHandle, Crowd};
use navbake_runtime::Nav;

use crate::arguments::require;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeCrowd, NavbakeCrowdSettings, NavbakePoint};

fn order(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    give: impl FnOnce(&mut Crowd, &Nav, AgentHandle) -> Result<(), Failure>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd);
        give(&mut crowd.inner, &crowd.nav, AgentHandle::from_bits(agent))
    })
}

/// Adds an idle agent. If it is in a wall or on top of another, it walks out.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_add(
    crowd: Option<&mut NavbakeCrowd>,
    position: NavbakePoint,
    settings: Option<&NavbakeCrowdSettings>,
    agent: Option<&mut MaybeUninit<u64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, settings, agent);
        let position = position.to_local("position", &crowd.nav)?;
        agent.write(crowd.inner.add(&crowd.nav, position, settings.to_settings()?)?.to_bits());
        Ok(())
    })
}

/// Adds a body that only the game moves, such as the player, with `navbake_crowd_set_position`.
/// Agents go round it and get out of its way.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_add_body(
    crowd: Option<&mut NavbakeCrowd>,
    position: NavbakePoint,
    settings: Option<&NavbakeCrowdSettings>,
    agent: Option<&mut MaybeUninit<u64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, settings, agent);
        let position = position.to_local("position", &crowd.nav)?;
        agent.write(crowd.inner.add_body(position, settings.to_settings()?)?.to_bits());
        Ok(())
    })
}

/// Takes an agent or a body out of the crowd.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_remove(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, _, agent| Ok(crowd.remove(agent)?))
}

/// Sends an agent to a place. Those who share it gather round it. The same goal again costs nothing.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_goal(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    goal: NavbakePoint,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, nav, agent| Ok(crowd.set_goal(agent, goal.to_local("goal", nav)?)?))
}

/// Sends an agent after another agent or a body, which it stops beside.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_follow(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    leader: u64,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, _, agent| Ok(crowd.follow(agent, AgentHandle::from_bits(leader))?))
}

/// Takes an agent's goal away. It slows down and becomes idle.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_stop(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, _, agent| Ok(crowd.stop(agent)?))
}

/// Says where physics, an animation or the player has moved an agent or a body to. An agent keeps
/// its path and its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_position(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    position: NavbakePoint,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, nav, agent| {
        Ok(crowd.set_position(agent, position.to_local("position", nav)?)?)
    })
}

/// Puts an agent somewhere else, at rest, even from a link. It keeps its goal.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_teleport(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    position: NavbakePoint,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, nav, agent| {
        Ok(crowd.teleport(agent, position.to_local("position", nav)?)?)
    })
}

/// Takes an agent back from the game at the far end of its link. At other times it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_finish_link(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, _, agent| Ok(crowd.finish_link(agent)?))
}

/// Turns an agent to face a direction at once.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_facing(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    direction: NavbakePoint,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, nav, agent| {
        Ok(crowd.set_facing(agent, direction.to_direction("direction", nav)?)?)
    })
}

/// Gives an agent or a body new settings.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_settings(
    crowd: Option<&mut NavbakeCrowd>,
    agent: u64,
    settings: Option<&NavbakeCrowdSettings>,
) -> NavbakeStatus {
    order(crowd, agent, |crowd, nav, agent| {
        require!(settings);
        Ok(crowd.set_settings(nav, agent, settings.to_settings()?)?)
    })
}
