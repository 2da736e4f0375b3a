//! The invariants that keep queries from indexing out of range or overflowing.

use navbake_geometry::{Bounds, IVec2, Lattice};

use crate::{
    Buckets, Catalog, Checked, Layer, NONE, Tile, Tiling, all, below, divides, in_reach, require,
};

impl Catalog {
    /// Checks every number that a query will use.
    pub fn check(&self) -> Checked {
        require(self.lattice.is_valid(), "lattice")?;
        require(self.frame.is_valid(), "frame")?;
        require(self.tiling.is_none_or(Tiling::is_valid), "tiling")?;
        let widest = self.lattice.step() * f64::from(Lattice::REACH);
        let sized =
            all(&self.agents, |agent| (0.0..=widest).contains(&agent.radius) && agent.climb >= 0.0);
        require(sized && !self.agents.is_empty(), "agents")?;
        require(!self.floors.is_empty(), "floors")?;
        let priced = all(&self.areas, |area| area.cost > 0.0 && area.cost.is_finite());
        require(priced && self.areas.len() < usize::from(u16::MAX), "areas")?;
        require(all(&self.doors, |door| (door.floor as usize) < self.floors.len()), "doors")?;
        require(all(&self.links, |link| link.cost >= 0.0 && link.cost.is_finite()), "links")
    }
}

impl Buckets<'_> {
    fn check(&self, shapes: usize) -> Checked {
        let [x, y, shift, columns, rows] = self.layout;
        let spans =
            |count: i32| count > 0 && i64::from(count) << shift <= i64::from(Lattice::HORIZON);
        let placed = in_reach(&[IVec2::new(x, y)], 2)
            && (0..28).contains(&shift)
            && spans(columns)
            && spans(rows);
        let count = columns.checked_mul(rows).filter(|_| placed);
        let listed =
            count.is_some_and(|count| divides(&self.starts, count as usize, self.items.len()));
        require(listed && below(&self.items, shapes), "buckets")
    }
}

impl Layer<'_> {
    /// Checks what is not part of a tile.
    pub fn check(&self, catalog: &Catalog) -> Checked {
        let placed = all(&self.doors, |edge| {
            in_reach(&edge.ends, 8) && (edge.door as usize) < catalog.doors.len()
        });
        require(placed && self.doors.is_sorted_by_key(|edge| edge.door), "doors")?;
        let (links, regions) = (&self.links, self.links.regions.len());
        require(links.ends().len() == catalog.links.len(), "links")?;
        let rows = regions.checked_mul(regions.div_ceil(32)) == Some(links.matrix.len());
        require(rows && below(&links.regions, self.mesh.region_limit()), "linked regions")
    }
}

impl Tile<'_> {
    /// Checks every index and coordinate that a query will use, or that joining it to others will.
    pub fn check(&self, catalog: &Catalog) -> Checked {
        require(
            all(&self.sheets, |sheet| (sheet.floor as usize) < catalog.floors.len()),
            "sheets",
        )?;
        self.check_on_any_floor(catalog)
    }

    /// The same for a tile whose floors the catalog does not list yet.
    pub fn check_on_any_floor(&self, catalog: &Catalog) -> Checked {
        let keyed = catalog.tiling.map_or(self.key == [0; 2], |tiling| tiling.reaches(self.key));
        require(keyed, "tiles")?;
        self.check_ground()?;
        self.check_cells(catalog)?;
        self.check_sides(catalog.tiling.map(Tiling::square))
    }

    fn check_ground(&self) -> Checked {
        let fits = |points: &[IVec2], sheet: u32| {
            in_reach(points, 2) && (sheet as usize) < self.sheets.len()
        };
        require(all(&self.outline, |edge| fits(&edge.ends, edge.sheet)), "outline")?;
        require(all(&self.ground, |facet| fits(&facet.points, facet.sheet)), "ground")?;
        if let Some(own) = &self.occluders {
            let is_near = |&[x, y, height]: &[f32; 3]| {
                x.abs().max(y.abs()) <= Lattice::HORIZON as f32 && height.is_finite()
            };
            let are_whole = all(&own.edges, |edge| fits(&edge.ends, edge.sheet))
                && all(&own.points, is_near)
                && below(own.faces.as_flattened(), own.points.len());
            require(are_whole, "occluders")?;
            own.buckets.check(own.edges.len().max(own.faces.len()))?;
        }
        self.outline_buckets.check(self.outline.len())?;
        self.ground_buckets.check(self.ground.len())
    }

    fn check_cells(&self, catalog: &Catalog) -> Checked {
        let (mut sides, mut pieces) = (0, 0);
        for cell in self.cells.iter() {
            let follows =
                cell.first as usize == sides && (3..=Self::MAX_SIDES).contains(&cell.count);
            let known = usize::from(cell.area) <= catalog.areas.len()
                && (cell.sheet as usize) < self.sheets.len();
            let next_piece = cell.piece == pieces || cell.piece.checked_add(1) == Some(pieces);
            require(follows && known && next_piece, "cells")?;
            (sides, pieces) = (cell.range().end, cell.piece + 1);
        }
        let counted = sides == self.sides.len() && sides < NONE as usize;
        require(counted && self.area_so_far.len() == self.cells.len(), "cells")
    }

    fn check_sides(&self, square: Option<Bounds>) -> Checked {
        let is_inside = |at| square.map_or(in_reach(&[at], 2), |square| square.contains(at));
        require(all(&self.sides, |side| is_inside(side.from)), "sides")?;
        for (index, cell) in self.cells.iter().enumerate() {
            for at in cell.range() {
                let side = self.sides[at];
                let mutual = |across: &crate::Cell| {
                    across.range().contains(&(side.twin as usize)) && {
                        let twin = self.sides[side.twin as usize];
                        twin.twin as usize == at
                            && twin.across as usize == index
                            && self.sides[across.after(side.twin) as usize].from == side.from
                    }
                };
                require(
                    side.is_wall() || self.cells.get(side.across as usize).is_some_and(mutual),
                    "sides",
                )?;
            }
        }
        self.buckets.check(self.cells.len())
    }
}
