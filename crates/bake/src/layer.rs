//! Putting a level's doors and links on one agent's mesh.

use navbake_geometry::exact::round;
use navbake_geometry::{Clearance, DVec2, Lattice, tolerance};
use navbake_level::Polygon;
use navbake_model::{
    AnySpot, Catalog, DoorEdge, LinkEntry, Links, Mesh, Site, Snapper, Spot, Target,
};
use navbake_surface::footprint;

use crate::catalog::as_in_file;
use crate::{Error, Warning};

/// A link's start and end, each if the agent can stand there.
pub type LinkEnds = [Option<Spot>; 2];

/// The spot of a point of the plan, if the agent can stand there.
pub fn place(mesh: &Mesh, lattice: Lattice, Site { at, height }: Site) -> Option<Spot> {
    let at = lattice.to_steps(at);
    let in_range = at.abs().cmple(DVec2::splat(Lattice::HORIZON.into())).all();
    let height = height.map(|height| height as f32);
    let target = Target { at: round(at), height, radius: tolerance::ON_MESH, through_walls: false };
    in_range.then(|| Snapper::default().nearest(mesh, target, &mut AnySpot)).flatten()
}

pub(crate) fn link_ends(mesh: &Mesh, catalog: &Catalog, agent: usize) -> Vec<LinkEnds> {
    let ends = |link: &LinkEntry| {
        [link.from, link.to]
            .map(|end| link.is_for(agent as u32).then(|| place(mesh, catalog.lattice, end))?)
    };
    catalog.links.iter().map(ends).collect()
}

/// The links that have both their ends on a mesh.
pub fn links(mesh: &Mesh, catalog: &Catalog, ends: &[LinkEnds]) -> Links<'static> {
    Links::new(mesh, &catalog.links, ends.iter().map(|&[from, to]| Some([from?, to?])).collect())
}

/// The outline of a door, expanded for an agent of this radius.
pub fn door_edges(lattice: Lattice, door: u32, polygons: &[Polygon], radius: f64) -> Vec<DoorEdge> {
    let clearance = Clearance::new(radius / lattice.step(), tolerance::BLOCKER_MARGIN);
    footprint(lattice, polygons, clearance).edges().map(|ends| DoorEdge { ends, door }).collect()
}

/// Refuses a link that no agent can use, and warns of one that only some can.
pub(crate) fn check_links(
    catalog: &Catalog,
    ends: &[Vec<LinkEnds>],
) -> Result<Vec<Warning>, Error> {
    let mut warnings = Vec::new();
    for (index, link) in catalog.links.iter().enumerate().filter(|(_, link)| link.agent.is_none()) {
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
