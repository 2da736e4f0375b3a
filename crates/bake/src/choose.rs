//! Choosing and building the table that fits the size limit.

use std::ops::ControlFlow;

use navbake_format::{Encoded, layer_length, table_length};
use navbake_model::{Catalog, DenseTable, Layer, Model, Network, Scenery, Table};
use navbake_network::{Forecast, WedgeSet};
use navbake_tables as tables;

use crate::error::Size;
use crate::graph::graph;
use crate::labels::{Compact, Turns};
use crate::speed::Speed;
use crate::{Error, Kernel, Options, TableKind, Warning, labels};

/// No file passes this unless the user allows it.
const LIMIT: u64 = 1 << 30;
/// The baker's own choice of table stays under this.
const AIM: u64 = 256_000_000;
/// Up to this many nodes a dense table stays in the processor's cache, and is as fast as any.
const SMALL: usize = 256;

type Progress<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

/// What labels would be built from, and about how many entries they would have.
struct LabelPlan {
    graph: tables::Graph,
    entries: u64,
}

impl LabelPlan {
    fn new(network: &Network) -> Result<Self, Error> {
        let graph = graph(network)?;
        Ok(Self { entries: tables::Labels::estimate_entries(&graph), graph })
    }
}

/// How many bytes there are to spend. Agents have equal shares of what the scenery leaves.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    asked: Option<TableKind>,
    kernel: Kernel,
    needs_wedges: bool,
    /// The least cost of a step as the crow flies.
    least_price: f64,
    aim: u64,
    limit: u64,
    shared: u64,
    agents: u64,
}

impl Budget {
    pub fn new(options: &Options, catalog: &Catalog, scenery: &Scenery) -> Self {
        let without_layers =
            Model { catalog: catalog.clone(), scenery: scenery.clone(), layers: Vec::new() };
        let limit = options.max_size.unwrap_or(LIMIT);
        Self {
            asked: options.table,
            kernel: options.kernel.unwrap_or_else(Kernel::best),
            needs_wedges: options.network.needs_wedges(),
            least_price: catalog
                .areas
                .iter()
                .map(|area| area.cost)
                .fold(f64::from(catalog.links.is_empty()), f64::min),
            aim: if options.max_size.is_none()
                && matches!(options.table, None | Some(TableKind::None))
            {
                AIM
            } else {
                limit
            },
            limit,
            shared: Encoded::new(&without_layers).length(),
            agents: catalog.agents.len() as u64,
        }
    }

    /// The file's size if every agent took this many bytes.
    fn file(self, layer: u64) -> u64 {
        layer.saturating_mul(self.agents).saturating_add(self.shared)
    }

    fn require(self, table: TableKind, layer: u64) -> Result<(), Error> {
        let (bytes, limit) = (self.file(layer), self.limit);
        if bytes <= limit { Ok(()) } else { Err(Error::TooLarge { table, bytes, limit }) }
    }

    /// Refuses a network that is sure not to fit, or says whether to keep its wedges.
    pub fn admit(self, forecast: Forecast) -> Result<bool, Error> {
        let table = self.asked.unwrap_or(TableKind::None);
        let needs_wedges = self.needs_wedges || table == TableKind::Compact;
        let dense = if table == TableKind::Dense {
            tables::DenseTable::bytes(forecast.nodes as usize)
        } else {
            0
        };
        let guessed = forecast.network_bytes + if needs_wedges { forecast.wedge_bytes } else { 0 };
        // A forecast is only a sample, so near the limit the real size decides.
        if self.file(dense + guessed * 3 / 4) > self.limit {
            self.require(table, dense + guessed)?;
        }
        Ok(needs_wedges
            || self.file((forecast.network_bytes + forecast.wedge_bytes) * 3 / 4) <= self.aim)
    }

    /// Gives the layer its wedges and its table, and says why the table is of that kind.
    pub fn add_table(
        self,
        layer: &mut Layer<'static>,
        wedges: Option<WedgeSet>,
        progress: Progress,
    ) -> Result<String, Error> {
        let turns = wedges.map(|set| {
            layer.wedges = Some(set.wedges);
            set.turns
        });
        let Some(kind) = self.asked else {
            return self.add_best_table(layer, turns.as_deref(), progress);
        };
        let dense = tables::DenseTable::bytes(layer.network.nodes.len());
        match kind {
            TableKind::Dense => {
                self.make_room(layer, dense);
                self.require(kind, layer_length(layer) + dense)?;
                layer.table = self.dense(&layer.network, progress)?;
            }
            TableKind::Compact => {
                let too_large = |bytes| Error::TooLarge { table: kind, bytes, limit: self.limit };
                let plan = LabelPlan::new(&layer.network)?;
                self.add_compact(layer, &turns.unwrap_or_default(), plan, progress)?
                    .map_err(too_large)?;
            }
            _ => self.make_room(layer, 0),
        }
        Ok("as asked".to_owned())
    }

