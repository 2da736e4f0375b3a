//! One cluster's entrances and the costs between them.

use crate::moves::MOVES;
use crate::window::Window;
use navbake_search::{AStar, Search};

/// An open stretch of border gets one entrance for each so many cells.
const ENTRANCE_SPACING: usize = 16;

/// A cell on a cluster's border, and the ways on from it.
#[derive(Clone, Debug)]
pub(super) struct Entrance {
    pub node: u32,
    /// Entrances in the next clusters, one move away, and that move's cost.
    pub across: Vec<(u32, f64)>,
    /// This cluster's other entrances, and the least cost to each without leaving it.
    pub within: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    /// Sorted by node.
    pub entrances: Vec<Entrance>,
}

impl Cluster {
    pub fn build(window: Window<'_>, dijkstra: &mut AStar) -> Self {
        let grid = window.grid;
        let mut all: Vec<_> =
            MOVES[..4].iter().flat_map(|&outward| crossings(window, outward)).collect();
        all.sort_unstable();
        let entrance = |crossings: &[[u32; 2]]| {
            let step = |&[near, far]: &[u32; 2]| (far, (grid.cost(near) + grid.cost(far)) / 2.0);
            Entrance {
                node: crossings[0][0],
                across: crossings.iter().map(step).collect(),
                within: Vec::new(),
            }
        };
        let mut entrances: Vec<_> = all.chunk_by(|a, b| a[0] == b[0]).map(entrance).collect();
        // Costs are the same both ways, so each pair is measured once.
        for later in 1..entrances.len() {
            let from = entrances[later].node;
            flood(window, from, dijkstra);
            for earlier in 0..later {
                let to = entrances[earlier].node;
                if let Some(cost) = dijkstra.cost_to(to) {
                    entrances[later].within.push((to, cost));
                    entrances[earlier].within.push((from, cost));
                }
            }
        }
        Self { entrances }
    }

    #[inline]
    pub fn entrance(&self, node: u32) -> Option<&Entrance> {
        let index = self.entrances.binary_search_by_key(&node, |entrance| entrance.node);
        index.ok().map(|index| &self.entrances[index])
    }
}

/// Finds the least cost from `from` to every cell of the window.
pub(super) fn flood(window: Window<'_>, from: u32, dijkstra: &mut AStar) {
    dijkstra.start(from);
    dijkstra
        .run(&window, |_| 0.0, |_| false, u64::MAX)
        .expect("a grid's costs and size were checked");
}

/// Where paths cross one side: pairs of a cell inside and a cell outside. The cluster beyond that
/// side picks the same pairs. A diagonal move cuts no corner, so two straight ones can replace it.
fn crossings(window: Window<'_>, [dx, dy]: [i32; 2]) -> Vec<[u32; 2]> {
    let Window { grid, min, max } = window;
    let edge = if dx + dy > 0 { max } else { min };
    let along = usize::from(dx != 0);
    let pair = |place: u32| {
        let [x, y] = if along == 0 { [place, edge[1]] } else { [edge[0], place] };
        let far = grid.node([x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]).ok()?;
        Some([grid.node([x, y]).ok()?, far])
            .filter(|pair| pair.iter().all(|&node| grid.is_open(node)))
    };
    let pairs: Vec<_> = (min[along]..=max[along]).map(pair).collect();
    let mut picked = Vec::new();
    for stretch in pairs.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
        let parts = stretch.len().div_ceil(ENTRANCE_SPACING);
        for part in stretch.chunks(stretch.len().div_ceil(parts)) {
            let cheapest_then_central = |&(index, &[near, far]): &(usize, &[u32; 2])| {
                ((grid.cost(near) + grid.cost(far)).to_bits(), index.abs_diff(part.len() / 2))
            };
            let best = part.iter().flatten().enumerate().min_by_key(cheapest_then_central);
            picked.extend(best.map(|(_, &pair)| pair));
        }
    }
    picked
}
