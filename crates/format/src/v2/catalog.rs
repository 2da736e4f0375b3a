//! The catalog as it is stored.
//!
//! It is in bincode, which stores only the order and the types of fields and variants. So a tuple
//! stands for each struct here.

use alloc::string::String;
use alloc::vec::Vec;

use navbake_geometry::{Frame, Lattice};
use navbake_model::{
    self as model, AgentEntry, AreaEntry, Broken, Catalog, DoorEntry, FloorEntry, LinkEntry,
    MarkerEntry, NetworkKind, Tiling,
};

/// A point of the plan, and its height if it has one.
type Site = ([f64; 2], Option<f64>);
/// The least and the greatest corner of a box.
type Extent = [[f64; 2]; 2];

pub(super) type Stored = (
    // The lattice's origin and step.
    ([f64; 2], f64),
    // As level JSON has it, so its variants keep their order.
    Frame,
    // Whether points have heights.
    bool,
    // The base-2 logarithm of a tile's width in steps, the tile at the origin, and the least and
    // the greatest key of the whole world if this is only a part of it.
    Option<(u32, [i64; 2], Option<[[i64; 2]; 2]>)>,
    // The network's name.
    String,
    // Agents: name, radius, climb and height.
    Vec<(String, f64, f64, Option<f64>)>,
    // Floors: name, lowest height and whether it slopes.
    Vec<(String, f32, bool)>,
    // Areas: name, cost and extent.
    Vec<(String, f64, Extent)>,
    // Doors: name, extent, floor, and bottom and top.
    Vec<(String, Extent, u32, Option<[f32; 2]>)>,
    // Links: name, start, end, cost, whether it is one-way, and its only agent.
    Vec<(String, Site, Site, f64, bool, Option<u32>)>,
    // Markers.
    Vec<(String, Site)>,
);

pub(super) fn store(catalog: &Catalog) -> Stored {
    let site = |site: model::Site| (site.at, site.height);
    (
        (catalog.lattice.origin(), catalog.lattice.step()),
        catalog.frame,
        catalog.has_heights,
        catalog.tiling.map(|tiling| (tiling.shift, tiling.origin, tiling.streamed)),
        catalog.network.name().into(),
        catalog.agents.iter().map(|it| (it.name.clone(), it.radius, it.climb, it.height)).collect(),
        catalog.floors.iter().map(|it| (it.name.clone(), it.height, it.slopes)).collect(),
        catalog.areas.iter().map(|it| (it.name.clone(), it.cost, it.extent)).collect(),
        catalog.doors.iter().map(|it| (it.name.clone(), it.extent, it.floor, it.span)).collect(),
        catalog
            .links
            .iter()
            .map(|it| (it.name.clone(), site(it.from), site(it.to), it.cost, it.one_way, it.agent))
            .collect(),
        catalog.markers.iter().map(|it| (it.name.clone(), site(it.site))).collect(),
    )
}

pub(super) fn load(stored: Stored) -> Result<Catalog, Broken> {
    let (
        lattice,
        frame,
        has_heights,
        tiling,
        network,
        agents,
        floors,
        areas,
        doors,
        links,
        markers,
    ) = stored;
    let site = |(at, height)| model::Site { at, height };
    let agent = |(name, radius, climb, height)| AgentEntry { name, radius, climb, height };
    let door = |(name, extent, floor, span)| DoorEntry { name, extent, floor, span };
    let link = |(name, from, to, cost, one_way, agent)| LinkEntry {
        name,
        from: site(from),
        to: site(to),
        cost,
        one_way,
        agent,
    };
    Ok(Catalog {
        is_from_version_1: false,
        lattice: Lattice::new(lattice.0, lattice.1),
        frame,
        has_heights,
        tiling: tiling.map(|(shift, origin, streamed)| Tiling { shift, origin, streamed }),
        network: *NetworkKind::ALL
            .iter()
            .find(|kind| kind.name() == network)
            .ok_or(Broken("catalog"))?,
        agents: agents.into_iter().map(agent).collect(),
        floors: floors
            .into_iter()
            .map(|(name, height, slopes)| FloorEntry { name, height, slopes })
            .collect(),
        areas: areas
            .into_iter()
            .map(|(name, cost, extent)| AreaEntry { name, cost, extent })
            .collect(),
        doors: doors.into_iter().map(door).collect(),
        links: links.into_iter().map(link).collect(),
        markers: markers
            .into_iter()
            .map(|(name, at)| MarkerEntry { name, site: site(at) })
            .collect(),
    })
}
