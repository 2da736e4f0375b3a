use std::fs;
use std::path::Path;

use crate::shell::{Shell, assert_near, number};

const MANIFEST: &str = r#"
[defaults]
radius = 0.5

[[level]]
file = "room.json"
output = "baked/room.nav"
reachable = ["west", "east"]

[[level]]
file = "vault.tmx"
agent = ["rat=2", "guard=6"]
solid = "class:Wall"
max_size = "1MB"
"#;

pub fn project() -> Shell {
    let shell = Shell::new();
    shell.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/levels"));
    shell.write("navbake.toml", MANIFEST);
    shell
}

/// The levels that a build bakes.
fn baked(shell: &Shell, flags: &str) -> Vec<String> {
    let lines =
        shell.lines(&format!("build {flags}")).into_iter().filter(|line| line["status"] == "baked");
    let mut levels: Vec<_> = lines.map(|line| line["level"].as_str().unwrap().to_owned()).collect();
    levels.sort();
    levels
}

#[test]
fn a_level_is_baked_again_only_if_a_file_or_an_option_changed() {
    let shell = project();
    assert_eq!(baked(&shell, ""), ["room.json", "vault.tmx"]);
    assert_eq!(shell.json("info vault.nav")["agents"][1]["radius"], 6.0);
    shell.write("room.json", shell.read("room.json"));
    assert_eq!(baked(&shell, &format!("'{}'", shell.path("").display())), [""; 0]);
    shell.write("stone tiles.tsx", shell.read("stone tiles.tsx") + "\n");
    assert_eq!(baked(&shell, ""), ["vault.tmx"]);
    shell.write(
        "navbake.toml",
        format!("\u{feff}{}", MANIFEST.replace("0.5", "0.25").replace('\n', "\r\n")),
    );
    assert_eq!(baked(&shell, ""), ["room.json"]);
    shell.write("vault.nav", "damaged");
    assert_eq!(baked(&shell, ""), ["vault.tmx"]);
    assert_eq!(shell.read("vault.nav.1.bak"), "damaged");
    assert_eq!(baked(&shell, "--force").len(), 2);
}

#[test]
fn a_level_whose_markers_are_cut_apart_fails_the_build_each_time_but_not_the_others() {
    let shell = project();
    shell.write("navbake.toml", MANIFEST.replace("0.5", "1.2"));
    (0..2).for_each(|_| shell.assert_fails(1, "build", "1 of 2 levels failed"));
    assert!(shell.path("vault.nav").exists() && !shell.path("baked/room.nav").exists());
}

#[test]
fn a_fault_in_the_manifest_has_its_line() {
    let shell = project();
    for (right, wrong, cause) in [
        ("radius", "radios", "line 3: `radios`: is not a key"),
        ("0.5", "-1", "line 5: invalid value '-1'"),
        ("0.5", "", "line 3"),
        ("baked/room.nav", "vault.nav", "line 10: two levels would write"),
        ("baked/room.nav", "new/../vault.nav", "line 10: two levels would write"),
        ("baked/room.nav", "./vault.tmx", "line 5: ./vault.tmx is an input"),
        ("baked/room.nav", "navbake.toml", "is an input"),
    ] {
        shell.write("navbake.toml", MANIFEST.replace(right, wrong));
        shell.assert_fails(1, "build", cause);
    }
}

