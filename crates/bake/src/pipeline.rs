//! The whole bake.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use navbake_level::Level;
use navbake_model::{Catalog, Model};
use rayon::prelude::*;

use crate::catalog::{as_in_file, catalog};
use crate::choose::Budget;
use crate::doors::idle_doors;
use crate::layer::Job;
use crate::progress::Monitor;
use crate::terrain::{Terrain, fit};
use crate::{Baked, Error, Options, Progress, Stage, Warning, nodes};

/// Bakes a level.
pub fn bake(level: &Level, options: &Options) -> Result<Baked, Error> {
    bake_with_progress(level, options, |_| ControlFlow::Continue(()))
}

/// Bakes a level, telling `progress` how far it has got. The callback is called from the baking
/// threads, one at a time, and cancels the bake by returning `Break`.
pub fn bake_with_progress(
    level: &Level,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Result<Baked, Error> {
    options.check()?;
    let Some(threads) = options.threads else { return run(level, options, &mut progress) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let refused =
        |error| Error::BadOption { problem: format!("cannot start {threads} threads: {error}") };
    pool.map_err(refused)?.install(|| run(level, options, &mut progress))
}

fn run(
    level: &Level,
    options: &Options,
    progress: &mut (dyn FnMut(Progress) -> ControlFlow<()> + Send),
) -> Result<Baked, Error> {
    let progress = Mutex::new(progress);
    let report = |news| progress.lock().unwrap_or_else(PoisonError::into_inner)(news);
    let monitor = Monitor::new(&report, options.agents().len());
    let catalog = catalog(level, options, fit(level)?)?;
    let (terrain, scenery) = monitor.run(0, Stage::Expand, |_| {
        let terrain = Terrain::new(level, catalog.lattice);
        let scenery = terrain.scenery()?;
        Ok((terrain, scenery))
    })?;
    let budget = Budget::new(options, &catalog, &scenery);
    let job = |agent| Job {
        agent,
        level,
        options,
        catalog: &catalog,
        terrain: &terrain,
        scenery: &scenery,
        monitor: &monitor,
    };

    let meshes = for_each_agent((0..catalog.agents.len()).collect(), |agent| job(agent).mesh())?;
    let link_ends: Vec<_> = meshes
        .iter()
        .enumerate()
        .map(|(agent, mesh)| nodes::link_ends(job(agent).ground(mesh)))
        .collect();
    let mut warnings = check_links(&catalog, &link_ends)?;
    let each = meshes.into_iter().zip(link_ends).enumerate().collect();
    let layers =
        for_each_agent(each, |(agent, (mesh, ends))| job(agent).layer(mesh, &ends, budget))?;

    let mut model = Model { catalog, scenery, layers: Vec::new() };
    let mut reasons = Vec::new();
    for baked in layers {
        model.layers.push(baked.layer);
        reasons.push(baked.reason);
        warnings.extend(baked.warnings);
    }
    warnings.extend(idle_doors(&model));
    model
        .check()
        .map_err(|broken| Error::internal(format!("the baked {} are invalid", broken.0)))?;
    warnings.extend(budget.review(&model)?);
    Ok(Baked { model, reasons, warnings, times: monitor.times() })
}

/// Works on the agents in parallel. The first agent's error wins, whichever came first in time.
fn for_each_agent<A: Send, T: Send>(
    agents: Vec<A>,
    work: impl Fn(A) -> Result<T, Error> + Sync + Send,
) -> Result<Vec<T>, Error> {
    agents.into_par_iter().map(work).collect::<Vec<_>>().into_iter().collect()
}

fn check_links(catalog: &Catalog, ends: &[Vec<nodes::LinkEnds>]) -> Result<Vec<Warning>, Error> {
    let mut warnings = Vec::new();
    for (index, link) in catalog.links.iter().enumerate() {
        let stranded =
            catalog.agents.iter().zip(ends).filter(|(_, ends)| ends[index].contains(&None));
        let stranded: Vec<_> = stranded.map(|(agent, _)| agent.name.clone()).collect();
        if stranded.len() == ends.len() {
            let end =
                if ends.iter().all(|ends| ends[index][0].is_none()) { link.from } else { link.to };
            return Err(Error::LinkOffMesh {
                link: link.name.clone(),
                at: as_in_file(catalog, end.at, end.height),
            });
        }
        warnings.extend(
            stranded
                .into_iter()
                .map(|agent| Warning::LinkOutOfReach { link: link.name.clone(), agent }),
        );
    }
    Ok(warnings)
}
