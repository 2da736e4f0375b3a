//! Format version 1, frozen: its structs, and their conversion to today's.
//!
//! The catalog is in bincode, which stores only the order and the types of fields and variants. So
//! a tuple stands for each struct here. The other sections come in a fixed order, and tags repeat.

mod table;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};
use navbake_geometry::{Bounds, IVec2, Lattice};
use navbake_index::{self as index, Index, Network};
use navbake_model::{
    self as model, AgentEntry, AreaEntry, Array, Broken, Buckets, Catalog, DoorEntry, Extent,
    FloorEntry, Layer, Lend, LinkEntry, Links, MarkerEntry, Mesh, NONE, NetworkKind, Sections,
    Sheet, Tag, Tile, in_reach, require,
};
use serde::Deserialize;

use crate::Contents;
use crate::container::Section;
use crate::decoder::decode;
use crate::record::{Record, record};

/// A point of the plan, and its height if it has one.
type Site = ([f64; 2], Option<f64>);

#[derive(Deserialize)]
enum Frame {
    Plan,
    YDown,
    Model,
    Geographic(f64, f64),
}

const NETWORKS: [NetworkKind; 6] = [
    NetworkKind::Corners,
    NetworkKind::Portals,
    NetworkKind::Centroids,
    NetworkKind::Vertices,
    NetworkKind::Waypoints,
    NetworkKind::Flood,
];

type StoredCatalog = (
    // The lattice's origin and step.
    ([f64; 2], f64),
    Frame,
    // Whether points have heights.
    bool,
    // One of `NETWORKS`.
    u32,
    // Agents: name and radius.
    Vec<(String, f64)>,
    // Floors: name, lowest height and whether it slopes.
    Vec<(String, f32, bool)>,
    // Areas: name and cost.
    Vec<(String, f64)>,
    // Doors.
    Vec<String>,
    // Links: name, start, end, cost and whether it is one-way.
    Vec<(String, Site, Site, f64, bool)>,
    // Markers.
    Vec<(String, Site)>,
);

type Point = [i32; 2];

// Each floor becomes a sheet, and each region a piece of the one tile.
record!(Cell as model::Cell { first: u32 => first, count: u16 => count, area: u16 => area, floor: u32 => sheet, region: u32 => piece });
record!(Side as model::Side { from: Point => from, across: u32 => across, twin: u32 => twin });
record!(OutlineEdge as model::OutlineEdge { ends: [Point; 2] => ends, floor: u32 => sheet, is_seam: u32 => beyond });
record!(GroundTriangle as model::Facet { points: [Point; 3] => points, heights: [f32; 3] => heights, floor: u32 => sheet });
record!(Node as index::Node { walls: [Point; 2] => corner, cell: u32 => cell, link: u32 => link });
record!(Edge as index::Edge { to: u32 => to, turn_from: i16 => turn_from, turn_to: i16 => turn_to });

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DoorEdge {
    ends: [Point; 2],
    door: u32,
    floor: u32,
}

