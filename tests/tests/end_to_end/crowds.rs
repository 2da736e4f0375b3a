//! Solids that overlap thousands of others once they are expanded. Finding every crossing of their
//! outlines would take hours and more memory than there is.

use fastrand::Rng;
use navbake::{Options, bake};
use navbake_level::Level;
use navbake_tests::Point;
use navbake_tests::scenes::{Scene, turned_box};

use crate::game::Game;

/// A scanned map: a round room, whose wall is a wide belt of noise. Also its solid cells' middles.
fn scan(side: usize, noise: f64) -> (Level, Vec<Point>) {
    let (mut rng, middle) = (Rng::with_seed(1), side as f64 / 2.0);
    let (mut map, mut solid) = (format!("type octile\nheight {side}\nwidth {side}\nmap\n"), vec![]);
    for y in 0..side {
        for x in 0..side {
            let cell = Point::new(x as f64, y as f64) + 0.5;
            let is_solid = (cell - middle).length() > 0.7 * middle && rng.f64() < noise;
            solid.extend(is_solid.then_some(cell));
            map.push(if is_solid { '@' } else { '.' });
        }
        map.push('\n');
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scan.map");
    std::fs::write(&path, map).unwrap();
    (navbake_import::load(path, &navbake_import::Options::new()).unwrap().level, solid)
}

fn check_scan(side: usize, noise: f64, radius: f64) {
    let (level, solid) = scan(side, noise);
    let bytes = bake(&level, &Options::new().with_radius(radius)).unwrap().to_bytes();
    let (mut rng, side) = (Rng::with_seed(2), side as f64);
    Game::play(&bytes, |game| {
        for _ in 0..200 {
            let out = 0.35 * side - radius * (0.8 + 0.4 * rng.f64());
            let point = Point::from_angle(7.0 * rng.f64()) * out + side / 2.0;
            let gap = |cell: &Point| ((*cell - point).abs() - 0.5).max(Point::ZERO).length();
            let room = solid.iter().map(gap).fold(f64::INFINITY, f64::min) / radius;
            let position = game.local(point);
            let is_walkable = game.query().with_snap(0.0).locate(position).is_some();
            assert!(if is_walkable { room > 0.999 } else { room < 1.083 }, "{point}: {room}");
        }
    });
}

#[test]
fn a_noisy_scan_bakes_for_a_radius_of_many_cells() {
    check_scan(150, 0.3, 40.0);
    check_scan(150, 0.05, 6.0);
}

#[test]
fn thousands_of_obstacles_may_overlap() {
    let (mut scene, mut rng) = (Scene::open(40.0, 30.0), Rng::with_seed(3));
    for _ in 0..5000 {
        let centre = Point::new(20.0, 15.0) + Point::new(rng.f64(), rng.f64()) * 1e-3;
        scene.obstacles.push(turned_box(&mut rng, centre, Point::new(8.0, 6.0)));
    }
    let baked = bake(&scene.level(), &Options::new()).unwrap();
    let disc = 40.0 * 30.0 - baked.agents().next().unwrap().walkable_area;
    assert!((disc / (25.0 * std::f64::consts::PI) - 1.0).abs() < 5e-3, "{disc}");
}
