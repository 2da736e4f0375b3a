//! A door or an obstacle, as one agent meets it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use navbake_geometry::exact::{distance, meeting, round, side};
use navbake_geometry::{Clearance, Corner, DVec2, IVec2, Lattice, tolerance};
use navbake_model::{Mesh, Spot};

use super::obstacle::Obstacle;
use super::shape::Shape;
use crate::AgentInfo;
use crate::snapshot::stir;

/// It names no cell and no node, so it outlives an edit of the mesh. What a search needs to go round
/// it is worked out only if it gets in that search's way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blocker {
    pub shape: Shape,
    ground: Blocked,
    /// On scenery, the bottom and the top of its solid.
    span: Option<[f32; 2]>,
    /// Equal for blockers that are alike.
    pub stamp: u64,
    /// Whether it reached from wall to wall when it was made.
    pub is_barrier: bool,
}

/// Which of the ground under a blocker's shape is blocked.
#[derive(Clone, Debug, Default)]
enum Blocked {
    #[default]
    All,
    Floors(Vec<u32>),
    /// That whose height is strictly between these.
    Heights([f32; 2]),
}

impl Blocker {
    pub fn of_door(agent: AgentInfo, door: u32) -> Self {
        let (mut shape, mut ring) = (Shape::default(), Vec::new());
        for edge in agent.layer().door(door) {
            ring.push(edge.ends[0]);
            if edge.ends[1] == ring[0] {
                shape.add_ring(&ring);
                ring.clear();
            }
        }
        let (mesh, entry) = (&agent.layer().mesh, &agent.nav.catalog().doors[door as usize]);
        let ground = match entry.span {
            Some(span) => heights_reached(mesh, span),
            None if mesh.measures.is_layered => floors_under(mesh, &shape, entry.floor),
            None => Blocked::All,
        };
        Self { span: entry.span, ..Self::new(mesh, shape, ground) }
    }

    pub fn of_obstacle(agent: AgentInfo, hull: &[DVec2], obstacle: &Obstacle) -> Self {
        let (mesh, mut shape) = (&agent.layer().mesh, Shape::default());
        let clearance = Clearance::new(agent.radius_in_steps(), tolerance::BLOCKER_MARGIN);
        shape.add_ring(&Lattice::snap_ring(&clearance.offset(hull)));
        if let Some(span) = obstacle.span.filter(|_| agent.nav.has_heights()) {
            return Self {
                span: Some(span),
                ..Self::new(mesh, shape, heights_reached(mesh, span))
            };
        }
        let middle = hull.iter().sum::<DVec2>() / hull.len() as f64;
        let at = round(middle.clamp_length_max(Lattice::HORIZON.into()));
        // With no height and no ground under it, the lowest floor is as good as any.
        let lowest = || agent.nav.floors().map(|floor| floor.height).reduce(f32::min);
        let home = mesh.home(at, obstacle.height).or_else(|| mesh.home(at, lowest()));
        let span = home.zip(mesh.measures.headroom).map(|(home, headroom)| {
            [0.0, headroom].map(|rise| (home.at.z * mesh.measures.step + rise) as f32)
        });
        let ground = match home {
            None => Blocked::All,
            Some(home) if mesh.measures.headroom.is_none() => {
                floors_under(mesh, &shape, home.floor)
            }
            Some(home) => heights_under(mesh, &shape, (home.at.z * mesh.measures.step) as f32),
        };
        Self { span, ..Self::new(mesh, shape, ground) }
    }

    fn new(mesh: &Mesh, shape: Shape, ground: Blocked) -> Self {
        let levels: &[u32] = match &ground {
            Blocked::All => &[],
            Blocked::Floors(floors) => floors,
            Blocked::Heights(heights) => bytemuck::cast_slice(heights),
        };
        let words = bytemuck::cast_slice::<_, u32>(&shape.vertices).iter().chain(levels);
        let stamp = words.fold(levels.len() as u64, |hash, &word| stir(hash, word.into()));
        let mut blocker = Self { shape, ground, span: None, stamp, is_barrier: false };
        blocker.is_barrier = blocker.find_barrier(mesh, &mut Vec::new());
        blocker
    }

