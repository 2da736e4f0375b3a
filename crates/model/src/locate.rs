//! Finding the cell that holds a point.

use navbake_geometry::exact::{cross, round, within};
use navbake_geometry::{DVec2, IVec2};

use crate::Mesh;

/// A lattice point on the navmesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The point.
    pub at: IVec2,
    /// A cell that holds it. That settles its floor, and its side of a pinch.
    pub cell: u32,
    /// Where in the cell it is.
    pub contact: Contact,
}

/// Where in a cell a point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// Strictly inside.
    Inside,
    /// On this side, between its ends.
    Side(u32),
    /// On the vertex where this side starts.
    Vertex(u32),
}

impl Mesh<'_> {
    /// The point as a spot in this cell, if the cell holds it.
    #[inline(always)]
    pub fn spot_in(&self, cell: u32, at: IVec2) -> Option<Spot> {
        let sides = self.sides_of(cell);
        let (mut before, mut least) = (sides[sides.len() - 1].from - at, i64::MAX);
        for side in sides {
            least = least.min(cross(before, side.from - at));
            before = side.from - at;
        }
        match least {
            ..0 => None,
            0 => Some(Spot { at, cell, contact: self.contact(cell, at) }),
            _ => Some(Spot { at, cell, contact: Contact::Inside }),
        }
    }

    fn contact(&self, cell: u32, at: IVec2) -> Contact {
        let mut contact = Contact::Inside;
        for side in self.cell(cell).range() {
            let [a, b] = self.ends(cell, side as u32);
            if a == at {
                return Contact::Vertex(side as u32);
            }
            if cross(a - at, b - at) == 0 && at.cmpge(a.min(b)).all() && at.cmple(a.max(b)).all() {
                contact = Contact::Side(side as u32);
            }
        }
        contact
    }

    /// The mean of a cell's vertices, or a vertex if the cell is too thin to hold that.
    pub fn middle(&self, cell: u32) -> Spot {
        let sides = self.sides_of(cell);
        let sum: DVec2 = sides.iter().map(|side| side.from.as_dvec2()).sum();
        let vertex =
            Spot { at: sides[0].from, cell, contact: Contact::Vertex(self.cell(cell).first) };
        self.spot_in(cell, round(sum / sides.len() as f64)).unwrap_or(vertex)
    }

    /// Every cell that holds a point, on whatever floor.
    #[inline]
    pub fn spots(&self, at: IVec2) -> impl Iterator<Item = Spot> + Clone + '_ {
        self.buckets.at(at).iter().filter_map(move |&cell| self.spot_in(cell, at))
    }

    /// The spot of a point on a level whose cells do not overlap. At a pinch, the point belongs to
    /// the region on its +x, +y side.
    #[inline]
    pub fn locate(&self, at: IVec2) -> Option<Spot> {
        let mut first = None;
        for &cell in self.buckets.at(at) {
            match self.spot_in(cell, at) {
                Some(spot) if self.is_preferred(spot) => return Some(spot),
                spot => first = first.or(spot),
            }
        }
        first
    }

    /// False for a spot on a vertex whose cell does not lie on the vertex's +x, +y side.
    #[inline]
    pub fn is_preferred(&self, spot: Spot) -> bool {
        let Contact::Vertex(side) = spot.contact else { return true };
        let [right, left] = self.angle(spot.cell, side);
        within(right, left, IVec2::ONE)
    }

    /// Visits every cell that touches a spot, on its own floor and its own side of a pinch.
    #[inline]
    pub fn for_each_touching(&self, spot: Spot, mut visit: impl FnMut(u32)) {
        let across = match spot.contact {
            Contact::Vertex(side) => {
                return self.fan(spot.cell, side).for_each(|(cell, _)| visit(cell));
            }
            Contact::Side(side) => Some(self.side(side)).filter(|side| !side.is_wall()),
            Contact::Inside => None,
        };
        core::iter::once(spot.cell).chain(across.map(|side| side.across)).for_each(visit);
    }

    /// Whether a cell is one of those that touch a spot.
    pub fn touches(&self, spot: Spot, cell: u32) -> bool {
        let mut touches = false;
        self.for_each_touching(spot, |other| touches |= other == cell);
        touches
    }
}
