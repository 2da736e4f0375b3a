//! `navbake table`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use navbake_notation::Coordinates;
use navbake_notation::numbers::{significant, widen};
use navbake_tables::DenseTable;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::all_pairs::{self, AllPairs, DirectedEdge, PathsTo};
use crate::failure::BadUsage;
use crate::nav_file::NavFile;
use crate::output::Output;
use crate::values;

/// Print the distance and the next hop between all pairs of nodes, by Floyd-Warshall
#[derive(Args)]
#[command(after_help = "Examples:
  navbake table roads.json
  navbake table town.nav --agent ogre --json")]
pub struct Table {
    /// A graph in JSON, or a .nav file, whose nodes are named by their numbers
    #[arg(value_name = "GRAPH_OR_NAV")]
    file: PathBuf,
    /// Whose network to take from a .nav file [default: the first agent's]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// The most memory for the table, at 14 bytes a pair
    #[arg(long, value_name = "BYTES", value_parser = values::size, default_value = "1GiB")]
    max_size: u64,
}

struct Network {
    names: Vec<String>,
    /// Only for a `.nav` file.
    positions: Option<Vec<Option<Coordinates>>>,
    arrows: Vec<DirectedEdge>,
}

struct Report {
    network: Network,
    /// By goal.
    paths: Vec<PathsTo>,
}

impl Table {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let is_nav = self.file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("nav"));
        let network = if is_nav { self.read_nav()? } else { self.read_graph()? };
        let (count, name) = (network.names.len(), || self.file.display().to_string());
        let bytes =
            DenseTable::bytes(count).saturating_add((count as u64).pow(2).saturating_mul(8));
        all_pairs::check_size(
            count,
            bytes,
            self.max_size,
            "ask `path` or `search` for single pairs",
        )
        .with_context(name)?;
        let pairs = AllPairs::new(count, &network.arrows).with_context(name)?;
        output.result(&Report { network, paths: pairs.into_paths() })
    }

    fn read_graph(&self) -> Result<Network> {
        ensure!(self.agent.is_none(), BadUsage("--agent is for a .nav file, not a graph".into()));
        let graph = navbake::import::load_graph(&self.file)?;
        let arrows = all_pairs::arrows(&graph).collect();
        Ok(Network {
            names: graph.nodes.into_iter().map(|node| node.name).collect(),
            positions: None,
            arrows,
        })
    }

    fn read_nav(&self) -> Result<Network> {
        let file = NavFile::open(&self.file)?;
        let agent = file.agent(self.agent.as_deref())?;
        let arrows = agent.nodes().flat_map(|node| {
            agent.edges(node).map(move |edge| (node.index(), edge.to.index(), widen(edge.cost)))
        });
        let positions =
            agent.nodes().map(|node| Some(file.coordinates(agent.node_position(node)?)));
        Ok(Network {
            names: agent.nodes().map(|node| node.index().to_string()).collect(),
            positions: Some(positions.collect()),
            arrows: arrows.collect(),
        })
    }
}

impl Report {
    fn distance(&self, from: usize, to: usize) -> Option<f64> {
        let distance = self.paths[to].distances[from];
        // Rounding hides that 0.1 + 0.2 is not 0.3.
        distance.is_finite().then(|| significant(distance, 13))
    }

    fn next(&self, from: usize, to: usize) -> Option<&str> {
        Some(&self.network.names[self.paths[to].next(from)?])
    }

    fn print(
        &self,
        f: &mut fmt::Formatter,
        title: &str,
        entry: impl Fn(usize, usize) -> Option<String>,
    ) -> fmt::Result {
        let names = &self.network.names;
        let entry = |from, to| entry(from, to).unwrap_or_else(|| "-".into());
        let row = |from| (0..names.len()).map(move |to| entry(from, to));
        let texts = (0..names.len()).flat_map(row).chain(names.iter().cloned());
        let width = texts.map(|text| text.chars().count()).max().unwrap_or(0).min(40);
        write!(f, "{title}, from each row to each column\n{:width$}", "")?;
        names.iter().try_for_each(|name| write!(f, " {name:>width$}"))?;
        for (from, name) in names.iter().enumerate() {
            write!(f, "\n{name:width$}")?;
            row(from).try_for_each(|text| write!(f, " {text:>width$}"))?;
        }
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, at) in self.network.names.iter().zip(self.network.positions.iter().flatten()) {
            let at = at.iter().flat_map(Coordinates::as_slice).copied();
            writeln!(f, "node {name} is at {}", navbake_notation::numbers::point(at))?;
        }
        self.print(f, "distance", |from, to| {
            Some(significant(self.distance(from, to)?, 6).to_string())
        })?;
        write!(f, "\n\n")?;
        self.print(f, "next node", |from, to| self.next(from, to).map(String::from))
    }
}

/// A square matrix that is written a row at a time.
struct Matrix<F>(usize, F);

impl<T: Serialize, F: Fn(usize, usize) -> T> Serialize for Matrix<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(count, entry) = self;
        serializer.collect_seq(
            (0..*count).map(|from| (0..*count).map(|to| entry(from, to)).collect::<Vec<_>>()),
        )
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, count) = (serializer.serialize_map(None)?, self.network.names.len());
        map.serialize_entry("nodes", &self.network.names)?;
        if let Some(positions) = &self.network.positions {
            map.serialize_entry("positions", positions)?;
        }
        map.serialize_entry("dist", &Matrix(count, |from, to| self.distance(from, to)))?;
        map.serialize_entry("next", &Matrix(count, |from, to| self.next(from, to)))?;
        map.end()
    }
}
