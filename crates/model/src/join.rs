//! Putting tiles into a mesh and taking them out, at a cost that follows those tiles alone.

use alloc::sync::Arc;
use alloc::vec::Vec;

use bytemuck::Zeroable;
use navbake_geometry::{Bounds, IVec2, sort_by_number};

use crate::border::{BorderSide, Borders, Portal, border_point, portals};
use crate::mesh::Placed;
use crate::{Cell, Measures, Mesh, NONE, Piece, Side, Tile, TileKey, Tiling};

/// The tile that lies so many tiles along an axis from another.
pub(crate) fn beside(mut key: TileKey, axis: usize, tiles: i64) -> TileKey {
    key[axis] += tiles;
    key
}

impl<'a> Mesh<'a> {
    /// Joins valid tiles, which have different keys. Without a tiling there must be just one. The
    /// same tiles in the same order always get the same numbers.
    pub fn new(measures: Measures, tiling: Option<Tiling>, tiles: Vec<Arc<Tile<'a>>>) -> Self {
        let (cells, sides, pieces, ways_out, slots, keys, slabs, regions) = Default::default();
        let mut mesh =
            Self { cells, sides, measures, tiling, pieces, ways_out, slots, keys, slabs, regions };
        if tiling.is_some() {
            mesh.replace(tiles.into_iter().map(|tile| (tile.key, Some(tile))).collect());
        } else if let Some(tile) = tiles.into_iter().next() {
            // One tile is numbered as its mesh is, so arrays in a file can stay there.
            (mesh.cells, mesh.sides) = (tile.cells.clone(), tile.sides.clone());
            mesh.insert(tile);
        }
        mesh.number_regions();
        mesh
    }

