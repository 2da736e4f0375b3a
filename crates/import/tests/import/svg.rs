use navbake_import::Options;

use crate::folder::{assert_refused, import, solid};
use crate::free_space::{area, assert_area, assert_solid_box};

pub fn drawing(body: &str) -> String {
    let page = r#"width="20cm" height="10cm" viewBox="-10 -10 100 50""#;
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {page}>\n{body}</svg>")
}

#[test]
fn shapes_are_in_user_units_under_their_transforms() {
    let text = drawing(
        r##"<defs><rect id="r" width="4" height="2"/></defs><circle r="3" cx="70"/>
<g id="desks" transform="translate(10 5) scale(2)"><use href="#r" class="big" x="1" transform="rotate(90)"/></g>"##,
    );
    for selector in ["layer:desks", "name:desks", "class:big"] {
        let level = import("a.svg", &text, &solid(selector)).level;
        assert_solid_box(&level, [6.0, 7.0, 10.0, 15.0]);
        assert_area(&level, 5000.0 - 32.0);
    }
}

#[test]
fn strokes_are_walls_and_the_background_is_not_solid() {
    let text = drawing(
        r##"<style>.w { fill: none; stroke: red; stroke-width: 2 }</style>
<rect x="-10" y="-10" width="100%" height="100%" fill="#eee"/><path class="w" d="M0 0h10v10"/>"##,
    );
    let level = import("a.svg", &text, &Options::new()).level;
    assert_area(&level, 5000.0);
    assert_eq!(level.floors()[0].walls, [[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]]]);
    let thick = solid("property:stroke=#ff0000").with_thick_strokes(true);
    assert_area(&import("a.svg", &text, &thick).level, 5000.0 - 40.0);
}

#[test]
fn curves_and_fill_rules_give_the_painted_area() {
    let painted = |body| 5000.0 - area(&import("a.svg", drawing(body), &Options::new()).level);
    assert!(
        (painted(r#"<circle cx="20" cy="15" r="20"/>"#) / 400.0 - std::f64::consts::PI).abs()
            < 0.01
    );
    assert!((painted(r#"<path d="M0 0Q15 30 30 0z"/>"#) - 300.0).abs() < 1.0);
    assert!((painted(r#"<path d="M0 0h9v9h-9z M3 3h3v3h-3z"/>"#) - 81.0).abs() < 1e-3);
    assert!(
        (painted(r#"<path fill-rule="evenodd" d="M0 0h9v9h-9z M3 3h3v3h-3z"/>"#) - 72.0).abs()
            < 1e-3
    );
}

#[test]
fn a_plan_typed_without_a_namespace_is_read() {
    let text = r#"<svg width="20" height="10"><rect width="2" height="3"/></svg>"#;
    assert_area(&import("a.svg", text, &Options::new()).level, 194.0);
    assert_refused("a.svg", "<html/>", &Options::new(), "expected <svg>");
}

#[test]
fn absurd_radii_and_stroke_widths_are_refused_by_line() {
    for body in [
        r#"<circle r="1e30"/>"#,
        r#"<path d="M0 0A1e30 1e30 0 1 1 5 5"/>"#,
        r#"<circle r="1" stroke="red" style="fill: none; stroke-width: 1e20px"/>"#,
        r#"<style>circle { stroke-width: 1e20 }</style><circle r="1" stroke="red"/>"#,
    ] {
        assert_refused("a.svg", drawing(body), &Options::new(), "line 2");
    }
}

#[test]
fn a_shape_that_only_touches_every_edge_is_no_background() {
    let free = |body| import("a.svg", drawing(body), &Options::new()).level;
    assert_area(&free(r#"<polygon points="40,-10 90,15 40,40 -10,15"/>"#), 2500.0);
    assert_area(&free(r#"<polygon points="-10,-10 0,-10 90,40 80,40"/>"#), 4500.0);
    assert_area(&free(r#"<polygon points="40,-100 300,15 40,200 -200,15"/>"#), 5000.0);
}

#[test]
fn what_has_no_opacity_does_not_block_but_can_be_picked() {
    let text = drawing(
        r#"<g opacity="0"><g><rect id="a" width="2" height="3"/></g></g><rect x="9" width="1" height="1" opacity="0"/>
<path d="M0 9h9" stroke="red" stroke-opacity="0"/><rect x="20" width="1" height="1" opacity="0.1"/>"#,
    );
    let level = import("a.svg", &text, &Options::new()).level;
    assert_area(&level, 4999.0);
    assert!(level.floors()[0].walls.is_empty());
    assert_area(&import("a.svg", &text, &solid("name:a")).level, 4994.0);
}

#[test]
fn light_rooms_on_a_dark_page_get_a_warning_whose_advice_works() {
    let text = drawing(
        r##"<rect x="-10" y="-10" width="100" height="50" fill="#222"/><rect width="9" height="5" fill="white"/>"##,
    );
    let warnings = import("a.svg", &text, &Options::new()).warnings;
    assert!(warnings[0].contains("--walkable property:fill=#ffffff"), "{warnings:?}");
    let rooms = Options::new().with_walkable("property:fill=#ffffff".parse().unwrap());
    let imported = import("a.svg", &text, &rooms);
    assert_area(&imported.level, 45.0);
    assert!(imported.warnings.is_empty());
}

#[test]
fn a_broken_outline_or_a_page_with_no_size_is_reported() {
    let warnings = |text: &str| import("a.svg", text, &Options::new()).warnings;
    for body in [
        r#"<path d="M0 0h9v9 L 3 x z"/>"#,
        r#"<polygon points="0,0 9,0 9,9 ?,9"/>"#,
        r#"<polygon points="0,0 9,0 9,9 0"/>"#,
    ] {
        assert!(warnings(&drawing(body))[0].contains("1, the first at line 2"), "{body}");
    }
    assert!(warnings(&drawing(r#"<path d=""/><polygon points=" 0,0 9 0,9-9 "/>"#)).is_empty());
    let fluid = r#"<svg width="100%" height="100%"><rect x="5" width="2" height="3"/></svg>"#;
    assert!(warnings(fluid)[0].contains("a viewBox sets it"));
}
