//! `navbake edit`.

mod script;

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use navbake_notation::numbers;
use navbake_runtime::{AgentId, Scratch};
use navbake_world::World;
use serde::Serialize;

use self::script::Step;
use crate::answer::Answer;
use crate::nav_file::NavFile;
use crate::output::Output;
use crate::output_file::{Claims, NavKind};

/// Build, dig and query in a file that was baked with --editable
#[derive(Args)]
#[command(after_help = r#"Examples:
  navbake edit town.nav --script siege.jsonl -o ruins.nav

Each line of the script is an edit, a query or a new index:
  {"add": "solid", "id": "farm", "polygon": [[4, 4], [8, 4], [8, 7], [4, 7]]}
  {"add": "ground", "id": "tunnel", "polygon": [[7, 5], [13, 5], [13, 6], [7, 6]]}
  {"move": "farm", "by": [2, 0]}
  {"remove": "farm"}
  {"from": [2, 5], "to": [18, 5]}
  {"reindex": true}"#)]
pub struct Edit {
    /// The baked file, which is left as it is
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// JSON Lines of edits and queries
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
    /// The size of agent to ask for [default: the file's first]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Save the edited world, which can be edited again
    #[arg(short, long, value_name = "OUT.nav")]
    output: Option<PathBuf>,
}

impl Edit {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        let agent = file.agent(self.agent.as_deref())?.id();
        let world = World::from_nav(&file.nav).map_err(|error| file.error(error))?;
        let steps = script::read(&self.script, &file)?;
        let mut claims = Claims::reading([&self.file, &self.script]);
        let target = self.output.as_ref().map(|path| claims.claim(path, NavKind)).transpose()?;

        let mut run = Run { world, file, agent, scratch: Scratch::new() };
        let mut reports = Vec::with_capacity(steps.len());
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        let done = one_thread.install(|| {
            steps.into_iter().try_for_each(|(line, step)| {
                let report = run.take(line, step);
                reports.push(report.with_context(|| script::place(&self.script, line))?);
                anyhow::Ok(())
            })
        });
        // The file comes first, so that a closed pipe cannot lose it.
        if let Some(target) = target.filter(|_| done.is_ok()) {
            target.write(|file| file.write_all(&run.world.to_bytes()))?;
            if target.is_standard_output() {
                return Ok(());
            }
        }
        let printed = reports.iter().try_for_each(|report| output.result(report));
        done.and(printed)
    }
}

struct Run {
    world: World,
    file: NavFile,
    agent: AgentId,
    scratch: Scratch,
}

impl Run {
    fn take(&mut self, line: usize, step: Step) -> Result<Report> {
        let start = Instant::now();
        let report = |text, keys| Report::new(line, start, text, keys);
        match step {
            Step::Edit(edit) => {
                let id = edit.id().to_owned();
                self.world.edit(edit)?;
                Ok(report(format!("edited {id:?}"), serde_json::json!({ "id": id })))
            }
            Step::Reindex(is_wanted) => {
                is_wanted.then(|| self.world.reindex()).transpose()?;
                let text = if is_wanted { "reindexed" } else { "not reindexed" };
                Ok(report(text.into(), serde_json::json!({ "reindex": is_wanted })))
            }
            Step::Query(ends @ [from, to]) => {
                let nav = self.world.nav();
                let mut query = nav.query_in(&mut self.scratch).with_agent(self.agent);
                let path = query.path(from.position, to.position);
                let timed = report(String::new(), serde_json::Value::Null);
                // Links have their names in the world as it is now.
                let file = NavFile { path: self.file.path.clone(), nav: nav.clone() };
                let answer = Answer::new(&file, ends, path)?;
                Ok(Report {
                    text: answer.without_advice(),
                    keys: serde_json::to_value(&answer)?,
                    ..timed
                })
            }
        }
    }
}

/// What one line of the script did.
#[derive(Serialize)]
struct Report {
    line: usize,
    us: f64,
    #[serde(flatten)]
    keys: serde_json::Value,
    #[serde(skip)]
    text: String,
}

impl Report {
    fn new(line: usize, start: Instant, text: String, keys: serde_json::Value) -> Self {
        Self { line, us: numbers::round(start.elapsed().as_secs_f64() * 1e6, 3), keys, text }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, {}: {}", self.line, numbers::time(self.us / 1e6), self.text)
    }
}