    /// Adds, replaces or removes tiles of a tiled mesh, and returns the squares whose sides have
    /// changed. Each key may come once. Other tiles keep the numbers of their cells.
    pub fn set_tiles(&mut self, tiles: Vec<(TileKey, Option<Arc<Tile<'a>>>)>) -> Vec<Bounds> {
        if tiles.is_empty() {
            return Vec::new();
        }
        let keys: Vec<_> = tiles.iter().map(|(key, _)| *key).collect();
        let before = self.neighbourhood(&keys);
        let squares = self.replace(tiles);
        self.update_regions(&keys, &before);
        squares
    }

    fn replace(&mut self, tiles: Vec<(TileKey, Option<Arc<Tile<'a>>>)>) -> Vec<Bounds> {
        let Some(tiling) = self.tiling else { return Vec::new() };
        if self.keys.is_empty() {
            // Growing by doubling would ask for twice the memory of a large level.
            let sides: usize = tiles.iter().flat_map(|it| &it.1).map(|it| it.sides.len()).sum();
            self.sides.to_mut().reserve(sides + sides / 32);
        }
        let mut changed: Vec<_> = tiles.iter().map(|(key, _)| *key).collect();
        changed.iter().for_each(|&key| self.remove(key));
        let added: Vec<_> =
            tiles.into_iter().filter_map(|(_, tile)| Some(self.insert(tile?))).collect();
        self.cells.to_mut().resize(self.slabs[0].end(), Cell::zeroed());

        let ways = [(0, -1), (0, 1), (1, -1), (1, 1)];
        let around = changed.iter().flat_map(|&key| ways.map(|(axis, by)| beside(key, axis, by)));
        let mut slots: Vec<_> = around.filter_map(|key| self.slot_of(key)).chain(added).collect();
        sort_by_number(&mut slots, |&slot| slot.into());
        slots.dedup();
        for slot in slots {
            changed.extend(self.lay_out(slot));
        }
        for (&key, axis) in changed.iter().flat_map(|key| [(key, 0), (key, 1)]) {
            self.join(beside(key, axis, -1), axis);
            self.join(key, axis);
        }
        changed.iter().map(|&key| tiling.square().moved(tiling.offset(key))).collect()
    }

    fn remove(&mut self, key: TileKey) {
        let Ok(index) = self.keys.binary_search_by_key(&key, |entry| entry.0) else { return };
        let slot = self.keys.remove(index).1;
        let Some(placed) = self.slots[slot as usize].take() else { return };
        placed.pieces.clone().for_each(|piece| self.pieces[piece as usize] = Piece::default());
        let runs = [placed.cells, placed.sides, placed.pieces, slot..slot + 1];
        self.slabs.iter_mut().zip(runs).for_each(|(slab, run)| slab.give_back(run));
    }

    /// Gives a tile its slot, cells and pieces. Its sides wait until its neighbours are known.
    fn insert(&mut self, tile: Arc<Tile<'a>>) -> u32 {
        let cells = self.slabs[0].take(tile.cells.len());
        let pieces = self.slabs[2].take(tile.piece_count() as usize);
        let slot = self.slabs[3].take(1).start;
        self.pieces.resize(self.pieces.len().max(self.slabs[2].end()), Piece::default());
        self.slots.resize(self.slots.len().max(self.slabs[3].end()), None);
        let mut next = cells.start;
        for (piece, own) in pieces.clone().zip(tile.cells.chunk_by(|a, b| a.piece == b.piece)) {
            let cells = next..next + own.len() as u32;
            next = cells.end;
            self.pieces[piece as usize] = Piece { cells, region: NONE, slot };
        }
        let index = self.keys.partition_point(|entry| entry.0 < tile.key);
        self.keys.insert(index, (tile.key, slot));
        let offset = self.tiling.map_or(IVec2::ZERO, |tiling| tiling.offset(tile.key));
        let borders = self.tiling.map(|tiling| Borders::of(&tile, tiling.width()));
        let (borders, (splits, joins)) =
            (Arc::new(borders.unwrap_or_default()), Default::default());
        let placed = Placed { tile, offset, cells, sides: 0..0, pieces, borders, splits, joins };
        self.ways_out.resize(self.ways_out.len().max(self.slabs[0].end()), NONE);
        placed.find_dead_ends(&mut self.ways_out);
        self.slots[slot as usize] = Some(placed);
        slot
    }

    /// The portals between a tile and the next along an axis.
    fn portals_after(&self, key: TileKey, axis: usize) -> Vec<Portal> {
        let tile = |key| self.slot(self.slot_of(key)?).map(|it| (&*it.tile, &*it.borders));
        match (tile(key), tile(beside(key, axis, 1)), self.tiling) {
            (Some(low), Some(high), Some(tiling)) => {
                portals([low, high], axis, tiling.width(), self.measures)
            }
            _ => Vec::new(),
        }
    }

    /// Where portals end in the middle of a tile's sides. See [`Placed::splits`].
    fn splits(&self, tile: &Tile) -> Vec<[u32; 2]> {
        let mut splits = Vec::new();
        for (axis, own) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for portal in self.portals_after(beside(tile.key, axis, -(own as i64)), axis) {
                let BorderSide { side, span, .. } = portal.sides[own];
                let start = tile.sides[side as usize].from[1 - axis];
                let inner = portal.span.into_iter().filter(|end| !span.contains(end));
                splits.extend(inner.map(|end| [side, end.abs_diff(start)]));
            }
        }
        sort_by_number(&mut splits, |&[side, along]| u64::from(side) << 32 | u64::from(along));
        splits.dedup();
        splits
    }

    /// Copies a tile's cells and sides into the mesh, unless they are there as they should be.
    /// Returns its key if it was there before, but with other splits.
    fn lay_out(&mut self, slot: u32) -> Option<TileKey> {
        let splits = self.splits(&self.slot(slot)?.tile);
        let placed = self.slots[slot as usize].as_mut()?;
        let was_there = !placed.sides.is_empty();
        if was_there && placed.splits == splits {
            return None;
        }
        self.slabs[1].give_back(placed.sides.clone());
        placed.sides = self.slabs[1].take(placed.tile.sides.len() + splits.len());
        placed.splits = splits;
        self.sides.to_mut().resize(self.slabs[1].end(), Side::zeroed());
        placed.copy_to(self.cells.to_mut(), self.sides.to_mut());
        was_there.then_some(placed.tile.key)
    }

    /// Opens the portals between a tile and the next along an axis, and closes the rest.
    fn join(&mut self, key: TileKey, axis: usize) {
        let Some(width) = self.tiling.map(Tiling::width) else { return };
        let slots = [key, beside(key, axis, 1)].map(|key| self.slot_of(key));
        for (slot, far) in slots.into_iter().zip([1, 0]) {
            slot.into_iter().for_each(|slot| self.close_border(slot, axis, far));
        }
        let mut joins = Vec::new();
        for portal in self.portals_after(key, axis) {
            let find = |tile: usize| {
                let placed = self.slot(slots[tile]?)?;
                let line = if tile == 0 { width } else { 0 };
                let start = border_point(axis, line, portal.span[usize::from(axis != tile)]);
                let cell = placed.cells.start + portal.sides[tile].cell;
                let mut sides = self.cell(cell).range().map(|side| side as u32);
                let side = sides.find(|&side| self.side(side).from == start + placed.offset)?;
                self.side(side).is_wall().then_some((cell, side))
            };
            let Some((low, high)) = find(0).zip(find(1)) else { continue };
            let [from, to] = self.ends(low.0, low.1);
            if self.ends(high.0, high.1) == [to, from] {
                for ((_, side), (across, twin)) in [(low, high), (high, low)] {
                    let side = &mut self.sides.to_mut()[side as usize];
                    (side.across, side.twin) = (across, twin);
                }
                joins.push([low.0, high.0].map(|cell| self.cell(cell).piece));
            }
        }
        joins.dedup();
        if let Some(placed) = slots[0].and_then(|slot| self.slots[slot as usize].as_mut()) {
            placed.joins[axis] = joins;
        }
    }

    fn close_border(&mut self, slot: u32, axis: usize, far: usize) {
        let Some(placed) = &self.slots[slot as usize] else { return };
        for border in &placed.borders.0[axis][far] {
            for part in placed.side_in_mesh(border.side)..placed.side_in_mesh(border.side + 1) {
                let side = &mut self.sides.to_mut()[part as usize];
                (side.across, side.twin) = (NONE, NONE);
            }
        }
    }
}

impl Placed<'_> {
    /// The number in the mesh of one of the tile's sides, or of its first part if it is split.
    fn side_in_mesh(&self, side: u32) -> u32 {
        self.sides.start + side + self.splits.partition_point(|split| split[0] < side) as u32
    }

    fn copy_to(&self, cells: &mut [Cell], sides: &mut [Side]) {
        let (mut next, mut splits) = (self.sides.start as usize, self.splits.iter().peekable());
        for (index, &cell) in self.cells.clone().zip(self.tile.cells.iter()) {
            let first = next;
            for own in cell.range() {
                let Side { from, across, twin } = self.tile.sides[own];
                let wall = Side { from: from + self.offset, across: NONE, twin: NONE };
                sides[next] = match across {
                    NONE => wall,
                    _ => Side {
                        across: across + self.cells.start,
                        twin: self.side_in_mesh(twin),
                        ..wall
                    },
                };
                next += 1;
                while let Some(&[_, along]) = splits.next_if(|split| split[0] as usize == own) {
                    let heading = self.tile.sides[cell.after(own as u32) as usize].from - from;
                    sides[next] =
                        Side { from: wall.from + heading.signum() * along as i32, ..wall };
                    next += 1;
                }
            }
            let (count, piece) = ((next - first) as u16, cell.piece + self.pieces.start);
            cells[index as usize] = Cell { first: first as u32, count, piece, ..cell };
        }
    }
}
