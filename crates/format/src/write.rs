//! From a model to bytes. The sections come in the order that `read` takes them.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::convert::Infallible;

use bytemuck::{Pod, cast_slice};
use navbake_model::{Buckets, Labels, Layer, Model, Table};

use crate::container::{self, ALIGNMENT, Tag};

/// A model, ready to be written. It borrows the big arrays, so it takes little memory.
#[derive(Debug)]
pub struct Encoded<'a> {
    sections: Vec<(Tag, Cow<'a, [u8]>)>,
}

impl<'a> Encoded<'a> {
    /// Lists the model's sections.
    pub fn new(model: &'a Model) -> Self {
        // The catalog is plain lists, strings and numbers, which bincode cannot fail to encode.
        let catalog = bincode::serde::encode_to_vec(&model.catalog, bincode::config::standard());
        let mut file =
            Self { sections: [(*b"catalog ", catalog.unwrap_or_default().into())].into() };
        file.add(b"outline ", &model.scenery.outline);
        file.add_buckets(&model.scenery.outline_buckets);
        file.add(b"ground  ", &model.scenery.ground);
        file.add_buckets(&model.scenery.ground_buckets);
        model.layers.iter().for_each(|layer| file.add_layer(layer));
        file
    }

    fn add<T: Pod>(&mut self, tag: &Tag, items: &'a [T]) {
        self.sections.push((*tag, cast_slice(items).into()));
    }

    fn add_buckets(&mut self, buckets: &'a Buckets) {
        self.add(b"b.layout", &buckets.layout);
        self.add(b"b.starts", &buckets.starts);
        self.add(b"b.items ", &buckets.items);
    }

    fn add_layer(&mut self, Layer { mesh, network, wedges, table, doors }: &'a Layer) {
        self.add(b"cells   ", &mesh.cells);
        self.add(b"sides   ", &mesh.sides);
        self.add(b"c.areas ", &mesh.area_so_far);
        self.add_buckets(&mesh.buckets);
        self.add(b"points  ", &network.points);
        self.add(b"nodes   ", &network.nodes);
        self.add(b"e.starts", &network.edge_starts);
        self.add(b"edges   ", &network.edges);
        self.add(b"e.costs ", &network.edge_costs);
        self.add(b"e.areas ", &network.edge_areas);
        self.add(b"c.starts", &network.cell_starts);
        self.add(b"c.nodes ", &network.cell_nodes);
        self.add(b"links   ", &network.link_nodes);
        self.add(b"landmark", &network.landmarks);
        self.add(b"missed  ", &network.missed);
        self.add(b"linked  ", &network.linked_regions);
        self.add(b"reach   ", &network.reach);
        self.add(b"doors   ", doors);
        if let Some(wedges) = wedges {
            self.add(b"w.starts", &wedges.starts);
            self.add(b"wedges  ", &wedges.blocks);
        }
        self.add_table(table);
    }

    fn add_table(&mut self, table: &'a Table) {
        match table {
            Table::Dense(dense) => {
                self.add(b"d.scale ", core::slice::from_ref(&dense.scale));
                self.add(b"d.slots ", &dense.slots);
                self.add(b"d.costs ", &dense.distances);
                self.add(b"d.next  ", &dense.next);
            }
            Table::Compact { scale, outward, inward } => {
                self.add(b"l.scale ", core::slice::from_ref(scale));
                self.add_labels(outward);
                if let Some((labels, spans)) = inward {
                    self.add(b"l.spans ", spans);
                    self.add_labels(labels);
                }
            }
            Table::None => {}
        }
    }

    fn add_labels(&mut self, labels: &'a Labels) {
        self.add(b"labels  ", &labels.entries);
        self.add(b"l.firsts", &labels.first_steps);
        self.add(b"l.steps ", &labels.steps);
    }

    /// The file's length in bytes.
    pub fn length(&self) -> u64 {
        container::length(self.sections.iter().map(|(_, bytes)| bytes.len())) as u64
    }

    /// Hands the file's bytes to `write`, piece by piece.
    pub fn write<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let front = container::front(self.sections.iter().map(|(tag, bytes)| (*tag, &**bytes)));
        write(&front)?;
        let mut end = front.len();
        for (_, bytes) in &self.sections {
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

/// The most bytes that a layer adds to a file.
pub fn layer_length(layer: &Layer) -> u64 {
    let mut part = Encoded { sections: Vec::new() };
    part.add_layer(layer);
    part.length() + 2 * ALIGNMENT as u64
}

/// The most bytes that a table adds to a file.
pub fn table_length(table: &Table) -> u64 {
    let mut part = Encoded { sections: Vec::new() };
    part.add_table(table);
    part.length() + 2 * ALIGNMENT as u64
}
