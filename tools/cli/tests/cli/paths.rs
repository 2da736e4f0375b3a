use serde_json::json;

use crate::shell::{Shell, assert_near, json_lines, number, tolerance};

#[test]
fn every_small_case_has_its_known_answer() {
    let shell = Shell::new();
    let rows = json_lines(&shell.read("expected.jsonl"));
    assert!(rows.len() > 20);
    for row in rows {
        shell.json(&format!(
            "bake {} --radius {} -o case.nav",
            row["level"].as_str().unwrap(),
            row["radius"]
        ));
        let answer =
            shell.json(&format!("path case.nav --from {} --to {}", row["from"], row["to"]));
        assert_eq!(answer["status"], row["status"], "{row}");
        if row["status"] == "complete" {
            let [least, most] = [&row["least"], &row["most"]].map(number);
            let allowed = least - tolerance(least)..=most + tolerance(most);
            assert!(allowed.contains(&number(&answer["length"])), "{row}: {answer}");
        }
    }
}

#[test]
fn bake_and_info_agree_and_info_lists_the_names() {
    let shell = Shell::new();
    let baked = shell.json("bake room.json --agent rat=0 ogre=0.4 --table compact --max-size 1MB");
    let info = shell.json("info room.nav");
    assert_eq!(info["bytes"], shell.path("room.nav").metadata().unwrap().len());
    for key in ["name", "radius", "walkable_area", "cells", "nodes", "edges", "table"] {
        assert!(
            !info["agents"][1][key].is_null() && info["agents"][1][key] == baked["agents"][1][key],
            "{key}"
        );
    }
    assert_near(&info["agents"][0]["walkable_area"], 184.0);
    assert!(number(&baked["seconds"]["table"]) >= 0.0);
    assert_eq!(
        (&info["doors"], &info["markers"][0]["at"]),
        (&json!([{"name": "gate"}]), &json!([-4.0, 4.0]))
    );
}

#[test]
fn doors_blocks_and_links_change_the_answer() {
    let shell = Shell::new();
    shell.json("bake room.json");
    let path = |flags: &str| shell.json(&format!("path room.nav {flags}"));
    assert_near(&path("--from west --to east")["length"], 12.0);
    let halves = "--block '-2,7 2,7 2,9 -2,9' '-2,9 2,9 2,11 -2,11'";
    for shut in ["--close gate", "--block '-2,7 2,7 2,11 -2,11'", halves] {
        let over = path(&format!("--from -4,4 --to east {shut}"));
        assert_near(&over["cost"], 54.0);
        assert_eq!(over["links"], json!(["vault"]));
        assert_eq!(
            path(&format!("--from east --to west {shut}")),
            json!({"status": "unreachable"})
        );
    }
    let partial = path("--from east --to west --close gate --partial");
    assert_eq!(partial["status"], "partial");
    assert_near(&partial["length"], 3.0);
    assert_eq!(path("--from west --to 0,4")["status"], "off_mesh");
    assert_eq!(path("--from 40,4 --to west")["status"], "off_mesh");
    assert_near(&path("--from -11,4 --to west --snap 2")["length"], 6.0);
}

#[test]
fn ends_that_did_not_move_come_back_digit_for_digit() {
    let shell = Shell::new();
    for [x, y] in [[0.0, 0.0], [5e8, -3e7]] {
        let boundary = [[x, y], [x + 9.0, y], [x + 9.0, y + 9.0], [x, y + 9.0]];
        shell.write("far.json", json!({"boundary": boundary}).to_string());
        shell.json("bake far.json");
        let [from, to] = [json!([x + 0.123456789012, y + 1.0]), json!([x + 9.0, y + 8.7])];
        assert_eq!(
            shell.json(&format!("path far.nav --from {from} --to {to}"))["points"],
            json!([from, to])
        );
    }
}

#[test]
fn a_height_picks_the_floor_of_an_end_and_of_a_block() {
    let shell = Shell::new();
    shell.json("bake bridge.json");
    let path = |flags: &str| shell.json(&format!("path bridge.nav --from 5,10,0 {flags}"));
    let up = path("--to 27,10,2.5");
    assert_eq!(up["points"].as_array().unwrap().last(), Some(&json!([27.0, 10.0, 3.0])));
    assert_eq!(path("--to 27,10,0")["status"], "unreachable");
    let block = |z| format!("--to 27,10,3 --block '23,7,{z} 24,7,{z} 24,13,{z} 23,13,{z}'");
    assert_eq!([0, 3].map(|z| path(&block(z))["status"].clone()), ["complete", "unreachable"]);
}

#[test]
fn a_queries_file_is_answered_in_order_and_can_be_timed() {
    let shell = Shell::new();
    shell.json("bake room.json");
    let lines = [[4, 4], [0, 4], [-4, 5]]
        .map(|to| json!({"from": [-4, 4], "to": to, "note": 1}).to_string());
    shell.write("trips.jsonl", lines.join("\r\n"));
    let answers = shell.lines("path room.nav --queries trips.jsonl");
    assert!(
        answers.iter().map(|answer| &answer["status"]).eq(&["complete", "off_mesh", "complete"])
    );
    let timed = shell.json("bench room.nav --queries trips.jsonl");
    assert_eq!([&timed["queries"], &timed["solved"]], [3, 2]);
    assert_near(&timed["total_length"], 13.0);
    assert!(
        number(&timed["mean_us"]) > 0.0 && number(&timed["median_us"]) <= number(&timed["p99_us"])
    );
}
