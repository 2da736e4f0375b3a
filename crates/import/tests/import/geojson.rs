use navbake_import::Options;
use navbake_level::Frame;

use crate::folder::{assert_refused, import};
use crate::free_space::{area, assert_area, is_free};

/// On the equator: a building of 0.003 degrees square, round a yard of 0.001.
pub const BLOCK: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": null, "geometry": null},
{"type": "Feature", "properties": {"name": "hall"}, "geometry": {"type": "Polygon", "coordinates": [
  [[30, 0], [30.003, 0], [30.003, 0.003], [30, 0.003], [30, 0]],
  [[30.001, 0.001], [30.002, 0.001], [30.002, 0.002], [30.001, 0.002], [30.001, 0.001]]]}}]}"#;

#[test]
fn footprints_are_in_metres_with_holes_and_a_default_boundary() {
    // A degree on the equator is 111,319 m east and 110,574 m north.
    let yard = area(&import("a.json", BLOCK, &Options::new().with_padding(0.0)).level);
    assert!((yard - 111.319 * 110.574).abs() < 1.0, "{yard}");
    let level = import("a.geojson", BLOCK, &Options::new()).level;
    let free = |longitude| {
        let [x, y, _] = level.frame().to_plan([longitude, 0.0015, 0.0]);
        is_free(&level, [x, y])
    };
    assert_eq!([29.999, 29.9999, 30.0005, 30.0015].map(free), [false, true, false, true]);
}

#[test]
fn a_feature_named_boundary_is_the_ground() {
    let level = import("a.geojson", BLOCK.replace("hall", "Boundary"), &Options::new()).level;
    assert!((area(&level) / 8.0 - 111.319 * 110.574).abs() < 1.0);
}

#[test]
fn projected_coordinates_need_a_crs() {
    let line = r#""type": "LineString", "coordinates": [[500000, 100], [500020, 100]]"#;
    assert_refused(
        "a.geojson",
        format!("{{{line}}}"),
        &Options::new(),
        "features[0]: [500000, 100]",
    );
    let crs = r#""crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::32633"}}"#;
    let level = import("a.geojson", format!("{{{line}, {crs}}}"), &Options::new()).level;
    assert_area(&level, 800.0);
    assert_eq!(level.floors()[0].walls[0][1], [500_020.0, 100.0]);
}

#[test]
fn coordinates_decide_where_a_code_may_be_of_either_kind() {
    let is_projected = |code: u32, [x, y]: [f64; 2]| {
        let point = serde_json::json!({"type": "Point", "coordinates": [x, y],
            "crs": {"properties": {"name": format!("EPSG:{code}")}}});
        import("a.geojson", point.to_string(), &Options::new()).level.frame() == Frame::Plan
    };
    assert!([4258, 6706, 9057].iter().all(|&code| !is_projected(code, [12.5, 41.9])));
    assert!([4547, 4647, 6707].iter().all(|&code| is_projected(code, [500_000.0, 2_500_000.0])));
    assert!(is_projected(3857, [12.5, 41.9]));
}

#[test]
fn topojson_is_refused_by_name() {
    let text = r#"{"type": "Topology", "objects": {}, "arcs": []}"#;
    assert_refused("a.json", text, &Options::new(), "convert it to GeoJSON");
}