pub(crate) fn read<'b, 'a>(
    sections: &[Section<'b>],
    lend: Lend<'b, 'a>,
) -> Result<Contents<'a>, Broken> {
    let list: Vec<_> = sections.iter().map(|section| (section.tag, section.bytes)).collect();
    let mut reader = Reader(Sections { list: &list, lend });
    let mut catalog = catalog(decode(reader.next()?.bytes(b"catalog ")?)?)?;
    catalog.check()?;
    let sheets: Vec<_> = (0..).zip(&catalog.floors).map(sheet).collect();
    let outline = reader.records::<OutlineEdge>(b"outline ")?;
    let outline_buckets = reader.buckets()?;
    let ground = reader.records::<GroundTriangle>(b"ground  ")?;
    let ground_buckets = reader.buckets()?;

    let (mut layers, mut indexes) = (Vec::new(), Vec::new());
    for agent in 0..catalog.agents.len() {
        let tile = Tile {
            key: [0; 2],
            cells: reader.records::<Cell>(b"cells   ")?,
            sides: reader.records::<Side>(b"sides   ")?,
            area_so_far: reader.array(b"c.areas ")?,
            buckets: reader.buckets()?,
            sheets: sheets.clone().into(),
            ground: ground.clone(),
            ground_buckets: ground_buckets.clone(),
            outline: outline.clone(),
            outline_buckets: outline_buckets.clone(),
            occluders: None,
        };
        tile.check(&catalog)?;
        let mesh = Mesh::new(catalog.measures(&catalog.agents[agent]), None, vec![Arc::new(tile)]);
        let network = reader.network()?;
        let (regions, matrix) = (reader.array(b"linked  ")?, reader.array(b"reach   ")?);
        let links = Links::with_matrix(&mesh, link_ends(&network, &mesh)?, regions, matrix);
        let doors = place_doors(&reader.array(b"doors   ")?, agent, &mut catalog)?;
        if agent == 0 {
            place_areas(&mesh, &mut catalog);
        }
        let (kind, (wedges, table)) =
            (catalog.network, reader.wedges_and_table(&mesh, &network.points)?);
        layers.push(Arc::new(Layer { mesh, links, doors }));
        indexes.push(Some(Arc::new(Index { kind, network, wedges, table })));
    }
    catalog.check()?;
    Ok(Contents { catalog: Arc::new(catalog), layers, indexes, source: None })
}

const NOWHERE: Extent = [[f64::NAN; 2]; 2];

fn catalog(stored: StoredCatalog) -> Result<Catalog, Broken> {
    let (lattice, frame, has_heights, network, agents, floors, areas, doors, links, markers) =
        stored;
    let site = |(at, height)| model::Site { at, height };
    let agent = |(name, radius)| AgentEntry { name, radius, climb: 0.0, height: None };
    let link = |(name, from, to, cost, one_way)| LinkEntry {
        name,
        from: site(from),
        to: site(to),
        cost,
        one_way,
        agent: None,
    };
    Ok(Catalog {
        is_from_version_1: true,
        lattice: Lattice::new(lattice.0, lattice.1),
        frame: match frame {
            Frame::Plan => navbake_geometry::Frame::Plan,
            Frame::YDown => navbake_geometry::Frame::YDown,
            Frame::Model => navbake_geometry::Frame::Model,
            Frame::Geographic(longitude, latitude) => {
                navbake_geometry::Frame::Geographic { longitude, latitude }
            }
        },
        has_heights,
        tiling: None,
        network: *NETWORKS.get(network as usize).ok_or(Broken("catalog"))?,
        agents: agents.into_iter().map(agent).collect(),
        floors: floors
            .into_iter()
            .map(|(name, height, slopes)| FloorEntry { name, height, slopes })
            .collect(),
        areas: areas
            .into_iter()
            .map(|(name, cost)| AreaEntry { name, cost, extent: NOWHERE })
            .collect(),
        doors: doors
            .into_iter()
            .map(|name| DoorEntry { name, extent: NOWHERE, floor: 0, span: None })
            .collect(),
        links: links.into_iter().map(link).collect(),
        markers: markers
            .into_iter()
            .map(|(name, at)| MarkerEntry { name, site: site(at) })
            .collect(),
    })
}

fn sheet((floor, entry): (u32, &FloorEntry)) -> Sheet {
    Sheet { floor, height: entry.height, slopes: entry.slopes.into() }
}

/// A link's ends were known only as nodes: the first and the last of its three.
fn link_ends(network: &Network, mesh: &Mesh) -> Result<Vec<Option<[model::Spot; 2]>>, Broken> {
    let spot = |node: usize| {
        let (cell, at) = (network.nodes.get(node)?.cell, *network.points.get(node)?);
        (mesh.has_cell(cell) && in_reach(&[at], 2)).then(|| mesh.spot_in(cell, at))?
    };
    let ends = |&first: &u32| match first {
        NONE => Ok(None),
        _ => spot(first as usize)
            .zip(spot((first as usize).saturating_add(2)))
            .map(|ends| Some(ends.into()))
            .ok_or(Broken("links")),
    };
    network.link_nodes.iter().map(ends).collect()
}

