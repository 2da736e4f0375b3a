//! Evenly spaced nodes, grown from a seed.

use std::collections::HashMap;

use navbake_geometry::{Corner, IVec2};
use navbake_model::{MIXED_AREAS, Mesh, NetworkKind, RayEnd, Spot};

use crate::edges::Pair;
use crate::{Error, MAX_FLOOD_NODES, Plan};

impl<'a> Plan<'a> {
    /// Nodes `spacing` steps apart, each joined to those of its eight neighbours that the agent can
    /// walk straight to. With no seed, one grows from the largest cell of each region.
    pub fn flood(mesh: &'a Mesh<'a>, seed: Option<Spot>, spacing: i32) -> Result<Self, Error> {
        let mut plan = Self::new(mesh, NetworkKind::Flood);
        plan.range = 2.0 * f64::from(spacing);
        let cells =
            seed.map_or(0..mesh.cells.len(), |seed| mesh.region(mesh.cell(seed.cell).region));
        if mesh.area_of(cells) > MAX_FLOOD_NODES as f64 * f64::from(spacing).powi(2) {
            return Err(Error::FloodTooFine);
        }
        let own_seed = |region| {
            let area = |cell: &usize| mesh.area_of(*cell..*cell + 1) as u64;
            mesh.region(region).max_by_key(area).map(|cell| mesh.middle(cell as u32))
        };
        match seed {
            Some(seed) => plan.spread(seed, spacing),
            None => (0..mesh.region_count() as u32)
                .filter_map(own_seed)
                .for_each(|seed| plan.spread(seed, spacing)),
        }
        Ok(plan)
    }

    fn spread(&mut self, seed: Spot, spacing: i32) {
        let mesh = self.mesh;
        let key = |spot: Spot| {
            let mut least = spot.cell;
            mesh.for_each_touching(spot, |cell| least = least.min(cell));
            (spot.at, least)
        };
        let first = self.add_node(seed, Corner::FREE);
        let mut known = HashMap::from([(key(seed), first)]);
        let mut open = vec![(first, seed)];
        while let Some((node, spot)) = open.pop() {
            for way in
                (0..9).filter(|&way| way != 4).map(|way| IVec2::new(way % 3 - 1, way / 3 - 1))
            {
                let target = spot.at + way * spacing;
                let RayEnd::Arrived(cell) = mesh.ray(spot, target, |_| {}) else { continue };
                let Some(next) = mesh.spot_in(cell, target) else { continue };
                let other = *known.entry(key(next)).or_insert_with(|| {
                    let other = self.add_node(next, Corner::FREE);
                    open.push((other, next));
                    other
                });
                self.pairs.push(Pair::new(node, other, MIXED_AREAS));
            }
        }
    }
}
