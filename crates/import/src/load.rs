//! The entry points, which hand a file to its format's module.

use std::path::{Path, PathBuf};

use navbake_level::Level;

use crate::reader::{Reader, decode};
use crate::{Error, Format, Inspection, Options, moving_ai, polygon_mesh};

/// A level, and what happened on the way to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The level.
    pub level: Level,
    /// The format that it was read from.
    pub format: Format,
    /// What the user probably did not intend, each as a line that names the file.
    pub warnings: Vec<String>,
    /// Choices that were made for the user, such as what is solid.
    pub notes: Vec<String>,
    /// Every file that was read, the level file first.
    pub files: Vec<PathBuf>,
}

/// Reads a level file. Its extension gives its [`Format`], or for `.json` its content does.
///
/// # Errors
/// If a file is unreadable, malformed, unsupported or too large, or a selector matches nothing.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Imported, Error> {
    let (path, mut reader) = (path.as_ref(), Reader::default());
    let (format, level) = read(path, options, &mut reader)?;
    if let Some(selector) = options.selectors().next() {
        return Err(Error::NoMatch {
            path: path.into(),
            selector: selector.clone(),
            offers: vec![],
        });
    }
    let Reader { files, warnings, notes } = reader;
    Ok(Imported { level, format, warnings, notes, files })
}

/// Lists a file's parts and selectors.
///
/// # Errors
/// If a file is unreadable, malformed, unsupported or too large.
pub fn inspect(path: impl AsRef<Path>, options: &Options) -> Result<Inspection, Error> {
    read(path.as_ref(), options, &mut Reader::default())
        .map(|(format, _)| Inspection::empty(format))
}

fn read(path: &Path, options: &Options, reader: &mut Reader) -> Result<(Format, Level), Error> {
    options.check().map_err(|message| Error::invalid(path, message))?;
    let bytes = reader.bytes(path)?;
    let format = Format::of(path, &bytes)?;
    let level = match format {
        Format::LevelJson => {
            Level::from_json(&decode(&bytes)).map_err(|e| Error::level(path, e))?
        }
        Format::MovingAi => moving_ai::read(path, &decode(&bytes))?,
        Format::PolygonMesh => polygon_mesh::read(path, &decode(&bytes))?,
        _ => return Err(Error::unsupported(path, format!("this build does not read {format}"))),
    };
    Ok((format, level))
}
