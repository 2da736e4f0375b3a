//! The commands, one to a file.

mod bake;
mod bench;
mod completions;
mod demo;
mod draw;
mod info;
mod inspect;
mod path;

use anyhow::Result;
use clap::Subcommand;

use crate::output::Output;

#[derive(Subcommand)]
pub enum Command {
    Demo(demo::Demo),
    Inspect(inspect::Inspect),
    Bake(Box<bake::Bake>),
    Info(info::Info),
    Path(path::Path),
    Draw(draw::Draw),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Demo(command) => command.run(output),
            Self::Inspect(command) => command.run(output),
            Self::Bake(command) => command.run(output),
            Self::Info(command) => command.run(output),
            Self::Path(command) => command.run(output),
            Self::Draw(command) => command.run(output),
            Self::Bench(command) => command.run(output),
            Self::Completions(command) => command.run(output),
        }
    }
}
