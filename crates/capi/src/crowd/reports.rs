//! Where the agents of a crowd are, and what has happened to them.

use std::mem::MaybeUninit;

use navbake_crowd::{Agent, AgentHandle, CrowdError, Event, EventKind, State};
use navbake_runtime::Nav;

use crate::arguments::{Buffer, require};
use crate::status::{NavbakeStatus, guard};
use crate::{
    NAVBAKE_NO_ID, NAVBAKE_STATE_ARRIVED, NAVBAKE_STATE_BLOCKED, NAVBAKE_STATE_IDLE,
    NAVBAKE_STATE_MOVING, NAVBAKE_STATE_NO_PATH, NAVBAKE_STATE_ON_LINK, NAVBAKE_STATE_PLANNING,
    NAVBAKE_STATE_WAITING, NavbakeCrowd, NavbakePoint,
};

/// An agent or a body, as the last tick left it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeCrowdAgent {
    /// Its id.
    pub id: u64,
    /// Where it is.
    pub position: NavbakePoint,
    /// The level velocity that took it straight to there.
    pub velocity: NavbakePoint,
    /// The level direction that it faces, of length 1.
    pub facing: NavbakePoint,
    /// One of `NAVBAKE_STATE_`.
    pub state: u32,
    /// A small number for indexing the game's own arrays. A removed agent's is used again.
    pub index: u32,
}

impl NavbakeCrowdAgent {
    fn of(agent: Agent, nav: &Nav) -> Self {
        let state = match agent.state() {
            State::Planning => NAVBAKE_STATE_PLANNING,
            State::Moving => NAVBAKE_STATE_MOVING,
            State::Waiting => NAVBAKE_STATE_WAITING,
            State::Blocked => NAVBAKE_STATE_BLOCKED,
            State::OnLink(_) => NAVBAKE_STATE_ON_LINK,
            State::Arrived => NAVBAKE_STATE_ARRIVED,
            State::NoPath(_) => NAVBAKE_STATE_NO_PATH,
            _ => NAVBAKE_STATE_IDLE,
        };
        Self {
            id: agent.handle().to_bits(),
            position: NavbakePoint::of(agent.position(), nav),
            velocity: NavbakePoint::of_direction(agent.velocity(), nav),
            facing: NavbakePoint::of_direction(agent.facing(), nav),
            state,
            index: agent.handle().index() as u32,
        }
    }
}

/// No event is left.
pub const NAVBAKE_EVENT_NONE: u32 = 0;
/// The agent is at its goal, or among those who have gathered there.
pub const NAVBAKE_EVENT_ARRIVED: u32 = 1;
/// It has got no nearer for three seconds. It keeps trying.
pub const NAVBAKE_EVENT_BLOCKED: u32 = 2;
/// It has come to a link. Move it across, and call `navbake_crowd_finish_link`.
pub const NAVBAKE_EVENT_REACHED_LINK: u32 = 3;
/// It cannot get there. It tries again when the level changes.
pub const NAVBAKE_EVENT_NO_PATH: u32 = 4;
/// The agent that it followed has been removed.
pub const NAVBAKE_EVENT_GOAL_REMOVED: u32 = 5;

/// Something that happened to an agent in the last tick.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeCrowdEvent {
    /// The agent's id.
    pub agent: u64,
    /// Where it enters the link that it has reached.
    pub from: NavbakePoint,
    /// Where it should come out.
    pub to: NavbakePoint,
    /// That link, or `NAVBAKE_NO_ID`.
    pub link: u32,
    /// One of `NAVBAKE_EVENT_`.
    pub kind: u32,
    /// Why it has no path, or `NAVBAKE_STATUS_OK`.
    pub reason: NavbakeStatus,
}

impl NavbakeCrowdEvent {
    fn plain(agent: u64, kind: u32) -> Self {
        let (from, to) = Default::default();
        Self { agent, from, to, link: NAVBAKE_NO_ID, kind, reason: NavbakeStatus::Ok }
    }

    fn of(event: Event, nav: &Nav) -> Option<Self> {
        let plain = |kind| Self::plain(event.agent.to_bits(), kind);
        Some(match event.kind {
            EventKind::Arrived => plain(NAVBAKE_EVENT_ARRIVED),
            EventKind::Blocked => plain(NAVBAKE_EVENT_BLOCKED),
            EventKind::GoalRemoved => plain(NAVBAKE_EVENT_GOAL_REMOVED),
            EventKind::NoPath(why) => Self { reason: why.into(), ..plain(NAVBAKE_EVENT_NO_PATH) },
            EventKind::ReachedLink(crossing) => Self {
                from: NavbakePoint::of(crossing.from, nav),
                to: NavbakePoint::of(crossing.to, nav),
                link: crossing.link.index(),
                ..plain(NAVBAKE_EVENT_REACHED_LINK)
            },
            _ => return None,
        })
    }
}

/// One agent or body.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_agent(
    crowd: Option<&NavbakeCrowd>,
    id: u64,
    agent: Option<&mut MaybeUninit<NavbakeCrowdAgent>>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, agent);
        let found =
            crowd.inner.agent(AgentHandle::from_bits(id)).ok_or(CrowdError::UnknownAgent)?;
        agent.write(NavbakeCrowdAgent::of(found, &crowd.nav));
        Ok(())
    })
}

/// All the agents and bodies, in the order of their `index`.
///
/// # Safety
/// `agents` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_crowd_agents(
    crowd: Option<&NavbakeCrowd>,
    agents: *mut NavbakeCrowdAgent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, count);
        // SAFETY: the caller's promise.
        let agents = unsafe { Buffer::new("agents", agents, capacity) }?;
        agents.check_room(crowd.inner.len(), count)?;
        agents.write(crowd.inner.agents().map(|agent| NavbakeCrowdAgent::of(agent, &crowd.nav)));
        Ok(())
    })
}

/// Takes the next event of the last tick. When none is left, its kind is `NAVBAKE_EVENT_NONE`. The
/// next tick drops those that were not taken.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_next_event(
    crowd: Option<&mut NavbakeCrowd>,
    next: Option<&mut MaybeUninit<NavbakeCrowdEvent>>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, next);
        let mut events = std::iter::from_fn(|| crowd.inner.next_event());
        let event = events.find_map(|event| NavbakeCrowdEvent::of(event, &crowd.nav));
        next.write(event.unwrap_or(NavbakeCrowdEvent::plain(0, NAVBAKE_EVENT_NONE)));
        Ok(())
    })
}
