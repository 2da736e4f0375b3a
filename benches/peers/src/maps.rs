//! A public map: the level for navbake, the polygons for its peers, and the queries for all.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use navbake_level::Level;
use navbake_peers_harness::{Mesh, Query};

use crate::engines::{navbake, polyanya};
use crate::options::Options;

pub struct Map {
    pub level: Level,
    pub mesh: Mesh,
    pub queries: Vec<Query>,
}

impl Map {
    /// Reads `NAME.map` with `NAME-merged.mesh`, or else `NAME.mesh`, and the `.scen` beside it.
    pub fn load(name: &str, options: &Options) -> Result<Self> {
        let file = |ending: &str| options.data.join("maps").join(format!("{name}{ending}"));
        let is_grid = file(".map").exists();
        let kind = if is_grid { ".map" } else { ".mesh" };
        ensure!(file(kind).exists(), "found neither {} nor {name}.mesh", file(".map").display());
        let level = navbake_import::load(file(kind), &navbake_import::Options::new())?.level;

        let shift = if is_grid && options.radius > 0.0 { 0.5 } else { 0.0 };
        let point = |end: &[f64]| [end[0], end[1]].map(|axis| (axis + shift) as f32);
        let listed = navbake_import::load_queries(file(&format!("{kind}.scen")))?;
        let mut queries: Vec<_> = listed
            .iter()
            .map(|query| Query { from: point(&query.from), to: point(&query.to) })
            .collect();

        let mesh = if options.radius > 0.0 {
            navbake::cells(&level, options.radius, &mut queries)?
        } else if is_grid {
            polyanya::read_mesh(&read(&file("-merged.mesh"))?, false)?
        } else {
            polyanya::read_mesh(&read(&file(".mesh"))?, true)?
        };
        ensure!(!queries.is_empty(), "{name} has no query that an agent of this radius can walk");
        let count = options.sample.map_or(usize::MAX, |sample| sample as usize).min(queries.len());
        let queries = (0..count).map(|index| queries[index * queries.len() / count]).collect();
        Ok(Self { level, mesh, queries })
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
