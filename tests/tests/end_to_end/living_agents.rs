//! Agents among doors, obstacles, areas, links and floors.

use navbake::{NetworkKind, Options};
use navbake_agent::{Gatherer, Navigator, Order, Smoothing, State, Wanderer};
use navbake_runtime::{Nav, NoPath, Obstacle, Overlay, Position, Query};
use navbake_tests::oracle::{FreeSpace, walking_cost};
use navbake_tests::{cases, scenes};

use crate::trials::{for_all, require};
use crate::walks::{STEPS, Walk, each_network, load_json, point, trips, walk};

const WEST: [f32; 2] = [5.0, 10.0];
const EAST: [f32; 2] = [35.0, 10.0];

/// Two yards and a bridge with a gate. A jump leads from the bridge to the path under it, which
/// joins the east yard by a lane, and the west yard by an alley that only the small agent fits.
fn village(kind: NetworkKind) -> Nav<'static> {
    let options = Options::new().with_agent("small", 0.3).with_agent("large", 0.9);
    load_json(&cases::read("village.json"), &options.with_network(kind))
}

fn gate_closed(nav: &Nav) -> Overlay {
    let mut overlay = Overlay::new(nav);
    overlay.set_door_open(nav.door("gate").unwrap(), false).unwrap();
    overlay
}

fn on_ground(ends: [[f32; 2]; 2]) -> [Position; 2] {
    ends.map(|end| Position::new(end).with_height(0.0))
}

/// The cost of a path, after checking that a navigator walks just that path.
fn cost_both_ways(query: &mut Query, ends: [[f32; 2]; 2]) -> (Result<f32, NoPath>, Walk) {
    let ends = on_ground(ends);
    let walk = walk(Navigator::new(4.0), query, ends, 0.05);
    let path = query.path(ends[0], ends[1]);
    assert_eq!(walk.state, path.map_or_else(State::NoPath, |_| State::Arrived));
    if let Ok(path) = path {
        let walks = path.steps().filter(|step| step.link.is_none());
        let length: f64 = walks.map(|step| point(step.from).distance(point(step.to))).sum();
        assert!((walk.distance - length).abs() < 1e-3, "{} for {length}", walk.distance);
        assert_eq!(walk.links, path.links().collect::<Vec<_>>());
    }
    (path.map(|path| path.cost()), walk)
}

#[test]
fn a_village_with_everything_works_for_two_sizes_of_agent() {
    let nav = village(NetworkKind::Corners);
    let (closed, jump) = (gate_closed(&nav), nav.link("jump").unwrap());
    for agent in nav.agents() {
        let mut query = nav.query().with_agent(agent.id());
        let round_the_mud = ([[1.0, 15.0], [9.0, 15.0]], 4.0 + 2.0 * 8_f32.sqrt());
        // By Snell's law.
        let along_the_road = ([[1.0, 6.0], [9.0, 6.0]], 4.0 + 3_f32.sqrt());
        for (ends, expected) in [round_the_mud, along_the_road, ([WEST, EAST], 30.0)] {
            let cost = cost_both_ways(&mut query, ends).0.unwrap();
            assert!((cost - expected).abs() < 0.01 * expected, "{ends:?}: {cost}, not {expected}");
        }

        let mut query = query.with_overlay(&closed);
        let (_, there) = cost_both_ways(&mut query, [WEST, EAST]);
        assert_eq!((there.state, &there.links[..]), (State::Arrived, &[jump][..]));
        let is_under = |leg: &[Position; 2]| {
            let [x, y] = leg[1].point;
            (19.0..23.0).contains(&x) && (8.0..12.0).contains(&y) && leg[1].height == Some(0.0)
        };
        assert!(there.legs.iter().any(is_under));
        let (cost, back) = cost_both_ways(&mut query, [EAST, WEST]);
        assert_eq!((cost.is_ok(), back.links.len()), (agent.name() == "small", 0));
    }
}

