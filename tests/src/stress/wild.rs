//! Every call of the runtime, with arguments that no sensible game would give.

use std::hint::black_box;

use fastrand::Rng;
use navbake_runtime::{
    AgentId, MovementRange, Nav, Overlay, OwnedPath, Path, Query, Scratch, SharedGoal, Sight, View,
};

use super::game::Game;

/// Reads all that a file lists, and then makes every query, `rounds` times over, while changing an
/// overlay. Most points are on or near the mesh, so that the odd ones meet working code.
pub fn ask_wildly(nav: &Nav, rng: &mut Rng, rounds: usize) {
    let mut game = Game::new(nav, rng);
    let (mut overlay, mut scratch) = (Overlay::new(nav), Scratch::default());
    for round in 0..rounds {
        let mut query = nav.query_in(&mut scratch).with_agent(AgentId::from_index(game.index(1)));
        if round % 3 != 0 {
            (0..3).for_each(|_| game.change(&mut overlay));
            query = query.with_overlay(&overlay);
        }
        if game.rng.u8(0..4) == 0 {
            query = query.with_snap(game.odd_number());
        }
        if game.rng.u8(0..6) == 0 {
            query = query.with_budget(game.rng.u32(0..3));
        }
        ask(&mut game, &mut query);
        look_around(&mut game, &mut query);
    }
    black_box(overlay.save(nav).and_then(|saved| Overlay::restore(nav, &saved)).is_ok());
}

fn ask(game: &mut Game, query: &mut Query) {
    let [from, to, other] = [(); 3].map(|()| game.position());
    let read = |path: Path| path.steps().count() + path.links().count();
    black_box(query.path(from, to).map(read).ok());
    black_box(query.partial_path(from, other).map(read).ok());
    black_box(query.network_path(to, other).map(read).ok());
    black_box((query.cost(to, from).ok(), query.next_waypoint(other, to).ok()));
    black_box((query.is_reachable(other, from).ok(), query.clear_shot(from, to)));
    black_box((query.raycast(from, to).ok(), query.slide(to, other).ok()));
    black_box((query.locate(other), query.nearest(to), query.area_at(from)));
    black_box((query.nearest_node(from), query.nearest_goal(from, [to, other, from]).ok()));
    black_box(query.cost_matrix([to, other], [from, to], &mut Vec::new()).ok());
    black_box(query.random_point(|| game.rng.u32(..)));
    black_box(query.random_reachable_point(from, || game.rng.u32(..)).ok());
    black_box(game.nav.to_local(&game.nav.to_level(other)));
}

fn look_around(game: &mut Game, query: &mut Query) {
    let [from, to] = [(); 2].map(|()| game.position());
    let usual = game.nav.resolution() * 1e6;
    let limit = if game.rng.u8(0..4) == 0 { game.odd_number() } else { usual };
    let (sight, mut range) = (Sight::new().with_range(limit), MovementRange::new());
    let is_answered = match game.rng.u8(0..8) {
        0 => query.range(from, limit, &mut range).and_then(|()| query.cost_in(&range, to)).is_ok(),
        1 => query.view(from, sight.with_cone(to.point, limit), &mut View::new()).is_ok(),
        2 => query.cover(from, [(to, sight)], limit).and(query.flee(from, [to], limit)).is_ok(),
        3 => query.path_to_within(from, to, limit).is_ok(),
        4 => query.path_to_sight(from, to, sight).is_ok(),
        5 => query.path_to_shared(from, &mut SharedGoal::new(to)).is_ok(),
        6 => query.parting(from, to).is_some(),
        _ => query
            .path(from, to)
            .map(OwnedPath::from)
            .and_then(|mut it| query.drape(&mut it))
            .is_ok(),
    };
    black_box((is_answered, query.line_of_sight(from, to, sight).ok(), query.height_at(to)));
    black_box(query.nearest_wall(from, limit).is_ok());
}
