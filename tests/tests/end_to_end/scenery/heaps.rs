//! Random heaps of boxes and ramps, against a fine voxel model, in tiles and on several threads.

use fastrand::Rng;
use glam::IVec2;
use navbake_runtime::{Obstacle, Overlay, OwnedPath};
use navbake_tests::oracle::Voxels;
use navbake_tests::scenes::{Block, heap};
use rayon::prelude::*;

use super::*;
use crate::trials::effort;

fn objects(blocks: &[Block]) -> Vec<Object> {
    blocks.iter().map(|block| block.object()).collect()
}

#[test]
fn an_agent_stands_where_voxels_say_away_from_its_limits() {
    let tallies = (0..12 * effort()).into_par_iter().map(|seed| {
        let (blocks, mut rng) = (heap(seed), Rng::with_seed(seed));
        let (nav, voxels) = (baked(objects(&blocks), person()), Voxels::new(&blocks, -1.0, 11.0));
        let (mut query, mut tally) = (nav.query().with_snap(0.0), [0, 0]);
        for column in (0..600).map(|_| IVec2::new(rng.i32(50..550), rng.i32(50..550))) {
            for &gap in voxels.gaps(column) {
                let position = at(&nav, voxels.point(column).extend(gap[0]).into());
                let is_here =
                    |found: Position| (f64::from(found.height.unwrap()) - gap[0]).abs() < 1e-3;
                let stands = query.locate(position).is_some_and(is_here);
                // It must stand wherever a clumsier body can, and only where a nimbler one can.
                let is_right = match stands {
                    true => voxels.stands(column, gap, [0.36, 1.77, 0.44], 0.0),
                    false => !voxels.stands(column, gap, [0.52, 1.83, 0.38], 0.12),
                };
                assert!(is_right, "seed {seed}: {position:?}, stands: {stands}");
                tally[usize::from(stands)] += 1;
            }
        }
        tally
    });
    assert!(
        tallies
            .reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]])
            .iter()
            .all(|&count| count > 1000)
    );
}

#[test]
fn paths_on_a_heap_can_be_walked_and_are_the_same_in_tiles() {
    (0..12 * effort()).into_par_iter().for_each(|seed| {
        let (blocks, mut rng) = (heap(seed), Rng::with_seed(seed));
        let (level, voxels) =
            (level(Scenery::new(objects(&blocks))), Voxels::new(&blocks, -1.0, 11.0));
        let options = Options::new().with_body(person());
        let [whole, tiled] = [options.clone(), options.with_tile_size(4.0)]
            .map(|it| bake(&level, &it).unwrap().nav());
        assert_near(area(&tiled), area(&whole), 0.05);
        let (mut query, mut other) = (whole.query(), tiled.query());
        let cells: Vec<_> = query.agent().cells().collect();
        for _ in 0..20 {
            let [from, to] =
                [(); 2].map(|()| cells[rng.usize(..cells.len())].vertices().next().unwrap());
            let Ok(mut path) = query.path(from, to).map(OwnedPath::from) else { continue };
            // A vertex of one mesh may be just outside the other.
            if let Ok(length) = other.cost(from, to) {
                assert_near(length, path.as_path().length().into(), 0.05);
            }
            query.drape(&mut path).unwrap();
            for step in path.as_path().steps().filter(|step| step.from.point != step.to.point) {
                let [a, b] = [step.from, step.to].map(|end| glam::DVec3::from(whole.to_level(end)));
                let middle = a.midpoint(b);
                let column = ((middle.truncate() + 1.0) / Voxels::CELL).as_ivec2();
                let mut gaps =
                    voxels.gaps(column).iter().filter(|gap| (gap[0] - middle.z).abs() < 0.44);
                assert!(
                    gaps.any(|&gap| voxels.stands(column, gap, [0.34, 1.77, 0.44], 0.0)),
                    "seed {seed}: {step:?}"
                );
            }
        }
    });
}

#[test]
fn a_ramp_is_whole_where_the_headroom_under_it_begins_on_the_border_of_a_tile() {
    for (slope, way) in
        [0.1, 0.2, 0.25, 0.3, 0.6].into_iter().flat_map(|it| [(it, 1.0), (it, -1.0)])
    {
        let on_ramp = |x: f64, y| [16.0 + way * x, y, 1.8 + slope * x];
        let foot = -1.8 / slope;
        let [a, b, c, d] =
            [(foot, 8.0), (4.0, 8.0), (4.0, 12.0), (foot, 12.0)].map(|(x, y)| on_ramp(x, y));
        let ramp = if way > 0.0 { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] };
        let ground = Object::cuboid([-8.0, 0.0, -1.0], [40.0, 20.0, 0.0]);
        let level = level(Scenery::new([ground, Object::new(ramp.to_vec())]));
        let options = Options::new().with_body(person()).with_tile_size(16.0);
        let nav = bake(&level, &options).unwrap().nav();
        assert_eq!(cost(&nav, on_ramp(-2.0, 10.0), on_ramp(2.0, 10.0)), Some(4.0), "{slope} {way}");
    }
}

#[test]
fn scenery_bakes_to_the_same_bytes_on_any_number_of_threads() {
    let level = level(navbake_tests::scenes::town(10_000));
    let options =
        Options::new().with_body(person().with_drop(4.0).with_steep(10.0)).with_index(false);
    let [one, three] = [1, 3]
        .map(|threads| bake(&level, &options.clone().with_threads(threads)).unwrap().to_bytes());
    assert!(one == three);
}

#[test]
fn no_way_among_obstacles_on_a_heap_is_shorter_by_a_third_point() {
    // In these a slope leads out of an obstacle's reach.
    let awkward = [88, 166, 247, 418, 1318];
    (0..12 * effort()).into_par_iter().chain(awkward).for_each(|seed| {
        let (nav, mut rng) = (baked(objects(&heap(seed)), person()), Rng::with_seed(seed));
        for has_spans in [false, true] {
            let mut overlay = Overlay::new(&nav);
            for _ in 0..3 {
                let middle = nav.query().random_point(|| rng.u32(..)).unwrap();
                let ([x, y], z) = (middle.point, middle.height.unwrap());
                let corners = [(); 3].map(|()| [x, y].map(|it| it + 2.0 * rng.f32() - 1.0));
                let obstacle = Obstacle::polygon(corners).with_height(z);
                let obstacle =
                    if has_spans { obstacle.with_span(z, z + 4.0 * rng.f32()) } else { obstacle };
                overlay.add_obstacle(&nav, obstacle).unwrap();
            }
            let mut query = nav.query().with_overlay(&overlay);
            let points = [(); 16].map(|()| query.random_point(|| rng.u32(..)).unwrap());
            let costs =
                points.map(|from| points.map(|to| query.cost(from, to).unwrap_or(f32::INFINITY)));
            for (a, b) in (0..16).flat_map(|a| (0..16).map(move |b| (a, b))) {
                let least =
                    (0..16).map(|by| costs[by][a] + costs[by][b]).fold(f32::INFINITY, f32::min);
                let (cost, from, to) = (costs[a][b], points[a], points[b]);
                assert!(cost <= least + 0.001, "seed {seed}: {cost} > {least}, {from:?} to {to:?}");
            }
        }
    });
}
