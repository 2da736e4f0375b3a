//! Lengths that were published, or worked out without navbake.

use std::path::PathBuf;

use navbake::{Options, TableKind, bake};
use navbake_level::Level;
use navbake_tests::oracle::{FreeSpace, Oracle};
use navbake_tests::scenes::{Grid, Scene};
use navbake_tests::{Point, cases, tolerance};

use crate::game::{Game, each_table};
use crate::lengths::{check_leg, check_path};
use crate::trials::{Trial, require};

#[test]
fn every_known_case_holds() {
    for case in cases::all() {
        let mut trial = Trial::from(Scene::from_json(&cases::read(&case.level)));
        trial.radius = case.radius;
        let space = FreeSpace::new(&trial.scene, case.radius);
        let verdict = each_table(&trial, |game| {
            let route = game.route(case.from, case.to)?;
            require!(case.accepts(route.as_ref().map(|route| route.length)), "got {route:?}");
            route
                .iter()
                .flat_map(|route| route.legs())
                .try_for_each(|leg| check_leg(&trial, &space, leg))
        });
        assert_eq!(verdict, Ok(()), "{case:?}");
    }
}

fn map_file(name: &str) -> PathBuf {
    let data =
        std::env::var_os("NAVBAKE_DATA").expect("NAVBAKE_DATA names the folder that holds maps/");
    PathBuf::from(data).join("maps").join(name)
}

fn map_level(name: &str) -> Level {
    navbake_import::load(map_file(name), &navbake_import::Options::new()).unwrap().level
}

fn scenario(name: &str) -> Vec<([Point; 2], f64)> {
    let queries = navbake_import::load_queries(map_file(name)).unwrap().into_iter();
    queries
        .map(|query| {
            ([&query.from, &query.to].map(|end| Point::from_slice(end)), query.length.unwrap())
        })
        .collect()
}

fn assert_published_lengths(map: &str, queries: &str, count: usize) {
    let queries = scenario(queries);
    assert_eq!(queries.len(), count);
    let bytes = bake(&map_level(map), &Options::new()).unwrap().to_bytes();
    Game::play(&bytes, |game| {
        let wrong = queries.iter().filter_map(|&([from, to], expected)| {
            let got = game.route(from, to).map(|route| route.map(|route| route.length));
            let right =
                matches!(got, Ok(Some(got)) if (got - expected).abs() <= tolerance(expected));
            (!right).then(|| format!("{from} to {to}: expected {expected}, got {got:?}"))
        });
        assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
    });
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn across_the_cape_has_its_published_lengths() {
    assert_published_lengths("AcrosstheCape.map", "AcrosstheCape.euclidean.scen", 201);
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn iron_harvest_has_its_published_lengths() {
    assert_published_lengths("scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen", 2000);
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn the_longest_paths_on_arena2_equal_brute_force() {
    let trial =
        Trial::from(Grid::from_map(&std::fs::read_to_string(map_file("arena2.map")).unwrap()));
    let oracle = Oracle::new(&trial.scene, 0.0);
    // The file is sorted by length.
    let longest = scenario("arena2.map.scen").into_iter().rev().step_by(5).take(60);
    let queries: Vec<_> =
        longest.map(|([from, to], _)| ([from, to], oracle.costs_between_sides(from, to))).collect();
    for &table in TableKind::ALL {
        let bytes =
            bake(&map_level("arena2.map"), &Options::new().with_table(table)).unwrap().to_bytes();
        Game::play(&bytes, |game| {
            for (ends, lengths) in &queries {
                assert_eq!(
                    check_path(game, &trial, oracle.space(), *ends, lengths),
                    Ok(()),
                    "{table:?}"
                );
            }
        });
    }
}

#[test]
fn costs_hold_in_a_maze_whose_paths_fill_the_tables_range() {
    for (walls, height) in
        (2..24).flat_map(|walls| [40.0, 50.0, 63.0].map(|height| (walls, height)))
    {
        let mut scene = Scene::open(f64::from(walls + 1), height);
        for wall in 1..=walls {
            let (x, gap) = (f64::from(wall), f64::from(wall % 2));
            scene.walls.push(vec![Point::new(x, 1.0 - gap), Point::new(x, height - gap)]);
        }
        let options = Options::new().with_table(TableKind::Compact);
        let bytes = bake(&scene.level(), &options).unwrap().to_bytes();
        let nav = navbake_runtime::Nav::from_bytes(&bytes).unwrap();
        let last = if walls % 2 == 1 { 1.0 } else { height - 1.0 };
        let (from, to) = ([0.0, 1.0], [walls as f32 + 1.0, last as f32]);
        let (_, cost) = nav.query().nearest_goal(from, [to]).unwrap();
        let zigzag = f64::from(walls + 1) * (height - 2.0).hypot(1.0);
        assert!((f64::from(cost) - zigzag).abs() < 1e-5 * zigzag, "{walls} walls: {cost}");
    }
}
