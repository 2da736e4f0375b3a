//! Refuses absurd sizes before usvg sees them, since it divides a curve ever more finely as its
//! radius or its stroke grows.

use roxmltree::{Document, Node};
use svgtypes::{LengthListParser, PathParser, PathSegment};

const MAX_SIZE: f64 = 1e9;
const MAX_STROKE_WIDTH: f64 = 1e5;

/// What a radius or a stroke width can be given by, or relative to.
const LIMITS: [(&str, f64); 8] = [
    ("r", MAX_SIZE),
    ("rx", MAX_SIZE),
    ("ry", MAX_SIZE),
    ("width", MAX_SIZE),
    ("height", MAX_SIZE),
    ("viewBox", MAX_SIZE),
    ("font-size", MAX_SIZE),
    ("stroke-width", MAX_STROKE_WIDTH),
];

pub(super) fn check(document: &Document) -> Result<(), String> {
    document.descendants().filter(Node::is_element).try_for_each(|node| {
        check_element(node).map_err(|(what, limit)| {
            let (line, tag) =
                (document.text_pos_at(node.range().start).row, node.tag_name().name());
            format!(
                "line {line}, <{tag}>: {what} is out of range, past {limit:e}; rescale the drawing"
            )
        })
    })
}

/// Gives what is too large, and its limit.
fn check_element(node: Node) -> Result<(), (&'static str, f64)> {
    let sheet =
        node.children().filter(|_| node.has_tag_name("style")).filter_map(|text| text.text());
    let styles = sheet.chain(node.attribute("style")).flat_map(|css| css.split([';', '{', '}']));
    let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
    for (name, value) in styles.filter_map(|style| style.split_once(':')).chain(attributes) {
        let Some(&(what, limit)) = LIMITS.iter().find(|(known, _)| *known == name.trim()) else {
            continue;
        };
        let mut lengths = LengthListParser::from(value.trim()).map_while(Result::ok);
        if lengths.any(|length| length.number.abs() > limit) {
            return Err((what, limit));
        }
    }
    let mut segments = PathParser::from(node.attribute("d").unwrap_or("")).map_while(Result::ok);
    // An arc's radius grows to span its ends.
    let is_huge = |segment| match segment {
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => {
            [rx, ry, x, y].iter().any(|size| size.abs() > MAX_SIZE)
        }
        PathSegment::MoveTo { x, y, .. } | PathSegment::LineTo { x, y, .. } => {
            x.abs().max(y.abs()) > MAX_SIZE
        }
        _ => false,
    };
    if segments.any(is_huge) { Err(("a radius or a coordinate", MAX_SIZE)) } else { Ok(()) }
}
