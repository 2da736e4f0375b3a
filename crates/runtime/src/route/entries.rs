//! The nodes at which a path can enter or leave the network.

use alloc::vec::Vec;

use navbake_geometry::Corner;
use navbake_geometry::exact::distance;
use navbake_model::{LANES, NetworkKind, Span, Spot, Table, Viewer};

use super::{Way, filter};
use crate::world::World;

/// The nodes that an end sees, and that a path from it could go on round. One may come twice.
///
/// The arrays are longer than `count`, so that whole vectors can be stored at their ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entries {
    pub count: usize,
    pub nodes: Vec<u32>,
    /// The cost of the straight walk between the end and the node.
    pub legs: Vec<f32>,
    /// With a compact table, the part of the node's label that the path could go on to.
    pub spans: Vec<Span>,
}

impl Entries {
    #[inline]
    pub fn make_room(&mut self, more: usize) {
        let length = self.count + more + LANES;
        if self.nodes.len() < length {
            self.nodes.resize(2 * length, 0);
            self.legs.resize(2 * length, 0.0);
            self.spans.resize(2 * length, Span::default());
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u32, f32)> + Clone + '_ {
        self.nodes[..self.count].iter().copied().zip(self.legs[..self.count].iter().copied())
    }

    /// Lists an end's entries, as if no door were closed and no obstacle added.
    #[inline]
    pub fn gather(&mut self, world: &World, end: Spot, way: Way, viewer: &mut Viewer) {
        let Some(wedges) = &world.layer.wedges else { return self.look(world, end, viewer) };
        let spans = match &world.layer.table {
            Table::Compact { inward: Some(labels), .. } if way == Way::In => &*labels.spans,
            Table::Compact { outward, .. } => &outward.spans,
            _ => &[],
        };
        self.count = 0;
        world.mesh().for_each_touching(end, |cell| {
            let (range, price) = (wedges.range(cell), world.price_of(cell) as f32);
            if price.is_finite() {
                self.make_room(LANES * range.len());
                let spans = spans.get(range.clone()).unwrap_or_default();
                filter::filter(&wedges.blocks[range], spans, end.at.as_vec2().into(), price, self);
            }
        });
        if world.has_areas()
            && matches!(world.agent.nav.network(), NetworkKind::Waypoints | NetworkKind::Flood)
        {
            self.price_across_borders(world, end);
        }
    }

    /// Lists the entries by expanding the end's own view.
    #[inline(never)]
    pub fn look(&mut self, world: &World, end: Spot, viewer: &mut Viewer) {
        let network = &world.layer.network;
        self.count = 0;
        viewer.look(world.mesh(), end, Corner::FREE, !world.is_exact(), |beam| {
            let price = world.price_of(beam.cell);
            for (node, way) in network.nodes_in_beam(end.at, beam) {
                if network.nodes[node as usize].corner.is_tangent(way) && price.is_finite() {
                    self.make_room(1);
                    self.nodes[self.count] = node;
                    self.legs[self.count] = (distance(end.at, end.at + way) * price) as f32;
                    self.count += 1;
                }
            }
            price.is_finite()
        });
        if world.has_areas() && !world.is_exact() {
            self.price_across_borders(world, end);
        }
    }

    fn price_across_borders(&mut self, world: &World, end: Spot) {
        for (&node, leg) in self.nodes[..self.count].iter().zip(&mut self.legs) {
            *leg =
                world.mesh().price(end, world.layer.network.spot(world.mesh(), node), world.prices)
                    as f32;
        }
    }
}
