//! Draws a baked level as SVG.
//!
//! A [`Sheet`] maps the plan to a page and takes any shapes. [`of_level`] starts one with a baked
//! level on it, the functions of [`routes`] add paths, and [`Sheet::to_svg`] gives the text.

pub mod checksum;
mod error;
mod features;
mod ground;
mod legend;
mod level;
mod network;
mod options;
pub mod palette;
pub mod routes;
mod scope;
mod sheet;
mod subject;
mod surroundings;
mod text;
mod view;

pub use error::Error;
pub use legend::Swatch;
pub use level::of_level;
pub use options::{Layer, Options};
pub use sheet::Sheet;
pub use subject::Subject;
pub use surroundings::Surroundings;
pub use view::{Pixel, Spot, View};
