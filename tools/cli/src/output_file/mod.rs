//! The one way in which commands write files, so that none destroys a file that it did not make.
//!
//! A command lists its inputs in a [`Claims`], and claims each output from it before any long work.
//! An output has a [`Kind`], which recognises what the tool wrote earlier. A new kind of text file
//! can hold a [`checksum`](navbake_picture::checksum) for that.

pub mod identity;

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use navbake_format::AtomicFile;

use self::identity::{Places, is_same_file, is_standard_output};
use crate::failure::{BadUsage, ClosedPipe};

/// A kind of file that the tool writes.
pub trait Kind {
    /// Completes "exists, and is not ...".
    const DESCRIPTION: &str;

    /// Whether this is such a file, from any release, and holds none of the user's work.
    fn is_replaceable(&self, file: &mut dyn Read) -> io::Result<bool>;
}

/// A baked file.
pub struct NavKind;

impl Kind for NavKind {
    const DESCRIPTION: &str = "a .nav file";

    fn is_replaceable(&self, file: &mut dyn Read) -> io::Result<bool> {
        navbake_format::is_nav_file(file)
    }
}

/// An output's path holds a file that is not the tool's to replace.
#[derive(Debug)]
pub struct ForeignFile {
    path: PathBuf,
    expected: &'static str,
}

impl Display for ForeignFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, expected) = (self.path.display(), self.expected);
        write!(f, "{name}: exists, and is not {expected}, so it was not replaced; ")?;
        f.write_str("write to another place, or move or delete it first")
    }
}

impl std::error::Error for ForeignFile {}

/// The files that one command reads, and those that it will write.
pub struct Claims {
    inputs: Vec<PathBuf>,
    outputs: Places<PathBuf>,
}

impl Claims {
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|input| input.as_ref().into()).collect();
        Self { inputs, outputs: Places::default() }
    }

    /// Checks that a file can be written here, and that nothing would be lost. It writes nothing.
    pub fn claim<K: Kind>(&mut self, path: &Path, kind: K) -> Result<OutputFile<K>> {
        let (name, file) = (path.display(), OutputFile { path: path.into(), kind });
        let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!path.is_dir() && !ends_as_folder, "{name}: is a folder; name a file in it");
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(
            folder.is_none_or(Path::is_dir),
            "{name}: cannot be written; create its folder first"
        );
        let is_stream = fs::metadata(path).is_ok_and(|existing| !existing.is_file());
        let is_input = !is_stream && self.inputs.iter().any(|input| is_same_file(input, path));
        ensure!(!is_input, "{name}: is an input of this command; give the output another name");
        if let Some(other) = self.outputs.get(path).filter(|_| path != Path::new("/dev/null")) {
            let problem = format!("the outputs {} and {name} are one file", other.display());
            return Err(BadUsage(problem).into());
        }
        // Opening a named pipe would wait for its reader, and closing it would end the reading.
        if !is_stream && !file.is_standard_output() {
            file.check_replaceable()?;
            AtomicFile::create(path).map_err(|error| file.unwritten(error))?;
        }
        self.outputs.insert(path, path.into());
        Ok(file)
    }
}

/// A place where a file of one kind may be written.
pub struct OutputFile<K> {
    path: PathBuf,
    kind: K,
}

impl<K: Kind> OutputFile<K> {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// If so, a report that the command printed would run into the file.
    pub fn is_standard_output(&self) -> bool {
        is_standard_output(&self.path)
    }

    /// Writes the file whole or not at all.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = if self.is_standard_output() {
            // The shell has opened it, perhaps for appending.
            let mut stream = BufWriter::new(io::stdout().lock());
            write(&mut stream).and_then(|()| stream.flush())
        } else {
            // The user may have saved something here during a long bake.
            self.check_replaceable()?;
            AtomicFile::create(&self.path).and_then(|file| file.write(write))
        };
        written.map_err(|error| self.unwritten(error))
    }

    fn check_replaceable(&self) -> Result<()> {
        if !fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(());
        }
        let is_ours = File::open(&self.path).and_then(|mut it| self.kind.is_replaceable(&mut it));
        let foreign = || ForeignFile { path: self.path.clone(), expected: K::DESCRIPTION };
        ensure!(is_ours.map_err(|error| self.unwritten(error))?, foreign());
        Ok(())
    }

    fn unwritten(&self, error: io::Error) -> anyhow::Error {
        let remedy = match error.kind() {
            ErrorKind::BrokenPipe => return ClosedPipe.into(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
            _ => "choose another place",
        };
        anyhow!("{}: cannot be written: {error}; {remedy}", self.path.display())
    }
}

/// Up to `limit` bytes of a text file, with the line ends that the tool wrote: version control may
/// have changed them.
pub fn read_text(file: &mut dyn Read, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}
