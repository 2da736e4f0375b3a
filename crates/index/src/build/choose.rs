//! Choosing and building the table that fits the size limit.

use navbake_geometry::tolerance;
use navbake_model::{NetworkKind, Prices, TableKind, Tag};
use navbake_tables::{self as tables, Kernel};

use super::error::Progress;
use super::forecast::Forecast;
use super::labels::{Compact, Turns};
use super::speed::{Effort, Speed};
use super::worth::{AIM, QUICK_SEARCH, aim_with_table};
use super::{Error, Link, Plan, Size, graph, labels};
use crate::{DenseTable, Index, Labels, Network, ShortEdge, Table};

/// No file passes this unless the user allows it.
const LIMIT: u64 = 1 << 30;
/// Up to this many nodes a dense table stays in the processor's cache, and is as fast as any.
const SMALL: usize = 256;

/// A section's entry in the directory, and the padding before it.
const SECTION_BYTES: u64 = 96;

/// The most bytes that some sections add to a file.
fn length(sections: Vec<(Tag, &[u8])>) -> u64 {
    sections.iter().map(|(_, bytes)| bytes.len() as u64 + SECTION_BYTES).sum()
}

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

/// What the user has asked of the index.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    /// The kind of table, in place of the best that fits.
    pub table: Option<TableKind>,
    /// The most bytes that the file may have, in place of the usual limit.
    pub max_size: Option<u64>,
    /// The instruction set for a dense table, in place of the best.
    pub kernel: Option<Kernel>,
}

impl Limits {
    /// The most bytes that the file may have.
    pub fn most_bytes(self) -> u64 {
        self.max_size.unwrap_or(LIMIT)
    }
}

/// How many bytes there are to spend. Agents have equal shares of what the meshes leave.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    asked: Option<TableKind>,
    /// Whether the user has said nothing of the table or the size.
    is_free: bool,
    kernel: Kernel,
    aim: u64,
    limit: u64,
    shared: u64,
    agents: u64,
}

/// An index that has no table yet.
#[derive(Debug)]
pub struct Draft {
    index: Index<'static>,
    turns: Option<Box<Turns>>,
}

/// Only in a corner network does a query get the same nodes by looking round for itself.
fn needs_wedges(kind: NetworkKind) -> bool {
    kind != NetworkKind::Corners
}

/// Whether some path costs so much that a table's unit would be too coarse for all the others.
fn has_extreme_costs(network: &Network) -> bool {
    let most = tolerance::TABLE_UNIT * f64::from(Labels::MAX_DISTANCE) / 8.0;
    let mut costs = network.landmarks.as_flattened().iter();
    !network.edge_costs.is_empty() && costs.any(|&cost| f64::from(cost) > most)
}

/// Beside a table a network is searched only round an overlay's changes, so it can do with coarser
/// edges and half its landmarks.
fn slim(network: &mut Network) {
    network.landmarks = network.landmarks.iter().step_by(2).copied().collect();
    let short = network.edges.iter().map(|&edge| ShortEdge::new(edge));
    if let Some(short) = short.collect::<Option<Vec<_>>>() {
        (network.edges, network.short_edges) = (Vec::new().into(), short.into());
    }
}

impl Budget {
    /// `shared` is the size of the file without any index.
    pub fn new(limits: Limits, shared: u64, agents: usize) -> Self {
        let limit = limits.most_bytes();
        let is_own_choice =
            limits.max_size.is_none() && matches!(limits.table, None | Some(TableKind::None));
        Self {
            asked: limits.table,
            is_free: limits.table.is_none() && limits.max_size.is_none(),
            kernel: limits.kernel.unwrap_or_else(Kernel::best),
            aim: if is_own_choice { AIM } else { limit },
            limit,
            shared,
            agents: agents as u64,
        }
    }

    /// Why not even to plan an index of this kind, if the meshes leave no room for one.
    pub fn reason_for_no_plan(self, kind: NetworkKind) -> Option<String> {
        (self.is_free && kind == NetworkKind::Corners && self.shared > self.aim)
            .then(|| format!("the navmesh alone takes {}", Size(self.shared)))
    }

