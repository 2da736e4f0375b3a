//! Cutting a level into tiles, each of which is baked from the shapes near it alone.

use std::sync::Arc;

use navbake_geometry::{Clearance, DVec2, Lattice, tolerance};
use navbake_model::{Catalog, Tile, TileKey};
use navbake_navmesh::Settings;
use navbake_surface::{Scope, Surface};
use rayon::prelude::*;

use crate::Error;
use crate::source::Source;

/// The most tiles that the box round a level may span.
pub const MAX_TILES: usize = 1 << 20;

/// A tile for each agent.
pub type TileSet = Vec<Arc<Tile<'static>>>;

/// How a world's tiles are made.
#[derive(Clone, Copy, Debug)]
pub struct Tiler<'a> {
    /// The world's lattice, tiling and agents.
    pub catalog: &'a Catalog,
    /// How far a border may move into the free space to lose vertices, in the plan's unit.
    pub simplify: f64,
}

impl Tiler<'_> {
    /// A tile's width in the plan. It is infinite if the level is one tile.
    pub fn size(self) -> f64 {
        let width = self.catalog.tiling.map_or(f64::INFINITY, |tiling| tiling.width().into());
        width * self.catalog.lattice.step()
    }

    /// How far from a tile a shape can be and still change it.
    fn margin(self) -> f64 {
        let step = self.catalog.lattice.step();
        let radius = self.catalog.agents.iter().map(|agent| agent.radius).fold(0.0, f64::max);
        // A corner within reach is shaped by what lies across a narrow gap from it.
        (3.0 * Clearance::new(radius / step, tolerance::MARGIN).reach() + 4.0 * tolerance::ON_MESH)
            * step
    }

    /// The part of the plan that the tiles from one key to another cover.
    pub fn square(self, [low, high]: [TileKey; 2]) -> [DVec2; 2] {
        let corner = |key: TileKey| DVec2::from(key.map(|it| it as f64)) * self.size();
        [corner(low), corner(high) + self.size()]
    }

    /// The part of the plan whose shapes can change the tiles from one key to another.
    pub fn window(self, keys: [TileKey; 2]) -> [DVec2; 2] {
        let [min, max] = self.square(keys);
        [min - self.margin(), max + self.margin()]
    }

    /// The least and the greatest key of the tiles that a box of the plan overlaps.
    pub fn keys_in(self, [min, max]: [DVec2; 2]) -> Result<[TileKey; 2], Error> {
        let (low, high) = ((min / self.size()).floor(), (max / self.size()).ceil() - 1.0);
        let count = (high - low + 1.0).max(DVec2::ONE).element_product();
        if count > MAX_TILES as f64 {
            let problem = format!(
                "that would take {count} tiles, and the limit is {MAX_TILES}; use larger tiles"
            );
            return Err(Error::PastLimit { problem });
        }
        Ok([low, high.max(low)].map(|key| key.to_array().map(|it| it as i64)))
    }

    /// The shapes of each tile from one key to another that `keep` wants, sorted by key. The range
    /// is halved again and again, so each point is looked at only a few times.
    pub fn split(
        self,
        source: &Source,
        keys: [TileKey; 2],
        keep: fn(&Source) -> bool,
    ) -> Vec<(TileKey, Source<'static>)> {
        let (source, [low, high]) = (source.pruned(self.window(keys)), keys);
        if !keep(&source) {
            return Vec::new();
        }
        if low == high {
            return vec![(low, source)];
        }
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        let (mut last, mut first) = (high, low);
        last[axis] = low[axis] + (high[axis] - low[axis]) / 2;
        first[axis] = last[axis] + 1;
        let (mut tiles, rest) = rayon::join(
            || self.split(&source, [low, last], keep),
            || self.split(&source, [first, high], keep),
        );
        tiles.extend(rest);
        tiles.sort_by_key(|(key, _)| *key);
        tiles
    }

    /// Where a tile's surfaces are wanted. Its lattice starts at its own corner, so that it is the
    /// same wherever the world's origin is.
    pub fn scope(self, key: TileKey) -> Scope {
        let lattice = self.catalog.lattice;
        self.catalog.tiling.map_or(Scope { lattice, square: None }, |tiling| Scope {
            lattice: Lattice::new(key.map(|it| it as f64 * self.size()), lattice.step()),
            square: Some(tiling.square()),
        })
    }

    /// Meshes one agent's surface.
    pub fn mesh(self, key: TileKey, surface: Surface) -> Result<Arc<Tile<'static>>, Error> {
        let simplify = self.simplify / self.catalog.lattice.step();
        let settings = Settings { key, square: self.scope(key).square, simplify };
        let tile = navbake_navmesh::build(surface, settings).map_err(Error::internal)?;
        tile.check_on_any_floor(self.catalog).map_err(Error::broken)?;
        Ok(Arc::new(tile))
    }

    /// Bakes one tile from its shapes.
    pub fn bake(self, key: TileKey, source: &Source) -> Result<TileSet, Error> {
        let surfaces = source.surfaces(self.scope(key), self.catalog)?;
        surfaces.into_par_iter().map(|surface| self.mesh(key, surface)).collect()
    }
}
