//! Forbidden areas, circles, ids that go stale, and saved games.

use std::f64::consts::PI;

use navbake::{Options, bake};
use navbake_runtime::{
    AgentId, AreaId, DoorId, LinkId, Nav, NoPath, Obstacle, Overlay, OverlayError, SavedOverlay,
};
use navbake_tests::Point;
use navbake_tests::oracle::{FreeSpace, Oracle};
use navbake_tests::scenes::{self, Area, Scene, rectangle};

use crate::game::{Game, each_table};
use crate::trials::{Family, for_radii, require};

fn load(scene: &Scene, radius: f64) -> Nav<'static> {
    let baked = bake(&scene.level(), &Options::new().with_radius(radius)).unwrap();
    Nav::copy_from_bytes(&baked.to_bytes()).unwrap()
}

/// Plays in a room of 20 x 10, which a forbidden river crosses from x = 8 to 12.
fn by_the_river(play: impl FnOnce(&mut Game)) {
    let mut scene = Scene::open(20.0, 10.0);
    let polygon = rectangle([8.0, 0.0], [12.0, 10.0]);
    scene.areas.push(Area { name: "river".into(), cost: 2.0, polygon });
    Game::play(&bake(&scene.level(), &Options::new()).unwrap().to_bytes(), |game| {
        game.overlay().set_area_cost(AreaId::from_index(0), f32::INFINITY).unwrap();
        play(game);
    });
}

#[test]
fn paths_go_round_a_forbidden_area_as_round_an_obstacle() {
    let family: Family = |seed| {
        let mut scene = scenes::with_areas(scenes::rotated_shapes(seed), seed);
        scene.areas.truncate(1);
        scene.into()
    };
    // An area is not expanded, so it is like an obstacle only for an agent with no radius.
    for_radii(&[family], &[0.0], 8, |trial| {
        let mut solid = trial.scene.clone();
        solid.obstacles.extend(solid.areas.drain(..).map(|area| area.polygon));
        let (oracle, space) = (Oracle::new(&solid, 0.0), FreeSpace::new(&solid, 0.0));
        each_table(trial, |game| {
            game.overlay().set_area_cost(AreaId::from_index(0), f32::INFINITY).unwrap();
            let mut rng = trial.rng();
            let mut free = || space.random_point(&mut rng);
            for (from, to) in (0..20).filter_map(|_| free().zip(free())) {
                let (route, expected) = (game.route(from, to)?, oracle.cost(from, to));
                let right = trial.agree(route.as_ref().map(|route| route.cost), expected);
                require!(right, "{from} to {to}: expected {expected:?}, got {route:?}");
            }
            Ok(())
        })
    });
}

#[test]
fn rays_nearest_points_and_partial_paths_stop_at_a_forbidden_area() {
    by_the_river(|game| {
        let [west, water, east] = [2.0, 9.0, 18.0].map(|x| Point::new(x, 5.0));
        assert_eq!(game.route(west, east), Ok(None));
        let hit = game.raycast(west, east).unwrap().unwrap();
        let partial = game.partial_route(west, east).unwrap().points.pop().unwrap();
        for bank in [hit, partial, game.nearest(water).unwrap()] {
            assert!(bank.distance(Point::new(8.0, 5.0)) < 1e-3, "{bank}");
            assert_eq!(game.is_reachable(bank, west), Ok(true));
        }
        assert_eq!(game.query().cost([9.0, 5.0], [2.0, 5.0]), Err(NoPath::StartOffMesh));
    });
}

#[test]
fn random_points_keep_out_of_a_forbidden_area() {
    by_the_river(|game| {
        let (rng, west) = (&mut fastrand::Rng::with_seed(1), Some(Point::new(2.0, 5.0)));
        let anywhere: Vec<_> = (0..400).map(|_| game.random_point(rng, None).unwrap().x).collect();
        assert!(anywhere.iter().all(|x| !(8.0..12.0).contains(x)));
        assert!((160..240).contains(&anywhere.iter().filter(|&&x| x < 8.0).count()));
        assert!((0..200).all(|_| game.random_point(rng, west).unwrap().x < 8.0));
    });
}

#[test]
fn a_path_round_a_circle_is_a_little_longer_than_its_tangents_and_arc() {
    let round = |radius: f64| {
        2.0 * (64.0 - radius * radius).sqrt() + radius * (PI - 2.0 * (radius / 8.0).acos())
    };
    for agent in [0.0, 0.5] {
        let nav = load(&Scene::open(20.0, 10.0), agent);
        let mut overlay = Overlay::new(&nav);
        overlay.add_obstacle(&nav, Obstacle::circle([10.0, 5.0], 3.0)).unwrap();
        let length = nav.query().with_overlay(&overlay).cost([2.0, 5.0], [18.0, 5.0]).unwrap();
        let bounds = round(3.0 + agent)..round(1.02 * (3.0 + agent));
        assert!(bounds.contains(&length.into()), "{length} is not in {bounds:?}");
    }
}

