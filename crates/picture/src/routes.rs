//! Paths on top of a level.

use navbake_notation::numbers::significant;
use navbake_runtime::{Path, Position, Query};

use crate::legend::Swatch;
use crate::palette::{LINK, OTHER_PATH, PAPER, PATH};
use crate::sheet::Sheet;
use crate::view::{Pixel, Spot};

/// Of a longer list of queries, a picture shows an even sample.
const MOST_PATHS: usize = 500;
const MOST_BOLD_PATHS: usize = 8;

/// Finds and draws the paths between pairs of ends. If `is_partial`, a path whose goal cannot be
/// reached goes as near as it can.
pub fn draw(sheet: &mut Sheet, query: &mut Query, all: &[[Position; 2]], is_partial: bool) {
    let every = all.len().div_ceil(MOST_PATHS).max(1);
    let many = if every == 1 { "paths".into() } else { format!("one path in {every}") };
    for &ends in all.iter().step_by(every) {
        let [from, to] = ends;
        match if is_partial { query.partial_path(from, to) } else { query.path(from, to) } {
            Ok(path) if all.len() > MOST_BOLD_PATHS => {
                let style = format!(r#"stroke="{PATH}" stroke-width="1.2" stroke-opacity="0.55""#);
                sheet.lines([path.points().iter().copied()], &style);
                sheet.explain(Swatch::Thin, PATH, &many);
            }
            Ok(path) => {
                let kind = if path.is_partial() { "partial path" } else { "path" };
                let one = format!("{kind} of length {}", significant(path.length().into(), 4));
                bold(sheet, path, PATH, if all.len() == 1 { &one } else { &many });
            }
            Err(_) => {
                let style = format!(
                    r#"fill="{PAPER}" stroke="{PATH}" stroke-width="2" stroke-dasharray="1 3""#
                );
                ends.into_iter().for_each(|end| sheet.dot(end.point, 5.0, &style));
                sheet.explain(Swatch::Dashed, PATH, "ends with no path");
                let parting = (all.len() == 1).then(|| query.parting(from, to));
                if let Some(parting) = parting.flatten() {
                    stroke(sheet, [[parting.from.point, parting.to.point]], OTHER_PATH);
                    sheet.explain(Swatch::Bold, OTHER_PATH, "where the two sides come nearest");
                }
            }
        }
    }
}

/// A path that stands out, with its entry in the legend.
pub fn bold(sheet: &mut Sheet, path: Path, colour: &str, caption: &str) {
    let walks = path.steps().filter(|step| step.link.is_none());
    stroke(sheet, walks.map(|step| [step.from.point, step.to.point]), colour);
    for step in path.steps().filter(|step| step.link.is_some()) {
        let arc = Arc::new(sheet, step.from.point, step.to.point);
        let data = arc.data();
        sheet.element(format_args!(r#"<path d="{data}" stroke="{PAPER}" stroke-width="5.5"/>"#));
        let style = format!(r#"stroke="{colour}" stroke-width="3" stroke-dasharray="4 6""#);
        sheet.element(format_args!(r#"<path d="{data}" {style}/>"#));
        let head = arc.head();
        sheet.element(format_args!(
            r#"<path d="{head}" fill="{LINK}" stroke="{LINK}" stroke-width="2"/>"#
        ));
    }
    if let [start, .., goal] = *path.points() {
        ends(sheet, [start, goal], colour);
    }
    sheet.explain(Swatch::Bold, colour, caption);
}

/// Bold lines, with a pale edge that sets them off from any ground.
pub fn stroke<L: IntoIterator<Item = Spot>>(
    sheet: &mut Sheet,
    lines: impl IntoIterator<Item = L> + Clone,
    colour: &str,
) {
    sheet.lines(
        lines.clone(),
        &format!(r#"stroke="{PAPER}" stroke-width="5.5" stroke-opacity="0.7""#),
    );
    sheet.lines(lines, &format!(r#"stroke="{colour}" stroke-width="3""#));
}

/// A hollow start and a full goal.
pub fn ends(sheet: &mut Sheet, [start, goal]: [Spot; 2], colour: &str) {
    sheet.dot(start, 5.5, &format!(r#"fill="{PAPER}" stroke="{colour}" stroke-width="3""#));
    sheet.dot(goal, 6.5, &format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width="1.5""#));
}

/// The bow by which a link is told from a walk: its start, its control point and its end.
pub(crate) struct Arc([Pixel; 3]);

impl Arc {
    pub fn new(sheet: &Sheet, from: Spot, to: Spot) -> Self {
        let [a, b] = [from, to].map(|end| sheet.view.pixel(end));
        // It bends to the same side whichever way it is taken.
        let bend = if a < b { 0.2 } else { -0.2 };
        let control = [
            a[0].midpoint(b[0]) + (b[1] - a[1]) * bend,
            a[1].midpoint(b[1]) - (b[0] - a[0]) * bend,
        ];
        Self([a, control, b])
    }

    pub fn reversed(&self) -> Self {
        Self([self.0[2], self.0[1], self.0[0]])
    }

    pub fn middle(&self) -> Pixel {
        let [a, control, b] = self.0;
        [0, 1].map(|axis| a[axis].midpoint(b[axis]).midpoint(control[axis]))
    }

    pub fn data(&self) -> String {
        let [a, control, b] = self.0.map(|[x, y]| format!("{x:.1} {y:.1}"));
        format!("M{a}Q{control} {b}")
    }

    /// The path data of an arrowhead at its end.
    pub fn head(&self) -> String {
        let [_, control, [x, y]] = self.0;
        let (sin, cos) = (y - control[1]).atan2(x - control[0]).sin_cos();
        let [left, right] = [4.0, -4.0].map(|side| {
            format!("{:.1} {:.1}", x - 10.0 * cos + side * sin, y - 10.0 * sin - side * cos)
        });
        format!("M{x:.1} {y:.1}L{left}L{right}z")
    }
}
