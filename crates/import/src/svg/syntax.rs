//! Finds outlines that break off. SVG draws them as far as they go, and so does usvg, silently.

use roxmltree::{Document, Node};
use svgtypes::{NumberListParser, PathParser};

/// A warning that names the first such element.
pub(super) fn broken_outlines(document: &Document) -> Option<String> {
    let mut broken = document.descendants().filter(|&node| is_broken(node));
    let first = broken.next()?;
    Some(format!(
        "outlines that are malformed, and count only as far as their fault: {}, the first at line {}, <{}>",
        1 + broken.count(),
        document.text_pos_at(first.range().start).row,
        first.tag_name().name()
    ))
}

fn is_broken(node: Node) -> bool {
    let value = |name| node.attribute(name).unwrap_or("").trim();
    match node.tag_name().name() {
        "path" => value("d") != "none" && PathParser::from(value("d")).any(|part| part.is_err()),
        "polygon" | "polyline" => NumberListParser::from(value("points"))
            .try_fold(false, |is_odd, number| number.map(|_| !is_odd))
            .unwrap_or(true),
        _ => false,
    }
}
