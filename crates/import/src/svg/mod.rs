//! SVG floor plans, in the user units of the root element.
//!
//! usvg resolves styles, units, transforms and `<use>`, but keeps only the ids of elements. So
//! every element gets an id first, which leads back to its classes and labels.

mod labels;
mod magnitudes;
mod paint;
mod syntax;

use std::path::Path;

use glam::{DAffine2, DVec2};
use navbake_level::{Frame, MAX_POINTS, Polygon};
use usvg::{Group, ImageHrefResolver, Node, Resolvers, Tree};

use crate::reader::{Reader, decode};
use crate::scene::{Defaults, Geometry, Item, Scene};
use crate::{Error, Options, Selector, xml};
use labels::{Label, Labelled};
use paint::Role;

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    reader: &mut Reader,
) -> Result<Scene, Error> {
    let text = decode(bytes);
    let document = xml::parse(path, &text)?;
    magnitudes::check(&document).map_err(|why| Error::invalid(path, why))?;
    let labelled = Labelled::new(&document).map_err(|why| Error::invalid(path, why))?;
    // A picture has no geometry, and reading it would escape the list of files.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    #[allow(clippy::needless_update, reason = "another crate may turn on usvg's text feature")]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    let tree = Tree::from_str(&labelled.text, &usvg::Options::default(), &resolvers)
        .map_err(|error| Error::invalid(path, error))?;
    let size = DVec2::new(tree.size().width().into(), tree.size().height().into());
    let page = paint::Page { origin: labelled.origin, size, thick_strokes: options.thick_strokes };
    let mut walk =
        Walk { path, labelled: &labelled, page, items: Vec::new(), points: 0, is_dark: false };
    walk.group(tree.root(), DAffine2::from_translation(page.origin), &Label::default())?;
    if labelled.has_clips {
        reader.warn(path, "clip paths and masks are ignored: clipped shapes count in full");
    }
    if let Some(warning) = syntax::broken_outlines(&document) {
        reader.warn(path, warning);
    }
    if !labelled.has_size {
        let why = format!(
            "the page has no size, so the ground is taken as {} by {}; a viewBox sets it",
            size.x, size.y
        );
        reader.warn(path, why);
    }
    if walk.is_dark && options.solids.is_empty() && options.walkables.is_empty() {
        let why = "the dark background counts as ground, and white shapes as paper; if light shapes are \
                   the rooms give --walkable property:fill=#ffffff, or their colour; if they are the walls, --solid";
        reader.warn(path, why);
    }
    let ground = vec![Polygon::rectangle(page.origin.into(), (page.origin + size).into())];
    Ok(Scene::new(Frame::YDown, walk.items, ground, Defaults::ConventionsOrAll))
}

struct Walk<'a> {
    path: &'a Path,
    labelled: &'a Labelled,
    page: paint::Page,
    items: Vec<Item>,
    points: usize,
    is_dark: bool,
}

impl Walk<'_> {
    fn group(&mut self, group: &Group, outer: DAffine2, inherited: &Label) -> Result<(), Error> {
        let t = group.transform();
        let to_plan =
            outer * DAffine2::from_cols_array(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from));
        for node in group.children() {
            let mut label = self.labelled.label(node.id(), inherited);
            label.is_transparent |= group.opacity().get() == 0.0;
            match node {
                Node::Group(inner) => self.group(inner, to_plan, &label)?,
                Node::Path(path) => self.shape(path, to_plan, label)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn shape(&mut self, path: &usvg::Path, to_plan: DAffine2, label: Label) -> Result<(), Error> {
        let Label { place, name, mut tags, is_transparent } = label;
        let fault = |why| Error::invalid(self.path, format!("{place}: {why}"));
        let (shapes, role) = self.page.shapes(path, to_plan).map_err(fault)?;
        let role = if is_transparent { Role::Blank } else { role };
        self.is_dark |= role == Role::DarkBackground;
        tags.extend((role == Role::Ink).then_some(Selector::All));
        tags.extend(paint::colour_tags(path));
        let item = Item { name, ..Item::new(place, tags, Geometry::Shapes(shapes)) };
        self.points += item.check(self.path)?;
        self.items.push(item);
        Error::limit(self.path, "points", self.points, MAX_POINTS)
    }
}
