//! Standard output, standard error and output files, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::Serialize;

use crate::failure::ClosedPipe;

/// Where results go.
pub struct Output {
    stream: BufWriter<Stdout>,
    is_json: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { stream: BufWriter::with_capacity(1 << 16, io::stdout()), is_json }
    }

    /// Prints a result as a line of JSON, or as text that lacks only its last line break.
    pub fn result(&mut self, result: &(impl Serialize + Display)) -> Result<()> {
        if !self.is_json {
            return self.text(result);
        }
        let written = serde_json::to_writer(&mut self.stream, result).map_err(io::Error::from);
        written.and_then(|()| self.stream.write_all(b"\n")).map_err(unwritten)
    }

    /// Prints a line for people, which `--json` leaves out.
    pub fn text(&mut self, text: impl Display) -> Result<()> {
        if self.is_json { Ok(()) } else { self.line(text) }
    }

    /// Prints a line as it is, even with `--json`.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.stream, "{text}").map_err(unwritten)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.stream.flush().map_err(unwritten)
    }
}

fn unwritten(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::BrokenPipe => ClosedPipe.into(),
        _ => anyhow!("cannot write to standard output: {error}"),
    }
}

/// Prints a note, a warning or an error on standard error.
pub fn tell(kind: &str, message: impl Display) {
    // If this fails there is nowhere left to say so.
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    navbake_format::save(path, write).map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::BrokenPipe => return ClosedPipe.into(),
            ErrorKind::NotFound => "create its folder first",
            ErrorKind::IsADirectory => "name a file in that folder",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
            _ => "choose another place",
        };
        anyhow!("{}: cannot be written: {error}; {remedy}", path.display())
    })
}

/// Refuses, before any long work, an output that has no folder or would replace an input.
pub fn check_target(target: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let name = target.display();
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "{name}: cannot be written; create its folder first");
    ensure!(!target.is_dir(), "{name}: is a folder; name a file in it");
    let Ok(target) = target.canonicalize() else { return Ok(()) };
    let is_input =
        inputs.iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == target));
    ensure!(!is_input, "{name}: is an input of this command; give the output another name");
    Ok(())
}

/// A path as one word of a shell command.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
