//! A page that takes shapes in the plan's coordinates.

use std::fmt::{Display, Write};

use crate::checksum;
use crate::legend::{Legend, Swatch};
use crate::palette::{INK, PAPER, SOLID};
use crate::text::{escape, text_width};
use crate::view::{Pixel, Spot, View};

/// Shapes lie in the order of their calls, with all labels on top. A `style` is SVG attributes, and
/// must hold no text of the user's. Nothing is filled unless its style says so.
#[derive(Debug)]
pub struct Sheet {
    /// Where the plan lies on the page.
    pub view: View,
    /// Whether the cells were left out, as too many to draw.
    pub lacks_cells: bool,
    shapes: String,
    labels: String,
    title: String,
    legend: Legend,
    has_legend: bool,
}

impl Sheet {
    pub(crate) fn new(view: View) -> Self {
        let (shapes, labels, title) = Default::default();
        let legend = Legend::default();
        Self { view, lacks_cells: false, shapes, labels, title, legend, has_legend: true }
    }

    /// An empty, solid page for the cells of a grid.
    pub fn for_grid(columns: u32, rows: u32) -> Self {
        Self::new(View::new([[0.0; 2], [columns as f32, rows as f32]], 1000, true))
    }

    /// Names the picture, above its legend.
    pub fn set_title(&mut self, title: String) {
        self.title = title;
    }

    pub(crate) fn show_legend(&mut self, is_shown: bool) {
        self.has_legend = is_shown;
    }

    /// Adds an entry to the legend, unless it has one with this text.
    pub fn explain(&mut self, swatch: Swatch, colour: &str, text: impl Display) {
        self.legend.add(swatch, colour, text.to_string());
    }

    /// Any SVG, in pixels.
    pub fn element(&mut self, element: impl Display) {
        let _ = writeln!(self.shapes, "{element}");
    }

    /// Open lines.
    pub fn lines<L: IntoIterator<Item = Spot>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        style: &str,
    ) {
        // XML parsers refuse very long attributes.
        const MOST_BYTES: usize = 1 << 16;
        let (mut lines, mut data) = (lines.into_iter().peekable(), String::new());
        while let Some(line) = lines.next() {
            self.trace(&mut data, line, 0.0);
            if data.len() > MOST_BYTES || lines.peek().is_none() {
                self.element(format_args!(r#"<path d="{data}" {style}/>"#));
                data.clear();
            }
        }
    }

    /// Closed rings as one shape. A ring that winds the other way is a hole.
    pub fn rings<R: AsRef<[Spot]>>(&mut self, rings: &[R], style: &str) {
        let data = self.ring_data(rings);
        if !data.is_empty() {
            self.element(format_args!(r#"<path d="{data}" {style}/>"#));
        }
    }

    pub(crate) fn ring_data<R: AsRef<[Spot]>>(&self, rings: &[R]) -> String {
        const MOST_POINTS: usize = 400_000;
        let rings =
            rings.iter().map(R::as_ref).filter(|ring| self.view.meets(ring.iter().copied()));
        let points: usize = rings.clone().map(<[Spot]>::len).sum();
        // A huge level gives up the detail that is finer than a pixel.
        let finest = if points > MOST_POINTS { 1.0 } else { 0.0 };
        let mut data = String::new();
        for ring in rings {
            let start = data.len();
            match self.trace(&mut data, ring.iter().copied(), finest) {
                0 | 1 => data.truncate(start),
                _ => data.push('z'),
            }
        }
        data
    }

    /// Writes a line's path data, without steps shorter than `finest`, and counts its points.
    fn trace(&self, data: &mut String, line: impl IntoIterator<Item = Spot>, finest: f64) -> usize {
        let (mut last, mut count) = ([0.0; 2], 0);
        for spot in line {
            let pixel = self.view.pixel(spot).map(|value| (value * 20.0).round());
            let [x, y] = [0, 1].map(|axis| (pixel[axis] - last[axis]) / 20.0);
            if count == 0 || x.abs().max(y.abs()) > finest {
                let _ = write!(data, "{}{x} {y}", if count == 0 { 'M' } else { 'l' });
                (last, count) = (pixel, count + 1);
            }
        }
        count
    }

    /// A circle whose radius is in pixels.
    pub fn dot(&mut self, at: Spot, radius: f64, style: &str) {
        if self.view.meets([at]) {
            let [x, y] = self.view.pixel(at);
            self.element(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#));
        }
    }

    /// Text just above a point.
    pub fn label(&mut self, at: Spot, colour: &str, text: &str) {
        if self.view.meets([at]) {
            self.label_pixel(self.view.pixel(at), colour, text);
        }
    }

    pub(crate) fn label_pixel(&mut self, [x, y]: Pixel, colour: &str, text: &str) {
        let half = (text_width(text) / 2.0 + 4.0).min(self.view.size[0] / 2.0);
        let (x, y) = (x.clamp(half, self.view.size[0] - half), (y - 11.0).max(14.0));
        let text = escape(text);
        let _ =
            writeln!(self.labels, r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}">{text}</text>"#);
    }

    /// The finished picture, with a [`checksum`] that tells whether anyone has edited it.
    pub fn to_svg(&self) -> String {
        let [width, height] = self.view.size;
        let (legend, below) = match self.has_legend {
            true => self.legend.lay_out(&self.title, width),
            false => Default::default(),
        };
        let (total, title) = (height + below, escape(&self.title));
        let Self { shapes, labels, .. } = self;
        let checksum = checksum::BLANK;
        checksum::fill_in(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{total}" viewBox="0 0 {width} {total}" font-family="Helvetica, Arial, sans-serif" font-size="13" data-checksum="{checksum}">
<title>{title}</title>
<clipPath id="page"><rect width="{width}" height="{height}"/></clipPath>
<rect width="{width}" height="{total}" fill="{PAPER}"/>
<rect width="{width}" height="{height}" fill="{SOLID}"/>
<g clip-path="url(#page)" fill="none" stroke-linejoin="round" stroke-linecap="round">
{shapes}</g>
<g text-anchor="middle" font-weight="bold" stroke="{PAPER}" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke">
{labels}</g>
<g transform="translate(0 {height})" fill="{INK}">
{legend}</g>
</svg>
"#
        ))
    }
}
