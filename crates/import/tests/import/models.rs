use base64::{Engine, prelude::BASE64_STANDARD};
use navbake_import::{Options, UpAxis};
use navbake_level::{Ground, Level};
use serde_json::json;

use crate::folder::{assert_refused, import, solid};
use crate::free_space::assert_area;

/// A face from x0 to x1 and z0 to z1, rising along x from y0 to y1.
pub fn quad([x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> String {
    format!(
        "v {x0} {y0} {z0}\nv {x1} {y1} {z0}\nv {x1} {y1} {z1}\nv {x0} {y0} {z1}\nf -4 -3 -2/1 -1//1\n"
    )
}

fn ground() -> String {
    quad([0.0, 4.0], [0.0; 2], [0.0, 4.0])
}

fn triangles(level: &Level) -> Vec<[[f64; 3]; 3]> {
    let of_floor = |floor: &navbake_level::Floor| match &floor.ground {
        Ground::Surface(triangles) => triangles.clone(),
        _ => panic!("not a surface"),
    };
    level.floors().iter().flat_map(of_floor).collect()
}

fn floors(obj: String) -> usize {
    import("a.obj", obj, &Options::new()).level.floors().len()
}

#[test]
fn faces_share_a_floor_unless_they_overlap_or_make_a_cliff() {
    assert_eq!(floors(ground() + &quad([4.0, 8.0], [0.0, 2.0], [0.0, 4.0])), 1);
    assert_eq!(floors(ground() + &quad([5.0, 8.0], [2.0; 2], [0.0, 4.0])), 1);
    assert_eq!(floors(ground() + &quad([1.0, 2.0], [2.0; 2], [-1.0, 5.0])), 2);
    assert_eq!(floors(ground() + &quad([4.0, 8.0], [2.0; 2], [1.0, 3.0])), 2);
    assert_eq!(floors(ground() + &quad([0.0, 4.0], [0.0, 2.0], [4.0, 6.0])), 2);
}

#[test]
fn a_spiral_of_three_turns_keeps_its_whole_area() {
    let mut obj = String::new();
    for (step, [x, z]) in [[1, 0], [0, 1], [-1, 0], [0, -1]].iter().cycle().take(13).enumerate() {
        obj += &format!("v {x} {step} {z}\nv {} {step} {}\n", 3 * x, 3 * z);
        obj += if step > 0 { "f -4 -3 -1 -2\n" } else { "" };
    }
    let level = import("a.obj", obj, &Options::new()).level;
    assert_area(&level, 3.0 * 16.0);
    assert!(level.floors().len() <= 4);
}

#[test]
fn near_vertices_are_welded_and_junctions_share_whole_edges() {
    let level =
        import("a.obj", ground() + &quad([4.00001, 8.0], [0.0; 2], [0.0, 2.0]), &Options::new())
            .level;
    let triangles = triangles(&level);
    let on_the_seam =
        |t: &&[[f64; 3]; 3]| t.contains(&[4.0, 0.0, 0.0]) && t.contains(&[4.00001, 2.0, 0.0]);
    assert_eq!((triangles.len(), triangles.iter().filter(on_the_seam).count()), (5, 2));
}

#[test]
fn steep_and_non_manifold_faces_are_reported() {
    let with = |face: String, options: &Options| import("a.obj", ground() + &face, options);
    let wall = with(quad([4.0, 4.0], [0.0, 3.0], [0.0, 4.0]), &Options::new());
    assert!(wall.warnings[0].contains("left out for being steeper"));
    let cliff = || quad([4.0, 5.0], [0.0, 3.0], [0.0, 4.0]);
    assert!(with(cliff(), &Options::new()).warnings[0].contains("steeper than 60 degrees, kept"));
    assert_area(&with(cliff(), &Options::new().with_max_slope(45.0)).level, 16.0);
    let fork = [0.0, 1.0].map(|top| quad([4.0, 8.0], [0.0, top], [0.0, 4.0])).concat();
    assert!(with(fork, &Options::new()).warnings[0].contains("non-manifold"));
    assert_refused("a.obj", ground(), &Options::new().with_up_axis(UpAxis::Z), "too steep");
    assert_refused("a.obj", ground() + "f 1 2 9", &Options::new(), "line 6: `9`");
}

#[test]
fn a_concave_face_keeps_its_outline() {
    let obj = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 6 1 2 \\\n3 4 5 # an L\n";
    assert_area(&import("a.obj", obj, &Options::new().with_up_axis(UpAxis::Z)).level, 3.0);
}

#[test]
fn solids_and_areas_lie_only_on_the_floor_that_they_touch() {
    let (deck, base) =
        (quad([0.0, 4.0], [3.0; 2], [0.0, 4.0]), quad([1.0, 2.0], [0.0; 2], [1.0, 2.0]));
    let obj = format!("{}usemtl ice\n{deck}usemtl wood\no Crate\n{base}", ground());
    let level =
        import("a.obj", obj, &solid("name:Crate").with_area("class:ice@2".parse().unwrap())).level;
    assert_area(&level, 31.0);
    let counts = level.floors().iter().map(|floor| (floor.obstacles.len(), floor.areas.len()));
    assert_eq!(counts.collect::<Vec<_>>(), [(2, 0), (0, 1)]);
}

pub fn gltf() -> serde_json::Value {
    let strip = [0_f32, 0., 0., 1., 0., 0., 0., 0., 1., 1., 0., 1.].map(f32::to_le_bytes).concat();
    json!({"scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 2, 0], "rotation": [0, 1, 0, 0], "children": [1, 2]},
                  {"mesh": 0, "scale": [3, 1, 2]}, {"name": "spawn", "translation": [1, 0, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(strip))}]})
}

#[test]
fn gltf_nodes_carry_their_transforms_and_empties_are_markers() {
    let options = Options::new().with_marker("name:spawn".parse().unwrap());
    let level = import("a.gltf", gltf().to_string(), &options).level;
    assert_area(&level, 6.0);
    assert!(triangles(&level).as_flattened().contains(&[7.0, -2.0, 2.0]));
    assert_eq!(level.markers()[0].place, [9.0, -1.0, 2.0].into());
}

#[test]
fn false_counts_cycles_and_compression_are_refused() {
    let (text, none) = (gltf().to_string(), Options::new());
    assert_refused(
        "a.gltf",
        text.replace(r#""count":4"#, r#""count":2000000000"#),
        &none,
        "past the end",
    );
    assert_refused("a.gltf", text.replace("[1,2]", "[1,0]"), &none, "its own ancestor");
    assert_refused(
        "a.gltf",
        r#"{"extensionsRequired": ["KHR_draco_mesh_compression"]}"#,
        &none,
        "draco",
    );
    assert_refused("a.glb", b"glTF\x02\0\0\0\0\0\0\0\xff\xff\xff\xffJSON{}", &none, "cut short");
}

#[test]
fn a_sparse_accessor_replaces_some_elements_of_its_view_or_of_zeros() {
    let floats = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 4.0, 6.0, 0.0, 0.0];
    let bytes: Vec<_> = floats.iter().flat_map(|value| value.to_le_bytes()).chain([1, 2]).collect();
    let sparse = json!({"count": 2, "values": {"bufferView": 0, "byteOffset": 36},
        "indices": {"bufferView": 0, "byteOffset": 60, "componentType": 5121}});
    for view in [Some(0), None] {
        let file = json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": view, "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse}],
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
            "buffers": [{"uri": format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes))}]});
        assert_area(&import("a.gltf", file.to_string(), &Options::new()).level, 12.0);
    }
}

