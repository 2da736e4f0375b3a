//! Every kind of agent, in a game that pushes it about and keeps changing its mind.

use std::hint::black_box;

use fastrand::Rng;
use navbake_agent::{Gatherer, Navigator, Order, Smoothing, Wanderer, plan_tour};
use navbake_runtime::{AgentId, Nav, Overlay, Scratch};

use super::game::Game;

/// Runs a navigator, a gatherer and a wanderer for so many ticks, while changing an overlay.
pub fn walk_wildly(nav: &Nav, rng: &mut Rng, ticks: usize) {
    let mut game = Game::new(nav, rng);
    let (mut overlay, mut scratch) = (Overlay::new(nav), Scratch::default());
    let order = Order::ALL[game.rng.usize(..Order::ALL.len())];
    let resources: Vec<_> = (0..game.rng.u8(0..16)).map(|_| game.position()).collect();
    black_box(plan_tour(&mut nav.query(), game.position(), resources.clone(), order).ok());

    let mut navigator = any_navigator(&mut game);
    let mut gatherer = Gatherer::new(any_navigator(&mut game), resources, order);
    let mut wanderer = Wanderer::new(any_navigator(&mut game), game.rng.u64(..));
    let mut places = [(); 3].map(|()| game.position());
    navigator.set_destination(game.position());
    for _ in 0..ticks {
        match game.rng.u8(0..12) {
            0 | 1 => game.change(&mut overlay),
            2 => navigator.set_destination(game.position()),
            3 => places[game.rng.usize(0..3)] = game.position(),
            4..8 => {
                navigator.finish_link();
                gatherer.finish_link();
                wanderer.finish_link();
            }
            _ => {}
        }
        let agent = AgentId::from_index(game.index(1));
        let mut query = nav.query_in(&mut scratch).with_agent(agent).with_overlay(&overlay);
        match game.rng.u8(0..8) {
            0 => query = query.with_budget(game.rng.u32(0..3)),
            1 => query = query.with_snap(game.odd_number()),
            _ => {}
        }
        let seconds = if game.rng.u8(0..16) == 0 { game.odd_number() } else { game.rng.f32() };
        let walk = if game.rng.bool() { Navigator::tick } else { Navigator::steer };
        places = [
            walk(&mut navigator, &mut query, places[0], seconds),
            gatherer.tick(&mut query, places[1], seconds),
            wanderer.tick(&mut query, places[2], seconds),
        ]
        .map(|tick| tick.position);
        black_box((navigator.waypoints().last(), navigator.turns().last()));
    }
}

fn any_navigator(game: &mut Game) -> Navigator {
    let usual = game.nav.resolution() * 2e6;
    let speed = if game.rng.u8(0..8) == 0 { game.odd_number() } else { usual };
    let smoothing = Smoothing::ALL[game.rng.usize(..Smoothing::ALL.len())];
    let navigator = Navigator::new(speed).with_smoothing(smoothing);
    if game.rng.u8(0..4) == 0 { navigator.with_tolerance(game.odd_number()) } else { navigator }
}