    /// Tells whether it is convex and reaches from wall to wall. If so, `cuts` is left with each
    /// cell whose sides it cuts, and a bit for each of those sides. A cell may come twice.
    pub fn find_barrier(&self, mesh: &Mesh, cuts: &mut Vec<(u32, u16)>) -> bool {
        let shape = &self.shape;
        cuts.clear();
        if !shape.is_convex {
            return false;
        }
        let (mut first_wall, mut has_two_walls) = (None, false);
        for cell in mesh.cells_near(shape.bounds) {
            let sides = mesh.cell(cell).range().map(|side| side as u32);
            if cuts.last().is_some_and(|last| last.0 == cell) || !self.stands_on_all(mesh, cell) {
                continue;
            }
            let mut cut = 0;
            for (index, side) in (0..).zip(sides) {
                let ends = mesh.ends(cell, side);
                let enters = shape.entrances(ends).next().is_some();
                has_two_walls |=
                    enters && mesh.side(side).is_wall() && *first_wall.get_or_insert(side) != side;
                let Some(bit) = u16::from(enters || shape.covers(ends[0])).checked_shl(index)
                else {
                    return false;
                };
                cut |= bit;
            }
            cuts.extend((cut != 0).then_some((cell, cut)));
        }
        has_two_walls
    }

    /// Whether it blocks a point of a cell that its shape covers.
    #[inline]
    pub fn stands_on(&self, mesh: &Mesh, cell: u32, at: IVec2) -> bool {
        match &self.ground {
            Blocked::All => true,
            Blocked::Floors(floors) => floors.contains(&mesh.floor(cell)),
            Blocked::Heights([low, high]) => {
                let height = mesh.height(cell, at);
                *low < height && height < *high
            }
        }
    }

    /// Whether it blocks some of a line in a cell, which its shape covers.
    pub fn stands_along(&self, mesh: &Mesh, cell: u32, ends: [IVec2; 2]) -> bool {
        let Blocked::Heights([low, high]) = self.ground else {
            return self.stands_on(mesh, cell, ends[0]);
        };
        let [a, b] = ends.map(|end| mesh.height(cell, end));
        low < a.max(b) && a.min(b) < high
    }

    /// The corners that a path can go round, on each sheet that it blocks. Where a slope takes the
    /// ground out of its reach the corner still counts, or there might be no way round that side.
    pub fn for_each_corner(&self, mesh: &Mesh, mut visit: impl FnMut(Spot, Corner)) {
        let bounds = self.shape.bounds;
        let rise = (2.0 * distance(bounds.min(), bounds.max()) * mesh.measures.step) as f32;
        for &[before, at, after] in
            self.shape.vertices.iter().filter(|it| side(it[0], it[1], it[2]) > 0)
        {
            let is_in_the_open = !mesh.spots(at).any(|spot| self.stands_on(mesh, spot.cell, at));
            let mut sheet = None;
            for spot in mesh.spots(at) {
                let counts = match self.ground {
                    Blocked::Heights([low, high]) if is_in_the_open => {
                        (low - rise..high + rise).contains(&mesh.height(spot.cell, at))
                    }
                    _ => self.stands_on(mesh, spot.cell, at),
                };
                let own = mesh.sheet(spot.cell);
                if counts && sheet.replace(own) != Some(own) {
                    visit(spot, Corner::new(before - at, after - at));
                }
            }
        }
    }

    /// Whether some of its solid is between two heights, on scenery.
    pub fn stands_between(&self, [low, high]: [f64; 2]) -> bool {
        low <= high
            && self.span.is_none_or(|[bottom, top]| low <= top.into() && high >= bottom.into())
    }

    /// Whether it stands on a floor of a level that is drawn floor by floor.
    pub fn stands_on_floor(&self, floor: u32) -> bool {
        !matches!(&self.ground, Blocked::Floors(floors) if !floors.contains(&floor))
    }

    /// Whether it blocks a cell all along its own outline there.
    fn stands_on_all(&self, mesh: &Mesh, cell: u32) -> bool {
        match self.ground {
            Blocked::Heights(_) => {
                let mut points = points_under(mesh, &self.shape, cell);
                points.all(|at| self.stands_on(mesh, cell, at))
            }
            _ => self.stands_on(mesh, cell, IVec2::ZERO),
        }
    }

    /// Whether a walk from an uncovered spot goes into it.
    #[inline(never)]
    pub fn cuts(&self, mesh: &Mesh, ends: [IVec2; 2], from: &dyn Fn() -> Spot) -> bool {
        self.shape.entrances(ends).any(|(share, _)| self.is_met(mesh, from, ends[1], share))
    }

    /// Whether a walk from a spot, which goes into its shape at a share of the way, is blocked.
    #[inline]
    pub fn is_met(&self, mesh: &Mesh, from: impl FnOnce() -> Spot, to: IVec2, share: f64) -> bool {
        matches!(self.ground, Blocked::All) || self.is_met_on_its_ground(mesh, from(), to, share)
    }