    /// Joins a plan's nodes, unless the network is sure not to fit. `links` has an entry for each
    /// of [`Plan::with_link_ends`]. The inner error says why the level is better without an index.
    pub fn network(
        self,
        mut plan: Plan,
        prices: &Prices,
        links: &[Link],
        effort: Effort,
        progress: Progress,
    ) -> Result<Result<Draft, String>, Error> {
        let (kind, forecast) = (plan.kind, plan.forecast());
        if let Some(reason) = self.reason_for_no_index(kind, forecast, effort) {
            return Ok(Err(reason));
        }
        let keep_wedges = self.admit(kind, forecast)?;
        let (network, set) = plan.build(prices, links, keep_wedges, progress)?;
        let (wedges, turns) = set.map(|set| (set.wedges, set.turns.into())).unzip();
        Ok(Ok(Draft { index: Index { kind, network, wedges, table: Table::None }, turns }))
    }

    fn reason_for_no_index(
        self,
        kind: NetworkKind,
        forecast: Forecast,
        effort: Effort,
    ) -> Option<String> {
        let bytes = self.file(forecast.network_bytes);
        if !self.is_free || kind != NetworkKind::Corners {
            None
        } else if bytes > self.aim {
            Some(format!("an index would make the file about {}", Size(bytes)))
        } else {
            (forecast.is_too_open() && effort(None, QUICK_SEARCH) <= QUICK_SEARCH).then(|| {
                "the level is so open that searching the navmesh beats any index".to_owned()
            })
        }
    }

    /// The file's size if every agent took this many bytes.
    fn file(self, index: u64) -> u64 {
        index.saturating_mul(self.agents).saturating_add(self.shared)
    }

    fn require(self, table: TableKind, index: u64) -> Result<(), Error> {
        let (bytes, limit) = (self.file(index), self.limit);
        if bytes <= limit { Ok(()) } else { Err(Error::TooLarge { table, bytes, limit }) }
    }

    /// Refuses a network that is sure not to fit, or says whether to keep its wedges.
    fn admit(self, kind: NetworkKind, forecast: Forecast) -> Result<bool, Error> {
        let table = self.asked.unwrap_or(TableKind::None);
        let needs_wedges = needs_wedges(kind) || table == TableKind::Compact;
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
        let bytes = forecast.network_bytes + forecast.wedge_bytes;
        let pay = !(self.is_free && forecast.is_too_open());
        Ok(needs_wedges
            || (pay && self.file(if self.is_free { bytes } else { bytes * 3 / 4 }) <= self.aim))
    }

    /// Gives an index its table, and says why that is of its kind.
    pub fn table(
        self,
        Draft { mut index, turns }: Draft,
        effort: Effort,
        progress: Progress,
    ) -> Result<(Index<'static>, String), Error> {
        let reason = match self.asked {
            Some(kind) => self.add_table(&mut index, kind, turns.as_deref(), progress),
            None => {
                let nodes = index.network.nodes.len() as u64 * self.agents;
                let aim = if self.is_free { aim_with_table(nodes) } else { self.aim };
                Self { aim, ..self }.add_best_table(&mut index, turns.as_deref(), effort, progress)
            }
        };
        if index.has_table() {
            slim(&mut index.network);
        }
        Ok((index, reason?))
    }

    fn add_table(
        self,
        index: &mut Index<'static>,
        kind: TableKind,
        turns: Option<&Turns>,
        progress: Progress,
    ) -> Result<String, Error> {
        let dense = tables::DenseTable::bytes(index.network.nodes.len());
        match kind {
            TableKind::Dense => {
                self.make_room(index, dense);
                self.require(kind, length(index.sections()) + dense)?;
                index.table = self.dense(&index.network, progress)?;
            }
            TableKind::Compact => {
                let too_large = |bytes| Error::TooLarge { table: kind, bytes, limit: self.limit };
                let plan = LabelPlan::new(&index.network)?;
                self.add_compact(index, turns.unwrap_or_default(), plan, progress)?
                    .map_err(too_large)?;
            }
            _ => self.make_room(index, 0),
        }
        Ok("as asked".to_owned())
    }

