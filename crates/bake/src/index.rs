//! The stages that give each agent its index.

use std::sync::Arc;

use navbake_format::{Contents, Encoded, FileInfo};
use navbake_geometry::Lattice;
use navbake_geometry::exact::round;
use navbake_index::{Budget, Index, Link, Plan};
use navbake_level::Floor;
use navbake_model::{AgentEntry, Catalog, Layer, NetworkKind, Site, Spot};
use navbake_runtime::{AgentId, Nav, Snapshot};
use rayon::prelude::*;

use crate::catalog::as_in_file;
use crate::layer::place;
use crate::progress::{Monitor, in_order};
use crate::{Error, Options, Stage, Warning};

/// The flood's default spacing gives this many nodes.
const FLOOD_NODES: f64 = 2500.0;
/// So many queries tell how hard a network is to search.
const TRIALS: u32 = 32;
/// One that expands so many nodes has shown enough.
const TRIAL_BUDGET: u32 = 20_000;

/// What there is to say of the indexes.
pub(crate) struct Indexed {
    /// Why each agent's table is of its kind.
    pub reasons: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// Gives contents the indexes that the options ask for, and holds them to the size limit. The
/// floors give the waypoints.
pub(crate) fn add_indexes(
    contents: &mut Contents<'static>,
    floors: &[Floor],
    options: &Options,
    monitor: &Monitor,
) -> Result<Indexed, Error> {
    let agents = contents.layers.len();
    let budget = Budget::new(options.limits, Encoded::new(contents).length(), agents);
    let mut indexed =
        Indexed { reasons: vec!["there is no index".to_owned(); agents], warnings: Vec::new() };
    if !options.without_index {
        let job = |agent| {
            Job { agent, contents, floors, options, warnings: Vec::new() }.run(budget, monitor)
        };
        for (agent, (index, reason, warnings)) in
            in_order((0..agents).into_par_iter().map(job))?.into_iter().enumerate()
        {
            (contents.indexes[agent], indexed.reasons[agent]) = (index.map(Arc::new), reason);
            indexed.warnings.extend(warnings);
        }
    }
    let bytes = Encoded::new(contents).length();
    let is_large = budget.review(bytes).map_err(Error::of_index)?;
    indexed.warnings.extend(is_large.then_some(Warning::LargeFile { bytes }));
    Ok(indexed)
}

/// One agent's share of the work.
struct Job<'a> {
    agent: usize,
    contents: &'a Contents<'a>,
    floors: &'a [Floor],
    options: &'a Options,
    warnings: Vec<Warning>,
}

