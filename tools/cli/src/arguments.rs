//! The command line as a whole.

use std::env;
use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::values;

/// Bakes a game level into one .nav file, which gives exact shortest paths in microseconds
#[derive(Parser)]
#[command(name = "navbake", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print results as one JSON object a line
    #[arg(long, global = true, display_order = 900)]
    pub json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  navbake demo
  navbake inspect town.tmx
  navbake bake town.tmx --solid layer:Walls --radius 6
  navbake path town.nav --from 40,40 --to 600,320 --svg path.svg

Coordinates are the level file's own. `navbake COMMAND --help` has more examples.
Exit status: 0 for an answer, even \"unreachable\"; 1 for bad input; 2 for bad usage.";

/// Reads the command line, or explains it and exits.
pub fn parse() -> Arguments {
    // `--solid A B` is the second reading, since it would swallow the file of `--solid A FILE`.
    let matches = Arguments::command().try_get_matches().or_else(|error| {
        if error.kind() != ErrorKind::UnknownArgument {
            return Err(error);
        }
        let lists = Arguments::command().mut_subcommands(|command| command.mut_args(as_list));
        lists.try_get_matches_from(env::args_os().map(unlike_a_flag)).map_err(|_| error)
    });
    let arguments = matches.and_then(|matches| Arguments::from_arg_matches(&matches));
    arguments.unwrap_or_else(|error| error.exit())
}

/// Lets a flag that can be repeated take several values at once.
fn as_list(flag: Arg) -> Arg {
    match flag.get_action() {
        ArgAction::Append => flag.num_args(1..).allow_hyphen_values(false),
        _ => flag,
    }
}

/// A list ends at the next hyphen, so a ring such as "-1,0 1,0 0,1" gets a space in front.
fn unlike_a_flag(word: OsString) -> OsString {
    match word.to_str() {
        Some(text) if text.starts_with('-') && values::ring(text).is_ok() => {
            format!(" {text}").into()
        }
        _ => word,
    }
}
