//! Pictures, for files and notebooks.

use std::hash::{DefaultHasher, Hash, Hasher};

use navbake_picture::{Layer, Options, Sheet, Subject};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::level::Snapshot;
use crate::threads::detached;

/// In pixels. It fits a notebook's cell.
pub const WIDTH: u32 = 720;

/// The SVG of a level, with whatever `draw` puts on top.
pub fn svg(
    py: Python,
    level: &Snapshot,
    width: u32,
    draw: impl FnOnce(&mut Sheet) + Send,
) -> PyResult<String> {
    detached(py, || {
        let (nav, overlay) = (level.nav(), Some(&*level.state.overlay));
        let agent =
            nav.agent_info(level.agent).ok_or_else(|| invalid("the level has no such agent"))?;
        let mut options = Options::without(Layer::Network);
        options.width = Some(width);
        let subject = Subject { name: &level.name, nav, agent, overlay };
        let mut sheet = navbake_picture::of_level(&subject, &options).map_err(invalid)?;
        draw(&mut sheet);
        Ok(sheet.to_svg())
    })
}

/// Gives a picture ids of its own. Some notebooks put all pictures in one page, where each would be
/// clipped to the level of the first.
pub fn for_notebook(svg: &str) -> String {
    let mut hasher = DefaultHasher::new();
    svg.hash(&mut hasher);
    let prefix = format!("n{:x}-", hasher.finish());
    // Users' text has no `<` or `>`, so each piece is one tag and then text.
    let rename = |piece: &str| {
        let (tag, text) = piece.split_at(piece.find('>').unwrap_or(0));
        tag.replace(" id=\"", &format!(" id=\"{prefix}"))
            .replace("url(#", &format!("url(#{prefix}"))
            + text
    };
    svg.split('<').map(rename).collect::<Vec<_>>().join("<")
}