#[test]
fn heights_follow_the_ramps_on_every_mesh_network_at_every_time_step() {
    for &kind in &NetworkKind::ALL[..4] {
        let nav = village(kind);
        for (seconds, &smoothing) in
            STEPS.into_iter().flat_map(|s| Smoothing::ALL.iter().map(move |it| (s, it)))
        {
            let mut query = nav.query().with_agent(nav.agent("large").unwrap());
            let navigator = Navigator::new(14.0).with_smoothing(smoothing);
            let walk = walk(navigator, &mut query, on_ground([EAST, WEST]), seconds);
            assert_eq!(walk.state, State::Arrived);
            for [_, at] in walk.legs {
                let ground = ((10.0 - (at.point[0] - 20.0).abs()) / 2.0).clamp(0.0, 3.0);
                assert!(
                    (at.height.unwrap() - ground).abs() < 1e-3,
                    "{kind:?} {smoothing:?}: {at:?}"
                );
            }
        }
    }
}

#[test]
fn a_navigator_waits_on_a_link_until_the_game_is_done() {
    let nav = village(NetworkKind::Corners);
    let closed = gate_closed(&nav);
    let (mut query, mut navigator) = (nav.query().with_overlay(&closed), Navigator::new(100.0));
    navigator.set_destination(EAST);
    let State::OnLink(crossing) = navigator.tick(&mut query, WEST, 9.0).state else {
        panic!("no link")
    };
    assert_eq!((crossing.from.point, crossing.from.height), ([18.0, 10.0], Some(3.0)));
    assert_eq!((crossing.to.point, crossing.to.height), ([20.0, 5.0], Some(0.0)));
    let in_the_air = Position::new([19.0, 7.0]).with_height(5.0);
    let tick = navigator.tick(&mut query, in_the_air, 9.0);
    assert_eq!((tick.state, tick.position), (State::OnLink(crossing), in_the_air));

    // A jump that was called off is offered again.
    navigator.finish_link();
    assert_eq!(navigator.tick(&mut query, crossing.from, 9.0).state, State::OnLink(crossing));
    navigator.finish_link();
    let tick = navigator.tick(&mut query, crossing.to, 9.0);
    assert_eq!((tick.state, tick.path_changed), (State::Arrived, false));
}

#[test]
fn a_navigator_notices_a_path_that_is_cut_and_a_better_one_but_nothing_else() {
    for &kind in &NetworkKind::ALL[..4] {
        let nav = village(kind);
        let (gate, mut overlay) = (nav.door("gate").unwrap(), Overlay::new(&nav));
        let mut navigator = Navigator::new(1.0).with_smoothing(Smoothing::Shortcut);
        let (large, mut at) = (nav.agent("large").unwrap(), Position::new(WEST));
        navigator.set_destination(EAST);
        let mut tick = |overlay: &Overlay| {
            let tick =
                navigator.tick(&mut nav.query().with_agent(large).with_overlay(overlay), at, 0.1);
            at = tick.position;
            (tick.state, tick.path_changed, navigator.waypoints().any(|it| it.point == [20.0, 5.0]))
        };
        assert_eq!(tick(&overlay), (State::Moving, true, false), "{kind:?}");
        overlay.add_obstacle(&nav, Obstacle::circle([38.0, 2.0], 0.5)).unwrap();
        assert_eq!(tick(&overlay), (State::Moving, false, false), "{kind:?}");
        overlay.set_door_open(gate, false).unwrap();
        assert_eq!(tick(&overlay), (State::Moving, true, true), "{kind:?}");
        overlay.set_link_enabled(nav.link("jump").unwrap(), false).unwrap();
        assert_eq!(tick(&overlay), (State::NoPath(NoPath::Unreachable), true, false), "{kind:?}");
        overlay.set_link_enabled(nav.link("jump").unwrap(), true).unwrap();
        assert_eq!(tick(&overlay), (State::Moving, true, true), "{kind:?}");
        overlay.set_door_open(gate, true).unwrap();
        assert_eq!(tick(&overlay), (State::Moving, true, false), "{kind:?}");
    }
}

#[test]
fn agents_that_share_a_small_budget_all_arrive() {
    let nav = village(NetworkKind::Corners);
    let closed = gate_closed(&nav);
    let mut query = nav.query().with_overlay(&closed).with_budget(1);
    let mut agents = [[WEST, EAST], [EAST, WEST]].map(|[from, to]| {
        let mut navigator = Navigator::new(10.0);
        navigator.set_destination(to);
        (navigator, Walk::starting_at(from))
    });
    for round in 0..200 {
        for (navigator, walk) in &mut agents {
            walk.tick(navigator, &mut query, 0.1);
            assert!(round > 0 || (walk.state, walk.distance) == (State::Planning, 0.0));
        }
    }
    assert!(agents.iter().all(|(_, walk)| walk.state == State::Arrived));
}