    fn add_best_table(
        self,
        index: &mut Index<'static>,
        turns: Option<&Turns>,
        effort: Effort,
        progress: Progress,
    ) -> Result<String, Error> {
        if has_extreme_costs(&index.network) {
            self.make_room(index, 0);
            return Ok(
                "some costs are so high that a table would be too coarse for the rest".to_owned()
            );
        }
        let nodes = index.network.nodes.len();
        let dense = tables::DenseTable::bytes(nodes);
        let dense_fits = |index: &Index| {
            self.file(length(index.sections()) + dense) <= self.aim && nodes < usize::from(u16::MAX)
        };
        if nodes <= SMALL && dense_fits(index) {
            index.table = self.dense(&index.network, progress)?;
            return Ok("as fast as any kind for so few nodes".to_owned());
        }
        if turns.is_none() && !dense_fits(index) {
            return Ok(format!("no table fits in {}", Size(self.aim)));
        }
        let speed = Speed::new(index, effort);
        let is_dense_slow = speed.beats_dense();
        // Labels have at least about a quarter as many entries as there are edges.
        let mut is_compact_slow = speed.beats_compact(index.network.edges.len() as u64 / 4);
        let plan = turns
            .filter(|_| !is_compact_slow)
            .map(|_| LabelPlan::new(&index.network))
            .transpose()?;
        is_compact_slow |= plan.as_ref().is_some_and(|plan| speed.beats_compact(plan.entries));
        if is_compact_slow {
            self.make_room(index, 0);
            return Ok("the level is so open that a search is faster than a table".to_owned());
        }
        let add = |(turns, plan)| self.add_compact(index, turns, plan, progress);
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
        self.make_room(index, 0);
        if is_dense_slow {
            return Ok(format!("{compact}, and a search is faster than a dense one"));
        }
        if dense_fits(index) {
            index.table = self.dense(&index.network, progress)?;
            return Ok(format!("{compact}, and the limit is {}", Size(self.aim)));
        }
        Ok(format!(
            "{compact}, a dense one would take {}, and the limit is {}",
            Size(dense),
            Size(self.aim)
        ))
    }

    /// Drops the wedges if they do not fit beside a table of this size.
    fn make_room(self, index: &mut Index, table: u64) {
        let most = if self.is_free { self.limit } else { self.aim };
        if !needs_wedges(index.kind) && self.file(length(index.sections()) + table) > most {
            index.wedges = None;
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
        index: &mut Index<'static>,
        turns: &Turns,
        LabelPlan { graph, entries: predicted }: LabelPlan,
        progress: Progress,
    ) -> Result<Result<(), u64>, Error> {
        let base = length(index.sections());
        let room = self.aim.saturating_sub(self.file(base)) / self.agents;
        let most = room / labels::ENTRY_BYTES;
        let too_large = Err(self.file(base + predicted.max(most + 1) * labels::ENTRY_BYTES));
        // The prediction can be out by half. An aim may be missed by that, so that no work is thrown
        // away, but a limit may not.
        let (least, most) =
            if self.is_free { (predicted, 2 * most) } else { (predicted / 2, most) };
        if least > room / labels::ENTRY_BYTES {
            return Ok(too_large);
        }
        let options = tables::Options::new().with_max_entries(most).with_progress(progress);
        let parts = match tables::Labels::build(&graph, &options) {
            Err(tables::Error::TooLarge { .. }) => return Ok(too_large),
            built => built?.into_parts(),
        };
        drop(graph);
        let Some(wedges) = &mut index.wedges else { return Ok(too_large) };
        let Some(compact) = Compact::new(&index.network.points, wedges, turns, parts) else {
            return Ok(too_large);
        };
        let bytes = self.file(base + length(compact.table.sections()));
        if bytes > if self.is_free { self.limit } else { self.aim } {
            return Ok(Err(bytes));
        }
        index.table = compact.retag(wedges);
        Ok(Ok(()))
    }

    /// Holds the finished file to the limit, and tells whether it is larger than was aimed for.
    pub fn review(self, bytes: u64) -> Result<bool, Error> {
        if bytes > self.limit {
            let table = self.asked.unwrap_or(TableKind::None);
            return Err(Error::TooLarge { table, bytes, limit: self.limit });
        }
        Ok(bytes > self.aim)
    }
}
