//! A door or an obstacle, as one agent meets it.

use alloc::vec::Vec;

use navbake_geometry::exact::round;
use navbake_geometry::{Clearance, DVec2, IVec2, Lattice, tolerance};
use navbake_model::{Mesh, Spot};

use super::blocked::{
    Blocked, floors_under, heights_joined, heights_reached, heights_under, points_under,
};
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
    /// Whether a slope might lead in and out of its reach within its shape, when it was made.
    pub(super) may_end_on_a_slope: bool,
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
            Some(span) => return Self::of_span(mesh, shape, span),
            None if mesh.measures.is_layered => floors_under(mesh, &shape, entry.floor),
            None => Blocked::All,
        };
        Self::new(mesh, shape, ground)
    }

    pub fn of_obstacle(agent: AgentInfo, hull: &[DVec2], obstacle: &Obstacle) -> Self {
        let (mesh, mut shape) = (&agent.layer().mesh, Shape::default());
        let clearance = Clearance::new(agent.radius_in_steps(), tolerance::BLOCKER_MARGIN);
        shape.add_ring(&Lattice::snap_ring(&clearance.offset(hull)));
        if let Some(span) = obstacle.span.filter(|_| agent.nav.has_heights()) {
            return Self::of_span(mesh, shape, span);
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

    fn of_span(mesh: &Mesh, shape: Shape, span: [f32; 2]) -> Self {
        let heights @ [low, high] = heights_reached(mesh, span);
        let is_within = |height: &f32| low < *height && *height < high;
        Self {
            span: Some(span),
            may_end_on_a_slope: !heights_joined(mesh, &shape, heights).iter().all(is_within),
            ..Self::new(mesh, shape, Blocked::Heights(heights))
        }
    }

    fn new(mesh: &Mesh, shape: Shape, ground: Blocked) -> Self {
        let levels: &[u32] = match &ground {
            Blocked::All => &[],
            Blocked::Floors(floors) => floors,
            Blocked::Heights(heights) => bytemuck::cast_slice(heights),
        };
        let words = bytemuck::cast_slice::<_, u32>(&shape.vertices).iter().chain(levels);
        let stamp = words.fold(levels.len() as u64, |hash, &word| stir(hash, word.into()));
        let mut blocker = Self { shape, ground, stamp, ..Self::default() };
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

    /// Where a segment goes into its shape, or starts there if that could lead into it.
    #[inline]
    pub fn entrances(&self, ends: [IVec2; 2]) -> impl Iterator<Item = (f64, IVec2)> + '_ {
        let starts_inside =
            matches!(self.ground, Blocked::Heights(_)) && self.shape.covers(ends[0]);
        starts_inside.then_some((0.0, IVec2::ZERO)).into_iter().chain(self.shape.entrances(ends))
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
        self.entrances(ends).any(|(share, _)| self.stop(mesh, from, ends[1], share).is_some())
    }

    /// The share of the way at which it stops a walk from a spot, which goes into its shape at a
    /// given share.
    #[inline]
    pub fn stop(
        &self,
        mesh: &Mesh,
        from: impl FnOnce() -> Spot,
        to: IVec2,
        share: f64,
    ) -> Option<f64> {
        match self.ground {
            Blocked::All => Some(share),
            _ => self.stop_on_its_ground(mesh, from(), to, share),
        }
    }

    fn stop_on_its_ground(&self, mesh: &Mesh, from: Spot, to: IVec2, share: f64) -> Option<f64> {
        let exits = self.shape.entrances([to, from.at]).map(|(back, _)| 1.0 - back);
        let exit = exits.filter(|&exit| exit > share).fold(1.0, f64::min);
        let point = |share| round(from.at.as_dvec2().lerp(to.as_dvec2(), share));
        let (mut entered, mut stop) = (0.0_f64, None);
        mesh.ray(from, to, |stretch| {
            let left = mesh.share_at_exit(stretch, from.at, to);
            let (first, mut last) = (entered.max(share), left.min(exit));
            let is_met_by = |end| self.stands_along(mesh, stretch.cell, [first, end].map(point));
            if stop.is_none() && first <= last && is_met_by(last) {
                // On a slope its reach may begin within the stretch.
                let mut clear = first;
                for _ in 0..if is_met_by(first) { 0 } else { 24 } {
                    let middle = f64::midpoint(clear, last);
                    *(if is_met_by(middle) { &mut last } else { &mut clear }) = middle;
                }
                stop = Some(clear);
            }
            entered = left;
        });
        // A walk that cannot be followed so far is blocked either way.
        stop.or((entered < share).then_some(share))
    }
}
