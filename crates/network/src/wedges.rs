//! Sorting the nodes' beams into each cell's wedges.

use navbake_geometry::IVec2;
use navbake_model::{Beam, LANES, NetworkKind, WedgeBlock, Wedges};

use crate::Plan;
use crate::sight::Sight;

/// The size of so many wedges, when each cell's last block is half empty.
pub(crate) fn bytes(wedges: u64, cells: u64) -> u64 {
    (wedges / LANES as u64 + cells / 2) * size_of::<WedgeBlock>() as u64 + 4 * cells
}

/// Moves the beams out of the sights.
pub(crate) fn gather(plan: &Plan, sights: &mut [Sight]) -> Wedges<'static> {
    if matches!(plan.kind, NetworkKind::Portals | NetworkKind::Centroids | NetworkKind::Vertices) {
        // These kinds are entered at the nodes of the query's own cell.
        for &[cell, node] in &plan.members {
            sights[node as usize].beams.push(Beam { cell, right: IVec2::ZERO, left: IVec2::ZERO });
        }
    }
    let mut counts = vec![0_usize; plan.mesh.cells.len()];
    for beam in sights.iter().flat_map(|sight| &sight.beams) {
        counts[beam.cell as usize] += 1;
    }
    let mut starts = vec![0_u32];
    for count in &counts {
        starts.push(starts[starts.len() - 1] + count.div_ceil(LANES) as u32);
    }
    let mut blocks = vec![WedgeBlock::EMPTY; starts[counts.len()] as usize];
    let mut free: Vec<_> = starts.iter().map(|&start| start as usize * LANES).collect();
    for (node, sight) in (0..).zip(sights) {
        for beam in std::mem::take(&mut sight.beams) {
            let slot = &mut free[beam.cell as usize];
            blocks[*slot / LANES].set(
                *slot % LANES,
                node,
                plan.network.points[node as usize],
                beam,
            );
            *slot += 1;
        }
    }
    Wedges { starts: starts.into(), blocks: blocks.into() }
}
