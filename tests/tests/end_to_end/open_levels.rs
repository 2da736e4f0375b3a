//! Wide open levels, which have no index. Work is counted in edges, which is the same on any machine.

use fastrand::Rng;
use navbake::{Options, TableKind, bake};
use navbake_runtime::{Nav, NoPath, Obstacle, Overlay, Position, Query, SharedGoal};
use navbake_tests::Point;
use navbake_tests::scenes::{Link, Scene, rectangle, savanna};

/// Trying every corner of this level takes several times so many.
const FEW_EDGES: u64 = 200_000;

fn field() -> Scene {
    savanna(600, 1)
}

fn baked(scene: &Scene, options: Options) -> Nav<'static> {
    bake(&scene.level(), &options).unwrap().nav()
}

fn any_point(query: &mut Query, rng: &mut Rng) -> Position {
    query.random_point(|| rng.u32(..)).unwrap()
}

#[test]
fn teleports_leave_a_search_narrow_and_exact() {
    let (mut scene, mut rng) = (field(), Rng::with_seed(1));
    let bare = baked(&scene, Options::new().with_index(false));
    for index in 0..6 {
        let [from, to] = [(); 2]
            .map(|()| Point::from(any_point(&mut bare.query(), &mut rng).point.map(f64::from)));
        scene.links.push(Link {
            name: format!("gate{index}"),
            from,
            to,
            cost: 1.0,
            one_way: index % 2 == 0,
        });
    }
    let [bare, indexed] =
        [Options::new().with_index(false), Options::new().with_table(TableKind::None)]
            .map(|it| baked(&scene, it));
    let (mut query, mut by_edges, mut taken) = (bare.query(), indexed.query(), 0);
    for _ in 0..100 {
        let [from, to] = [(); 2].map(|()| any_point(&mut query, &mut rng));
        // A search for all goals has no bound that could be wrong.
        let path = query.path(from, to).unwrap();
        let expected = by_edges.path_to_shared(from, &mut SharedGoal::new(to)).unwrap().cost();
        assert!((path.cost() - expected).abs() < 1e-5 * expected, "{from:?} {to:?}");
        taken += path.links().len();
    }
    assert!(taken > 30, "{taken}");
    assert!(query.search_effort() < FEW_EDGES, "{}", query.search_effort());
}

#[test]
fn a_long_wall_earns_an_open_level_an_index() {
    let nodes = |scene: &Scene| baked(scene, Options::new()).query().agent().nodes().len();
    let mut scene = savanna(1000, 1);
    assert_eq!(nodes(&scene), 0);
    let side = scene.size();
    scene.obstacles.push(rectangle([side / 2.0, 0.0], [side / 2.0 + 2.0, 0.9 * side]));
    assert!(nodes(&scene) > 0);
}

#[test]
fn a_goal_that_obstacles_wall_in_is_given_up_early() {
    let nav = baked(&field(), Options::new().with_index(false));
    let mut overlay = Overlay::new(&nav);
    for [x, y] in [[-2.0, 0.0], [2.0, 0.0], [0.0, -2.0], [0.0, 2.0]] {
        overlay.add_obstacle(&nav, Obstacle::circle([300.0 + x, 300.0 + y], 1.6)).unwrap();
    }
    let mut query = nav.query().with_overlay(&overlay);
    assert_eq!(query.cost([20.0, 20.0], [300.0, 300.0]), Err(NoPath::Unreachable));
    assert!(query.search_effort() < FEW_EDGES, "{}", query.search_effort());
}

#[test]
fn a_partial_path_to_an_obstacle_does_not_search_the_whole_level() {
    let nav = baked(&field(), Options::new().with_index(false));
    let mut overlay = Overlay::new(&nav);
    overlay.add_obstacle(&nav, Obstacle::circle([300.0, 300.0], 3.0)).unwrap();
    let mut query = nav.query().with_overlay(&overlay);
    let path = query.partial_path([20.0, 20.0], [299.0, 300.0]).unwrap();
    let [x, y] = path.points()[path.points().len() - 1];
    assert!(path.is_partial() && (x - 299.0).hypot(y - 300.0) < 2.3, "{x} {y}");
    assert!(query.search_effort() < FEW_EDGES / 10, "{}", query.search_effort());
}

#[test]
fn a_shared_goal_in_the_open_gives_the_same_paths_without_a_flood() {
    let (nav, mut rng) = (baked(&field(), Options::new().with_index(false)), Rng::with_seed(2));
    let (mut query, mut alone) = (nav.query(), nav.query());
    let mut goal = SharedGoal::new(any_point(&mut query, &mut rng));
    for _ in 0..20 {
        let from = any_point(&mut query, &mut rng);
        let shared = query.path_to_shared(from, &mut goal).unwrap().length();
        assert!((shared - alone.cost(from, goal.position()).unwrap()).abs() < 1e-5 * shared);
    }
    assert!(query.search_effort() < FEW_EDGES, "{}", query.search_effort());
}
