//! From bytes to a checked model.

use alloc::borrow::Cow;
use alloc::vec::{self, Vec};
use core::iter::Peekable;

use bytemuck::Pod;
use navbake_model::{
    Array, Broken, Buckets, Catalog, DenseTable, Labels, Layer, Mesh, Model, Network, Scenery,
    Table, Wedges,
};

use crate::LoadError;
use crate::container::{self, Tag};

/// The most memory that the catalog may claim.
const CATALOG_LIMIT: usize = 64 << 20;

/// A loaded file.
#[derive(Clone, Debug)]
pub struct File<'a> {
    /// What it holds.
    pub model: Model<'a>,
    /// Its format version.
    pub version: u32,
    /// A checksum that covers all of it.
    pub checksum: u32,
    /// Its length in bytes.
    pub length: u64,
}

/// Checks a file and borrows its arrays. One that is not aligned for its type is copied.
pub fn read(bytes: &[u8]) -> Result<File<'_>, LoadError> {
    decode(bytes, Some)
}

/// Checks a file and copies its arrays.
pub fn read_owned(bytes: &[u8]) -> Result<File<'static>, LoadError> {
    decode(bytes, |_| None)
}

fn decode<'b, 'a>(
    bytes: &'b [u8],
    lend: fn(&'b [u8]) -> Option<&'a [u8]>,
) -> Result<File<'a>, LoadError> {
    let container = container::open(bytes)?;
    let mut reader = Reader { sections: container.sections.into_iter().peekable(), lend };
    let config = bincode::config::standard().with_limit::<CATALOG_LIMIT>();
    let (catalog, _): (Catalog, _) =
        bincode::serde::decode_from_slice(reader.bytes(b"catalog ")?, config)
            .map_err(|_| LoadError::Invalid { what: "catalog" })?;
    let scenery = Scenery {
        outline: reader.array(b"outline ")?,
        outline_buckets: reader.buckets()?,
        ground: reader.array(b"ground  ")?,
        ground_buckets: reader.buckets()?,
    };
    let layers = catalog.agents.iter().map(|_| reader.layer()).collect::<Result<Vec<_>, _>>()?;
    let model = Model { catalog, scenery, layers };
    model.check().map_err(|Broken(what)| LoadError::Invalid { what })?;
    Ok(File {
        model,
        version: container.version,
        checksum: container.checksum,
        length: container.length,
    })
}

struct Reader<'b, 'a> {
    sections: Peekable<vec::IntoIter<(Tag, &'b [u8])>>,
    /// Gives the same bytes back, if the model may borrow them.
    lend: fn(&'b [u8]) -> Option<&'a [u8]>,
}

const MISPLACED: LoadError = LoadError::Invalid { what: "directory" };

impl<'b, 'a> Reader<'b, 'a> {
    fn comes_next(&mut self, tag: &Tag) -> bool {
        self.sections.peek().is_some_and(|section| section.0 == *tag)
    }

    fn bytes(&mut self, tag: &Tag) -> Result<&'b [u8], LoadError> {
        self.sections.next_if(|section| section.0 == *tag).map(|section| section.1).ok_or(MISPLACED)
    }

    fn value<T: Pod>(&mut self, tag: &Tag) -> Result<T, LoadError> {
        bytemuck::try_pod_read_unaligned(self.bytes(tag)?).map_err(|_| MISPLACED)
    }

    fn array<T: Pod>(&mut self, tag: &Tag) -> Result<Array<'a, T>, LoadError> {
        let bytes = self.bytes(tag)?;
        if bytes.len() % size_of::<T>() != 0 {
            return Err(MISPLACED);
        }
        let borrowed = (self.lend)(bytes).and_then(|bytes| bytemuck::try_cast_slice(bytes).ok());
        Ok(borrowed.map_or_else(|| Cow::Owned(bytemuck::pod_collect_to_vec(bytes)), Cow::Borrowed))
    }

    fn buckets(&mut self) -> Result<Buckets<'a>, LoadError> {
        Ok(Buckets {
            layout: self.value(b"b.layout")?,
            starts: self.array(b"b.starts")?,
            items: self.array(b"b.items ")?,
        })
    }

    fn layer(&mut self) -> Result<Layer<'a>, LoadError> {
        let mesh = Mesh {
            cells: self.array(b"cells   ")?,
            sides: self.array(b"sides   ")?,
            area_so_far: self.array(b"c.areas ")?,
            buckets: self.buckets()?,
        };
        let network = Network {
            points: self.array(b"points  ")?,
            nodes: self.array(b"nodes   ")?,
            edge_starts: self.array(b"e.starts")?,
            edges: self.array(b"edges   ")?,
            edge_costs: self.array(b"e.costs ")?,
            edge_areas: self.array(b"e.areas ")?,
            cell_starts: self.array(b"c.starts")?,
            cell_nodes: self.array(b"c.nodes ")?,
            link_nodes: self.array(b"links   ")?,
            landmarks: self.array(b"landmark")?,
            missed: self.array(b"missed  ")?,
            linked_regions: self.array(b"linked  ")?,
            reach: self.array(b"reach   ")?,
        };
        let doors = self.array(b"doors   ")?;
        let mut wedges = None;
        if self.comes_next(b"w.starts") {
            wedges =
                Some(Wedges { starts: self.array(b"w.starts")?, blocks: self.array(b"wedges  ")? });
        }
        Ok(Layer { mesh, network, wedges, table: self.table()?, doors })
    }

    fn table(&mut self) -> Result<Table<'a>, LoadError> {
        if self.comes_next(b"d.scale ") {
            return Ok(Table::Dense(DenseTable {
                scale: self.value(b"d.scale ")?,
                slots: self.array(b"d.slots ")?,
                distances: self.array(b"d.costs ")?,
                next: self.array(b"d.next  ")?,
            }));
        }
        if !self.comes_next(b"l.scale ") {
            return Ok(Table::None);
        }
        let (scale, outward, mut inward) = (self.value(b"l.scale ")?, self.labels()?, None);
        if self.comes_next(b"l.spans ") {
            let spans = self.array(b"l.spans ")?;
            inward = Some((self.labels()?, spans));
        }
        Ok(Table::Compact { scale, outward, inward })
    }

    fn labels(&mut self) -> Result<Labels<'a>, LoadError> {
        Ok(Labels {
            entries: self.array(b"labels  ")?,
            first_steps: self.array(b"l.firsts")?,
            steps: self.array(b"l.steps ")?,
        })
    }
}
