//! A world, and how a change to its design becomes its next snapshot.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use navbake::Options;
use navbake::stages::{self, TileSet, Tiler};
use navbake_format::{Contents, Encoded};
use navbake_geometry::exact::round;
use navbake_geometry::{Bounds, DVec2, Lattice};
use navbake_level::Level;
use navbake_model::{Catalog, LinkEntry, TileKey, Tiling};
use navbake_runtime::{Event, Nav, Snapshot};

use crate::compose::Composer;
use crate::design::Design;
use crate::entry::{Entry, Order};
use crate::layers::Keeper;
use crate::{Error, fixtures, jumps};

/// New tiles for some keys, or none.
type Replaced = BTreeMap<TileKey, Option<TileSet>>;

/// The most tiles that one change may make or bake again.
const MOST_TILES: usize = 1 << 18;

/// A level that can be edited and streamed. See [the crate](crate) for an example.
///
/// Every change either happens whole, or is an error that leaves the world as it was. The same
/// changes in the same order give the same paths on every machine.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) nav: Nav<'static>,
    pub(crate) design: Design,
    /// `None` if the world has baked tiles, but not the shapes that they were made from.
    pub(crate) options: Option<Options>,
    pub(crate) keepers: Vec<Keeper>,
}

/// A change to a world's design that may still be taken back.
#[derive(Default)]
pub(crate) struct Change {
    /// Each entry that was replaced, in order.
    undo: Vec<(Order, Option<Arc<Entry>>)>,
    /// Boxes of the plan whose shapes have changed, each with whether there may be new ground.
    pub touched: Vec<([DVec2; 2], bool)>,
    /// Boxes of the plan for those who keep paths, each with whether a way may have got better.
    pub news: Vec<([DVec2; 2], bool)>,
    /// Tiles to bake, besides those near the touched boxes.
    pub due: BTreeSet<TileKey>,
    /// Tiles that need no baking, or are to go.
    pub ready: Replaced,
    /// The generated links that start in the tiles which are replaced.
    pub jumps: Vec<LinkEntry>,
    /// The catalog to start from, if not the present one.
    pub catalog: Option<Catalog>,
    renames: bool,
}

impl Change {
    pub fn set(
        &mut self,
        design: &mut Design,
        order: Order,
        entry: Option<Arc<Entry>>,
    ) -> Option<Arc<Entry>> {
        let old = design.set(order, entry.clone());
        self.renames |= old.iter().chain(&entry).any(|entry| !entry.fixtures.is_empty());
        self.undo.push((order, old.clone()));
        old
    }
}

impl World {
    /// Bakes a level into a world. Unless the options say otherwise, the tile size suits the level,
    /// there is room to dig about eight times its size beyond it, and it starts with an index.
    ///
    /// # Errors
    /// As for [`navbake::bake`].
    pub fn new(level: &Level, options: &Options) -> Result<Self, Error> {
        let options = stages::for_editing(level, options).with_editable(false);
        let contents = stages::contents(navbake::bake(level, &options)?);
        let design =
            Design::new(stages::tiler(&contents.catalog, &options), Some(level.clone()), &options)?;
        Ok(Self::of(contents, design, Some(options)))
    }

    pub(crate) fn of(
        contents: Contents<'static>,
        design: Design,
        options: Option<Options>,
    ) -> Self {
        let (file, keepers) = (Encoded::new(&contents).info(), Keeper::all(contents.layers.len()));
        Self { nav: Snapshot::new(contents, file).into(), design, options, keepers }
    }

