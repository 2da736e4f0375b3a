//! The tool, run as users run it.

mod around;
mod bad_input;
mod build;
mod crowd;
mod edit;
mod faults;
#[cfg(unix)]
mod manual;
mod outputs;
mod paths;
mod pictures;
mod public_data;
mod scenery;
mod search;
mod shell;
mod simulate;
mod table;
mod watch;
