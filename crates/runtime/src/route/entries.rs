//! The nodes at which a path can enter or leave the network.

use alloc::vec::Vec;

use navbake_geometry::Corner;
use navbake_geometry::exact::distance;
use navbake_model::{LANES, Span, Spot, Table, Viewer};

use super::Way;
use super::filter::{Test, filter};
use crate::world::World;

/// The nodes that an end sees, and that a path from it could go on round. One may come twice.
///
/// The arrays are longer than `count`, so that whole vectors can be stored at their ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entries {
    pub count: usize,
    /// Nodes, or with a compact table the spans of labels, as wedges have them.
    pub tags: Vec<u32>,
    /// The cost of the straight walk between the end and the node.
    pub legs: Vec<f32>,
}

impl Entries {
    #[inline]
    pub fn make_room(&mut self, more: usize) {
        let length = self.count + more + LANES;
        if self.tags.len() < length {
            self.tags.resize(2 * length, 0);
            self.legs.resize(2 * length, 0.0);
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u32, f32)> + Clone + '_ {
        self.tags[..self.count].iter().copied().zip(self.legs[..self.count].iter().copied())
    }

    /// Lists an end's entries for a table, as if no door were closed and no obstacle added. It
    /// leaves out those that cannot lead to the path's other end.
    #[inline]
    pub fn gather(
        &mut self,
        world: &World,
        end: Spot,
        way: Way,
        other: Option<Spot>,
        viewer: &mut Viewer,
    ) {
        let Some(wedges) = &world.layer.wedges else { return self.look(world, end, viewer) };
        let tags: &[[u32; LANES]] = match &world.layer.table {
            Table::Compact { inward: Some((_, spans)), .. } if way == Way::In => {
                bytemuck::cast_slice(spans)
            }
            _ => &[],
        };
        self.count = 0;
        let other = other.map(|other| other.at.as_vec2().into());
        world.mesh().for_each_touching(end, |cell| {
            let range = wedges.range(cell);
            let price = if world.has_areas() { world.price_of(cell) as f32 } else { 1.0 };
            if price.is_finite() {
                self.make_room(LANES * range.len());
                let (tags, point) =
                    (tags.get(range.clone()).unwrap_or_default(), end.at.as_vec2().into());
                filter(&Test { blocks: &wedges.blocks[range], tags, point, other, price }, self);
            }
        });
        if world.has_areas() && world.agent.nav.network().is_sparse() {
            self.price_across_borders(world, end, |tag| node_of(world, way, tag));
        }
    }

    /// Lists the entries for a search, whose tags are always nodes.
    pub fn gather_nodes(&mut self, world: &World, end: Spot, viewer: &mut Viewer) {
        self.gather(world, end, Way::Out, None, viewer);
        self.tags[..self.count].iter_mut().for_each(|tag| *tag = node_of(world, Way::Out, *tag));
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
                    self.tags[self.count] = node;
                    self.legs[self.count] = (distance(end.at, end.at + way) * price) as f32;
                    self.count += 1;
                }
            }
            price.is_finite()
        });
        if world.has_areas() && !world.is_exact() {
            self.price_across_borders(world, end, |node| node);
        }
    }

    fn price_across_borders(&mut self, world: &World, end: Spot, node: impl Fn(u32) -> u32) {
        for (&tag, leg) in self.tags[..self.count].iter().zip(&mut self.legs) {
            *leg = world.mesh().price(
                end,
                world.layer.network.spot(world.mesh(), node(tag)),
                world.prices,
            ) as f32;
        }
    }
}

#[inline]
fn node_of(world: &World, way: Way, tag: u32) -> u32 {
    let Some(sides) = super::sides(world) else { return tag };
    let labels = sides.labels[way as usize];
    labels.steps[labels.first_steps[Span::from_bits(tag).start()] as usize].node
}
