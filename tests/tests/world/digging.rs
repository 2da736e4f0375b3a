//! Random edits give the lengths of brute force and of a fresh bake.

use fastrand::Rng;
use navbake::{Options, bake};
use navbake_level::Level;
use navbake_runtime::{Nav, Scratch};
use navbake_tests::oracle::Oracle;
use navbake_tests::scenes::{self, Area, Grid, Scene, rectangle};
use navbake_tests::{Point, tolerance};
use navbake_world::{Edit, World};

fn ring(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().map(Point::to_array).collect()
}

/// Checks random trips in the world as it is, after saving, with a new index, and in a fresh bake.
fn assert_matches(world: &World, scratch: &mut Scratch, scene: &Scene, radius: f64, name: &str) {
    let (oracle, mut rng) = (Oracle::new(scene, radius), Rng::with_seed(3));
    let mut indexed = world.clone();
    indexed.reindex().unwrap();
    let saved = Nav::copy_from_bytes(&world.to_bytes()).unwrap();
    let fresh = bake(&scene.level(), &Options::new().with_radius(radius)).unwrap().nav();
    let mut queries =
        [world.nav().query_in(scratch), indexed.nav().query(), saved.query(), fresh.query()];
    for _ in 0..25 {
        let [Some(from), Some(to)] = [(); 2].map(|()| oracle.space().random_point(&mut rng)) else {
            return;
        };
        let expected = oracle.cost(from, to);
        for (kind, query) in ["edited", "indexed", "saved", "fresh"].iter().zip(&mut queries) {
            let got = query.cost(from.as_vec2(), to.as_vec2()).ok().map(f64::from);
            let is_same = match (got, expected) {
                (Some(got), Some(cost)) if scene.areas.is_empty() => {
                    (got - cost).abs() <= tolerance(cost)
                }
                (Some(got), Some(cost)) => (got / cost - 1.0).abs() <= 0.02,
                _ => got == expected,
            };
            assert!(is_same, "{name}, {kind}: {from} to {to} is {got:?}, not {expected:?}");
        }
    }
}

/// The part of a convex ring that is to the left of a line.
fn left_of(ring: &[Point], [a, b]: [Point; 2]) -> Vec<Point> {
    let (side, mut part) = (|point: Point| (b - a).perp_dot(point - a), Vec::new());
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        part.extend((side(from) >= 0.0).then_some(from));
        if side(from) * side(to) < 0.0 {
            part.push(from.lerp(to, side(from) / (side(from) - side(to))));
        }
    }
    part
}

/// Convex pieces, which overlap, that cover a convex solid less a convex, anticlockwise hole.
fn without(solid: &[Point], hole: &[Point]) -> Vec<Vec<Point>> {
    let edges = || hole.iter().zip(hole.iter().cycle().skip(1));
    if edges().fold(solid.to_vec(), |rest, (&a, &b)| left_of(&rest, [a, b])).len() < 3 {
        return vec![solid.to_vec()];
    }
    edges().map(|(&a, &b)| left_of(solid, [b, a])).filter(|piece| piece.len() >= 3).collect()
}

fn anticlockwise(mut ring: Vec<Point>) -> Vec<Point> {
    if (ring[1] - ring[0]).perp_dot(ring[2] - ring[1]) < 0.0 {
        ring.reverse();
    }
    ring
}

#[test]
fn solids_and_holes_at_any_angle_come_go_and_move() {
    for seed in 0..12 {
        // Pieces of a solid have other corners than the whole, so holes are tried without a radius.
        let (radius, mut rng) = ([0.0, 0.4][seed as usize % 2], Rng::with_seed(seed));
        let (base, mut scratch) = (Scene::open(30.0, 20.0), Scratch::new());
        let options = Options::new().with_radius(radius).with_tile_size(8.0);
        let mut world = World::new(&base.level(), &options).unwrap();
        let mut standing: Vec<(String, bool, Vec<Point>)> = Vec::new();
        for step in 0..30 {
            let edit = if standing.len() < 4 || rng.u8(..3) > 0 {
                let centre = Point::new(5.0 + 20.0 * rng.f64(), 5.0 + 10.0 * rng.f64());
                let size = Point::new(1.0 + 6.0 * rng.f64(), 1.0 + 2.0 * rng.f64());
                let shape = anticlockwise(scenes::turned_box(&mut rng, centre, size));
                let (id, is_hole) = (step.to_string(), radius == 0.0 && rng.u8(..4) == 0);
                standing.push((id.clone(), is_hole, shape.clone()));
                if is_hole { Edit::ground(id, ring(&shape)) } else { Edit::solid(id, ring(&shape)) }
            } else {
                let (id, is_hole, shape) = standing.remove(rng.usize(..standing.len()));
                let by = Point::new(rng.f64(), rng.f64()) - 0.5;
                if is_hole || rng.bool() {
                    Edit::remove(id)
                } else {
                    standing.push((id.clone(), false, shape.iter().map(|&it| it + by).collect()));
                    Edit::move_by(id, [by.x, by.y, 0.0])
                }
            };
            world.edit(edit).unwrap();
            // This leaves what the next edit outdates in the memory.
            _ = world.nav().query_in(&mut scratch).cost([0.5, 10.0], [29.5, 10.0]);
            if step % 10 == 9 {
                let mut scene = base.clone();
                for (_, is_hole, shape) in &standing {
                    if *is_hole {
                        scene.obstacles =
                            scene.obstacles.iter().flat_map(|it| without(it, shape)).collect();
                    } else {
                        scene.obstacles.push(shape.clone());
                    }
                }
                assert_matches(
                    &world,
                    &mut scratch,
                    &scene,
                    radius,
                    &format!("seed {seed}, step {step}"),
                );
            }
        }
    }
}

