use navbake_import::Options;
use serde_json::{Value, json};

use crate::folder::{assert_refused, import, solid};
use crate::free_space::{assert_area, assert_solid_box, is_free};

/// 25 by 10 pixels, so that the last cell, a wall, overhangs.
fn level(name: &str, x: i32) -> Value {
    json!({"identifier": name, "worldX": x, "worldY": 5, "pxWid": 25, "pxHei": 10, "layerInstances": [
        {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 10,
         "layerDefUid": 1, "intGridCsv": [2, 0, 1]},
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "__pxTotalOffsetX": 3,
         "entityInstances": [{"__identifier": "Chest", "defUid": 2, "px": [10, 8],
             "fieldInstances": [{"__identifier": "to", "__value": {"cx": 0, "cy": 0}}]}]}]})
}

pub fn project() -> Value {
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": [level("A", 100), level("B", 125)],
        "defs": {
            "layers": [{"uid": 1, "intGridValues": [{"identifier": "walls"}, {"identifier": "water"}]}],
            "entities": [{"uid": 2, "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1}]}})
}

#[test]
fn a_world_is_joined_and_overhanging_cells_stay_in_their_level() {
    let level = import("a.json", project().to_string(), &Options::new()).level;
    assert_area(&level, 400.0);
    assert!(is_free(&level, [127.0, 9.0]) && !is_free(&level, [122.0, 9.0]));
    let mut linear = project();
    linear["worldLayout"] = "LinearVertical".into();
    assert_solid_box(
        &import("a.ldtk", linear.to_string(), &Options::new()).level,
        [20.0, 0.0, 25.0, 20.0],
    );
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_its_layer() {
    let text = project().to_string();
    assert_solid_box(
        &import("a.ldtk", &text, &solid("class:Chest").with_part("B")).level,
        [11.0, 2.0, 15.0, 8.0],
    );
    let options = Options::new().with_part("B").with_link("class:Chest".parse().unwrap());
    assert_eq!(import("a.ldtk", &text, &options).level.links()[0].to.at, [8.0, 5.0]);
}

#[test]
fn old_sparse_cells_count_their_values_from_zero() {
    let text = project()
        .to_string()
        .replace(r#""intGridCsv":[2,0,1]"#, r#""intGrid":[{"coordId":1,"v":1}]"#);
    let level = import("a.ldtk", text, &solid("layer:Collisions=water").with_part("A")).level;
    assert_solid_box(&level, [10.0, 0.0, 20.0, 10.0]);
}

#[test]
fn several_worlds_need_a_part() {
    let mut project = project();
    project["worlds"] =
        ["Up", "Down"].map(|name| json!({"identifier": name, "levels": [level("A", 0)]})).into();
    let (text, part) = (project.to_string(), |name| Options::new().with_part(name));
    assert_refused("a.ldtk", &text, &Options::new(), "--part: Up, A, Down, A");
    assert_refused("a.ldtk", &text, &part("A"), "Up/A, Down/A");
    assert_refused("a.ldtk", &text, &part("Z"), "no part \"Z\"");
    assert_area(&import("a.ldtk", &text, &part("Down/A")).level, 200.0);
}
