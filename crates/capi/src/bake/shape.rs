//! The flat shapes of levels and of edits.

use std::ffi::c_char;

use navbake::level::{Frame, Link, Place, Point, Polygon};

use crate::NavbakePoint;
use crate::arguments::{array, text};
use crate::status::Failure;

/// A polygon that can be walked on. In a level its points' heights count: if they differ, it is a
/// ramp. In a world it digs through solids.
pub const NAVBAKE_SHAPE_GROUND: u32 = 0;
/// A solid polygon.
pub const NAVBAKE_SHAPE_SOLID: u32 = 1;
/// An open line with no thickness.
pub const NAVBAKE_SHAPE_WALL: u32 = 2;
/// A polygon with a name, whose cost multiplies distance.
pub const NAVBAKE_SHAPE_AREA: u32 = 3;
/// A polygon with a name, which is open until an overlay closes it.
pub const NAVBAKE_SHAPE_DOOR: u32 = 4;
/// A jump, ladder or teleport between two points, with a name and a whole cost.
pub const NAVBAKE_SHAPE_LINK: u32 = 5;
/// A link that leads only from the first point to the second.
pub const NAVBAKE_SHAPE_ONE_WAY_LINK: u32 = 6;
/// Not in edits: a polygon that blocks walking but not sight, such as water.
pub const NAVBAKE_SHAPE_SEE_THROUGH: u32 = 7;
/// Not in edits: a wall that blocks walking but not sight.
pub const NAVBAKE_SHAPE_FENCE: u32 = 8;
/// Not in edits: one point with a name.
pub const NAVBAKE_SHAPE_MARKER: u32 = 9;
/// Not in edits: the nodes of a waypoint network.
pub const NAVBAKE_SHAPE_WAYPOINTS: u32 = 10;
/// Not in edits: points on scenery. Ground that cannot be reached from any is dropped.
pub const NAVBAKE_SHAPE_SEEDS: u32 = 11;

/// A shape for a level or an edit, which copies it. Leave 0 in what its kind does not need.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeShape {
    /// One of `NAVBAKE_SHAPE_`.
    pub kind: u32,
    /// The floor that it is on, from 0. Links, markers and seeds go by their heights instead.
    pub floor: u32,
    /// Its name, or null. In a world every shape needs one, which is the edit's id.
    pub name: *const c_char,
    /// An area's cost for each unit of length. A link's whole cost, or 0 for its length.
    pub cost: f64,
    /// Its points. A polygon has its outline, in either direction, and then any holes.
    pub points: *const NavbakePoint,
    /// How many points it has.
    pub point_count: usize,
    /// The index of each hole's first point, rising.
    pub hole_starts: *const u32,
    /// How many holes it has.
    pub hole_count: usize,
}

/// A copy of a shape, in the plan's coordinates.
pub(crate) struct Shape {
    pub kind: u32,
    pub floor: u32,
    pub cost: f64,
    pub points: Vec<[f64; 3]>,
    name: String,
    hole_starts: Vec<usize>,
}

/// A name that may be null, which is the same as empty.
///
/// # Safety
/// `name` is null or ends with a zero byte.
pub(super) unsafe fn optional_name(name: *const c_char) -> Result<String, Failure> {
    // SAFETY: the caller's promise.
    Ok(if name.is_null() { String::new() } else { unsafe { text("name", name) }?.into() })
}

impl NavbakeShape {
    /// # Safety
    /// Its pointers are as its fields describe them.
    pub(crate) unsafe fn read(&self, frame: Frame) -> Result<Shape, Failure> {
        // SAFETY: the caller's promise.
        let (name, points, hole_starts) = unsafe {
            (
                optional_name(self.name)?,
                array("points", self.points, self.point_count)?,
                array("hole_starts", self.hole_starts, self.hole_count)?,
            )
        };
        let hole_starts: Vec<_> = hole_starts.iter().map(|&start| start as usize).collect();
        if !hole_starts.iter().chain([&points.len()]).is_sorted() {
            return Err(Failure::bad_argument("hole_starts", "must rise, and be among the points"));
        }
        let points = points.iter().map(|point| Ok(frame.to_plan(point.finite("points")?)));
        let points = points.collect::<Result<_, Failure>>()?;
        Ok(Shape { kind: self.kind, floor: self.floor, cost: self.cost, points, name, hole_starts })
    }
}

/// C's points always have heights, which a 2D level refuses.
pub(crate) fn drop_heights(link: &mut Link) {
    (link.from.height, link.to.height) = (None, None);
}

fn flat(points: &[[f64; 3]]) -> Vec<Point> {
    points.iter().map(|&[x, y, _]| [x, y]).collect()
}

impl Shape {
    pub fn name(&self) -> Result<&str, Failure> {
        let name = Some(&*self.name).filter(|name| !name.is_empty());
        name.ok_or_else(|| Failure::bad_argument("name", "is needed for this shape"))
    }

    pub fn line(&self) -> Vec<Point> {
        flat(&self.points)
    }

    pub fn has_holes(&self) -> bool {
        !self.hole_starts.is_empty()
    }

    pub fn polygon(&self) -> Polygon {
        let starts = [0].into_iter().chain(self.hole_starts.iter().copied());
        let ends = self.hole_starts.iter().copied().chain([self.points.len()]);
        let mut rings = starts.zip(ends).map(|(start, end)| flat(&self.points[start..end]));
        Polygon { outer: rings.next().unwrap_or_default(), holes: rings.collect() }
    }

    pub fn place(&self) -> Result<Place, Failure> {
        let [point] = self.points[..] else {
            return Err(Failure::bad_argument("point_count", "must be 1 for a marker"));
        };
        Ok(point.into())
    }

    pub fn link(&self) -> Result<Link, Failure> {
        let [from, to] = self.points[..] else {
            return Err(Failure::bad_argument("point_count", "must be 2 for a link"));
        };
        let link =
            Link::new(self.name()?, from, to).with_one_way(self.kind == NAVBAKE_SHAPE_ONE_WAY_LINK);
        Ok(if self.cost == 0.0 { link } else { link.with_cost(self.cost) })
    }
}
