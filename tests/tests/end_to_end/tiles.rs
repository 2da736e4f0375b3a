//! A level has the same paths cut into tiles as in one piece, and with no index as with one.

use fastrand::Rng;
use navbake::{Options, bake};
use navbake_level::Level;
use navbake_runtime::{Nav, NoPath};
use navbake_tests::scenes::{self, Bridge};
use navbake_tests::tolerance;

use crate::trials::effort;

/// Compares the costs of random trips with those of the level in one piece, with an index.
fn assert_same_costs(level: &Level, radius: f64, tile_size: f64, trips: usize, name: &str) {
    let options = Options::new().with_radius(radius);
    let whole = bake(level, &options).unwrap().nav();
    let tiled = options.clone().with_tile_size(tile_size);
    for options in [options.with_index(false), tiled.clone(), tiled.with_index(false)] {
        let nav = Nav::copy_from_bytes(&bake(level, &options).unwrap().to_bytes()).unwrap();
        let (mut expected, mut query, mut rng) = (whole.query(), nav.query(), Rng::with_seed(7));
        let [area, own] = [&expected, &query].map(|query| query.agent().walkable_area());
        assert!((own - area).abs() < 1e-4 * area, "{name}: {own}, not {area}, with {options:?}");
        for _ in 0..trips {
            let [from, to] = [(); 2].map(|()| expected.random_point(|| rng.u32(..)).unwrap());
            let (cost, got) = (expected.cost(from, to), query.path(from, to).map(|it| it.cost()));
            let is_same = match (cost, got) {
                (Ok(cost), Ok(got)) => f64::from(cost - got).abs() <= tolerance(cost.into()),
                _ => cost == got,
            };
            assert!(
                is_same,
                "{name}: {from:?} to {to:?} is {got:?}, not {cost:?}, with {options:?}"
            );
        }
    }
}

/// Links that cost no less than a straight walk leave a search its straight-line bound.
fn with_dear_links(seed: u64) -> Level {
    let mut scene = scenes::with_links(scenes::lattice_boxes(seed), seed);
    scene.links.iter_mut().for_each(|link| link.cost = link.from.distance(link.to));
    scene.level()
}

#[test]
fn random_levels_have_the_same_lengths_however_they_are_baked() {
    for seed in 0..12 * effort() {
        let (radius, tile_size) =
            ([0.0, 0.3, 0.7][seed as usize % 3], [2.0, 8.0][seed as usize % 2]);
        let levels = [
            scenes::rotated_shapes(seed).level(),
            scenes::lattice_boxes(seed).level(),
            scenes::tangled_shapes(seed).level(),
            scenes::turned_lattice(seed).level(),
            Bridge::random(seed).level(),
            scenes::with_links(scenes::rotated_shapes(seed), seed).level(),
            with_dear_links(seed),
        ];
        for (kind, level) in levels.iter().enumerate() {
            assert_same_costs(level, radius, tile_size, 40, &format!("kind {kind}, seed {seed}"));
        }
    }
}

#[test]
fn a_slanted_wall_gets_no_corner_where_it_leaves_a_tile() {
    let level = r#"{"boundary": [[0,0],[16,0],[16,16],[0,16]], "obstacles": [[[5.1,3.3],[11.7,6.2],[6.4,12.9]]]}"#;
    let nodes = |options: Options| {
        let baked = bake(&Level::from_json(level).unwrap(), &options.with_radius(0.4)).unwrap();
        baked.agents().next().unwrap().nodes
    };
    assert_eq!(nodes(Options::new().with_tile_size(8.0)), nodes(Options::new()));
}

#[test]
fn a_wall_on_the_border_of_a_tile_is_still_a_wall() {
    // A room, a wall from 7 to 8, and a slot that is too narrow to stand in.
    let level = r#"{"boundary": [[0,0],[16,0],[16,16],[8.5,16],[8.5,20],[8,20],[8,10],[7,10],[7,24],[0,24]]}"#;
    for options in [Options::new(), Options::new().with_tile_size(8.0)] {
        let nav = bake(&Level::from_json(level).unwrap(), &options.with_radius(0.4)).unwrap().nav();
        let walls = nav.outline().filter(|edge| !edge.is_seam).map(|edge| edge.ends);
        let length: f32 = walls.map(|[a, b]| (a[0] - b[0]).hypot(a[1] - b[1])).sum();
        assert!((length - 100.0).abs() < 0.001, "{length}");
        let mut query = nav.query().with_snap(2.0);
        assert_eq!(query.cost([8.1, 19.5], [2.0, 19.5]), Err(NoPath::StartOffMesh));
    }
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn public_maps_have_the_same_lengths_however_they_are_baked() {
    let maps = [
        "arena2.map",
        "brc202d.map",
        "Aftershock.map",
        "AcrosstheCape.map",
        "Aurora.map",
        "scene_mp_2p_01.mesh",
    ];
    for (name, radius) in maps.into_iter().zip([0.4, 0.0].into_iter().cycle()) {
        let level = navbake_import::load(
            format!("{}/maps/{name}", std::env::var("NAVBAKE_DATA").unwrap()),
            &Default::default(),
        );
        assert_same_costs(&level.unwrap().level, radius, 32.0, 300, name);
    }
}
