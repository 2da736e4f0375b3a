//! One agent's level, as an overlay has changed it.

use alloc::vec::Vec;

use navbake_geometry::exact::distance;
use navbake_geometry::{Bounds, IVec2, Lattice, tolerance};
use navbake_model::{Finder, Goal, Layer, Mesh, NONE, NetworkKind, Prices, Spot, Wanted};

use crate::overlay::Active;
use crate::{AgentInfo, Overlay, Position, simd};

#[derive(Clone, Copy, Debug)]
pub(crate) struct World<'a> {
    pub agent: AgentInfo<'a>,
    pub layer: &'a Layer<'a>,
    pub prices: &'a Prices,
    /// Only if it changes anything.
    pub overlay: Option<&'a Overlay>,
    /// The closed doors and the obstacles, if there are any.
    pub blockers: Option<Active<'a>>,
}

/// An end of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub spot: Spot,
    /// The caller's own point, unless it had to be snapped.
    pub point: [f32; 2],
}

impl<'a> World<'a> {
    #[inline]
    pub fn new(agent: AgentInfo<'a>, overlay: Option<&'a Overlay>) -> Self {
        let overlay = overlay.filter(|overlay| !overlay.is_as_baked());
        Self {
            agent,
            layer: agent.layer(),
            prices: overlay.map_or(&agent.nav.prices, |overlay| overlay.prices()),
            overlay,
            blockers: overlay.and_then(|overlay| overlay.active(agent.id)),
        }
    }

    #[inline]
    pub fn mesh(&self) -> &'a Mesh<'a> {
        &self.layer.mesh
    }

    #[inline]
    pub fn has_areas(&self) -> bool {
        self.prices.len() > 1
    }

    #[inline]
    pub fn has_links(&self) -> bool {
        !self.layer.network.linked_regions.is_empty()
    }

    #[inline]
    pub fn is_exact(&self) -> bool {
        self.agent.nav.network() == NetworkKind::Corners
    }

    #[inline]
    pub fn price_of(&self, cell: u32) -> f64 {
        self.prices[usize::from(self.mesh().cell(cell).area)]
    }

    pub fn is_switched_off(&self, link: u32) -> bool {
        link != NONE
            && self.overlay.is_some_and(|overlay| !overlay.is_link_enabled(crate::LinkId(link)))
    }

    /// Whether [`World::baked_reaches`] is the whole truth.
    pub fn regions_tell_reach(&self) -> bool {
        self.overlay.is_none() && !self.agent.nav.network().is_sparse()
    }

    /// Whether there is a way between two cells when nothing has changed.
    #[inline]
    pub fn baked_reaches(&self, from: u32, to: u32) -> bool {
        self.layer.network.reaches(self.mesh().cell(from).region, self.mesh().cell(to).region)
    }

    /// Whether a closed door or an obstacle is in the way of a straight walk.
    #[inline]
    pub fn is_blocked(&self, from: Spot, to: IVec2) -> bool {
        self.blockers.is_some_and(|blockers| blockers.cut(self.mesh(), [from.at, to], || from))
    }

    /// The cost of a straight walk, which is infinite if it cannot be made.
    #[inline]
    pub fn walk(&self, from: Spot, to: Spot) -> f64 {
        let cost = if self.has_areas() {
            self.mesh().price(from, to, self.prices)
        } else if self.mesh().sees(from, to) {
            distance(from.at, to.at)
        } else {
            f64::INFINITY
        };
        if cost.is_finite() && !self.is_blocked(from, to.at) { cost } else { f64::INFINITY }
    }

    #[inline]
    pub fn position(&self, spot: Spot) -> Position {
        self.agent.position(spot.cell, spot.at)
    }

    /// Starts loading what [`World::end`] will most likely need. On a large level that is a chain
    /// of cache misses, which can overlap the other end's.
    #[inline]
    pub fn prefetch(&self, position: Position) {
        let at = self
            .agent
            .nav
            .steps(position.point)
            .as_ivec2()
            .clamp(IVec2::splat(-Lattice::HORIZON), IVec2::splat(Lattice::HORIZON));
        if let Some(&cell) = self.mesh().buckets.at(at).first() {
            let sides = self.mesh().sides_of(cell);
            [0, sides.len() - 1].into_iter().for_each(|side| simd::prefetch(&sides[side]));
        }
    }

    /// A position as an end of a path, moved by at most `snap` steps and never through a wall.
    #[inline]
    pub fn end(&self, position: Position, snap: f64, finder: &mut Finder) -> Option<End> {
        let at = self.agent.nav.lattice_point(position, IVec2::ZERO)?;
        if self.agent.nav.catalog().floors.len() == 1
            && let Some(spot) = self.mesh().locate(at)
            && (self.overlay.is_none() || self.is_walkable(spot))
        {
            return Some(End { spot, point: position.point });
        }
        let goal = Goal {
            at,
            height: position.height,
            reach: snap + tolerance::ON_MESH,
            through_walls: false,
        };
        self.nearest(position, goal, finder, &mut { *self })
    }

    #[inline(never)]
    pub fn nearest(
        &self,
        position: Position,
        goal: Goal,
        finder: &mut Finder,
        wanted: &mut impl Wanted,
    ) -> Option<End> {
        let spot = finder.nearest(self.agent.ground(), goal, wanted)?;
        let moved = self.agent.nav.steps(position.point).distance(spot.at.as_dvec2());
        let stays = moved <= tolerance::ON_MESH;
        (moved <= goal.reach).then(|| End {
            spot,
            point: if stays { position.point } else { self.agent.nav.point(spot.at) },
        })
    }

    pub fn is_walkable(&self, spot: Spot) -> bool {
        self.cell(spot.cell) && !self.is_covered(spot)
    }
}

/// All that is walkable.
impl Wanted for World<'_> {
    fn cell(&self, cell: u32) -> bool {
        self.price_of(cell).is_finite()
    }

    fn cover_edges(&self, near: Bounds, edges: &mut Vec<[IVec2; 2]>) {
        let blockers = self.blockers.into_iter().flat_map(|blockers| blockers.near(near));
        edges.extend(blockers.flat_map(|blocker| blocker.shape.edges()));
    }

    fn is_covered(&self, spot: Spot) -> bool {
        self.blockers.is_some_and(|blockers| blockers.cover(spot))
    }
}
