use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::shell::Shell;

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

fn project() -> Shell {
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
    ] {
        shell.write("navbake.toml", MANIFEST.replace(right, wrong));
        shell.assert_fails(1, "build", cause);
    }
}

#[test]
fn a_depfile_names_every_file_that_was_read() {
    let shell = project();
    shell.json("bake vault.tmx -o '$a #1.nav' --depfile vault.d");
    assert_eq!(shell.read("vault.d"), "$$a\\ \\#1.nav: vault.tmx stone\\ tiles.tsx\n");
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn watching_bakes_what_changes_and_outlives_a_bad_save() {
    let shell = project();
    let mut command = shell.command("build --watch");
    let mut watcher =
        Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    let printed = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || printed.into_iter().try_for_each(|line| sender.send(line)));
    let round = || {
        let mut both = [(); 2].map(|()| lines.recv_timeout(Duration::from_secs(120)).unwrap());
        both.sort();
        both.map(|line| line.split_whitespace().take(2).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(round(), ["baked baked/room.nav", "baked vault.nav"]);
    let tiles = shell.read("stone tiles.tsx");
    shell.write("stone tiles.tsx", "<tileset");
    assert_eq!(round(), ["failed vault.nav", "unchanged baked/room.nav"]);
    shell.write("stone tiles.tsx", tiles + "\n");
    assert_eq!(round(), ["baked vault.nav", "unchanged baked/room.nav"]);
}