    /// The world as it is now, for queries. A clone of it never changes.
    pub fn nav(&self) -> &Nav<'static> {
        &self.nav
    }

    pub(crate) fn contents(&self) -> &Contents<'static> {
        &Snapshot::of(&self.nav).contents
    }

    pub(crate) fn tiling(&self) -> Result<Tiling, Error> {
        self.contents().catalog.tiling.ok_or(Error::NotEditable)
    }

    /// Lets `work` change the design, and then makes the next snapshot of it. If either fails, the
    /// design is put back.
    pub(crate) fn change(
        &mut self,
        work: impl FnOnce(&mut Design, Tiler, &mut Change) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (catalog, mut change) = (Arc::clone(&self.contents().catalog), Change::default());
        let options = self.options.clone().unwrap_or_default();
        let done = work(&mut self.design, stages::tiler(&catalog, &options), &mut change)
            .and_then(|()| self.next_catalog(&mut change))
            .and_then(|catalog| self.next_tiles(catalog, &options, &mut change));
        match done {
            Ok((tiles, catalog)) => self.commit(catalog, &tiles, &change.news),
            Err(error) => {
                change
                    .undo
                    .into_iter()
                    .rev()
                    .for_each(|(order, old)| drop(self.design.set(order, old)));
                return Err(error);
            }
        }
        Ok(())
    }

    fn next_catalog(&self, change: &mut Change) -> Result<Arc<Catalog>, Error> {
        let old = &self.contents().catalog;
        if !change.renames {
            return Ok(change.catalog.take().map_or_else(|| Arc::clone(old), Arc::new));
        }
        let new =
            fixtures::catalog(change.catalog.as_ref().unwrap_or(old), self.design.fixtures())?;
        // An area that has taken another's number must be painted again.
        let moved = old.areas.iter().zip(&new.areas).filter(|(old, new)| old.name != new.name);
        change.touched.extend(moved.map(|(_, area)| (area.extent.map(DVec2::from), false)));
        Ok(Arc::new(new))
    }

    /// The tiles that a change replaces, and the catalog as they leave it.
    fn next_tiles(
        &self,
        catalog: Arc<Catalog>,
        options: &Options,
        change: &mut Change,
    ) -> Result<(Replaced, Arc<Catalog>), Error> {
        let tiles = self.bake(stages::tiler(&catalog, options), change)?;
        if catalog.agents[0].height.is_none() {
            return Ok((tiles, catalog));
        }
        let (layers, found) = (self.contents().layers.iter(), std::mem::take(&mut change.jumps));
        let next = jumps::catalog(
            stages::tiler(&catalog, options),
            layers.map(|it| &**it),
            &tiles,
            found,
        )?;
        let is_same = (&next.links, &next.floors) == (&catalog.links, &catalog.floors);
        Ok((tiles, if is_same { catalog } else { Arc::new(next) }))
    }

    fn bake(&self, tiler: Tiler, change: &mut Change) -> Result<Replaced, Error> {
        let (mut tiles, composer) =
            (std::mem::take(&mut change.ready), Composer::new(&self.design, tiler));
        let is_streamed = tiler.catalog.tiling.is_some_and(|tiling| tiling.streamed.is_some());
        for key in &self.keys_touched(tiler, &change.touched)? | &change.due {
            if tiles.contains_key(&key)
                || (is_streamed && self.design.get(Order::Tile(key)).is_none())
            {
                continue;
            }
            let source = composer.source(key);
            let baked = tiler.bake(key, &source)?;
            change.jumps.extend(stages::jumps(tiler, key, &source, &baked)?);
            tiles.insert(
                key,
                (is_streamed || !baked.iter().all(|tile| tile.is_void())).then_some(baked),
            );
        }
        Ok(tiles)
    }

    /// The tiles near some boxes: those that there are, and those that new ground may make.
    fn keys_touched(
        &self,
        tiler: Tiler,
        touched: &[([DVec2; 2], bool)],
    ) -> Result<BTreeSet<TileKey>, Error> {
        let (mesh, tiling, mut keys) =
            (&self.contents().layers[0].mesh, self.tiling()?, BTreeSet::new());
        for &([min, max], has_ground) in touched {
            let [outset, _] = tiler.window([[0; 2]; 2]);
            let outset = outset - self.design.reach();
            let near = [min + outset, max - outset];
            keys.extend(mesh.keys_near(in_steps(tiler.catalog.lattice, near)));
            if has_ground {
                let [low, high] = tiler.keys_in([min, max])?;
                let all = (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| [x, y]));
                keys.extend(all.filter(|&key| tiling.reaches(key)));
            }
            if keys.len() > MOST_TILES {
                let problem = format!("it touches more than {MOST_TILES} tiles; make it in parts");
                return Err(Error::tile(keys.first().copied().unwrap_or_default(), problem));
            }
        }
        Ok(keys)
    }

    fn commit(&mut self, catalog: Arc<Catalog>, tiles: &Replaced, news: &[([DVec2; 2], bool)]) {
        let Self { nav, design, keepers, options } = self;
        Snapshot::of_mut(nav).advance(digest(&catalog, tiles), |contents| {
            let old = std::mem::replace(&mut contents.catalog, Arc::clone(&catalog));
            let (is_renamed, mut events) = (!Arc::ptr_eq(&old, &catalog), Vec::new());
            let has_other_links = is_renamed && old.links != catalog.links;
            // A door is no part of the index.
            let keeps_index = tiles.is_empty() && !has_other_links && old.areas == catalog.areas;
            contents.indexes.iter_mut().filter(|_| !keeps_index).for_each(|index| *index = None);
            for (agent, (layer, keeper)) in contents.layers.iter_mut().zip(keepers).enumerate() {
                let own = tiles
                    .iter()
                    .map(|(key, set)| (*key, set.as_ref().map(|set| Arc::clone(&set[agent]))));
                let squares = keeper.set_tiles(layer, own.collect());
                let layer = Arc::make_mut(layer);
                layer.mesh.tiling = catalog.tiling;
                let is_relinked =
                    keeper.place_links(layer, &catalog, (!has_other_links).then_some(&squares));
                if is_renamed && options.is_some() {
                    layer.doors =
                        fixtures::door_edges(&catalog, agent, design.fixtures().map(|it| it.0))
                            .into();
                }
                if is_relinked || has_other_links {
                    events.push(Event::Renumbered(Event::everywhere()));
                }
                events.extend(squares.into_iter().map(Event::Renumbered));
            }
            let radius = catalog.agents.iter().map(|agent| agent.radius).fold(0.0, f64::max);
            let clearance = 1.1 * radius + design.reach() + 64.0 * catalog.lattice.step();
            events.extend(news.iter().map(|&([min, max], opens)| {
                let bounds = in_steps(catalog.lattice, [min - clearance, max + clearance]);
                if opens { Event::Opened(bounds) } else { Event::Closed(bounds) }
            }));
            events
        });
    }
}

