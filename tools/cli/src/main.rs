//! The `navbake` command: arguments, printing and pictures round the libraries.

mod all_pairs;
mod answer;
mod arguments;
mod commands;
mod depfile;
mod failure;
mod nav_file;
mod numbers;
mod output;
mod picture;
mod recipe;
mod run;
mod situation;
mod summary;
mod trips;
mod values;

use std::process::ExitCode;

use output::Output;

fn main() -> ExitCode {
    let arguments = arguments::parse();
    let mut output = Output::new(arguments.json);
    let result = arguments.command.run(&mut output);
    match result.and(output.flush()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
