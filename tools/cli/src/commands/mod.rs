//! The commands, one to a file.

mod bake;
mod bench;
mod completions;
mod info;
mod inspect;
mod path;

use anyhow::Result;
use clap::Subcommand;

use crate::output::Output;

#[derive(Subcommand)]
pub enum Command {
    Inspect(inspect::Inspect),
    Bake(Box<bake::Bake>),
    Info(info::Info),
    Path(path::Path),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(output),
            Self::Bake(command) => command.run(output),
            Self::Info(command) => command.run(output),
            Self::Path(command) => command.run(output),
            Self::Bench(command) => command.run(output),
            Self::Completions(command) => command.run(output),
        }
    }
}