#[test]
fn a_depfile_names_every_file_that_was_read() {
    let shell = project();
    shell.json("bake vault.tmx -o '$a #1.nav' --depfile vault.d");
    let rules = "$$a\\ \\#1.nav: vault.tmx stone\\ tiles.tsx\nvault.tmx:\nstone\\ tiles.tsx:\n";
    assert_eq!(shell.read("vault.d"), rules);
    shell.assert_fails(1, "bake vault.tmx -o a=b.nav --depfile vault.d", "a name with `=`");
    assert!(shell.read("vault.d") == rules && !shell.path("a=b.nav").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn another_build_of_the_same_version_bakes_again() {
    let shell = project();
    // Copied by another process, since a file that this one has had open may not run.
    let script = r#"cp "$0" tool && ./tool build && ./tool build && echo >>tool && ./tool build"#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_navbake")]).current_dir(shell.path(""));
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let words: Vec<_> = printed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(words, ["baked", "baked", "unchanged", "unchanged", "baked", "baked"]);
}

#[test]
fn a_damaged_record_costs_one_bake() {
    let shell = project();
    baked(&shell, "");
    for record in fs::read_dir(shell.path(".navbake")).unwrap() {
        fs::write(record.unwrap().path(), "{").unwrap();
    }
    assert_eq!([(); 2].map(|()| baked(&shell, "").len()), [2, 0]);
}

#[cfg(unix)]
#[test]
fn two_outputs_that_meet_through_a_link_are_an_error() {
    let shell = project();
    std::os::unix::fs::symlink(".", shell.path("baked")).unwrap();
    shell.write("navbake.toml", MANIFEST.replace("baked/room.nav", "baked/vault.nav"));
    shell.assert_fails(1, "build", "two levels would write");
}

#[test]
fn outputs_that_differ_in_case_are_one_only_where_the_file_system_says_so() {
    let shell = project();
    shell.write("navbake.toml", MANIFEST.replace("baked/room.nav", "VAULT.nav"));
    shell.expect(i32::from(shell.path("ROOM.JSON").exists()), "build");
}

#[test]
fn a_file_that_was_looked_for_in_vain_counts_once_it_is_there() {
    let shell = Shell::new();
    let image = shell.path("maps/room.pgm");
    let settings =
        "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
    shell.write("robot.yaml", format!("image: '{}'\n{settings}\n", image.display()));
    shell.write("room.pgm", b"P5 2 1 255\n\xff\xff");
    shell.write("navbake.toml", "[[level]]\nfile = 'robot.yaml'");
    assert_eq!([(); 2].map(|()| baked(&shell, "").len()), [1, 0]);
    fs::create_dir(shell.path("maps")).unwrap();
    fs::write(image, b"P5 3 1 255\n\xff\xff\xff").unwrap();
    assert_eq!(baked(&shell, ""), ["robot.yaml"]);
    assert_near(&shell.json("info robot.nav")["agents"][0]["walkable_area"], 3.0);
}

#[test]
fn a_map_that_joins_a_worlds_pattern_is_noticed() {
    let shell = project();
    fs::create_dir(shell.path("maps")).unwrap();
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="Walls"><object id="1" x="8" y="8" width="8" height="8"/></objectgroup></map>"#;
    let pattern = r#"{"regexp": "m(\\d)_(\\d)\\.tmx", "multiplierX": 64, "multiplierY": 64}"#;
    shell.write("maps/all.world", format!(r#"{{"type": "world", "patterns": [{pattern}]}}"#));
    shell.write("maps/m0_0.tmx", map);
    shell.write("navbake.toml", "[[level]]\nfile = 'maps/all.world'\nsolid = 'layer:Walls'");
    assert_eq!([(); 2].map(|()| baked(&shell, "").len()), [1, 0]);
    shell.write("maps/m1_0.tmx", map);
    assert_eq!(baked(&shell, ""), ["maps/all.world"]);
    shell.json("bake maps/all.world --solid layer:Walls --depfile all.d");
    assert!(shell.read("all.d").lines().any(|line| line == "maps:"));
}

#[test]
fn a_seed_may_be_text_or_numbers_and_a_role_may_be_in_any_case() {
    let shell = Shell::new();
    let area = |summary: &serde_json::Value| number(&summary["agents"][0]["walkable_area"]);
    let objects = r#"[{"box": [[0, 0, -1], [4, 4, 0]]}, {"box": [[6, 0, -1], [9, 4, 0]]},
        {"box": [[3, 0, 0], [4, 4, 0.1]], "role": "Solid"}]"#;
    shell.write("isles.json", format!(r#"{{"scenery": {{"objects": {objects}}}}}"#));
    shell.write(
        "isles.obj",
        "v 0 0 0\nv 0 0 4\nv 4 0 0\nv 9 0 0\nv 9 0 4\nv 6 0 0\nf 1 2 3\nf 4 6 5\n",
    );
    assert!((area(&shell.json("bake isles.json")) - 24.0).abs() < 0.2);
    for seed in [r#""1,0,1""#, "[1, 0, 1.0]", "[[1, 0, 1], [2, 0, 1]]"] {
        shell.write("navbake.toml", format!("[[level]]\nfile = 'isles.obj'\nseed = {seed}"));
        shell.expect(0, "build");
        assert!((area(&shell.json("info isles.nav")) - 8.0).abs() < 0.2, "{seed}");
    }
}