    fn is_met_on_its_ground(&self, mesh: &Mesh, from: Spot, to: IVec2, share: f64) -> bool {
        let exits = self.shape.entrances([to, from.at]).map(|(back, _)| 1.0 - back);
        let exit = exits.filter(|&exit| exit > share).fold(1.0, f64::min);
        let point = |share| round(from.at.as_dvec2().lerp(to.as_dvec2(), share));
        let (mut entered, mut is_met) = (0.0_f64, false);
        mesh.ray(from, to, |stretch| {
            let left = mesh.share_at_exit(stretch, from.at, to);
            let (first, last) = (entered.max(share), left.min(exit));
            is_met |=
                first <= last && self.stands_along(mesh, stretch.cell, [first, last].map(point));
            entered = left;
        });
        // A walk that cannot be followed so far is blocked either way.
        is_met || entered < share
    }
}

/// The ground on which an agent would touch something with this bottom and top. What only comes up
/// to a floor from below does not block it, but a flat sheet on that floor does.
fn heights_reached(mesh: &Mesh, [bottom, top]: [f32; 2]) -> Blocked {
    let leeway = tolerance::same_height(top, mesh.measures.step) as f32;
    let headroom = mesh.measures.headroom.unwrap_or(mesh.measures.climb) as f32;
    let lowest = (bottom - headroom + leeway).min(bottom - leeway);
    Blocked::Heights([lowest, (top - leeway).max(bottom + leeway)])
}

/// The corners of what a shape and a cell have in common.
fn points_under<'a>(
    mesh: &'a Mesh,
    shape: &'a Shape,
    cell: u32,
) -> impl Iterator<Item = IVec2> + 'a {
    let own =
        shape.edges().map(|[from, _]| from).filter(move |&at| mesh.spot_in(cell, at).is_some());
    let on_sides = mesh.edges_of(cell).flat_map(|(_, [a, b])| {
        let shares = shape.edges().filter_map(move |edge| meeting([a, b], edge));
        let crossings = shares.map(move |share| round(a.as_dvec2().lerp(b.as_dvec2(), share)));
        crossings.chain(shape.covers(a).then_some(a))
    });
    own.chain(on_sides)
}

/// Some cells, and those that a shape reaches from them.
fn cells_reached(mesh: &Mesh, shape: &Shape, mut open: Vec<u32>) -> BTreeSet<u32> {
    let is_reached = |ends: [IVec2; 2]| {
        shape.covers(ends[0]) || shape.edges().any(|edge| meeting(edge, ends).is_some())
    };
    let mut cells = BTreeSet::new();
    while let Some(cell) = open.pop() {
        if cells.insert(cell) {
            let portals =
                mesh.edges_of(cell).filter(|&(side, ends)| !side.is_wall() && is_reached(ends));
            open.extend(portals.map(|(side, _)| side.across));
        }
    }
    cells
}

/// A floor, and those that a shape on it reaches across seams. It blocks each of them wherever it
/// covers it, so it reaches on from there too.
fn floors_under(mesh: &Mesh, shape: &Shape, floor: u32) -> Blocked {
    let (mut floors, mut done) = (alloc::vec![floor], 0);
    while done < floors.len() {
        let own =
            mesh.cells_near(shape.bounds).filter(|&it| floors[done..].contains(&mesh.floor(it)));
        let reached = cells_reached(mesh, shape, own.collect());
        done = floors.len();
        for floor in reached.into_iter().map(|cell| mesh.floor(cell)) {
            floors.extend((!floors.contains(&floor)).then_some(floor));
        }
    }
    Blocked::Floors(floors)
}

/// The heights of the scenery that a shape covers, from the ground at one height on.
fn heights_under(mesh: &Mesh, shape: &Shape, height: f32) -> Blocked {
    let heights = |cell| points_under(mesh, shape, cell).map(move |at| mesh.height(cell, at));
    // Ground that lies over other ground is at least the agent's height above it.
    let leeway = (mesh.measures.headroom.unwrap_or(0.0) / 2.0) as f32;
    let is_own = |&cell: &u32| {
        heights(cell).any(|it| it > height - leeway) && heights(cell).any(|it| it < height + leeway)
    };
    let reached =
        cells_reached(mesh, shape, mesh.cells_near(shape.bounds).filter(is_own).collect());
    let [low, high] = reached
        .into_iter()
        .flat_map(heights)
        .fold([height; 2], |[low, high], it| [low.min(it), high.max(it)]);
    Blocked::Heights([low - leeway, high + leeway])
}