#[test]
fn cells_are_dug_and_filled_inside_and_beyond_the_level() {
    const SIDE: usize = 14;
    for seed in 0..8 {
        let (radius, mut rng) = ([0.0, 0.3][seed as usize % 2], Rng::with_seed(seed));
        let mut open = [[false; SIDE]; SIDE];
        open[2..SIDE - 2].iter_mut().for_each(|row| row[2..SIDE - 2].fill_with(|| rng.u8(..4) > 0));
        let level = Level::from_grid([SIDE; 2], |x, y| open[y][x]).unwrap();
        let options = Options::new().with_radius(radius).with_tile_size(4.0);
        let (mut world, mut scratch) = (World::new(&level, &options).unwrap(), Scratch::new());
        for round in 0..3 {
            let mut change = |_| {
                let ([x, y], is_open) = ([(); 2].map(|()| rng.usize(..SIDE)), rng.u8(..4) > 0);
                open[y][x] = is_open;
                Edit::cell([x as i64, y as i64], 1.0, is_open)
            };
            world.edit_all((0..25).map(&mut change)).unwrap();
            (0..25).map(change).for_each(|edit| world.edit(edit).unwrap());
            let rows = open.map(|row| row.map(|it| if it { "." } else { "@" }).concat()).join("\n");
            let grid =
                Grid::from_map(&format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{rows}\n"));
            assert_matches(
                &world,
                &mut scratch,
                &grid.scene(),
                radius,
                &format!("seed {seed}, round {round}"),
            );
        }
    }
}

#[test]
fn the_later_of_two_areas_wins_and_removing_one_uncovers_the_other() {
    let (mut scene, mut scratch) = (Scene::open(20.0, 12.0), Scratch::new());
    let mut world = World::new(&scene.level(), &Options::new().with_tile_size(8.0)).unwrap();
    for (name, cost, min, max) in [
        ("mud", 3.0, [3.0, 1.0], [12.0, 9.0]),
        ("road", 0.5, [1.0, 5.0], [19.0, 7.0]),
        ("fire", 6.0, [10.0, 3.0], [15.0, 11.0]),
    ] {
        let polygon = rectangle(min, max);
        world.edit(Edit::area(name, cost, ring(&polygon))).unwrap();
        scene.areas.push(Area { name: name.into(), cost, polygon });
    }
    assert_matches(&world, &mut scratch, &scene, 0.0, "all");
    for gone in [1, 0] {
        let name = scene.areas.remove(gone).name;
        world.edit(Edit::remove(&name)).unwrap();
        assert_matches(&world, &mut scratch, &scene, 0.0, &name);
    }
}

#[test]
fn a_solid_that_covered_whole_tiles_leaves_no_hole() {
    let mut scene = Scene::open(20.0, 10.0);
    let mut world = World::new(&scene.level(), &Options::new().with_tile_size(2.0)).unwrap();
    let solid = |id: &str, min, max| Edit::solid(id, navbake_level::Polygon::rectangle(min, max));
    let check = |world: &World, scene: &Scene, name| {
        assert_matches(world, &mut Scratch::new(), scene, 0.0, name)
    };
    world
        .edit(Edit::ground("yard", navbake_level::Polygon::rectangle([20.0, 0.0], [30.0, 10.0])))
        .unwrap();
    scene.boundary = Scene::open(30.0, 10.0).boundary;
    for (min, max) in
        [([8.0, 2.0], [12.0, 8.0]), ([17.0, -1.0], [27.0, 11.0]), ([-1e6; 2], [1e6; 2])]
    {
        world.edit(solid("keep", min, max)).unwrap();
        // The tiles must also come back in a world that has been saved without them.
        world = World::from_nav(&Nav::copy_from_bytes(&world.to_bytes()).unwrap()).unwrap();
        world.edit(Edit::remove("keep")).unwrap();
        check(&world, &scene, "removed");
    }
    world.edit(solid("keep", [8.0, 2.0], [12.0, 8.0])).unwrap();
    world.edit(Edit::move_by("keep", [12.0, 0.0, 0.0])).unwrap();
    scene.obstacles.push(rectangle([20.0, 2.0], [24.0, 8.0]));
    check(&world, &scene, "moved");
}