/// A box of the plan on the lattice, cut off at the horizon.
fn in_steps(lattice: Lattice, corners: [DVec2; 2]) -> Bounds {
    let horizon = DVec2::splat(Lattice::HORIZON.into());
    Bounds::of(
        corners.map(|corner| round(lattice.to_steps(corner.into()).clamp(-horizon, horizon))),
    )
}

/// Tells one change from any other to the same world, by FNV-1a over what it makes.
fn digest(catalog: &Catalog, tiles: &Replaced) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |words: &[u32]| {
        hash = words
            .iter()
            .fold(hash, |hash, &it| (hash ^ u64::from(it)).wrapping_mul(0x100_0000_01b3))
    };
    for (key, set) in tiles {
        add(bytemuck::cast_slice(key));
        for tile in set.iter().flatten() {
            add(bytemuck::cast_slice(&tile.cells));
            add(bytemuck::cast_slice(&tile.sides));
            add(bytemuck::cast_slice(&tile.ground));
        }
    }
    catalog.doors.iter().for_each(|door| add(bytemuck::cast_slice(&door.extent)));
    catalog.areas.iter().for_each(|area| add(bytemuck::cast_slice(&[area.cost])));
    for link in &catalog.links {
        add(bytemuck::cast_slice(&[link.from.at, link.to.at, [link.cost, link.one_way.into()]]));
    }
    hash
}
