//! Matching the sides of two tiles along the border between them.
//!
//! Neighbours nearly always have the same vertices there. But nothing relies on it: wherever two
//! sides overlap at one height, that stretch is a portal, and the rest stays wall.

use alloc::vec;
use alloc::vec::Vec;

use navbake_geometry::{IVec2, sort_by_number, tolerance};

use crate::{Measures, Tile};

/// Keeps a cell's count of sides within 16 bits, whatever a file holds.
const MOST_PORTALS_A_SIDE: usize = 500;

/// A wall that lies on a tile's border.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BorderSide {
    pub cell: u32,
    pub side: u32,
    /// Its place among the sides on its border.
    index: usize,
    /// Its least and its greatest coordinate along the border.
    pub span: [i32; 2],
}

/// For each axis, the sides on a tile's near border and those on its far one, sorted by span.
#[derive(Debug, Default)]
pub(crate) struct Borders(pub [[Vec<BorderSide>; 2]; 2]);

/// A stretch that two tiles have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    /// In the lesser tile, and in the greater.
    pub sides: [BorderSide; 2],
    pub span: [i32; 2],
}

impl Borders {
    /// The cell of each side.
    pub fn cells(&self) -> impl Iterator<Item = u32> {
        self.0.as_flattened().iter().flatten().map(|side| side.cell)
    }

    pub fn of(tile: &Tile, width: i32) -> Self {
        let mut borders = Self::default();
        for (cell, sides) in (0..).zip(tile.cells.iter()) {
            for side in sides.range().filter(|&side| tile.sides[side].is_wall()) {
                let side = side as u32;
                let [a, b] = [side, sides.after(side)].map(|side| tile.sides[side as usize].from);
                for (axis, far) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    // Sides run counter-clockwise round their tile.
                    let (line, rises) = (far as i32 * width, axis != far);
                    let [from, to] = [a[1 - axis], b[1 - axis]];
                    let span = if rises { [from, to] } else { [to, from] };
                    if a[axis] == line && b[axis] == line && span[0] < span[1] {
                        borders.0[axis][far].push(BorderSide { cell, side, index: 0, span });
                    }
                }
            }
        }
        for sides in borders.0.as_flattened_mut() {
            sort_by_number(sides, |side| side.span[0] as u64);
            sides.iter_mut().enumerate().for_each(|(index, side)| side.index = index);
        }
        borders
    }
}

/// A point of a border, in its tile's coordinates.
pub(crate) fn border_point(axis: usize, line: i32, along: i32) -> IVec2 {
    if axis == 0 { IVec2::new(line, along) } else { IVec2::new(along, line) }
}

/// The portals between a tile and the next one along an axis.
pub(crate) fn portals(
    [(low, low_borders), (high, high_borders)]: [(&Tile, &Borders); 2],
    axis: usize,
    width: i32,
    measures: Measures,
) -> Vec<Portal> {
    let rank = |portal: &Portal| {
        let middle = portal.span[0].midpoint(portal.span[1]);
        let ground = |tile: &Tile, side: BorderSide, line| {
            let sheet = tile.cells[side.cell as usize].sheet;
            let height = tile.height(sheet, border_point(axis, line, middle));
            (tile.sheets[sheet as usize].floor, height)
        };
        let (from, to) = (ground(low, portal.sides[0], width), ground(high, portal.sides[1], 0));
        // On scenery a floor is only a label, which two tiles need not agree on.
        let is_one_floor = from.0 == to.0 && measures.headroom.is_none();
        let rise = (from.1 - to.1).abs();
        let is_step =
            f64::from(rise) <= measures.climb + tolerance::same_height(from.1, measures.step);
        (is_one_floor || is_step)
            .then_some(u64::from(!is_one_floor) << 32 | u64::from(rise.to_bits()))
    };
    let all = overlaps(&low_borders.0[axis][1], &high_borders.0[axis][0]);
    let mut ranked: Vec<_> = all.filter_map(|portal| Some((rank(&portal)?, portal))).collect();
    sort_by_number(&mut ranked, |(rank, _)| *rank);

    // Each stretch of a side leads to one place only.
    let mut taken = [&low_borders.0[axis][1], &high_borders.0[axis][0]]
        .map(|sides| vec![Vec::new(); sides.len()]);
    let is_new = |portal: &Portal| {
        let is_apart = |span: &[i32; 2]| span[1] <= portal.span[0] || portal.span[1] <= span[0];
        let spans = [0, 1].map(|tile| &taken[tile][portal.sides[tile].index]);
        let is_new =
            spans.iter().all(|it| it.len() < MOST_PORTALS_A_SIDE && it.iter().all(is_apart));
        for (taken, side) in taken.iter_mut().zip(portal.sides).filter(|_| is_new) {
            taken[side.index].push(portal.span);
        }
        is_new
    };
    ranked.into_iter().map(|(_, portal)| portal).filter(is_new).collect()
}

fn overlaps<'a>(low: &'a [BorderSide], mut high: &'a [BorderSide]) -> impl Iterator<Item = Portal> {
    low.iter().flat_map(move |&own| {
        high = &high[high.iter().take_while(|other| other.span[1] <= own.span[0]).count()..];
        let begun = high.iter().take_while(move |other| other.span[0] < own.span[1]);
        begun.filter(move |other| other.span[1] > own.span[0]).map(move |&other| Portal {
            sides: [own, other],
            span: [own.span[0].max(other.span[0]), own.span[1].min(other.span[1])],
        })
    })
}
