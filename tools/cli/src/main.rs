//! The `navbake` command: arguments, printing and pictures round the libraries.

mod all_pairs;
mod answer;
mod arguments;
mod commands;
mod crowd_run;
mod depfile;
mod failure;
mod nav_file;
mod output;
mod output_file;
mod picture;
mod query_setup;
mod recipe;
mod run;
mod scenario;
mod summary;
mod trips;
mod values;

use std::process::ExitCode;

use clap::CommandFactory;

use self::arguments::Arguments;
use self::failure::{BadUsage, ClosedPipe};
use self::output::Output;

fn main() -> ExitCode {
    let arguments = arguments::parse();
    let mut output = Output::new(arguments.json);
    let result = arguments.command.run(&mut output, Arguments::command);
    match result.and(output.flush()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report(&error),
    }
}

/// Prints an error, and gives its exit status.
fn report(error: &anyhow::Error) -> ExitCode {
    if error.is::<ClosedPipe>() {
        return ExitCode::SUCCESS;
    }
    output::tell("error", format_args!("{error:#}"));
    ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
}