impl<'a> Job<'a> {
    fn catalog(&self) -> &'a Catalog {
        &self.contents.catalog
    }

    fn entry(&self) -> &'a AgentEntry {
        &self.catalog().agents[self.agent]
    }

    fn layer(&self) -> &'a Layer<'a> {
        &self.contents.layers[self.agent]
    }

    fn run(
        mut self,
        budget: Budget,
        monitor: &Monitor,
    ) -> Result<(Option<Index<'static>>, String, Vec<Warning>), Error> {
        if let Some(reason) = budget.reason_for_no_plan(self.options.network) {
            return Ok((None, reason, self.warnings));
        }
        let (catalog, step) = (self.catalog(), self.catalog().lattice.step());
        let links =
            catalog.links.iter().map(|link| Link { cost: link.cost / step, one_way: link.one_way });
        let draft = monitor.run(self.agent, Stage::Network, |progress| {
            let plan = self.plan()?.with_link_ends(self.layer().links.ends());
            budget
                .network(
                    plan,
                    &catalog.prices(),
                    &links.collect::<Vec<_>>(),
                    &|index, most| self.search_effort(index, most),
                    progress,
                )
                .map_err(Error::of_index)
        })?;
        let draft = match draft {
            Ok(draft) => draft,
            Err(reason) => return Ok((None, reason, self.warnings)),
        };
        let (index, reason) = monitor.run(self.agent, Stage::Table, |progress| {
            budget
                .table(draft, &|index, most| self.search_effort(index, most), progress)
                .map_err(Error::of_index)
        })?;
        self.warnings.extend(self.missed_ground(&index));
        Ok((Some(index), reason, self.warnings))
    }

    fn plan(&mut self) -> Result<Plan<'a>, Error> {
        let mesh = &self.layer().mesh;
        Ok(match self.options.network {
            NetworkKind::Portals => Plan::portals(mesh),
            NetworkKind::Centroids => Plan::centroids(mesh),
            NetworkKind::Vertices => Plan::vertices(mesh),
            NetworkKind::Waypoints => Plan::waypoints(mesh, &self.waypoints()?),
            NetworkKind::Flood => self.flood()?,
            _ => Plan::corners(mesh),
        })
    }

    fn waypoints(&mut self) -> Result<Vec<Spot>, Error> {
        let (catalog, mesh, agent) = (self.catalog(), &self.layer().mesh, &self.entry().name);
        let mut spots = Vec::new();
        for (index, floor) in (0..).zip(self.floors) {
            for &at in &floor.waypoints {
                let point =
                    round(catalog.lattice.to_steps(at).clamp_length_max(Lattice::HORIZON.into()));
                let height = mesh.floor_height(index, point).map(f64::from);
                let on_its_floor = height.is_some() || !catalog.has_heights;
                match place(mesh, catalog.lattice, Site { at, height }).filter(|_| on_its_floor) {
                    Some(spot) => spots.push(spot),
                    None => self.warnings.push(Warning::WaypointOffMesh {
                        at: as_in_file(catalog, at, height),
                        agent: agent.clone(),
                    }),
                }
            }
        }
        if spots.is_empty() {
            return Err(Error::NoNodes { agent: agent.clone(), what: "waypoint" });
        }
        Ok(spots)
    }

    fn flood(&self) -> Result<Plan<'a>, Error> {
        let (lattice, mesh) = (self.catalog().lattice, &self.layer().mesh);
        let off_mesh = || Error::NoNodes { agent: self.entry().name.clone(), what: "flood seed" };
        let seed = self.options.flood_from.map(|seed| Site { at: seed.at, height: seed.height });
        let seed = seed.map(|seed| place(mesh, lattice, seed).ok_or_else(off_mesh)).transpose()?;
        let even =
            (mesh.area() / FLOOD_NODES).sqrt().max(self.entry().radius / lattice.step() / 2.0);
        let spacing = self.options.spacing.map_or(even, |spacing| spacing / lattice.step());
        Plan::flood(mesh, seed, (spacing as i32).clamp(1, 2 * Lattice::REACH))
            .map_err(Error::of_index)
    }

    /// How many edges the runtime looks at in a query with this index, on average. It stops once
    /// that is over `most`.
    fn search_effort(&self, index: Option<&Index>, most: f64) -> f64 {
        let mut contents = self.contents.clone();
        contents.indexes[self.agent] = index.map(|index| Arc::new(index.borrowed()));
        let nav = Nav::from(Snapshot::new(
            contents,
            FileInfo { version: navbake_format::VERSION, checksum: 0, length: 0 },
        ));
        let mut query = nav
            .query()
            .with_agent(AgentId::from_index(self.agent as u32))
            .with_budget(TRIAL_BUDGET);
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..TRIALS {
            let Some(from) = query.random_point(|| random.u32(..)) else { break };
            // Only the work matters, not the answer.
            let _ = query
                .random_reachable_point(from, || random.u32(..))
                .and_then(|to| query.cost(from, to));
            if query.search_effort() as f64 > most * f64::from(TRIALS) {
                break;
            }
        }
        query.search_effort() as f64 / f64::from(TRIALS)
    }

    fn missed_ground(&self, index: &Index) -> Option<Warning> {
        let (mesh, missed) = (&self.layer().mesh, &index.network.missed);
        let middle =
            mesh.middle(*missed.iter().max_by_key(|&&cell| mesh.area_of(cell..cell + 1) as u64)?);
        let at = self.catalog().lattice.to_plan(middle.at.as_dvec2());
        let near = as_in_file(self.catalog(), at, Some(mesh.height(middle.cell, middle.at).into()));
        Some(Warning::NetworkMisses { cells: missed.len(), near, agent: self.entry().name.clone() })
    }
}
