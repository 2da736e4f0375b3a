//! Tiled maps.
//!
//! A map in either encoding may use tilesets and templates in the other, and the `tiled` crate
//! reads only XML. So XML is rewritten as the JSON that Tiled would save, and one schema reads both.

mod cells;
mod figure;
mod layers;
mod library;
mod schema;
mod tmx;
mod view;

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::reader::{Reader, decode, parse_json};
use crate::{Error, Options, scene::Scene, xml};

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    reader: &mut Reader,
) -> Result<Scene, Error> {
    let map: schema::Map = parse(path, bytes, "map")?;
    if map.kind == "tileset" || map.kind == "template" {
        let message = format!("this is a Tiled {}; give a map that uses it", map.kind);
        return Err(Error::unsupported(path, message));
    }
    let view = view::View::new(path, &map, options.screen_space)?;
    if view.is_isometric && !options.screen_space {
        let note =
            "the map is isometric: coordinates are those of Tiled's objects, not the screen's";
        reader.notes.push(note.into());
    }
    layers::scene(path, &map, &view, reader)
}

/// Reads a map, a tileset or a template in either encoding.
fn parse<T: DeserializeOwned>(path: &Path, bytes: &[u8], root: &str) -> Result<T, Error> {
    let text = decode(bytes);
    if !text.trim_start().starts_with('<') {
        return parse_json(path, bytes);
    }
    let document = xml::parse(path, &text)?;
    let element = document.root_element();
    if !element.has_tag_name(root) {
        let found = element.tag_name().name();
        return Err(Error::invalid(
            path,
            format!("expected Tiled's <{root}>, but found <{found}>"),
        ));
    }
    let value = tmx::to_json(element).map_err(|message| Error::invalid(path, message))?;
    serde_json::from_value(value).map_err(|error| Error::invalid(path, error))
}
