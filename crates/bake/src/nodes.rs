//! Putting the level's own points on an agent's mesh, and placing the network's nodes.

use navbake_geometry::exact::round;
use navbake_geometry::{DVec2, Lattice, tolerance};
use navbake_model::{AnySpot, Finder, Goal, Ground, Mesh, NetworkKind, Spot};
use navbake_network::Plan;

use crate::catalog::as_in_file;
use crate::layer::Job;
use crate::{Error, Warning};

/// A link's start and end, each if the agent can stand there.
pub(crate) type LinkEnds = [Option<Spot>; 2];

/// The flood's default spacing gives this many nodes.
const FLOOD_NODES: f64 = 2500.0;

fn place(ground: Ground, at: [f64; 2], height: Option<f64>) -> Option<Spot> {
    let at = ground.catalog.lattice.to_steps(at);
    let in_range = at.abs().cmple(DVec2::splat(Lattice::HORIZON.into())).all();
    let height = height.map(|height| height as f32);
    let goal = Goal { at: round(at), height, reach: tolerance::ON_MESH, through_walls: false };
    in_range.then(|| Finder::default().nearest(ground, goal, &mut AnySpot)).flatten()
}

pub(crate) fn link_ends(ground: Ground) -> Vec<LinkEnds> {
    let links = ground.catalog.links.iter();
    links.map(|link| [link.from, link.to].map(|end| place(ground, end.at, end.height))).collect()
}

pub(crate) fn plan<'a>(
    job: &Job,
    mesh: &'a Mesh,
    warnings: &mut Vec<Warning>,
) -> Result<Plan<'a>, Error> {
    Ok(match job.options.network {
        NetworkKind::Portals => Plan::portals(mesh),
        NetworkKind::Centroids => Plan::centroids(mesh),
        NetworkKind::Vertices => Plan::vertices(mesh),
        NetworkKind::Waypoints => Plan::waypoints(mesh, &waypoints(job, mesh, warnings)?),
        NetworkKind::Flood => flood(job, mesh)?,
        _ => Plan::corners(mesh),
    })
}

fn waypoints(job: &Job, mesh: &Mesh, warnings: &mut Vec<Warning>) -> Result<Vec<Spot>, Error> {
    let agent = &job.entry().name;
    let mut spots = Vec::new();
    for (index, floor) in (0..).zip(job.level.floors()) {
        for &at in &floor.waypoints {
            let point =
                round(job.catalog.lattice.to_steps(at).clamp_length_max(Lattice::HORIZON.into()));
            let height = job.scenery.height(index, point).map(f64::from);
            let on_its_floor = height.is_some() || !job.catalog.has_heights;
            match place(job.ground(mesh), at, height).filter(|_| on_its_floor) {
                Some(spot) => spots.push(spot),
                None => warnings.push(Warning::WaypointOffMesh {
                    at: as_in_file(job.catalog, at, height),
                    agent: agent.clone(),
                }),
            }
        }
    }
    if spots.is_empty() {
        Err(Error::NoNodes { agent: agent.clone(), what: "waypoint" })
    } else {
        Ok(spots)
    }
}

fn flood<'a>(job: &Job, mesh: &'a Mesh) -> Result<Plan<'a>, Error> {
    let step = job.catalog.lattice.step();
    let off_mesh = || Error::NoNodes { agent: job.entry().name.clone(), what: "flood seed" };
    let seed = job
        .options
        .flood_from
        .as_ref()
        .map(|seed| place(job.ground(mesh), seed.at, seed.height).ok_or_else(off_mesh));
    let even = (mesh.area_of(0..mesh.cells.len()) / FLOOD_NODES)
        .sqrt()
        .max(job.entry().radius / step / 2.0);
    let spacing = job.options.spacing.map_or(even, |spacing| spacing / step);
    Ok(Plan::flood(mesh, seed.transpose()?, (spacing as i32).clamp(1, 2 * Lattice::REACH))?)
}
