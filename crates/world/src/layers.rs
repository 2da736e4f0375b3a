//! Changing one agent's layer, without disturbing those who still read it.

use std::sync::Arc;

use navbake::stages::{self, LinkEnds};
use navbake_geometry::exact::round;
use navbake_geometry::{Bounds, Lattice, tolerance};
use navbake_model::{Catalog, Layer, Mesh, Tile, TileKey};

/// New tiles for some keys, or none.
pub(crate) type Tiles = Vec<(TileKey, Option<Arc<Tile<'static>>>)>;

/// A spare that is more changes behind than this is given up.
const MOST_BEHIND: usize = 16;

/// What the world keeps beside one agent's layer.
#[derive(Clone, Debug)]
pub(crate) struct Keeper {
    agent: u32,
    /// An earlier layer, and the changes that it lacks. While readers hold the present one, bringing
    /// this up to date costs as much as those changes, where a copy would cost the whole mesh.
    spare: Option<(Arc<Layer<'static>>, Vec<Tiles>)>,
    /// Each link's ends, also where only one is on the mesh. Empty until they are first placed.
    ends: Vec<LinkEnds>,
}

impl Keeper {
    fn new(agent: usize) -> Self {
        Self { agent: agent as u32, spare: None, ends: Vec::new() }
    }

    /// One for each of so many agents.
    pub fn all(agents: usize) -> Vec<Self> {
        (0..agents).map(Self::new).collect()
    }

    /// Changes a layer's tiles, and returns the squares whose sides have changed.
    pub fn set_tiles(&mut self, layer: &mut Arc<Layer<'static>>, tiles: Tiles) -> Vec<Bounds> {
        if Arc::get_mut(layer).is_none() {
            let own = self.take_spare(layer).unwrap_or_else(|| Layer::clone(layer));
            self.spare = Some((std::mem::replace(layer, Arc::new(own)), Vec::new()));
        }
        self.spare.take_if(|(_, behind)| behind.len() >= MOST_BEHIND);
        self.spare.iter_mut().for_each(|(_, behind)| behind.push(tiles.clone()));
        Arc::make_mut(layer).mesh.set_tiles(tiles)
    }

    fn take_spare(&mut self, like: &Layer<'static>) -> Option<Layer<'static>> {
        let (spare, behind) = self.spare.take()?;
        let mut mesh = Arc::into_inner(spare)?.mesh;
        behind.into_iter().for_each(|tiles| drop(mesh.set_tiles(tiles)));
        mesh.tiling = like.mesh.tiling;
        Some(Layer { mesh, links: like.links.clone(), doors: like.doors.clone() })
    }

    /// Puts the links' ends on the mesh again: those in some squares, or else all. Tells whether the
    /// agent can now use other links than before.
    pub fn place_links(
        &mut self,
        layer: &mut Layer<'static>,
        catalog: &Catalog,
        squares: Option<&[Bounds]>,
    ) -> bool {
        let squares = squares.filter(|_| self.ends.len() == catalog.links.len());
        self.ends.resize(catalog.links.len(), [None; 2]);
        for (link, ends) in catalog.links.iter().zip(&mut self.ends) {
            if !link.is_for(self.agent) {
                *ends = [None; 2];
                continue;
            }
            for (site, end) in [link.from, link.to].into_iter().zip(ends) {
                let at = round(
                    catalog.lattice.to_steps(site.at).clamp_length_max(Lattice::HORIZON.into()),
                );
                let near = Bounds::around(at, 2.0 * tolerance::ON_MESH);
                if squares.is_none_or(|squares| squares.iter().any(|square| square.overlaps(near)))
                {
                    *end = stages::place(&layer.mesh, catalog.lattice, site);
                }
            }
        }
        let before =
            std::mem::replace(&mut layer.links, stages::links(&layer.mesh, catalog, &self.ends));
        !before.ends().iter().map(Option::is_some).eq(layer
            .links
            .ends()
            .iter()
            .map(Option::is_some))
    }
}

/// A layer with the same tiles, numbered as a file's are. Its doors are taken as they are.
pub(crate) fn renumbered(
    layer: &Layer<'static>,
    agent: usize,
    catalog: &Catalog,
) -> Layer<'static> {
    let mesh =
        Mesh::new(layer.mesh.measures, catalog.tiling, layer.mesh.tiles().cloned().collect());
    let mut layer = Layer { mesh, links: Default::default(), doors: layer.doors.clone() };
    Keeper::new(agent).place_links(&mut layer, catalog, None);
    layer
}
