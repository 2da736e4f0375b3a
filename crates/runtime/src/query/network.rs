//! Keeping to the path network, as simple agents do.

use navbake_geometry::Corner;
use navbake_geometry::exact::dot;
use navbake_model::Spot;

use super::Call;
use crate::{NoPath, NodeId, Path, Position, Query, route};

impl Query<'_> {
    /// The nearest node that the agent can walk straight to.
    pub fn nearest_node(&mut self, position: impl Into<Position>) -> Option<NodeId> {
        let mut call = self.call().ok()?;
        let spot = call.start(position.into()).ok()?.spot;
        call.nearest_node(spot).map(NodeId)
    }

    /// The classic, unsmoothed path: to the nearest node in view, along the network's shortest way,
    /// and out from the node nearest the goal. Where the network does not join those two nodes, it
    /// is the same as [`Query::path`].
    pub fn network_path(
        &mut self,
        from: impl Into<Position>,
        to: impl Into<Position>,
    ) -> Result<Path<'_>, NoPath> {
        let mut call = self.call()?;
        let ends @ [start, goal] = call.ends(from.into(), to.into())?;
        let world = call.world;
        let nodes = call.nearest_node(start.spot).zip(call.nearest_node(goal.spot));
        let along = nodes.and_then(|(first, last)| {
            let legs = world.walk(start.spot, world.node_spot(first))
                + world.walk(world.node_spot(last), goal.spot);
            Some(legs + route::between_nodes(&world, call.scratch, [first, last]).ok()?)
        });
        match along {
            Some(cost) => route::assemble(&world, call.scratch, ends, cost, false),
            None => call.fill_path(ends)?,
        }
        Ok(Path(&call.scratch.path))
    }
}

impl Call<'_> {
    fn nearest_node(&mut self, eye: Spot) -> Option<u32> {
        let (world, mut nearest) = (&self.world, None);
        self.scratch.viewer.look(world.mesh(), eye, Corner::FREE, true, |beam| {
            for (node, way) in world.layer.network.nodes_in_beam(eye.at, beam) {
                let rank = (dot(way, way), node);
                if nearest.is_none_or(|nearest| rank < nearest)
                    && world.walk(eye, world.node_spot(node)).is_finite()
                {
                    nearest = Some(rank);
                }
            }
            true
        });
        nearest.map(|(_, node)| node)
    }
}
