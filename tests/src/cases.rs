//! The small levels in `tests/cases`, and their known answers.

use std::path::PathBuf;

use serde::Deserialize;

use crate::{Point, tolerance};

/// One row of `expected.jsonl`.
#[derive(Clone, Debug, Deserialize)]
pub struct Case {
    /// The level's file name.
    pub level: String,
    /// The agent's radius.
    pub radius: f64,
    /// Where the path starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The length for a true disc, if there is a path.
    pub least: Option<f64>,
    /// The length with the coarsest joins allowed, if there is a path.
    pub most: Option<f64>,
}

impl Case {
    /// Whether `length`, or with `None` the lack of a path, is a right answer.
    pub fn accepts(&self, length: Option<f64>) -> bool {
        match (length, self.least.zip(self.most)) {
            (Some(length), Some((least, most))) => {
                (least - tolerance(least)..=most + tolerance(most)).contains(&length)
            }
            (length, bounds) => length.is_none() && bounds.is_none(),
        }
    }
}

/// The text of a file in `tests/cases`.
pub fn read(name: &str) -> String {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("cases").join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Every row of `expected.jsonl`.
pub fn all() -> Vec<Case> {
    let row = |line| serde_json::from_str(line).expect("a row of expected.jsonl");
    read("expected.jsonl").lines().map(row).collect()
}
