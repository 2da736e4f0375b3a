//! The compiled part of the Python package `navbake`. Doc comments on what Python sees are its
//! docstrings, and `python/navbake/_native.pyi` has its types.

mod arguments;
mod arrays;
mod bake;
mod batches;
mod crowd;
mod errors;
mod level;
mod members;
mod nav;
mod path;
mod picture;
mod region;
mod threads;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bake::{bake, inspect, trace_grid},
        crowd::Crowd,
        errors::NoPathError,
        nav::{Nav, load},
        path::Path,
        region::Region,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("SETTINGS", navbake_recipe::Settings::KEYS)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
