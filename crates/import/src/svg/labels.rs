//! Gives every element an id, and remembers the selectors behind each id.

use std::{collections::HashMap, ops::Range};

use glam::DVec2;
use roxmltree::{Document, Node};

use crate::{Selector, scene::inherit_tags};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

#[derive(Clone, Default)]
pub(super) struct Label {
    pub place: String,
    pub name: Option<String>,
    pub tags: Vec<Selector>,
    /// Whether it, or a group round it, has no opacity.
    pub is_transparent: bool,
}

pub(super) struct Labelled {
    /// The document for usvg: with ids, at one pixel to the user unit, and without arrowheads.
    pub text: String,
    /// The top left corner of the `viewBox`, which usvg moves to zero.
    pub origin: DVec2,
    pub has_clips: bool,
    /// Whether the file gives the page's size, rather than leaving it to the viewer.
    pub has_size: bool,
    labels: HashMap<String, Label>,
}

impl Labelled {
    pub fn new(document: &Document) -> Result<Self, String> {
        let (source, root) = (document.input_text(), document.root_element());
        if root.tag_name().name() != "svg" {
            return Err(format!("expected <svg>, but found <{}>", root.tag_name().name()));
        }
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let origin = view_origin(root)?;
        if origin.is_some() {
            let sizes = root.attributes().filter(|a| matches!(a.name(), "width" | "height"));
            edits.extend(sizes.map(|attribute| (attribute.range(), String::new())));
        }
        let (mut labels, mut line, mut counted) = (HashMap::new(), 1, 0);
        for (index, node) in root.descendants().filter(Node::is_element).enumerate() {
            let start = node.range().start;
            line += source.get(counted..start).map_or(0, |passed| passed.matches('\n').count());
            counted = counted.max(start);
            // Hand-made files repeat ids; references go to the first.
            let id = match node.attribute_node("id") {
                Some(id) if !labels.contains_key(id.value()) => id.value().to_owned(),
                repeated => {
                    let id = format!("navbake.{index}");
                    let name =
                        source[start..].find(|c: char| c.is_whitespace() || "/>".contains(c));
                    let at = start + name.unwrap_or(0);
                    edits.push((repeated.map_or(at..at, |id| id.range()), format!(" id=\"{id}\"")));
                    id
                }
            };
            labels.insert(id, label(node, line));
            if node.tag_name().name() == "marker" {
                edits.push((start..node.range().end, String::new()));
            }
        }
        let has_clips =
            root.descendants().any(|n| matches!(n.tag_name().name(), "clipPath" | "mask"));
        let is_given = |side| root.attribute(side).is_some_and(|size| !size.contains('%'));
        Ok(Self {
            has_size: origin.is_some() || (is_given("width") && is_given("height")),
            text: edited(source, edits),
            origin: origin.unwrap_or_default(),
            has_clips,
            labels,
        })
    }

    /// An element's label, with what it inherits from the groups round it.
    pub fn label(&self, id: &str, outer: &Label) -> Label {
        let Some(own) = self.labels.get(id) else { return outer.clone() };
        let mut tags = own.tags.clone();
        inherit_tags(&mut tags, &outer.tags);
        Label { tags, is_transparent: outer.is_transparent, ..own.clone() }
    }
}

fn view_origin(root: Node) -> Result<Option<DVec2>, String> {
    let Some(text) = root.attribute("viewBox") else { return Ok(None) };
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[x, y, width, height]) if width > 0.0 && height > 0.0 => Ok(Some(DVec2::new(x, y))),
        _ => Err(format!("the viewBox {text:?} is not x, y and a positive width and height")),
    }
}

fn label(node: Node, line: usize) -> Label {
    let element = node.tag_name().name();
    let names =
        [node.attribute((INKSCAPE, "label")), node.attribute("data-name"), node.attribute("id")];
    let names = names.into_iter().flatten().filter(|name| !name.is_empty()).map(String::from);
    let mut tags: Vec<_> = names.clone().map(Selector::Name).collect();
    if element == "g" {
        tags.extend(names.clone().map(Selector::Layer));
    }
    let classes = node.attribute("class").unwrap_or("").split_whitespace();
    tags.extend(classes.map(|class| Selector::Class(class.into())));
    tags.extend(node.attributes().filter_map(|attribute| {
        let key = attribute.name().strip_prefix("data-")?;
        Some(Selector::Property(key.into(), Some(attribute.value().into())))
    }));
    let place = format!("line {line}, <{element}>");
    Label { place, name: names.into_iter().next(), tags, is_transparent: false }
}

/// Applies the edits, except those that fall inside an earlier one.
fn edited(source: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut text, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= copied {
            text.extend([&source[copied..range.start], &replacement]);
            copied = range.end;
        }
    }
    text + &source[copied..]
}
