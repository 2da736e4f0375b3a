use serde_json::json;

use crate::shell::{ROOM, Shell, number};

/// The words of a picture, which must be well-formed.
fn words(shell: &Shell, name: &str) -> Vec<String> {
    let text = shell.read(name);
    let document = roxmltree::Document::parse(&text).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

fn has(words: &[String], start: &str) -> bool {
    words.iter().any(|word| word.starts_with(start))
}

#[test]
fn the_demo_draws_two_paths_and_its_advice_works() {
    let shell = Shell::new();
    let costs = &shell.json("demo")["costs"];
    assert!(number(&costs[0]) < number(&costs[1]));
    let words = words(&shell, "navbake-demo/castle.svg");
    assert!(
        ["moat", "gate", "zip line", "path with the gate closed"].iter().all(|it| has(&words, it))
    );
    let [printed, warnings] = shell.expect(0, "demo 'my demo'");
    assert_eq!(warnings, "");
    let advice: Vec<_> =
        printed.lines().filter_map(|line| line.strip_prefix("  navbake ")).collect();
    assert!(advice.len() >= 3);
    advice.into_iter().for_each(|line| _ = shell.expect(0, line));
}

#[test]
fn names_stay_text() {
    let (shell, name) = (Shell::new(), r#"<a href="x">&amp; $HOME ]]>"#);
    shell.write(
        "a&b.json",
        ROOM.replace("\"gate\"", &json!(name).to_string()).replace("vault", r"\u0001"),
    );
    shell.json("bake a&b.json");
    shell.json(&format!("path a&b.nav --from west --to east --close '{name}' --svg out.svg"));
    let words = words(&shell, "out.svg");
    assert!(
        [name, "a&b.nav", "closed door", "path of length 12"].iter().all(|it| has(&words, it)),
        "{words:?}"
    );
}

#[test]
fn flags_pick_layers_and_floors() {
    let shell = Shell::new();
    let draw = |flags: &str| {
        shell.json(&format!("draw {flags} -o out.svg"));
        words(&shell, "out.svg")
    };
    shell.json("bake room.json --radius 0.3");
    assert!(["clearance", "cells", "network", "vault"].iter().all(|it| has(&draw("room.nav"), it)));
    assert!(!has(&draw("room.nav --hide network,cells"), "cells"));
    assert!(!has(&draw("room.nav --show cells,legend"), "vault"));
    shell.json("bake bridge.json");
    assert!(has(&draw("bridge.nav"), "floor road (height 0)"));
    let upper = draw("bridge.nav --floor deck --floor ramp");
    assert!(has(&upper, "floor deck (height 3)") && !has(&upper, "floor road"));
}

#[test]
fn ground_that_waypoints_miss_is_shown() {
    let shell = Shell::new();
    shell.write(
        "few.json",
        shell.read("one-box.json").replacen('{', r#"{"waypoints": [[2, 5]],"#, 1),
    );
    shell.assert_fails(0, "bake few.json --network waypoints", "misses");
    shell.json("draw few.nav");
    assert!(has(&words(&shell, "few.nav.svg"), "missed"));
}

#[test]
fn a_grid_search_shows_its_sets() {
    let shell = Shell::new();
    shell.json("search five-by-five.map --algorithm astar --neighbours 4 --from 1,3 --to 3,2 --svg out.svg");
    assert!(
        ["open set", "closed set", "path of cost 5"]
            .iter()
            .all(|it| has(&words(&shell, "out.svg"), it))
    );
}