    fn add_best_table(
        self,
        layer: &mut Layer<'static>,
        turns: Option<&Turns>,
        progress: Progress,
    ) -> Result<String, Error> {
        let nodes = layer.network.nodes.len();
        let dense = tables::DenseTable::bytes(nodes);
        let dense_fits = |layer: &Layer| {
            self.file(layer_length(layer) + dense) <= self.aim && nodes < usize::from(u16::MAX)
        };
        if nodes <= SMALL && dense_fits(layer) {
            layer.table = self.dense(&layer.network, progress)?;
            return Ok("as fast as any kind for so few nodes".to_owned());
        }
        let speed = Speed::new(layer, self.least_price);
        let is_dense_slow = speed.beats_dense();
        // Labels have at least about a quarter as many entries as there are edges.
        let mut is_compact_slow = speed.beats_compact(layer.network.edges.len() as u64 / 4);
        let plan = turns
            .filter(|_| !is_compact_slow)
            .map(|_| LabelPlan::new(&layer.network))
            .transpose()?;
        is_compact_slow |= plan.as_ref().is_some_and(|plan| speed.beats_compact(plan.entries));
        if is_compact_slow {
            self.make_room(layer, 0);
            return Ok("the level is so open that a search is faster than a table".to_owned());
        }
        let add = |(turns, plan)| self.add_compact(layer, turns, plan, progress);
        let compact = match turns.zip(plan).map(add).transpose()? {
            Some(Ok(())) => {
                return Ok(format!(
                    "the fastest kind for this many nodes; a dense table would take {}",
                    Size(dense)
                ));
            }
            Some(Err(bytes)) => {
                format!("a compact table would make the file about {}", Size(bytes))
            }
            None => "the level is too open for a compact table".to_owned(),
        };
        self.make_room(layer, 0);
        if is_dense_slow {
            return Ok(format!("{compact}, and a search is faster than a dense one"));
        }
        if dense_fits(layer) {
            layer.table = self.dense(&layer.network, progress)?;
            return Ok(format!("{compact}, and the limit is {}", Size(self.aim)));
        }
        Ok(format!(
            "{compact}, a dense one would take {}, and the limit is {}",
            Size(dense),
            Size(self.aim)
        ))
    }

    /// Drops the wedges if they do not fit beside a table of this size.
    fn make_room(self, layer: &mut Layer, table: u64) {
        if !self.needs_wedges && self.file(layer_length(layer) + table) > self.aim {
            layer.wedges = None;
        }
    }

    fn dense(self, network: &Network, progress: Progress) -> Result<Table<'static>, Error> {
        let options = tables::Options::new().with_kernel(self.kernel).with_progress(progress);
        let parts = tables::DenseTable::build(&graph(network)?, &options)?.into_parts();
        let (slots, distances, next) =
            (parts.slots.into(), parts.distances.into(), parts.next.into());
        Ok(Table::Dense(DenseTable { scale: parts.scale, slots, distances, next }))
    }

    /// Adds a compact table, or tells about how large the file would be with one that does not fit.
    fn add_compact(
        self,
        layer: &mut Layer<'static>,
        turns: &Turns,
        LabelPlan { graph, entries: predicted }: LabelPlan,
        progress: Progress,
    ) -> Result<Result<(), u64>, Error> {
        let base = layer_length(layer);
        let room = self.aim.saturating_sub(self.file(base)) / self.agents;
        let most = room / labels::ENTRY_BYTES;
        let too_large = Err(self.file(base + predicted.max(most + 1) * labels::ENTRY_BYTES));
        // The prediction can be out by half.
        if predicted / 2 > most {
            return Ok(too_large);
        }
        let options = tables::Options::new().with_max_entries(most).with_progress(progress);
        let parts = match tables::Labels::build(&graph, &options) {
            Err(tables::Error::TooLarge { .. }) => return Ok(too_large),
            built => built?.into_parts(),
        };
        drop(graph);
        let Some(wedges) = &mut layer.wedges else { return Ok(too_large) };
        let Some(compact) = Compact::new(wedges, turns, parts) else { return Ok(too_large) };
        let bytes = self.file(base + table_length(&compact.table));
        if bytes > self.aim {
            return Ok(Err(bytes));
        }
        layer.table = compact.retag(wedges);
        Ok(Ok(()))
    }

    /// Holds the finished file to the limit.
    pub fn review(self, model: &Model) -> Result<Option<Warning>, Error> {
        let bytes = Encoded::new(model).length();
        if bytes > self.limit {
            return Err(Error::TooLarge {
                table: self.asked.unwrap_or(TableKind::None),
                bytes,
                limit: self.limit,
            });
        }
        Ok((bytes > self.aim).then_some(Warning::LargeFile { bytes }))
    }
}
