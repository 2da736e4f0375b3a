//! glTF 2.0, with its buffer inside.

use base64::{Engine, prelude::BASE64_STANDARD};
use navbake_picture::checksum;
use serde_json::{Value, json};

use super::shapes::Shape;

const FLOAT: u32 = 5126;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

pub fn text(shapes: &[Shape]) -> String {
    let mut bytes = Vec::new();
    let [mut nodes, mut meshes, mut materials, mut accessors]: [Vec<Value>; 4] = Default::default();
    for (index, shape) in shapes.iter().enumerate() {
        // From its first point, since a far level's coordinates would lose their detail in 32 bits.
        let origin = shape.points[0];
        let points = shape
            .points
            .iter()
            .map(|point| [0, 1, 2].map(|axis| (point[axis] - origin[axis]) as f32));
        let [min, max] = [f32::min, f32::max]
            .map(|pick| [0, 1, 2].map(|axis| points.clone().map(|it| it[axis]).fold(0.0, pick)));
        accessors.push(json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": FLOAT,
            "count": shape.points.len(), "type": "VEC3", "min": min, "max": max}));
        bytes.extend(points.flatten().flat_map(f32::to_le_bytes));
        let mode = if shape.corners == 3 { TRIANGLES } else { LINES };
        meshes.push(json!({"primitives": [{"attributes": {"POSITION": index}, "material": index, "mode": mode}]}));
        materials.push(json!({"doubleSided": true,
            "pbrMetallicRoughness": {"baseColorFactor": linear(shape.colour), "metallicFactor": 0}}));
        nodes.push(json!({"name": shape.name, "mesh": index, "translation": origin}));
    }
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes));
    let rest = json!({"scene": 0, "scenes": [{"nodes": (0..shapes.len()).collect::<Vec<_>>()}],
        "nodes": nodes, "meshes": meshes, "materials": materials, "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len(), "byteStride": 12}],
        "buffers": [{"byteLength": bytes.len(), "uri": uri}]});
    // The checksum comes before any name of the user's.
    let asset = json!({"generator": checksum::BLANK, "version": "2.0"});
    format!("{{\"asset\":{asset},{}\n", &rest.to_string()[1..])
}

/// A colour of `#rrggbb` as linear light, near enough.
fn linear(colour: &str) -> [f64; 4] {
    let part =
        |at: usize| f64::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap_or(0)) / 255.0;
    let [red, green, blue] = [1, 3, 5].map(|at| part(at) * part(at));
    [red, green, blue, 1.0]
}
