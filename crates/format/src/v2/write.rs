//! From contents to bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::convert::Infallible;

use bytemuck::{Pod, bytes_of, cast_slice};
use navbake_model::{Layer, NONE, Spot, Tag, Tile};

use super::records::{BUCKETS, LinkEnd, TileHeader};
use super::{catalog, occluders};
use crate::container::{self, ALIGNMENT, Owner, Section};
use crate::{Contents, FileInfo};

/// Contents, ready to be written. It borrows the big arrays, so it takes little memory.
#[derive(Debug)]
pub struct Encoded<'a> {
    sections: Vec<(Owner, Tag, Cow<'a, [u8]>)>,
}

impl<'a> Encoded<'a> {
    /// Lists the sections. Each mesh must be numbered as [`Mesh::new`](navbake_model::Mesh::new)
    /// numbers its tiles in the order of their keys, since that is how it will be read.
    pub fn new(contents: &'a Contents) -> Self {
        // The catalog is plain lists, strings and numbers, which bincode cannot fail to encode.
        let catalog = catalog::store(&contents.catalog);
        let catalog = bincode::serde::encode_to_vec(catalog, bincode::config::standard());
        let mut file = Self {
            sections: [(Owner::FILE, *b"catalog ", catalog.unwrap_or_default().into())].into(),
        };
        if contents.catalog.is_from_version_1 {
            file.add::<u8>(Owner::FILE, b"from.v1 ", &[]);
        }
        contents.source.iter().for_each(|source| file.add(Owner::FILE, b"source  ", source));
        for (agent, (layer, index)) in contents.layers.iter().zip(&contents.indexes).enumerate() {
            file.add_layer(Owner::agent(agent), layer);
            for (tag, bytes) in index.iter().flat_map(|index| index.sections()) {
                file.add(Owner::agent(agent), &tag, bytes);
            }
            for (number, tile) in layer.mesh.tiles().enumerate() {
                file.add_tile(Owner::tile(agent, number), tile);
            }
        }
        file
    }

    fn add<T: Pod>(&mut self, owner: Owner, tag: &Tag, items: &'a [T]) {
        self.sections.push((owner, *tag, cast_slice(items).into()));
    }

    fn add_layer(&mut self, owner: Owner, Layer { links, doors, .. }: &'a Layer) {
        let end = |spot: Spot| LinkEnd { at: spot.at.into(), cell: spot.cell };
        let unusable = [LinkEnd { at: [0; 2], cell: NONE }; 2];
        let ends: Vec<_> =
            links.ends().iter().map(|it| it.map_or(unusable, |it| it.map(end))).collect();
        self.sections.push((owner, *b"links   ", cast_slice(&ends).to_vec().into()));
        self.add(owner, b"linked  ", &links.regions);
        self.add(owner, b"reach   ", &links.matrix);
        self.add(owner, b"doors   ", doors);
    }

    fn add_tile(&mut self, owner: Owner, tile: &'a Tile) {
        let buckets = [&tile.buckets, &tile.ground_buckets, &tile.outline_buckets];
        let header = TileHeader { key: tile.key, layouts: buckets.map(|it| it.layout), padding: 0 };
        self.sections.push((owner, *b"tile    ", bytes_of(&header).to_vec().into()));
        self.add(owner, b"cells   ", &tile.cells);
        self.add(owner, b"sides   ", &tile.sides);
        self.add(owner, b"c.areas ", &tile.area_so_far);
        self.add(owner, b"sheets  ", &tile.sheets);
        self.add(owner, b"ground  ", &tile.ground);
        self.add(owner, b"outline ", &tile.outline);
        let for_sight = tile.occluders.iter().flat_map(occluders::sections);
        self.sections.extend(for_sight.map(|(tag, bytes)| (owner, tag, bytes)));
        for (buckets, [starts, items]) in buckets.into_iter().zip(BUCKETS) {
            self.add(owner, starts, &buckets.starts);
            self.add(owner, items, &buckets.items);
        }
    }

    fn sections(&self) -> impl ExactSizeIterator<Item = Section<'_>> {
        self.sections.iter().map(|&(owner, tag, ref bytes)| {
            // A game that only asks for paths has no use for the source, nor for sight.
            Section {
                owner,
                tag,
                is_optional: tag == *b"source  " || tag.starts_with(occluders::PREFIX),
                bytes,
            }
        })
    }

    /// The file's length in bytes.
    pub fn length(&self) -> u64 {
        container::length(self.sections().map(|section| section.bytes.len())) as u64
    }

    /// What the file would say of itself. This reads all of it, but copies nothing.
    pub fn info(&self) -> FileInfo {
        container::front(self.sections()).1
    }

    /// Hands the file's bytes to `write`, piece by piece.
    pub fn write<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let (front, _) = container::front(self.sections());
        write(&front)?;
        let mut end = front.len();
        for Section { bytes, .. } in self.sections() {
            let offset = end.next_multiple_of(ALIGNMENT);
            write(&[0; ALIGNMENT][..offset - end])?;
            write(bytes)?;
            end = offset + bytes.len();
        }
        Ok(())
    }

    /// The whole file.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut file = Vec::with_capacity(self.length() as usize);
        let Ok(()) = self.write(|bytes| {
            file.extend_from_slice(bytes);
            Ok::<_, Infallible>(())
        });
        file
    }
}