/// A door's floor and its extent were known only from its expanded outline.
fn place_doors<'a>(
    edges: &[DoorEdge],
    agent: usize,
    catalog: &mut Catalog,
) -> Result<Array<'a, model::DoorEdge>, Broken> {
    let radius = catalog.agents[agent].radius;
    for own in edges.chunk_by(|a, b| a.door == b.door) {
        let bounds = Bounds::of(own.iter().flat_map(|edge| edge.ends).map(IVec2::from));
        let [min, max] = extent(catalog.lattice, bounds);
        let door = catalog.doors.get_mut(own[0].door as usize).ok_or(Broken("doors"))?;
        door.extent = [min.map(|it| it + radius), max.map(|it| it - radius)];
        door.floor = own[0].floor;
    }
    let edge =
        |edge: &DoorEdge| model::DoorEdge { ends: edge.ends.map(IVec2::from), door: edge.door };
    Ok(edges.iter().map(edge).collect())
}

/// An area's extent was known only from its cells.
fn place_areas(mesh: &Mesh, catalog: &mut Catalog) {
    let mut bounds = vec![Bounds::EMPTY; catalog.areas.len()];
    for cell in mesh.cells.iter().filter(|cell| cell.area > 0) {
        let own = &mut bounds[usize::from(cell.area) - 1];
        *own = mesh.sides[cell.range()].iter().fold(*own, |all, side| all.including(side.from));
    }
    for (area, bounds) in catalog.areas.iter_mut().zip(bounds).filter(|it| it.1 != Bounds::EMPTY) {
        area.extent = extent(catalog.lattice, bounds);
    }
}

fn extent(lattice: Lattice, bounds: Bounds) -> Extent {
    [bounds.min(), bounds.max()].map(|corner| lattice.to_plan(corner.as_dvec2()))
}

/// The sections that have not been read yet.
struct Reader<'s, 'b, 'a>(Sections<'s, 'b, 'a>);

impl<'s, 'b, 'a> Reader<'s, 'b, 'a> {
    fn comes_next(&self, tag: &Tag) -> bool {
        self.0.list.first().is_some_and(|section| section.0 == *tag)
    }

    fn next(&mut self) -> Result<Sections<'s, 'b, 'a>, Broken> {
        require(!self.0.list.is_empty(), "directory")?;
        let list;
        (list, self.0.list) = self.0.list.split_at(1);
        Ok(Sections { list, ..self.0 })
    }

    fn array<T: Pod>(&mut self, tag: &Tag) -> Result<Array<'a, T>, Broken> {
        self.next()?.array(tag)
    }

    fn records<R: Record>(&mut self, tag: &Tag) -> Result<Array<'a, R::InMemory>, Broken> {
        R::read(self.next()?, tag)
    }

    fn buckets(&mut self) -> Result<Buckets<'a>, Broken> {
        Ok(Buckets {
            layout: self.next()?.value(b"b.layout")?,
            starts: self.array(b"b.starts")?,
            items: self.array(b"b.items ")?,
        })
    }

    fn network(&mut self) -> Result<Network<'a>, Broken> {
        Ok(Network {
            points: self.array(b"points  ")?,
            nodes: self.records::<Node>(b"nodes   ")?,
            edge_starts: self.array(b"e.starts")?,
            edges: self.records::<Edge>(b"edges   ")?,
            short_edges: Array::default(),
            edge_costs: self.array(b"e.costs ")?,
            edge_areas: self.array(b"e.areas ")?,
            cell_starts: self.array(b"c.starts")?,
            cell_nodes: self.array(b"c.nodes ")?,
            link_nodes: self.array(b"links   ")?,
            // Sixteen for each node.
            landmarks: self.array::<[f32; 8]>(b"landmark")?,
            missed: self.array(b"missed  ")?,
        })
    }
}
