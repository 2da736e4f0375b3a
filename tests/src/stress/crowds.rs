//! A crowd that is given any order at any time.

use std::hint::black_box;

use fastrand::Rng;
use navbake_crowd::{Crowd, EventKind, Settings};
use navbake_runtime::Nav;

use super::game::Game;

/// Runs a crowd for so many ticks, with an order before each. It adds agents while it has few.
pub fn herd_wildly(crowd: &mut Crowd, nav: &Nav, rng: &mut Rng, ticks: usize) {
    let mut game = Game::new(nav, rng);
    let radius = nav.query().agent().radius();
    for _ in 0..ticks {
        if crowd.len() < 5 {
            let added = crowd.add(nav, game.position(), Settings::new(radius, 5.0 * radius));
            black_box(added.and_then(|agent| crowd.set_goal(agent, game.position())).is_ok());
        }
        give_order(crowd, &mut game);
        black_box(crowd.tick(nav, None, 0.2 * game.rng.f32()).is_ok());
        while let Some(event) = crowd.next_event() {
            if matches!(event.kind, EventKind::ReachedLink(_)) && game.rng.bool() {
                black_box(crowd.finish_link(event.agent).is_ok());
            }
        }
        crowd.agents().for_each(|agent| _ = black_box((agent.facing(), agent.corners().last())));
    }
}

fn give_order(crowd: &mut Crowd, game: &mut Game) {
    let mut any = || crowd.agents().nth(game.index(crowd.len()) as usize).map(|it| it.handle());
    let Some((agent, other)) = any().zip(any()) else { return };
    let outcome = match game.rng.u8(0..24) {
        0 => crowd.set_goal(agent, game.position()),
        1 => crowd.follow(agent, other),
        2 => crowd.stop(agent),
        3 => crowd.teleport(agent, game.position()),
        4 => crowd.set_position(agent, game.position()),
        5 => crowd.finish_link(agent),
        6 => crowd.remove(agent),
        _ => Ok(()),
    };
    black_box(outcome.is_ok());
}
