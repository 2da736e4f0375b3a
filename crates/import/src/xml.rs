//! Parses XML within the limit on nesting.

use std::path::Path;

use roxmltree::{Document, ParsingOptions};

use crate::{Error, MAX_DEPTH};

pub(crate) fn parse<'a>(path: &Path, text: &'a str) -> Result<Document<'a>, Error> {
    // Old Tiled maps and Illustrator's drawings have a DOCTYPE. Nothing is fetched for it.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Error::invalid(path, format!("malformed XML: {error}")))?;
    for node in document.descendants().filter(roxmltree::Node::is_element) {
        Error::limit(path, "nested elements", node.ancestors().count(), MAX_DEPTH)?;
    }
    Ok(document)
}
