//! Reads files, and keeps the record of one import.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::{Error, MAX_FILE_BYTES};

/// The files read so far, and what there is to tell the user.
#[derive(Default)]
pub(crate) struct Reader {
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl Reader {
    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let failed = |cause| Error::Read { path: path.into(), wanted_by: None, cause };
        let file = File::open(path).map_err(failed)?;
        let size = usize::try_from(file.metadata().map_err(failed)?.len()).unwrap_or(usize::MAX);
        Error::limit(path, "bytes", size, MAX_FILE_BYTES)?;
        let mut bytes = Vec::with_capacity(size);
        // A pipe has no size to check beforehand.
        file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Error::limit(path, "bytes", bytes.len(), MAX_FILE_BYTES)?;
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.into());
        }
        Ok(bytes)
    }

    /// Reads a file that `from` refers to.
    pub fn referenced(&mut self, from: &Path, path: &Path) -> Result<Vec<u8>, Error> {
        // A pipe or a device could keep us waiting for ever.
        if path.exists() && !path.is_file() {
            let message = format!("it refers to {}, which is not a file", path.display());
            return Err(Error::invalid(from, message));
        }
        self.bytes(path).map_err(|error| match error {
            Error::Read { path, cause, .. } => {
                Error::Read { path, wanted_by: Some(from.into()), cause }
            }
            other => other,
        })
    }

    pub fn warn(&mut self, path: &Path, message: impl Display) {
        self.warnings.push(format!("{}: {message}", path.display()));
    }
}

/// Where a reference in the file `from` leads. Editors on Windows may write backslashes.
pub(crate) fn beside(from: &Path, reference: &str) -> PathBuf {
    from.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
}

pub(crate) fn parse_json<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T, Error> {
    serde_json::from_str(&decode(bytes)).map_err(|error| Error::invalid(path, error))
}

/// UTF-8, or the encoding that a byte-order mark names.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines that are not blank, trimmed, with their numbers.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().zip(1..);
    let lines = lines.flat_map(|(line, number)| line.split('\r').map(move |l| (number, l.trim())));
    lines.filter(|(_, line)| !line.is_empty())
}
