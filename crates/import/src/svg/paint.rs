//! Turns a path's fill into polygons and its stroke into lines.

use glam::{DAffine2, DVec2};
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};
use navbake_level::{MAX_COORDINATE, MAX_POINTS, Point, Polygon};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{Color, Paint};

use crate::Selector;
use crate::scene::Shape;

/// How far a flattened curve may stray, as a share of the page's longer side.
const CURVE_ERROR: f64 = 2e-4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Solid unless the user says otherwise.
    Ink,
    /// Paper, or invisible.
    Blank,
    /// Paper on which light shapes may be either rooms or walls.
    DarkBackground,
}

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub origin: DVec2,
    pub size: DVec2,
    pub thick_strokes: bool,
}

impl Page {
    /// The path's shapes, and what they are on the page.
    pub fn shapes(
        &self,
        path: &usvg::Path,
        to_plan: DAffine2,
    ) -> Result<(Vec<Shape>, Role), &'static str> {
        let lines = self.flatten(path.data(), to_plan)?;
        let even_odd = path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
        let inside = fill(&lines, even_odd);
        let paint = path.fill().filter(|fill| fill.opacity().get() > 0.0).map(|fill| fill.paint());
        let filling = match paint.filter(|_| !inside.is_empty() && path.is_visible()) {
            None => Role::Blank,
            Some(Paint::Color(colour)) if *colour == Color::white() => Role::Blank,
            Some(_) if !self.is_covered_by(&inside) => Role::Ink,
            Some(Paint::Color(colour)) if is_dark(*colour) => Role::DarkBackground,
            Some(_) => Role::Blank,
        };
        let is_filled = filling == Role::Ink;
        let Some(stroke) = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0) else {
            let shapes = if inside.is_empty() {
                Vec::from_iter(lines.into_iter().filter_map(Shape::line))
            } else {
                inside
            };
            return Ok((shapes, filling));
        };
        let mut shapes = if is_filled { inside } else { Vec::new() };
        if !self.thick_strokes {
            let is_bare = |line: &Vec<Point>| !is_filled || line.first() != line.last();
            shapes.extend(lines.into_iter().filter(is_bare).filter_map(Shape::line));
        } else if let Some(outline) = path.data().stroke(&stroke.to_tiny_skia(), 1.0) {
            shapes.extend(fill(&self.flatten(&outline, to_plan)?, false));
        }
        Ok((shapes, if path.is_visible() { Role::Ink } else { Role::Blank }))
    }

    /// Whether a fill is a background: one box over the whole page.
    fn is_covered_by(&self, shapes: &[Shape]) -> bool {
        let [Shape::Polygon(Polygon { outer, holes })] = shapes else { return false };
        let slack = self.size * CURVE_ERROR;
        let (low, high) = (self.origin + slack, self.origin + self.size - slack);
        let encloses = |corner: DVec2| {
            let arm = |index: usize| DVec2::from(outer[index % 4]) - corner;
            let turns = [0, 1, 2, 3].map(|index| arm(index).perp_dot(arm(index + 1)));
            turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
        };
        holes.is_empty()
            && outer.len() == 4
            && [low, low.with_x(high.x), high, high.with_x(low.x)].into_iter().all(encloses)
    }

    /// One line for each subpath. A closed one ends on its first point.
    fn flatten(
        &self,
        path: &tiny_skia_path::Path,
        to_plan: DAffine2,
    ) -> Result<Vec<Vec<Point>>, &'static str> {
        let at =
            |p: tiny_skia_path::Point| to_plan.transform_point2(DVec2::new(p.x.into(), p.y.into()));
        let error = CURVE_ERROR * self.size.max_element();
        let (mut lines, mut points) = (Vec::<Vec<Point>>::new(), 0);
        for segment in path.segments() {
            if let PathSegment::MoveTo(point) = segment {
                lines.push(vec![at(point).into()]);
            }
            let Some(line) = lines.last_mut() else { continue };
            let (from, before) = (DVec2::from(line[line.len() - 1]), line.len());
            match segment {
                PathSegment::MoveTo(_) => {}
                PathSegment::LineTo(to) => line.push(at(to).into()),
                PathSegment::Close => line.push(line[0]),
                PathSegment::CubicTo(a, b, to) => cubic([from, at(a), at(b), at(to)], error, line),
                PathSegment::QuadTo(a, to) => {
                    let pull = |end: DVec2| end.lerp(at(a), 2.0 / 3.0);
                    cubic([from, pull(from), pull(at(to)), at(to)], error, line);
                }
            }
            points += line.len() - before;
            if points > MAX_POINTS {
                return Err("it has more points than a level can hold");
            }
        }
        let in_range = lines.iter().flatten().flatten().all(|value| value.abs() <= MAX_COORDINATE);
        if in_range { Ok(lines) } else { Err("a coordinate is out of range") }
    }
}

fn is_dark(Color { red, green, blue }: Color) -> bool {
    u32::from(red) + u32::from(green) + u32::from(blue) < 3 * 128
}

fn cubic([a, b, c, d]: [DVec2; 4], error: f64, line: &mut Vec<Point>) {
    // Wang's bound on the number of equal steps.
    let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
    let steps = (0.75 * bend / error).sqrt().ceil().clamp(1.0, 128.0);
    // A small circle still needs more than four sides.
    let steps = if bend > error / 16.0 { steps.max(3.0) } else { steps };
    line.extend((1..steps as u32).map(|step| {
        let t = f64::from(step) / steps;
        let [p, q, r] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
        Point::from(p.lerp(q, t).lerp(q.lerp(r, t), t))
    }));
    line.push(d.into());
}

fn fill(lines: &[Vec<Point>], even_odd: bool) -> Vec<Shape> {
    let rings: Vec<_> = lines.iter().filter(|line| line.len() > 2).cloned().collect();
    if rings.is_empty() {
        return Vec::new();
    }
    let filled = rings.simplify_shape(if even_odd { FillRule::EvenOdd } else { FillRule::NonZero });
    let polygon = |rings: Vec<Vec<Point>>| {
        let mut rings = rings.into_iter();
        Some(Shape::Polygon(Polygon { outer: rings.next()?, holes: rings.collect() }))
    };
    filled.into_iter().filter_map(polygon).collect()
}

/// `property:fill=#rrggbb` and `property:stroke=#rrggbb`.
pub(super) fn colour_tags(path: &usvg::Path) -> impl Iterator<Item = Selector> {
    let paints =
        [("fill", path.fill().map(|f| f.paint())), ("stroke", path.stroke().map(|s| s.paint()))];
    paints.into_iter().filter_map(|(key, paint)| {
        let Paint::Color(Color { red, green, blue }) = paint? else { return None };
        Some(Selector::Property(key.into(), Some(format!("#{red:02x}{green:02x}{blue:02x}"))))
    })
}