/// The sides of a box, wound to look out. The bits of a corner's index are its x, y and z.
const SIDES: [[usize; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

fn corner(index: usize) -> [f32; 3] {
    [0, 1, 2].map(|axis| (index >> axis & 1) as f32 * 2.0)
}

fn heights(level: &Level) -> Vec<f64> {
    let mut heights: Vec<_> = triangles(level).as_flattened().iter().map(|at| at[2]).collect();
    heights.dedup();
    heights
}

#[test]
fn a_box_is_walked_on_top_and_a_room_on_its_floor() {
    let obj = |sides: &[[usize; 4]]| {
        let vertices = (0..8).map(corner).map(|[x, y, z]| format!("v {x} {y} {z}\n"));
        let faces = sides.iter().map(|side| side.map(|index| index + 1));
        let faces = faces.map(|[a, b, c, d]| format!("f {a} {b} {c} {d}\n"));
        vertices.chain(faces).collect::<String>()
    };
    let inward = SIDES.map(|[a, b, c, d]| [d, c, b, a]);
    for options in [UpAxis::Y, UpAxis::Z].map(|up| Options::new().with_up_axis(up)) {
        for (sides, height) in [(&SIDES[..], 2.0), (&SIDES[1..], 2.0), (&inward, 0.0)] {
            let imported = import("a.obj", obj(sides), &options);
            assert_eq!(heights(&imported.level), [height]);
            assert_area(&imported.level, 4.0);
            assert!(imported.warnings[1].contains("underside"));
        }
    }
    // A sheet is a floor whichever way it is wound.
    assert_area(&import("a.obj", obj(&SIDES[2..4]), &Options::new()).level, 8.0);
}

#[test]
fn a_mirrored_gltf_box_keeps_its_top() {
    let corners = SIDES.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]).flat_map(corner);
    let bytes: Vec<_> = corners.flat_map(f32::to_le_bytes).collect();
    for (scale, top) in [([1, 1, 1], 2.0), ([-1, 1, 1], 2.0), ([1, -1, 1], 0.0)] {
        let file = json!({"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "scale": scale}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
            "buffers": [{"uri": format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes))}]});
        assert_eq!(heights(&import("a.gltf", file.to_string(), &Options::new()).level), [top]);
    }
}
