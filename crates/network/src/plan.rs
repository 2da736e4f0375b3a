//! A network whose nodes are placed, and the steps that complete it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use navbake_geometry::Corner;
use navbake_model::{Mesh, NONE, Network, NetworkKind, Node, Prices, Spot, Viewer};
use rayon::prelude::*;

use crate::edges::Pair;
use crate::sight::Sight;
use crate::{Error, WedgeSet, coverage, edges, landmarks, reach, wedges};

/// Where a network's nodes are and how they will be joined. Each kind has a constructor.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(crate) mesh: &'a Mesh<'a>,
    pub(crate) kind: NetworkKind,
    pub(crate) network: Network<'static>,
    /// A cell and a node that touches it.
    pub(crate) members: Vec<[u32; 2]>,
    /// Edges that the kind chose itself, rather than by what each node sees.
    pub(crate) pairs: Vec<Pair>,
    /// How far from a node a query may enter the network there, in steps.
    pub(crate) range: f64,
    /// The links' nodes come last, from this one on.
    pub(crate) first_link_node: u32,
}

/// What a link adds to a network, besides its ends.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// In steps.
    pub cost: f64,
    /// Whether it cannot be taken backwards.
    pub one_way: bool,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(mesh: &'a Mesh<'a>, kind: NetworkKind) -> Self {
        let (network, members, pairs) = Default::default();
        Self { mesh, kind, network, members, pairs, range: f64::INFINITY, first_link_node: NONE }
    }

    pub(crate) fn add_node(&mut self, spot: Spot, corner: Corner) -> u32 {
        let node = self.push_node(spot, Node { corner, cell: spot.cell, link: NONE });
        self.mesh.for_each_touching(spot, |cell| self.members.push([cell, node]));
        node
    }

    fn push_node(&mut self, spot: Spot, node: Node) -> u32 {
        self.network.points.to_mut().push(spot.at);
        self.network.nodes.to_mut().push(node);
        self.network.nodes.len() as u32 - 1
    }

    /// Adds the nodes of the level's links, given the ends of those that this agent can use.
    #[must_use]
    pub fn with_link_ends(mut self, links: &[Option<[Spot; 2]>]) -> Self {
        self.first_link_node = self.network.nodes.len() as u32;
        for (link, ends) in (0..).zip(links) {
            let first = ends.map_or(NONE, |[from, to]| {
                let first = self.add_node(from, Corner::FREE);
                self.push_node(from, Node { corner: Corner::FREE, cell: from.cell, link });
                self.add_node(to, Corner::FREE);
                first
            });
            self.network.link_nodes.to_mut().push(first);
        }
        self
    }

    /// Lists each cell's nodes in the network.
    pub(crate) fn index(&mut self) {
        // The stable sort is quick on what an earlier call has sorted.
        self.members.sort();
        self.members.dedup();
        let start = |cell| self.members.partition_point(|member| member[0] < cell) as u32;
        self.network.cell_starts = (0..=self.mesh.cells.len() as u32).map(start).collect();
        self.network.cell_nodes = self.members.iter().map(|member| member[1]).collect();
    }

    /// Joins the nodes. `links` has an entry for each of [`Plan::with_link_ends`]. `progress` is told
    /// the share that is done, and stops the work by returning `Break`.
    pub fn build(
        mut self,
        prices: &Prices,
        links: &[Link],
        keep_wedges: bool,
        progress: &(dyn Fn(f32) -> ControlFlow<()> + Sync),
    ) -> Result<(Network<'static>, Option<WedgeSet>), Error> {
        let keep_wedges = keep_wedges || self.kind.needs_wedges();
        self.index();
        let (nodes, done) = (self.network.nodes.len(), AtomicUsize::new(0));
        let look = |viewer: &mut Viewer, node: u32| {
            let done = done.fetch_add(1, Ordering::Relaxed);
            if done % 256 == 0 && progress(0.5 * done as f32 / nodes as f32).is_break() {
                return Err(Error::Cancelled);
            }
            let mut sight = Sight::of(&self, node, viewer);
            sight.beams.truncate(if keep_wedges { usize::MAX } else { 0 });
            sight.beams.shrink_to_fit();
            Ok(sight)
        };
        let sights = (0..nodes as u32).into_par_iter().map_init(Viewer::default, look);
        let mut sights = sights.collect::<Result<Vec<_>, _>>()?;

        self.pairs.reserve_exact(sights.iter().map(|sight| sight.pairs.len()).sum());
        for sight in &mut sights {
            self.pairs.extend(std::mem::take(&mut sight.pairs));
        }
        edges::join(&mut self, prices, links);

        if progress(0.6).is_break() {
            return Err(Error::Cancelled);
        }
        let glanced: Vec<_> =
            sights.iter_mut().map(|sight| std::mem::take(&mut sight.glanced)).collect();
        let (wedges, landmarks) = rayon::join(
            || keep_wedges.then(|| wedges::gather(&self, sights)),
            || landmarks::rows(&self, &glanced, prices),
        );
        self.network.landmarks = landmarks.into();
        reach::connect(&mut self, links);
        if self.kind.is_sparse()
            && let Some(wedges) = &wedges
        {
            self.network.missed = coverage::missed_cells(&self, &wedges.wedges).into();
        }
        Ok((self.network, wedges))
    }
}
