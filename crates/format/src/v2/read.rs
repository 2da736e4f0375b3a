//! From sections to contents.

use alloc::sync::Arc;
use alloc::vec::Vec;

use navbake_geometry::IVec2;
use navbake_index::Index;
use navbake_model::{
    Broken, Buckets, Catalog, Layer, Lend, Links, Mesh, NONE, Sections, Tag, Tile, in_reach,
    require,
};

use super::catalog;
use super::records::{
    BUCKETS, Cell, DoorEdge, Facet, LinkEnd, OutlineEdge, Sheet, Side, TAGS, TileHeader,
};
use crate::Contents;
use crate::container::{Owner, Section};
use crate::decoder::decode;
use crate::record::Record;

pub(crate) fn read<'b, 'a>(
    sections: &[Section<'b>],
    lend: Lend<'b, 'a>,
) -> Result<Contents<'a>, Broken> {
    let is_known = |tag: &Tag| {
        TAGS.iter().chain(BUCKETS.as_flattened()).chain(Index::TAGS).any(|known| *known == tag)
    };
    require(sections.iter().all(|it| it.is_optional || is_known(&it.tag)), "directory")?;
    require(sections.is_sorted_by_key(|section| section.owner), "directory")?;
    let list: Vec<_> = sections.iter().map(|section| (section.tag, section.bytes)).collect();
    let of = |owner: Owner| {
        let start = sections.partition_point(|section| section.owner < owner);
        Sections { list: &list[start..sections.partition_point(|it| it.owner <= owner)], lend }
    };

    let file = of(Owner::FILE);
    let mut catalog = catalog::load(decode(file.bytes(b"catalog ")?)?)?;
    catalog.is_from_version_1 = file.has(b"from.v1 ");
    catalog.check()?;
    require(catalog.agents.len() <= Owner::MAX_AGENTS, "agents")?;
    let (mut layers, mut indexes) = (Vec::new(), Vec::new());
    for (agent, entry) in catalog.agents.iter().enumerate() {
        let tiles = (0..Owner::MAX_TILES).map(|tile| of(Owner::tile(agent, tile)));
        let tiles = tiles.take_while(|own| own.has(b"tile    ")).map(|own| tile(own, &catalog));
        let tiles: Vec<_> = tiles.collect::<Result<_, _>>()?;
        let are_apart = tiles.is_sorted_by(|a, b| a.key < b.key);
        require(are_apart && (catalog.tiling.is_some() || tiles.len() == 1), "tiles")?;
        let own = of(Owner::agent(agent));
        layers
            .push(Arc::new(layer(own, Mesh::new(catalog.measures(entry), catalog.tiling, tiles))?));
        let index = own.has(b"nodes   ").then(|| Index::from_sections(catalog.network, own));
        indexes.push(index.transpose()?.map(Arc::new));
    }
    let source = file.array(b"source  ").ok().map(Arc::new);
    Ok(Contents { catalog: Arc::new(catalog), layers, indexes, source })
}

fn tile<'a>(own: Sections<'_, '_, 'a>, catalog: &Catalog) -> Result<Arc<Tile<'a>>, Broken> {
    let TileHeader { key, layouts, .. } = own.value(b"tile    ")?;
    let buckets = |which: usize| {
        let [starts, items] = BUCKETS[which];
        Ok(Buckets { layout: layouts[which], starts: own.array(starts)?, items: own.array(items)? })
    };
    let tile = Tile {
        key,
        cells: Cell::read(own, b"cells   ")?,
        sides: Side::read(own, b"sides   ")?,
        area_so_far: own.array(b"c.areas ")?,
        buckets: buckets(0)?,
        sheets: Sheet::read(own, b"sheets  ")?,
        ground: Facet::read(own, b"ground  ")?,
        ground_buckets: buckets(1)?,
        outline: OutlineEdge::read(own, b"outline ")?,
        outline_buckets: buckets(2)?,
        occluders: super::occluders::read(own)?,
    };
    tile.check(catalog).map(|()| Arc::new(tile))
}

fn layer<'a>(own: Sections<'_, '_, 'a>, mesh: Mesh<'a>) -> Result<Layer<'a>, Broken> {
    let spot = |LinkEnd { at, cell }| {
        let at = IVec2::from(at);
        let spot = (mesh.has_cell(cell) && in_reach(&[at], 2)).then(|| mesh.spot_in(cell, at));
        spot.flatten().ok_or(Broken("links"))
    };
    let ends = |&[from, to]: &[LinkEnd; 2]| match from.cell {
        NONE => Ok(None),
        _ => Ok(Some([spot(from)?, spot(to)?])),
    };
    let ends = own.array(b"links   ")?.iter().map(ends).collect::<Result<_, _>>()?;
    let links = Links::with_matrix(&mesh, ends, own.array(b"linked  ")?, own.array(b"reach   ")?);
    Ok(Layer { mesh, links, doors: DoorEdge::read(own, b"doors   ")? })
}
