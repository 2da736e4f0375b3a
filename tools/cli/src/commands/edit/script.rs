//! Reading a script of edits and queries.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use navbake::import::load_lines;
use navbake_world::Edit;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::nav_file::{End, NavFile};

/// Each line's report is held until the script has ended, and takes up to 2 kB.
const MOST_LINES: usize = 1_000_000;
/// Parsing a polygon can take sixteen times its text, before its points can be counted.
const MOST_BYTES_IN_A_LINE: usize = 64 << 20;

pub enum Step {
    Edit(Edit),
    Query([End; 2]),
    Reindex(bool),
}

/// The keys that tell what a line is.
#[derive(Deserialize)]
#[serde(expecting = "an object with `add`, `move`, `remove`, `from` or `reindex`")]
struct Keys {
    add: Option<IgnoredAny>,
    r#move: Option<IgnoredAny>,
    remove: Option<IgnoredAny>,
    from: Option<Vec<f64>>,
    to: Option<Vec<f64>>,
    reindex: Option<bool>,
    agent: Option<IgnoredAny>,
    floor: Option<IgnoredAny>,
}

/// The steps of a script, each with the number of its line.
pub fn read(path: &Path, file: &NavFile) -> Result<Vec<(usize, Step)>> {
    let step = |(line, text): (usize, String)| {
        Ok((line, parse(&text, file).with_context(|| place(path, line))?))
    };
    let lines = load_lines(path)?;
    ensure!(
        lines.len() <= MOST_LINES,
        "{}: it has {} lines, and the limit is {MOST_LINES}; run it in parts, saving each with -o",
        path.display(),
        lines.len()
    );
    lines.into_iter().map(step).collect()
}

pub fn place(path: &Path, line: usize) -> String {
    format!("{}: line {line}", path.display())
}

fn parse(text: &str, file: &NavFile) -> Result<Step> {
    ensure!(text.len() <= MOST_BYTES_IN_A_LINE, "it is over 64 MiB; make the edit in parts");
    let keys: Keys = serde_json::from_str(text)
        .map_err(|error| anyhow!("{}", error.to_string().replace("line 1 ", "")))?;
    if keys.add.or(keys.r#move).or(keys.remove).is_some() {
        return Ok(Step::Edit(Edit::from_json(text, file.nav.frame())?));
    }
    // A query may carry notes of its own, but these would seem to choose its path.
    ensure!(keys.agent.is_none(), "a query has no `agent`; give --agent for the whole script");
    ensure!(keys.floor.is_none(), "a query has no `floor`; give each end a height");
    let end = |point: Vec<f64>, key: &str| {
        ensure!(matches!(point.len(), 2 | 3), "`{key}` needs 2 or 3 coordinates");
        file.end_at(&point)
    };
    match (keys.from, keys.to, keys.reindex) {
        (Some(from), Some(to), None) => Ok(Step::Query([end(from, "from")?, end(to, "to")?])),
        (None, None, Some(is_wanted)) => Ok(Step::Reindex(is_wanted)),
        _ => Err(anyhow!(
            "a line has one of `add`, `move`, `remove` and `reindex`, or `from` with `to`"
        )),
    }
}
