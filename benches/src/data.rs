//! Where the public maps and levels are.

use std::path::PathBuf;

/// A file under the folder that `NAVBAKE_DATA` names, such as `maps/arena2.map`. Ends the program
/// with a message if that variable is not set.
pub fn data_file(name: &str) -> PathBuf {
    let Some(folder) = std::env::var_os("NAVBAKE_DATA") else {
        eprintln!("set NAVBAKE_DATA to the folder that holds maps/ and levels/");
        std::process::exit(2);
    };
    PathBuf::from(folder).join(name)
}
