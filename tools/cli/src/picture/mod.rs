//! The tool's pictures: those of `navbake-picture`, as files, and runs that play.

pub mod animation;
mod file;
mod film;
mod flags;

use anyhow::Result;
use navbake_picture::{Error, Layer, Options, Sheet, Subject, routes};

pub use self::file::Picture;
pub use self::film::Film;
pub use self::flags::PictureFlags;
use crate::failure::BadUsage;
use crate::nav_file::End;
use crate::output;
use crate::query_setup::QuerySetup;
use crate::trips::Trips;

/// Draws a level as one agent has it.
pub fn of_level(setup: &QuerySetup, options: &Options) -> Result<Sheet> {
    let (file, agent, overlay) = (setup.file, setup.agent, setup.overlay.as_ref());
    let name = &file.path.file_name().unwrap_or_default().to_string_lossy();
    let subject = Subject { name, nav: &file.nav, agent, overlay };
    let sheet = navbake_picture::of_level(&subject, options).map_err(|error| match error {
        Error::EmptyView => BadUsage("--view needs two opposite corners of a box".into()).into(),
        other => file.error(other),
    })?;
    if sheet.lacks_cells {
        output::tell(
            "note",
            "there are too many cells to draw; --view draws a part with its cells",
        );
    }
    Ok(sheet)
}

/// Draws a level as the ground for something else, which its network would hide.
pub fn backdrop(setup: &QuerySetup) -> Result<Sheet> {
    of_level(setup, &Options::without(Layer::Network))
}

/// Draws the paths between pairs of ends.
pub fn add_paths(sheet: &mut Sheet, setup: &QuerySetup, trips: &Trips, ends: &[[End; 2]]) {
    let ends: Vec<_> = ends.iter().map(|ends| ends.map(|end| end.position)).collect();
    routes::draw(sheet, &mut setup.query(), &ends, trips.partial);
}
