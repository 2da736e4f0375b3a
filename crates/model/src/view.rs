//! Expanding the view from a point through the cells: triangular expansion, after Bungiu, Hemmer,
//! Hershberger, Huang and Kröller, on convex cells.

use alloc::vec::Vec;

use navbake_geometry::exact::{cross, within};
use navbake_geometry::{Corner, IVec2};

use crate::{Contact, Mesh, NONE, Side, Spot};

/// The part of a view that falls in one cell: all of the cell between two rays from the eye.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The cell.
    pub cell: u32,
    /// The right ray. Both rays are zero if the whole cell is in view.
    pub right: IVec2,
    /// The left ray.
    pub left: IVec2,
}

impl Beam {
    /// Whether a point of the cell, given relative to the eye, is in view.
    #[inline]
    pub fn covers(self, direction: IVec2) -> bool {
        within(self.right, self.left, direction)
    }

    /// The right and left ray of the part that leaves through a side, given by the directions to
    /// its ends.
    #[inline]
    pub fn through(self, [a, b]: [IVec2; 2]) -> Option<[IVec2; 2]> {
        if cross(a, b) <= 0 {
            return None;
        }
        let inner = |end: IVec2, ray: IVec2| {
            if self.covers(end) { Some(end) } else { within(a, b, ray).then_some(ray) }
        };
        let (right, left) = (inner(a, self.right)?, inner(b, self.left)?);
        (cross(right, left) > 0).then_some([right, left])
    }
}

/// A beam that is still to be followed.
#[derive(Clone, Copy, Debug)]
pub struct Front {
    /// The beam.
    pub beam: Beam,
    /// The side of its cell that it comes in by, or [`NONE`] if the cell touches the eye.
    pub entry: u32,
}

/// What a beam meets in its cell.
#[derive(Clone, Copy, Debug)]
pub enum Seen {
    /// The vertex where this side starts, and the direction to it.
    Vertex(u32, IVec2),
    /// The part that goes on through a side, and the directions to that side's ends.
    Portal(Front, [IVec2; 2]),
    /// The directions to the ends of a wall. Some that the beam only passes may come too.
    Wall([IVec2; 2]),
}

impl Mesh<'_> {
    /// Visits the beams that a view from `eye` starts with, in the directions that are tangent to
    /// `corner`.
    #[inline]
    pub fn first_beams(&self, eye: Spot, corner: Corner, mut visit: impl FnMut(Front)) {
        let mut start = |cell, [right, left]: [IVec2; 2]| {
            visit(Front { beam: Beam { cell, right, left }, entry: NONE });
        };
        match eye.contact {
            Contact::Vertex(side) if !corner.is_free() => {
                for (cell, side) in self.fan(eye.cell, side) {
                    let [first, last] = self.angle(cell, side);
                    for cone @ [right, left] in corner.cones() {
                        if within(right, left, first) || within(first, last, right) {
                            start(cell, cone);
                        }
                    }
                }
            }
            _ => self.for_each_touching(eye, |cell| start(cell, [IVec2::ZERO; 2])),
        }
    }

    /// Visits what a beam meets in its cell. The ends of the side that it comes in by are left out,
    /// since the beam before it has met them.
    #[inline(always)]
    pub fn spread(&self, eye: IVec2, Front { beam, entry }: Front, mut visit: impl FnMut(Seen)) {
        let (cell, sides) = (self.cell(beam.cell), &*self.sides);
        let onward = |side: Side, [right, left]: [IVec2; 2]| Front {
            beam: Beam { cell: side.across, right, left },
            entry: side.twin,
        };
        let is_inner = entry != NONE;
        let mut side = if is_inner { cell.after(entry) } else { cell.first };
        let mut own = sides[side as usize];
        let mut from = own.from - eye;
        // From the entry on, the vertices lie to the beam's right, in it, and then to its left.
        let mut is_past_right = false;
        for _ in u16::from(is_inner)..cell.count {
            let next = cell.after(side);
            let after = sides[next as usize];
            let to = after.from - eye;
            let (right, left) = (cross(beam.right, to), cross(to, beam.left));
            if right >= 0 && left >= 0 && next != entry {
                visit(Seen::Vertex(next, to));
            }
            let rays = match own.is_wall() {
                true => {
                    visit(Seen::Wall([from, to]));
                    None
                }
                false if !is_inner => beam.through([from, to]),
                false => (right > 0 && cross(from, beam.left) > 0).then_some([
                    if is_past_right { from } else { beam.right },
                    if left > 0 { to } else { beam.left },
                ]),
            };
            if let Some(rays) = rays {
                visit(Seen::Portal(onward(own, rays), [from, to]));
            }
            if is_inner && left < 0 {
                return;
            }
            (side, own, from, is_past_right) = (next, after, to, right > 0);
        }
    }
}

/// Memory for expanding views, to be used again and again.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    open: Vec<Front>,
}

impl Viewer {
    /// Makes room for the views of all but the most tangled levels.
    pub fn reserve(&mut self) {
        self.open.reserve(256);
    }

    /// Visits what is seen from `eye` in the directions that are tangent to `corner`. Unless
    /// `through_borders` is set, the view ends where the area changes. It also ends behind a beam
    /// for which `visit` returns false.
    ///
    /// A line of sight with no width is not followed. It would have to graze a corner, and the
    /// path can go by way of that corner at no extra cost.
    pub fn look(
        &mut self,
        mesh: &Mesh,
        eye: Spot,
        corner: Corner,
        through_borders: bool,
        mut visit: impl FnMut(Beam) -> bool,
    ) {
        self.open.clear();
        mesh.first_beams(eye, corner, |front| self.open.push(front));
        // Real views are far smaller than this. One through a corrupt mesh could go on for ever.
        for _ in 0..mesh.sides.len().saturating_mul(64) {
            let Some(front) = self.open.pop() else { return };
            if !visit(front.beam) {
                continue;
            }
            let area = mesh.cell(front.beam.cell).area;
            mesh.spread(eye.at, front, |seen| {
                if let Seen::Portal(next, _) = seen
                    && (through_borders || mesh.cell(next.beam.cell).area == area)
                {
                    self.open.push(next);
                }
            });
        }
    }
}
