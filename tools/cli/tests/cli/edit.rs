//! `navbake edit` and `navbake join`.

use crate::shell::{Shell, assert_near, number};

const FIELD: &str = r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]]}"#;
const WALL: &str = r#"{"add": "solid", "id": "wall", "polygon": [[9,0],[11,0],[11,10],[9,10]]}"#;
const TUNNEL: &str = r#"{"add": "ground", "id": "hole", "polygon": [[8,8],[12,8],[12,9],[8,9]]}"#;
const TRIP: &str = r#"{"from": [5, 5], "to": [15, 5]}"#;

fn with_field() -> Shell {
    let shell = Shell::new();
    shell.write("field.json", FIELD);
    shell.expect(0, "bake field.json --editable");
    shell
}

#[test]
fn each_line_of_a_script_is_answered_for_the_world_as_it_is_then() {
    let shell = with_field();
    let script = [
        TRIP,
        WALL,
        TRIP,
        TUNNEL,
        TRIP,
        r#"{"reindex": true}"#,
        TRIP,
        r#"{"remove": "wall"}"#,
        TRIP,
    ];
    for text in [script.join("\n"), format!("\u{feff}{}\r\n\r\n", script.join("\r\n\r\n"))] {
        shell.write("script.jsonl", text);
        let lines = shell.lines("edit field.nav --script script.jsonl");
        assert_eq!(lines.len(), script.len());
        assert!(lines.iter().all(|line| number(&line["us"]) > 0.0));
        assert_eq!(lines[2]["status"], "unreachable");
        for (line, length) in [(0, 10.0), (4, 12.0), (6, 12.0), (8, 10.0)] {
            assert_near(&lines[line]["length"], length);
        }
    }
}

#[test]
fn a_saved_world_is_an_ordinary_file_whose_edits_can_still_be_removed() {
    let shell = with_field();
    shell.write("build.jsonl", [WALL, TUNNEL].join("\n"));
    shell.expect(0, "edit field.nav --script build.jsonl -o built.nav");
    assert_near(&shell.json("path built.nav --from 5,5 --to 15,5")["length"], 12.0);
    shell.write("raze.jsonl", [r#"{"remove": "wall"}"#, TRIP].join("\n"));
    assert_near(&shell.lines("edit built.nav --script raze.jsonl")[1]["length"], 10.0);
}

#[test]
fn a_bad_line_is_named_and_nothing_is_saved() {
    let shell = with_field();
    let faults = [
        (r#"{"remove": "farm"}"#, "no edit has the id \"farm\""),
        (WALL, "the id \"wall\" is in use"),
        (r#"{"add": "solid", "id": "a", "polygon": [[1,1],[2,2]]}"#, "\"a\": a polygon needs"),
        (r#"{"add": "solid", "id": "a"}"#, "`polygon` is missing"),
        (r#"{"from": [1, 1]}"#, "a line has one of"),
        (r#"{"from": [1, 1], "to": [2, 2], "agent": "ogre"}"#, "a query has no `agent`"),
        (r#"{"from": [1, 1], "to": [2, 2], "floor": 1}"#, "a query has no `floor`"),
    ];
    for (line, cause) in faults {
        shell.write("script.jsonl", [WALL, "", line].join("\n"));
        let [_, error] = shell.expect(1, "edit field.nav --script script.jsonl -o out.nav");
        assert!(error.contains(&format!("script.jsonl: line 3: {cause}")), "{error}");
        assert!(!shell.path("out.nav").exists());
    }
    shell.expect(0, "bake field.json -o plain.nav");
    shell.assert_fails(1, "edit plain.nav --script script.jsonl", "--editable");
}

#[test]
fn shards_join_into_the_file_of_one_bake() {
    let shell = Shell::new();
    shell.write("field.json", FIELD.replace('}', r#", "obstacles": [[[7,2],[13,3],[9,8]]]}"#));
    let bake = "bake field.json --radius 0.4 --tile-size 4";
    shell.expect(0, &format!("{bake} -o whole.nav"));
    for shard in 1..=3 {
        shell.expect(0, &format!("{bake} --shard {shard}/3 -o {shard}.nav"));
    }
    assert_eq!(shell.json("path 1.nav --from 1,1 --to 19,9")["status"], "not_loaded");
    shell.assert_fails(1, "join 1.nav 3.nav -o joined.nav", "only");
    shell.expect(0, "join 3.nav 1.nav 2.nav -o joined.nav");
    let [whole, joined] =
        ["whole.nav", "joined.nav"].map(|it| std::fs::read(shell.path(it)).unwrap());
    assert!(whole == joined);
}

#[test]
fn a_script_with_too_many_lines_or_too_long_a_line_is_refused() {
    let shell = with_field();
    shell.write("long.jsonl", "{}\n".repeat(1_000_001));
    shell.assert_fails(1, "edit field.nav --script long.jsonl", "the limit is 1000000");
    shell.write("long.jsonl", WALL.replace("[9,0],", &"[9,0],".repeat(12_000_000)));
    shell.assert_fails(1, "edit field.nav --script long.jsonl", "line 1: it is over 64 MiB");
}

#[test]
fn a_tile_size_or_a_resolution_that_is_far_too_large_is_called_so() {
    let shell = with_field();
    shell.assert_fails(2, "bake field.json --tile-size 1e30", "the tile size is too large");
    shell.assert_fails(2, "bake field.json --resolution 1e30", "the resolution is too large");
    shell.assert_fails(2, "bake field.json --resolution 1e-30", "or more");
}
