//! Baking, for `_baking.py`, which turns every kind of level into a file or the bytes of one.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use navbake::Progress;
use navbake::import::{FileSystem, MemoryFiles, Resolver};
use navbake::level::{self, Floor, Frame};
use navbake_recipe::{Listener, Settings};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Deserialize;

use crate::errors::{invalid, of_recipe};
use crate::level::Level;
use crate::nav::Nav;
use crate::threads::{cancellable, detached, lock};

#[derive(Default)]
struct Messages {
    notes: Vec<String>,
    warnings: Vec<String>,
}

struct Recorder<'a> {
    messages: &'a Mutex<Messages>,
    is_cancelled: &'a AtomicBool,
}

impl Listener for Recorder<'_> {
    fn note(&self, message: &str) {
        lock(self.messages).notes.push(message.into());
    }

    fn warning(&self, message: &str) {
        lock(self.messages).warnings.push(message.into());
    }

    fn progress(&self, _: Progress) -> ControlFlow<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

fn read_settings(json: &str) -> PyResult<Settings> {
    Settings::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        invalid(error.to_string().trim_end_matches(&place))
    })
}

fn files(path: &Path, content: Option<&[u8]>) -> Box<dyn Resolver> {
    match content {
        Some(bytes) => Box::new(MemoryFiles::new().with_file(path, bytes)),
        None => Box::new(FileSystem),
    }
}

/// Bakes a file, or `content` under that file's name. It adds to `warnings` even if it fails.
#[pyfunction]
pub fn bake(
    path: PathBuf,
    content: Option<&[u8]>,
    settings: &str,
    warnings: &Bound<PyList>,
) -> PyResult<Nav> {
    let (settings, messages) = (read_settings(settings)?, &Mutex::default());
    let nav = cancellable(warnings.py(), |is_cancelled| {
        let recorder = Recorder { messages, is_cancelled };
        let baked = settings.bake_file(&mut *files(&path, content), &path, &recorder);
        Ok(baked.map_err(of_recipe)?.nav())
    });
    let heard = std::mem::take(&mut *lock(messages));
    heard.warnings.iter().try_for_each(|warning| warnings.append(warning))?;
    Ok(Nav::new(&path, Level::new(nav?), heard.notes))
}

/// Lists a file's parts and selectors.
#[pyfunction]
pub fn inspect(py: Python, path: PathBuf, settings: &str) -> PyResult<String> {
    let settings = read_settings(settings)?;
    detached(py, || Ok(settings.inspect(&mut FileSystem, &path).map_err(of_recipe)?.to_string()))
}

/// The level JSON of a grid, which has a byte for each cell, row by row.
#[pyfunction]
pub fn trace_grid(
    py: Python,
    free: &[u8],
    columns: usize,
    cell_size: f64,
    origin: [f64; 2],
    y_down: bool,
) -> PyResult<String> {
    detached(py, || {
        let size = [columns, free.len().checked_div(columns).unwrap_or(0)];
        let place = |corner: [f64; 2]| [0, 1].map(|axis| origin[axis] + cell_size * corner[axis]);
        let floor =
            Floor::from_grid(size, |x, y| free[y * columns + x] != 0, place).map_err(invalid)?;
        let frame = if y_down { Frame::YDown } else { Frame::Plan };
        Ok(level::Level::builder()
            .with_frame(frame)
            .with_floor(floor)
            .build()
            .map_err(invalid)?
            .to_json())
    })
}
