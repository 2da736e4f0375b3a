//! navbake's errors as Python's.

use std::fmt::Display;
use std::io;
use std::path::Path;

use navbake_runtime::NoPath;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    navbake,
    NoPathError,
    PyValueError,
    "There is no way, or a point is not on walkable ground. `reason` says which."
);

pub fn invalid(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

/// Python picks the subclass, such as `FileNotFoundError`, by the number.
pub fn of_file(path: &Path, cause: io::Error) -> PyErr {
    let Some(number) = cause.raw_os_error().filter(|_| cfg!(unix)) else {
        return io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into();
    };
    let text = cause.to_string().replace(&format!(" (os error {number})"), "");
    PyOSError::new_err((number, text, path.as_os_str().to_owned()))
}

pub fn of_recipe(error: navbake_recipe::Error) -> PyErr {
    match &error {
        navbake_recipe::Error::Import(navbake::import::Error::Read { cause, .. }) => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => invalid(error),
    }
}

pub fn of_query(py: Python, why: NoPath) -> PyErr {
    const SNAP: &str = "; `nav.with_snap(distance)` lets it move to walkable ground";
    let (reason, advice) = match why {
        NoPath::Unreachable => ("unreachable", "; `partial=True` goes as near as it can"),
        NoPath::StartOffMesh => ("start_off_mesh", SNAP),
        NoPath::GoalOffMesh => ("goal_off_mesh", SNAP),
        NoPath::NotLoaded => ("not_loaded", "; join the file's shards"),
        _ => return invalid(why),
    };
    let error = NoPathError::new_err(format!("{why}{advice}"));
    error.value(py).setattr("reason", reason).err().unwrap_or(error)
}
