//! A point's range, view and nearest wall on top of a level.

use navbake_notation::numbers::significant;
use navbake_runtime::{MovementRange, Position, View, Wall};

use crate::legend::Swatch;
use crate::palette::{PAPER, PATH, RANGE, VIEW};
use crate::sheet::Sheet;

/// The answers about one point.
#[derive(Debug)]
pub struct Surroundings {
    /// The point.
    pub from: Position,
    /// The ground within some cost of it.
    pub range: MovementRange,
    /// What it sees.
    pub view: View,
    /// The nearest wall.
    pub wall: Option<Wall>,
}

impl Surroundings {
    /// Draws them. `cost` is that of the range, for the legend.
    pub fn draw(&self, sheet: &mut Sheet, cost: f64) {
        let style = |colour, opacity, width| {
            format!(
                r#"fill="{colour}" fill-opacity="{opacity}" stroke="{colour}" stroke-width="{width}""#
            )
        };
        sheet.rings(&[self.view.points()], &style(VIEW, 0.3, 1.2));
        let rings: Vec<_> = self.range.rings().map(|ring| ring.points).collect();
        sheet.rings(&rings, &style(RANGE, 0.25, 2.2));
        let [range, view] = [self.range.area(), self.view.area()].map(|area| significant(area, 4));
        sheet.explain(Swatch::Bold, RANGE, format!("within {cost}: area {range}"));
        sheet.explain(Swatch::Fill, VIEW, format!("in view: area {view}"));
        if let Some(wall) = self.wall {
            let style = format!(r#"stroke="{PATH}" stroke-width="2" stroke-dasharray="5 4""#);
            sheet.lines([[self.from.point, wall.nearest]], &style);
            sheet.dot(wall.nearest, 3.0, &format!(r#"fill="{PATH}""#));
            let distance = significant(wall.distance.into(), 4);
            sheet.explain(Swatch::Dashed, PATH, format!("nearest wall: {distance} away"));
        }
        sheet.dot(
            self.from.point,
            5.5,
            &format!(r#"fill="{PAPER}" stroke="{PATH}" stroke-width="3""#),
        );
    }
}
