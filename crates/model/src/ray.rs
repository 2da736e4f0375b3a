//! Following a straight line from cell to cell.

use navbake_geometry::IVec2;
use navbake_geometry::exact::{cross, dot, within};

use crate::{Contact, Mesh, Spot};

/// The part of a line that lies in one cell.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// The cell.
    pub cell: u32,
    /// Where the line leaves it: [`Contact::Inside`] if the line ends there.
    pub exit: Contact,
}

/// How a line from a spot ended.
#[derive(Clone, Copy, Debug)]
pub enum RayEnd {
    /// At its target, in this cell.
    Arrived(u32),
    /// At a wall, or at a vertex beyond which there is no cell.
    Stopped(Stretch),
}

impl Mesh<'_> {
    /// Follows the line from a spot to a point. It may graze corners and run along walls.
    #[inline]
    pub fn ray(&self, from: Spot, to: IVec2, mut visit: impl FnMut(Stretch)) -> RayEnd {
        let heading = to - from.at;
        let mut stretch = Stretch { cell: from.cell, exit: Contact::Inside };
        for _ in 0..self.cells.len() {
            let cell = stretch.cell;
            stretch.exit = self.exit(cell, from.at, to);
            visit(stretch);
            let next = match stretch.exit {
                Contact::Inside => return RayEnd::Arrived(cell),
                Contact::Side(side) => {
                    Some(self.side(side)).filter(|s| !s.is_wall()).map(|s| s.across)
                }
                Contact::Vertex(side) => self.cell_beyond(cell, side, heading),
            };
            let Some(next) = next else { return RayEnd::Stopped(stretch) };
            stretch.cell = next;
        }
        // Only a mesh whose cells are not convex can lead a line through a cell twice.
        RayEnd::Stopped(Stretch {
            cell: from.cell,
            exit: Contact::Vertex(self.cell(from.cell).first),
        })
    }

    /// Whether the straight line between two spots stays on the mesh.
    #[inline]
    pub fn sees(&self, from: Spot, to: Spot) -> bool {
        matches!(self.ray(from, to.at, |_| {}), RayEnd::Arrived(cell) if self.touches(to, cell))
    }

    #[inline]
    fn exit(&self, cell: u32, from: IVec2, to: IVec2) -> Contact {
        let (heading, sides) = (to - from, self.sides_of(cell));
        let first = self.cell(cell).first;
        let mut index = sides.len() - 1;
        let mut before = cross(heading, sides[index].from - from);
        let mut furthest = (i64::MIN, first);
        for (next, side) in sides.iter().enumerate() {
            let here = cross(heading, side.from - from);
            if (before < 0) & (here > 0) {
                let beyond = cross(sides[index].from - to, side.from - to) < 0;
                return if beyond { Contact::Side(first + index as u32) } else { Contact::Inside };
            }
            if here == 0 {
                furthest = furthest.max((dot(heading, side.from - from), first + next as u32));
            }
            (index, before) = (next, here);
        }
        if furthest.0 >= dot(heading, heading) {
            Contact::Inside
        } else {
            Contact::Vertex(furthest.1)
        }
    }

    fn cell_beyond(&self, cell: u32, side: u32, heading: IVec2) -> Option<u32> {
        let holds = |&(cell, side): &(u32, u32)| {
            let [right, left] = self.angle(cell, side);
            within(right, left, heading)
        };
        self.fan(cell, side).find(holds).map(|(cell, _)| cell)
    }

    /// The share of the line from `from` to `to` at which a stretch of it ends.
    #[inline]
    pub fn share_at_exit(&self, stretch: Stretch, from: IVec2, to: IVec2) -> f64 {
        let heading = to - from;
        let (part, whole) = match stretch.exit {
            Contact::Inside => return 1.0,
            Contact::Vertex(side) => {
                (dot(heading, self.side(side).from - from), dot(heading, heading))
            }
            Contact::Side(side) => {
                let [a, b] = self.ends(stretch.cell, side);
                (cross(a - from, b - a), cross(heading, b - a))
            }
        };
        (part as f64 / whole.max(1) as f64).clamp(0.0, 1.0)
    }
}
