//! A loaded `.nav` file, addressed as users address it: by names and the level's own coordinates.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use navbake_notation::Coordinates;
use navbake_notation::numbers;
use navbake_notation::unknown_name;
use navbake_runtime::{AgentInfo, LoadError, Nav, Position};

use crate::failure::BadUsage;
use crate::{output, scenario, values};

pub struct NavFile {
    pub path: PathBuf,
    pub nav: Nav<'static>,
}

/// An end of a path, as the runtime takes it and as the user gave it.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub position: Position,
    given: Option<[f64; 3]>,
}

impl NavFile {
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = || format!("{}: cannot be read", path.display());
        let mut file = File::open(path).with_context(unreadable)?;
        let mut bytes = Vec::new();
        // Its start tells whether the rest, which may be endless, is worth reading.
        file.by_ref().take(4096).read_to_end(&mut bytes).with_context(unreadable)?;
        if !matches!(Nav::from_bytes(&bytes), Err(LoadError::NotNav)) {
            file.read_to_end(&mut bytes).with_context(unreadable)?;
        }
        // A command needs its one file until it exits.
        let nav = Nav::from_bytes(bytes.leak()).with_context(|| path.display().to_string())?;
        Ok(Self { path: path.into(), nav })
    }

    /// An error about this file.
    pub fn error(&self, message: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{}: {message}", self.path.display())
    }

    /// The agent with this name, or else the first.
    pub fn agent(&self, name: Option<&str>) -> Result<AgentInfo<'_>> {
        let found = self.nav.agents().find(|agent| name.is_none_or(|name| agent.name() == name));
        let names = self.nav.agents().map(AgentInfo::name);
        found.ok_or_else(|| self.error(unknown_name("agent", name.unwrap_or_default(), names)))
    }

    /// Reads a marker's name or a point.
    pub fn end(&self, text: &str) -> Result<End> {
        if let Some(position) = self.nav.marker(text) {
            return Ok(End { position, given: None });
        }
        match values::point(text) {
            Ok(point) => self.end_at(&point.0),
            Err(problem) if text.contains(',') => bail!(BadUsage(problem)),
            Err(problem) if self.nav.markers().len() == 0 => {
                bail!(BadUsage(format!("{problem}; {} has no markers", self.path.display())))
            }
            Err(_) => {
                let names = self.nav.markers().map(|marker| marker.name);
                Err(self.error(unknown_name("marker", text, names)))
            }
        }
    }

    pub fn end_at(&self, point: &[f64]) -> Result<End> {
        let position = self.nav.to_local(point).ok_or_else(|| {
            let point = numbers::point(point.iter().copied());
            self.error(format!("is from a 3D model, so the point {point} must be X,Y,Z"))
        })?;
        let given = [0, 1, 2].map(|axis| point.get(axis).copied().unwrap_or(0.0));
        Ok(End { position, given: Some(given) })
    }

    /// Reads the starts and goals of a queries file.
    pub fn queries(&self, path: &Path) -> Result<Vec<[End; 2]>> {
        let read = |query: navbake::import::Query| {
            let place = || format!("{}: line {}", path.display(), query.line);
            let end = |point: &[f64]| self.end_at(point).with_context(place);
            Ok([end(&query.from)?, end(&query.to)?])
        };
        let queries = load_queries(path)?;
        scenario::check_baked(path, &queries, &self.path, &self.nav)?;
        queries.into_iter().map(read).collect()
    }

    /// A position as the level file would have it, with no more digits than it needs.
    pub fn coordinates(&self, position: Position) -> Coordinates {
        Coordinates::of(&self.nav, position)
    }

    /// As [`Self::coordinates`], but an end that did not move keeps the very numbers it was given.
    pub fn echo(&self, position: Position, end: End) -> Coordinates {
        match end.given {
            Some(given) => Coordinates::of_end(&self.nav, position, end.position, given),
            None => self.coordinates(position),
        }
    }

    /// A point for people, without the digits that only the baker's margin fills.
    pub fn brief(&self, point: Coordinates) -> String {
        point.brief(&self.nav)
    }
}

/// Reads a queries file, with a warning if it is empty.
pub fn load_queries(path: &Path) -> Result<Vec<navbake::import::Query>> {
    let queries = navbake::import::load_queries(path)?;
    if queries.is_empty() {
        output::tell("warning", format_args!("{}: has no queries", path.display()));
    }
    Ok(queries)
}