#[test]
fn a_removed_obstacles_id_does_not_reach_the_next_one() {
    let nav = load(&Scene::open(20.0, 10.0), 0.0);
    let is_clear =
        |overlay: &Overlay| nav.query().with_overlay(overlay).clear_shot([2.0, 5.0], [18.0, 5.0]);
    let [in_the_way, aside] = [5.0, 8.0].map(|y| Obstacle::circle([10.0, y], 1.0));
    let mut overlay = Overlay::new(&nav);
    let first = overlay.add_obstacle(&nav, in_the_way.clone()).unwrap();
    assert!(!is_clear(&overlay));
    overlay.move_obstacle(&nav, first, aside.clone()).unwrap();
    assert!(is_clear(&overlay));
    overlay.remove_obstacle(first).unwrap();

    let second = overlay.add_obstacle(&nav, in_the_way).unwrap();
    assert_eq!(overlay.move_obstacle(&nav, first, aside), Err(OverlayError::UnknownId));
    assert_eq!(overlay.remove_obstacle(first), Err(OverlayError::UnknownId));
    assert!(!is_clear(&overlay));
    overlay.remove_obstacle(second).unwrap();
    assert!(is_clear(&overlay));
}

#[test]
fn ids_and_overlays_of_another_file_are_refused() {
    let (nav, other) = (load(&Scene::open(20.0, 10.0), 0.0), load(&scenes::everything(1), 0.0));
    let (mut own, mut foreign) = (Overlay::new(&nav), Overlay::new(&other));
    for mut query in
        [nav.query().with_overlay(&foreign), nav.query().with_agent(AgentId::from_index(1))]
    {
        assert_eq!(query.cost([1.0, 1.0], [2.0, 2.0]), Err(NoPath::WrongFile));
    }
    let circle = Obstacle::circle([5.0, 5.0], 1.0);
    assert_eq!(foreign.add_obstacle(&nav, circle), Err(OverlayError::WrongFile));
    assert_eq!(foreign.save(&nav), Err(OverlayError::WrongFile));
    for index in [0, u32::MAX] {
        let refusals = [
            own.set_door_open(DoorId::from_index(index), false),
            own.set_link_enabled(LinkId::from_index(index), false),
            own.set_area_cost(AreaId::from_index(index), 2.0),
        ];
        assert!(refusals.iter().all(|refusal| *refusal == Err(OverlayError::UnknownId)));
    }
}

#[test]
fn an_overlay_saved_as_json_gives_the_same_paths_and_keeps_its_ids() {
    let scene = scenes::everything(2);
    let nav = load(&scene, 0.3);
    let mut overlay = Overlay::new(&nav);
    overlay.set_door_open(DoorId::from_index(1), false).unwrap();
    overlay.set_link_enabled(LinkId::from_index(0), false).unwrap();
    overlay.set_area_cost(AreaId::from_index(0), f32::INFINITY).unwrap();
    let mut add = |x| overlay.add_obstacle(&nav, Obstacle::circle([x, 15.0], 4.0)).unwrap();
    let (removed, kept) = (add(10.0), add(25.0));
    overlay.remove_obstacle(removed).unwrap();

    let json = serde_json::to_string(&overlay.save(&nav).unwrap()).unwrap();
    let saved: SavedOverlay = serde_json::from_str(&json).unwrap();
    let restored = Overlay::restore(&nav, &saved).unwrap();
    assert!(restored.obstacles().map(|(id, _)| id).eq([kept]));
    assert_eq!(restored.save(&nav).as_ref(), Ok(&saved));
    let distances = |overlay: &Overlay| {
        let (mut query, rng) =
            (nav.query().with_overlay(overlay), &mut fastrand::Rng::with_seed(1));
        let mut any = || scene.any_point(rng).as_vec2();
        (0..100).map(|_| query.cost(any(), any())).collect::<Vec<_>>()
    };
    assert_eq!(distances(&restored), distances(&overlay));
    assert_ne!(distances(&restored), distances(&Overlay::new(&nav)));

    let elsewhere = Overlay::restore(&load(&Scene::open(5.0, 5.0), 0.0), &saved);
    assert!(matches!(elsewhere, Err(OverlayError::UnknownName { what: "door", .. })));
}

#[test]
fn a_saved_obstacle_stays_put_when_a_new_bake_moves_the_origin() {
    let far = Point::new(500_000.0, 4_000_000.0);
    let [before, after] =
        [20.0, 3000.0].map(|size| load(&Scene::open(size, size).moved(|it| it + far), 0.0));
    assert_ne!(before.origin(), after.origin());
    let at = |nav: &Nav, x: f64| nav.to_local(&[far.x + x, far.y + 5.0]).unwrap();
    let mut overlay = Overlay::new(&before);
    overlay.add_obstacle(&before, Obstacle::circle(at(&before, 10.0), 1.0)).unwrap();

    let restored = Overlay::restore(&after, &overlay.save(&before).unwrap()).unwrap();
    let hit = after.query().with_overlay(&restored).raycast(at(&after, 2.0), at(&after, 18.0));
    assert!((hit.unwrap().unwrap().distance - 7.0).abs() < 0.01);
}
