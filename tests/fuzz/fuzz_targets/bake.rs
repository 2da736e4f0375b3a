//! The baker on degenerate shapes: points of a coarse lattice, each a few of its steps astray.
#![no_main]

use navbake_tests::Point;
use navbake_tests::scenes::{Area, Door, Scene};
use navbake_tests::stress::Sample;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&seed, shapes)) = input.split_first_chunk() else { return };
    let mut sample = Sample::new(u16::from_le_bytes(seed).into());
    sample.scene = Scene::open(16.0, 12.0);
    for (index, shape) in shapes.split(|&byte| byte == 0xff).take(12).enumerate() {
        let Some((kind, points)) = shape.split_first() else { continue };
        let pair = |byte: u8| Point::new((byte % 16).into(), (byte / 16).into());
        let point = |&[at, astray]: &[u8; 2]| 2.0 * pair(at) - 4.0 + 1e-6 * pair(astray);
        let polygon: Vec<_> = points.as_chunks().0.iter().take(12).map(point).collect();
        let (scene, name) = (&mut sample.scene, index.to_string());
        match (kind % 8, polygon.len()) {
            (_, 0 | 1) => {}
            (0, _) | (_, 2) => scene.walls.push(polygon),
            (1, _) => scene.areas.push(Area { name, cost: 2.0, polygon }),
            (2, _) => scene.doors.push(Door { name, polygon }),
            (3, _) => scene.boundary = polygon,
            _ => scene.obstacles.push(polygon),
        }
    }
    sample.bake().unwrap();
});