#[test]
fn smoothing_never_makes_a_path_dearer() {
    for_all(&[|seed| scenes::everything(seed).into()], 8, |trial| {
        each_network(trial, NetworkKind::ALL, |nav, _| {
            let mut query = nav.query();
            for ends in trips(trial, &mut query, 8) {
                let Ok(path) = query.path(ends[0], ends[1]) else { continue };
                let (planned, links) = (f64::from(path.cost()), path.links().collect::<Vec<_>>());
                let walk = walk(Navigator::new(5.0), &mut query, ends, 0.1);
                require!(walk.links == links, "{ends:?}: by {:?}, not {links:?}", walk.links);
                let legs = walk.legs.iter().map(|leg| {
                    walking_cost(&trial.scene.areas, point(leg[0]), point(leg[1]), trial.slack())
                });
                let jumps = links.iter().map(|link| trial.scene.links[link.index() as usize].cost);
                let cost: f64 = legs.chain(jumps).sum();
                require!(cost <= planned * 1.001 + 1e-3, "{ends:?}: {cost} for {planned}");
            }
            Ok(())
        })
    });
}

#[test]
fn agents_keep_clear_of_doors_that_close_on_their_way() {
    let family = |seed| scenes::with_doors(scenes::rotated_shapes(seed), seed).into();
    for_all(&[family], 12, |trial| {
        let mut shut = trial.scene.clone();
        shut.obstacles.extend(trial.scene.doors.iter().map(|door| door.polygon.clone()));
        let space = FreeSpace::new(&shut, trial.radius);
        each_network(trial, NetworkKind::ALL, |nav, _| {
            let mut overlay = Overlay::new(nav);
            nav.doors().for_each(|door| overlay.set_door_open(door.id, false).unwrap());
            let (mut before, mut after) = (nav.query(), nav.query().with_overlay(&overlay));
            for ([from, to], &smoothing) in
                trips(trial, &mut after, 6).into_iter().zip(Smoothing::ALL.iter().cycle())
            {
                let mut navigator = Navigator::new(5.0).with_smoothing(smoothing);
                navigator.set_destination(to);
                let at = navigator.tick(&mut before, from, 0.7).position;
                if after.locate(at) != Some(at) {
                    continue;
                }
                let is_reachable = after.path(at, to).is_ok();
                let walk = Walk::starting_at(at).finish(&mut navigator, &mut after, 0.1);
                require!((walk.at == to) == is_reachable, "{at:?} to {to:?}: {:?}", walk.state);
                walk.check_clearance(trial, &space)?;
            }
            Ok(())
        })
    });
}

#[test]
fn a_wanderer_takes_links_but_no_closed_door() {
    let nav = village(NetworkKind::Centroids);
    let closed = gate_closed(&nav);
    let mut query = nav.query().with_overlay(&closed);
    let (mut wanderer, mut walk) = (Wanderer::new(Navigator::new(5.0), 1), Walk::starting_at(WEST));
    for _ in 0..20_000 {
        let tick = wanderer.tick(&mut query, walk.at, 0.5);
        walk.record(wanderer.turns(), tick);
        wanderer.finish_link();
    }
    let crosses_the_gate = |[from, to]: &[Position; 2]| {
        from.height > Some(2.0) && (from.point[0] < 21.5) != (to.point[0] < 21.5)
    };
    assert!(!walk.links.is_empty() && !walk.legs.iter().any(crosses_the_gate));
}

#[test]
fn a_gatherer_on_a_bridge_does_not_touch_what_lies_under_it() {
    let nav = village(NetworkKind::Corners);
    let resources = [(EAST, 0.0), ([20.0, 10.0], 0.0), ([20.0, 10.0], 3.0)];
    let resources = resources.map(|(point, height)| Position::new(point).with_height(height));
    let mut gatherer = Gatherer::new(Navigator::new(4.0), resources, Order::Given);
    let (mut query, mut walk) = (nav.query(), Walk::starting_at(WEST));
    for _ in 0..400 {
        let tick = gatherer.tick(&mut query, walk.at, 0.1);
        walk.record(gatherer.turns(), tick);
        gatherer.finish_link();
    }
    assert_eq!((gatherer.collected(), walk.state), (&[2, 0, 1][..], State::Arrived));
}
