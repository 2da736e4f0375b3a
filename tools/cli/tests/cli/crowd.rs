//! `navbake crowd`.

use serde_json::json;

use crate::shell::{Shell, number};

const PEOPLE: &str = r#"{"from": [-6, 4], "to": [6, 4], "speed": 1.4}
{"from": [6, 4], "to": [-6, 4], "speed": 2}
{"from": [-6, 6], "to": [6, 6]}
"#;
const RUN: &str = "crowd room.nav --agents people.jsonl --ticks 600";

fn room() -> Shell {
    let shell = Shell::new();
    shell.json("bake room.json --radius 0.3");
    shell.write("people.jsonl", PEOPLE);
    shell
}

fn rows(table: &str) -> Vec<Vec<f64>> {
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    table.lines().skip(1).map(row).collect()
}

fn gap(a: &[f64], b: &[f64]) -> f64 {
    (a[2] - b[2]).hypot(a[3] - b[3])
}

#[test]
fn the_tracks_list_everyone_at_every_tick_from_start_to_goal() {
    let shell = room();
    let report = shell.json(&format!("{RUN} --tracks out.csv"));
    assert_eq!(report["arrived"], 3);
    assert!(number(&report["tick_ms"]) > 0.0);
    let table = shell.read("out.csv");
    assert!(table.starts_with("tick,agent,x,y\n0,0,-6,4\n0,1,6,4\n0,2,-6,6\n1,0,"));
    let rows = rows(&table);
    assert_eq!(rows.len(), 3 * 601);
    assert!(gap(&rows[1801], &[600.0, 1.0, -6.0, 4.0]) < 0.3);
    let fastest = |agent: usize| {
        let steps = rows[agent..].iter().zip(&rows[agent + 3..]).step_by(3);
        steps.map(|(a, b)| (gap(a, b) * 300.0).round() as u32).max()
    };
    assert_eq!([0, 1, 2].map(fastest), [14, 20, 14].map(Some));
}

#[test]
fn threads_and_the_spelling_of_the_file_do_not_change_the_tracks() {
    let shell = room();
    let person = |at: u32| {
        let from = [f64::from(at % 12) * 0.65 - 9.5, f64::from(at / 12) * 0.65 + 0.5];
        json!({"from": from, "to": [6, 5]}).to_string()
    };
    let people: Vec<_> = (0..160).map(person).collect();
    shell.write("people.jsonl", people.join("\n"));
    shell.json(&format!("{RUN} --tracks out.csv --threads 1"));
    let first = shell.read("out.csv");
    shell.write("people.jsonl", format!("\u{feff}{}", people.join("\r\n\r\n")));
    shell.json(&format!("{RUN} --tracks out.csv --threads 3"));
    assert!(first == shell.read("out.csv"));
}

#[test]
fn a_closed_door_sends_agents_over_the_link_or_leaves_them_no_path() {
    let shell = room();
    let report = shell.json(&format!("{RUN} --close gate --tracks out.csv"));
    assert_eq!([&report["arrived"], &report["no_path"]], [&json!(2), &json!([1])]);
    let rows = rows(&shell.read("out.csv"));
    assert!(rows.iter().zip(&rows[3..]).all(|(a, b)| gap(a, b) < 1.41 / 30.0));
    let [_, warning] = shell.expect(0, &format!("{RUN} --close gate"));
    assert!(warning.contains("people.jsonl: line 2"), "{warning}");
}

#[test]
fn tracks_on_floors_have_heights() {
    let shell = Shell::new();
    shell.json("bake bridge.json --radius 0.3");
    shell.write("people.jsonl", r#"{"from": [5, 10], "to": [28, 10, 3], "speed": 3}"#);
    shell.json("crowd bridge.nav --agents people.jsonl --ticks 300 --tracks out.csv");
    let table = shell.read("out.csv");
    assert!(table.starts_with("tick,agent,x,y,z\n0,0,5,10,0\n") && table.ends_with(",3\n"));
}

#[test]
fn the_picture_moves_each_agent() {
    let shell = room();
    shell.json(&format!("{RUN} --svg out.svg"));
    let text = shell.read("out.svg");
    let picture = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(picture.descendants().filter(|it| it.has_tag_name("animateTransform")).count(), 3);
}

#[test]
fn bad_input_is_named_and_no_file_is_lost() {
    let shell = room();
    shell.write("mine.csv", "a,b\n");
    shell.assert_fails(1, &format!("{RUN} --tracks mine.csv"), "not replaced");
    shell.assert_fails(2, &format!("{RUN} --rate 0"), "--rate");
    for speed in ["-1", "1e300", r#""fast""#] {
        let line = format!(r#"{{"from": [2, 2], "to": [3, 3], "speed": {speed}}}"#);
        shell.write("people.jsonl", format!("{PEOPLE}{line}"));
        shell.assert_fails(1, RUN, "people.jsonl: line 4: a speed must be");
    }
    shell.json("bake room.json --radius 0");
    shell.assert_fails(1, RUN, "--radius");
}

/// A floor of 20 by 4, whose far half is a platform at the top of five steps.
fn stairs() -> String {
    let mut text = String::new();
    let mut quad = |[x0, y0]: [f64; 2], [x1, y1]: [f64; 2]| {
        text +=
            &format!("v {x0} {y0} 0\nv {x0} {y0} 4\nv {x1} {y1} 4\nv {x1} {y1} 0\nf -4 -3 -2 -1\n");
    };
    quad([0.0, 0.0], [9.0, 0.0]);
    for step in (0..5).map(f64::from) {
        let (x, top) = (9.0 + 0.4 * step, 0.25 * (step + 1.0));
        quad([x, top - 0.25], [x, top]);
        quad([x, top], [if step < 4.0 { x + 0.4 } else { 20.0 }, top]);
    }
    text
}

#[test]
fn streams_pass_on_the_stairs_of_scenery() {
    let shell = Shell::new();
    shell.write("stairs.obj", stairs());
    shell.json("bake stairs.obj --radius 0.3");
    let people = (0..12).flat_map(|place| {
        let (x, z) = (f64::from(place / 3), 1.0 + f64::from(place % 3));
        let [low, high] = [[2.0 + x, 0.0, z], [15.0 + x, 1.25, z]];
        [json!({"from": low, "to": high}), json!({"from": high, "to": low})]
            .map(|it| it.to_string())
    });
    shell.write("people.jsonl", people.collect::<Vec<_>>().join("\n"));
    let report = shell.json("crowd stairs.nav --agents people.jsonl --ticks 1500 --tracks out.csv");
    assert_eq!(report["arrived"], 24);
    for tick in rows(&shell.read("out.csv")).chunks(24) {
        for (number, a) in tick.iter().enumerate() {
            assert!(tick[..number].iter().all(|b| (a[2] - b[2]).hypot(a[4] - b[4]) > 0.599));
            assert!((a[2] > 8.9 || a[3].abs() < 0.01) && (a[2] < 10.7 || a[3] > 1.24), "{a:?}");
        }
    }
}

#[test]
fn over_a_million_agents_are_refused() {
    let shell = room();
    shell.write("people.jsonl", "{\"from\":[0,9],\"to\":[0,9]}\n".repeat(1_000_001));
    shell.assert_fails(1, RUN, "the limit is 1000000");
}
