//! Grids from levels.

use fastrand::Rng;
use navbake_grid::{Grid, GridError, Neighbours, Raster, RasterOptions};
use navbake_level::{Area, Floor, Ground, Level, Point, Polygon};
use navbake_search::Graph;

fn level(floor: Floor) -> Level {
    Level::builder().with_floor(floor).build().unwrap()
}

fn room() -> Floor {
    Floor::flat(Polygon::rectangle([-5.0, -5.0], [15.0, 5.0]))
}

fn connects(raster: &Raster, a: Point, b: Point) -> bool {
    raster.grid().regions().are_connected(raster.node_at(a).unwrap(), raster.node_at(b).unwrap())
}

#[test]
fn a_tile_map_comes_back_unchanged_for_any_agent_that_fits_a_tile() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/five-by-five.map");
    let map = navbake_import::load_grid(file).unwrap();
    let grid = Grid::from_open(map.width, map.height, Neighbours::Eight, &map.open).unwrap();
    let level = navbake_import::load(file, &navbake_import::Options::new()).unwrap().level;
    for radius in [0.0, 0.3, 0.5] {
        let raster = Raster::new(&level, RasterOptions::new(1.0).with_radius(radius)).unwrap();
        assert_eq!(raster.grid(), &grid, "{radius}");
    }
}

#[test]
fn a_wall_of_no_thickness_blocks_wherever_it_falls() {
    for x in [3.0, 3.2, 3.5] {
        let line = vec![[x, -9.0], [x, 0.0], [x, 9.0]];
        for floor in [room().with_wall(line.clone()), room().with_obstacle(line)] {
            let raster = Raster::new(&level(floor), RasterOptions::new(1.0)).unwrap();
            assert!(!connects(&raster, [0.0, 0.0], [9.0, 0.0]));
            assert_eq!(raster.grid().regions().sizes().iter().sum::<usize>(), 190);
        }
    }
}

#[test]
fn a_gap_lets_through_only_an_agent_that_fits() {
    let floor =
        room().with_wall(vec![[3.0, -5.0], [3.0, -1.0]]).with_wall(vec![[3.0, 1.0], [3.0, 5.0]]);
    for (radius, fits) in [(0.85, true), (1.01, false)] {
        let raster =
            Raster::new(&level(floor.clone()), RasterOptions::new(0.25).with_radius(radius));
        assert_eq!(connects(&raster.unwrap(), [0.0, 0.0], [9.0, 0.0]), fits);
    }
}

#[test]
fn the_later_area_sets_the_cost_and_opens_no_obstacle() {
    let area = |name, cost, from| {
        Area::new(name, cost, vec![Polygon::rectangle([from, -5.0], [15.0, 5.0])])
    };
    let floor = (room().with_area(area("mud", 3.0, 0.0)).with_area(area("road", 0.5, 5.0)))
        .with_obstacle(Polygon::rectangle([9.0, -3.0], [14.0, 3.0]));
    let raster = Raster::new(&level(floor), RasterOptions::new(1.0)).unwrap();
    let costs =
        [-2.5, 2.5, 6.5, 11.5].map(|x| raster.grid().cost(raster.node_at([x, 0.5]).unwrap()));
    assert_eq!(costs, [1.0, 3.0, 0.5, Grid::BLOCKED]);
    assert_eq!(raster.node_at([-5.5, 0.0]), None);
}

#[test]
fn the_seam_between_two_triangles_is_no_wall() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [7.0, 0.0, 1.0], [7.0, 3.0, 1.0], [0.0, 3.0, 0.0]];
    let ramp = Floor::new("ramp", Ground::Surface(vec![[a, b, c], [a, d, c]]));
    let raster = Raster::new(&level(ramp), RasterOptions::new(1.0).with_radius(0.4)).unwrap();
    assert_eq!(raster.grid().regions().sizes(), [21]);
}

#[test]
fn every_move_is_clear_and_every_roomy_cell_is_open() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut rings = Vec::new();
        for _ in 0..5 {
            let (x, y, size) =
                (random.f64() * 20.0 - 6.0, random.f64() * 10.0 - 6.0, random.f64() * 5.0);
            rings.push(
                [(); 4].map(|()| [x + random.f64() * size, y + random.f64() * size]).to_vec(),
            );
        }
        let level = level(rings.iter().cloned().fold(room(), Floor::with_obstacle));
        let (cell, radius) = (0.4 + random.f64(), 0.01 + random.f64().powi(2));
        let raster = Raster::new(&level, RasterOptions::new(cell).with_radius(radius)).unwrap();
        let clear = |from: Point, to: Point, radius: f64| {
            let inside = (from[0] - 5.0).abs() <= 10.0 - radius && from[1].abs() <= 5.0 - radius;
            inside && navbake_geometry::clear_shot(from, to, radius, &rings)
        };
        for node in 0..raster.grid().node_count() as u32 {
            let centre = raster.centre(node);
            assert_eq!(raster.node_at(centre), Some(node));
            assert!(raster.grid().is_open(node) || !clear(centre, centre, radius + cell * 0.71));
            raster.grid().successors(&node, |next, _| {
                assert!(clear(centre, raster.centre(next), radius - 1e-4), "seed {seed}");
            });
        }
    }
}

#[test]
fn bad_options_are_refused() {
    let refusal = |options| Raster::new(&level(room()), options).unwrap_err();
    for size in [0.0, -1.0, 1e-9, f64::INFINITY, f64::NAN] {
        assert!(matches!(refusal(RasterOptions::new(size)), GridError::CellSize { .. }));
    }
    for radius in [-1.0, 1e9, f64::NAN] {
        assert!(matches!(
            refusal(RasterOptions::new(1.0).with_radius(radius)),
            GridError::Radius { .. }
        ));
    }
    assert!(matches!(refusal(RasterOptions::new(0.001)), GridError::Size { .. }));
    assert!(matches!(
        refusal(RasterOptions::new(1.0).with_floor(1)),
        GridError::Floor { floors: 1, .. }
    ));
}
