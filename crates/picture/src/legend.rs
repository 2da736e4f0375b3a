//! The key below a picture.

use crate::palette::CELL;
use crate::text::{escape, text_width};

const MARGIN: f64 = 16.0;
const ROW: f64 = 22.0;

/// How an entry shows its colour.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Swatch {
    /// A box.
    Fill,
    /// A thin line.
    Thin,
    /// A bold line.
    Bold,
    /// A dashed line.
    Dashed,
    /// A disc.
    Dot,
}

#[derive(Debug, Default)]
pub struct Legend(Vec<(Swatch, String, String)>);

impl Legend {
    pub fn add(&mut self, swatch: Swatch, colour: &str, text: String) {
        if self.0.iter().all(|(.., known)| *known != text) {
            self.0.push((swatch, colour.into(), text));
        }
    }

    /// The elements, in rows under the title, and their height.
    pub fn lay_out(&self, title: &str, width: f64) -> (String, f64) {
        let mut elements = format!(
            "<text x=\"{MARGIN}\" y=\"{ROW}\" font-weight=\"bold\">{}</text>\n",
            escape(title)
        );
        let (mut x, mut y) = (MARGIN, 2.0 * ROW);
        for (swatch, colour, text) in &self.0 {
            let length = 24.0 + text_width(text);
            if x > MARGIN && x + length > width - MARGIN {
                (x, y) = (MARGIN, y + ROW);
            }
            let (sample, text) = (swatch.sample(colour), escape(text));
            elements += &format!(
                "<g transform=\"translate({x:.0} {y})\">{sample}<text x=\"24\">{text}</text></g>\n"
            );
            x += length + 14.0;
        }
        (elements, y + MARGIN)
    }
}

impl Swatch {
    fn sample(self, colour: &str) -> String {
        let line = |style: &str| format!(r#"<path d="M0 -4.5h18" stroke="{colour}" {style}/>"#);
        match self {
            Self::Fill => format!(
                r#"<rect y="-11" width="18" height="13" rx="2" fill="{colour}" stroke="{CELL}" stroke-width="0.5"/>"#
            ),
            Self::Thin => line(r#"stroke-width="1""#),
            Self::Bold => line(r#"stroke-width="3.5""#),
            Self::Dashed => line(r#"stroke-width="2" stroke-dasharray="5 2""#),
            Self::Dot => format!(r#"<circle cx="9" cy="-4.5" r="4.5" fill="{colour}"/>"#),
        }
    }
}
