//! navbake: default options but for the radius and the table, and one reused scratch space.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use navbake::{Options, TableKind, bake};
use navbake_level::Level;
use navbake_peers_harness::{Mesh, Point, Query, Solver, measure};
use navbake_runtime::{Nav, Position, Scratch};
use serde::Serialize;

use super::{Engine, Runner};
use crate::options::Table;

/// The facts of a baked file.
#[derive(Clone, Serialize)]
pub struct File {
    pub table: &'static str,
    pub bytes: usize,
    /// The best of five loads from memory, with all their checks.
    pub load_seconds: f64,
}

struct Navbake {
    nav: Nav<'static>,
    scratch: Scratch,
    /// Empty if there was no path.
    last: Vec<Point>,
}

impl Solver for Navbake {
    fn solve(&mut self, query: Query) {
        self.last.clear();
        if let Ok(path) = self.nav.query_in(&mut self.scratch).path(query.from, query.to) {
            self.last.extend_from_slice(path.points());
        }
    }

    fn points(&self) -> Option<Vec<Point>> {
        (!self.last.is_empty()).then(|| self.last.clone())
    }
}

/// Bakes and loads a level.
pub fn engine(level: &Level, radius: f64, table: Table) -> Result<Engine> {
    let options = Options::new().with_radius(radius);
    let options = match table {
        Table::Auto => options,
        Table::Dense => options.with_table(TableKind::Dense),
        Table::Compact => options.with_table(TableKind::Compact),
        Table::None => options.with_table(TableKind::None),
    };
    let (bytes, baking) = measure(|| bake(level, &options).map(|baked| baked.to_bytes()));
    let bytes = bytes?;
    let (nav, mut setup) = measure(|| Nav::copy_from_bytes(&bytes));
    let nav = nav?;
    setup.seconds += baking.seconds;

    let load = |_| {
        let start = Instant::now();
        drop(black_box(Nav::from_bytes(&bytes)));
        start.elapsed().as_secs_f64()
    };
    let load_seconds = (0..5).map(load).fold(f64::INFINITY, f64::min);
    let file =
        Some(File { table: nav.query().agent().table().name(), bytes: bytes.len(), load_seconds });
    let runner =
        Runner::Here(Box::new(Navbake { nav, scratch: Scratch::default(), last: Vec::new() }));
    Ok(Engine { name: table.name(), setup, file, samples: Vec::new(), runner })
}

/// navbake's cells for a radius, as a mesh for the peers. Queries that have no path on them, or
/// an end in the clearance, are dropped.
pub fn cells(level: &Level, radius: f64, queries: &mut Vec<Query>) -> Result<Mesh> {
    let bytes =
        bake(level, &Options::new().with_radius(radius).with_table(TableKind::None))?.to_bytes();
    let nav = Nav::from_bytes(&bytes)?;
    let mut asker = nav.query().with_snap(0.0);
    queries.retain(|query| asker.is_reachable(query.from, query.to) == Ok(true));

    let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |vertex: Position| {
        *numbers.entry(vertex.point.map(f32::to_bits)).or_insert_with(|| {
            vertices.push(vertex.point);
            vertices.len() as u32 - 1
        })
    };
    let polygons =
        asker.agent().cells().map(|cell| cell.vertices().map(&mut number).collect()).collect();
    Ok(Mesh { vertices, polygons })
}
