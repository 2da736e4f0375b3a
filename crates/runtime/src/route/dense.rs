//! Routes from a dense table.

use alloc::vec::Vec;

use navbake_model::DenseTable;

use super::{Detail, Entries};

pub(super) fn route(
    table: &DenseTable,
    [out, back]: &mut [Entries; 2],
    detail: Detail,
    nodes: &mut Vec<u32>,
) -> Option<f64> {
    let (size, unit) = (table.slots.len(), (1.0 / table.scale) as f32);
    let row = |node: u32| &table.distances[table.slots[node as usize] as usize * size..][..size];
    let onward = |row: &[u32], (node, leg): (u32, f32)| {
        let units = row[table.slots[node as usize] as usize];
        if units < DenseTable::UNREACHABLE {
            units as i32 as f32 * unit + leg
        } else {
            f32::INFINITY
        }
    };
    let mut best = (f32::INFINITY, None);
    for (first, leg) in out.iter() {
        let row = row(first);
        // As whole numbers, costs that are not negative keep their order, and compare faster.
        let rest = back
            .iter()
            .map(|entry| onward(row, entry).to_bits())
            .min()
            .map_or(f32::INFINITY, f32::from_bits);
        if leg + rest < best.0 {
            best = (leg + rest, Some((first, rest)));
        }
    }
    let (mut node, rest) = best.1?;
    nodes.push(node);
    if detail == Detail::AllNodes {
        let (last, _) = back.iter().find(|&entry| onward(row(node), entry) == rest)?;
        let toward = &table.next[table.slots[last as usize] as usize * size..][..size];
        while node != last {
            node = toward[table.slots[node as usize] as usize].into();
            // The loader does not read this much of the table, so hops are checked as they are used.
            if node as usize >= size || nodes.len() >= size {
                return None;
            }
            nodes.push(node);
        }
    }
    Some(best.0.into())
}
