//! Level JSON and validation, through the public API.

use navbake_level::{Error, Floor, Frame, Ground, Level, Polygon};

const BOX: &str = r#""boundary": [[0, 0], [20, 0], [20, 10], [0, 10]]"#;

fn refusal(keys: &str) -> String {
    Level::from_json(&format!("{{{BOX},\n{keys}}}")).unwrap_err().to_string()
}

fn ramp(boundary: &str) -> Result<Level, Error> {
    let marker = r#"{"name": "m", "at": [5, 1]}"#;
    Level::from_json(&format!(
        r#"{{"floors": [{{"boundary": {boundary}, "markers": [{marker}]}}]}}"#
    ))
}

#[test]
fn every_key_is_read_and_written_back() {
    let level = Level::from_json(&format!(
        "\u{feff}{{{BOX},{}}}",
        r#""obstacles": [[[8, 2], [12, 2], [12, 7]],
                         {"outer": [[0, 0], [4, 0], [0, 4]], "holes": [[[1, 1], [2, 1], [1, 2]]]}],
        "walls": [[[3, 0], [3, 4], [5, 4]]],
        "areas": [{"name": "mud", "cost": 3, "polygon": [[13, 0], [16, 0], [16, 6]]}],
        "doors": [{"name": "gate", "polygon": [[9, 7], [11, 7], [11, 10]]}],
        "links": [{"name": "ledge", "from": [7, 1], "to": [17, 1], "cost": 2, "one_way": true}],
        "waypoints": [[6, 8], [14, 8]], "markers": [{"name": "spawn", "at": [2, 5]}]"#
    ))
    .unwrap();
    let floor = &level.floors()[0];
    assert!(!level.has_heights());
    assert_eq!((floor.obstacles[1].holes.len(), floor.walls[0][2]), (1, [5.0, 4.0]));
    assert_eq!((floor.areas[0].cost, floor.doors[0].name.as_str()), (3.0, "gate"));
    assert_eq!((level.links()[0].cost, level.links()[0].one_way), (Some(2.0), true));
    assert_eq!((floor.waypoints[1], level.markers()[0].place.at), ([14.0, 8.0], [2.0, 5.0]));
    let level = level.into_builder().with_frame(Frame::YDown).build().unwrap();
    assert_eq!(Level::from_json(&level.to_json()).unwrap(), level);
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let door = r#"{"name": "d", "polygon": [[0, 0], [1, 0], [1, 1]]}"#;
    for (keys, expected) in [
        (r#""obstacle": []"#, "line 2, column 10: unknown field `obstacle`"),
        (r#""obstacles": [[[0, 0], [1, 1]]]"#, "obstacles[0]: needs at least 3 points"),
        (r#""obstacles": [[0, 0], [1, 1]]"#, "expected a point"),
        (r#""walls": [[[0, 0], [1e30, 1]]]"#, "walls[0]: the coordinate 1e30"),
        (r#""walls": [[[0, 0, 1], [1, 1, 1]]]"#, "walls[0]: only a level with `floors`"),
        (r#""links": [{"name": "j", "from": [0, 0], "to": [1, 1], "cost": 0}]"#, "link \"j\""),
        (r#""floors": []"#, "boundary: in a level with `floors`"),
        (&format!(r#""doors": [{door}, {door}]"#), "two doors are named \"d\""),
    ] {
        assert!(refusal(keys).contains(expected), "{}", refusal(keys));
    }
}

#[test]
fn a_built_level_has_ground_and_finite_numbers() {
    assert_eq!(Level::builder().build(), Err(Error::NoGround));
    let floor = Floor::flat(Polygon::rectangle([0.0, 0.0], [f64::NAN, 1.0]));
    assert!(matches!(Level::builder().with_floor(floor).build(), Err(Error::Coordinate { .. })));
}

#[test]
fn a_bent_ramp_keeps_its_area_and_gives_markers_their_height() {
    let level =
        ramp("[[0,0,0],[10,0,4],[12,0,4],[12,9,8],[10,9,8],[10,2,4],[0,2,0],[0,0,0]]").unwrap();
    let Ground::Surface(triangles) = &level.floors()[0].ground else { panic!("not a surface") };
    let twice = |[a, b, c]: &[[f64; 3]; 3]| {
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs()
    };
    assert_eq!(triangles.iter().map(twice).sum::<f64>(), 2.0 * 38.0);
    assert_eq!(level.markers()[0].place.height, Some(2.0));
    assert_eq!(Level::from_json(&level.to_json()).unwrap(), level);
}

#[test]
fn a_ramp_that_crosses_itself_or_has_no_area_is_refused() {
    for boundary in [
        "[[0,0,0],[9,9,1],[9,0,1],[0,9,0]]",
        "[[0,0,0],[1,0,1],[2,0,2]]",
        "[[0,0,0],[0,0,0],[0,0,0]]",
    ] {
        assert!(ramp(boundary).unwrap_err().to_string().starts_with("floors[0].boundary: "));
    }
}

#[test]
fn frames_have_their_documented_names_and_a_model_always_has_heights() {
    let read = |frame: &str| {
        let text = format!(r#"{{"frame": {frame}, "boundary": [[0, 0], [4, 0], [4, 4]]}}"#);
        let level = Level::from_json(&text).unwrap();
        (level.frame(), level.has_heights())
    };
    assert_eq!(read(r#""y_down""#), (Frame::YDown, false));
    assert_eq!(read(r#""model""#), (Frame::Model, true));
    let campus = Frame::Geographic { longitude: -123.0, latitude: 49.0 };
    assert_eq!(read(r#"{"geographic": {"longitude": -123, "latitude": 49}}"#), (campus, false));
}

#[test]
fn too_many_points_are_refused_before_the_text_is_parsed() {
    let unfinished =
        format!(r#"{{"boundary": [{}"#, "[0,0],".repeat(navbake_level::MAX_POINTS + 1));
    assert!(matches!(Level::from_json(&unfinished), Err(Error::TooLarge { what: "points", .. })));
}
