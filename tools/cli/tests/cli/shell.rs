//! Runs the tool in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A room whose only doorway is `gate`, with a dear link over the wall.
pub const ROOM: &str = r#"{"boundary": [[-10, 0], [10, 0], [10, 10], [-10, 10]],
    "obstacles": [[[-1, 0], [1, 0], [1, 8], [-1, 8]]],
    "doors": [{"name": "gate", "polygon": [[-1, 8], [1, 8], [1, 10], [-1, 10]]}],
    "links": [{"name": "vault", "from": [-4, 2], "to": [4, 2], "cost": 50, "one_way": true}],
    "markers": [{"name": "west", "at": [-4, 4]}, {"name": "east", "at": [4, 4]}]}"#;

pub const BRIDGE: &str = r#"{"floors": [
    {"name": "yard", "height": 0, "boundary": [[0, 0], [10, 0], [10, 20], [0, 20]]},
    {"name": "ramp", "boundary": [[10, 8, 0], [20, 8, 3], [20, 12, 3], [10, 12, 0]]},
    {"name": "deck", "height": 3, "boundary": [[20, 8], [30, 8], [30, 12], [20, 12]]},
    {"name": "road", "height": 0, "boundary": [[22, 0], [28, 0], [28, 20], [22, 20]]}]}"#;

pub struct Shell(TempDir);

impl Shell {
    /// A folder with the files of `tests/cases`, `room.json` and `bridge.json`.
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases"));
        shell.write("room.json", ROOM);
        shell.write("bridge.json", BRIDGE);
        shell
    }

    pub fn copy_in(&self, folder: &Path) {
        for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), self.0.path().join(file.file_name())).unwrap();
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Words are split at spaces, except between single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_navbake"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path());
        command
    }

    /// The standard output and the standard error of a command that ends with this status.
    pub fn expect(&self, status: i32, line: &str) -> [String; 2] {
        let Output { status: found, stdout, stderr } = self.command(line).output().unwrap();
        let printed = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "{line}: {printed:?}");
        printed
    }

    pub fn lines(&self, line: &str) -> Vec<Value> {
        json_lines(&self.expect(0, &format!("{line} --json"))[0])
    }

    pub fn json(&self, line: &str) -> Value {
        let [only] = self.lines(line).try_into().unwrap();
        only
    }

    pub fn assert_fails(&self, status: i32, line: &str, cause: &str) {
        let [_, error] = self.expect(status, line);
        assert!(error.contains(cause), "{line}: {error}");
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn tolerance(length: f64) -> f64 {
    1e-4 * length + 1e-3
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64) {
    assert!((number(found) - expected).abs() <= tolerance(expected), "{found} is not {expected}");
}
