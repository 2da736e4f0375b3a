//! Walking round a vertex.

use navbake_geometry::IVec2;

use crate::Mesh;

impl Mesh<'_> {
    /// The directions, right then left, between which a cell lies at the start of one of its sides.
    #[inline]
    pub fn angle(&self, cell: u32, side: u32) -> [IVec2; 2] {
        let (cell, at) = (self.cell(cell), self.side(side).from);
        [cell.after(side), cell.before(side)].map(|side| self.side(side).from - at)
    }

    /// The cells that can be reached round the vertex where a side starts, each with its side that
    /// starts there. They come counter-clockwise, from wall to wall if there are walls.
    ///
    /// Twins are mutual, so the walk must end at a wall or come back to its start.
    pub fn fan(&self, cell: u32, side: u32) -> impl Iterator<Item = (u32, u32)> + Clone + '_ {
        let mut first = (cell, side);
        loop {
            let leaving = self.side(first.1);
            if leaving.is_wall() {
                break;
            }
            first = (leaving.across, self.cell(leaving.across).after(leaving.twin));
            if first.1 == side {
                break;
            }
        }
        core::iter::successors(Some(first), move |&(cell, side)| {
            let arriving = self.side(self.cell(cell).before(side));
            (!arriving.is_wall() && arriving.twin != first.1)
                .then_some((arriving.across, arriving.twin))
        })
    }
}
