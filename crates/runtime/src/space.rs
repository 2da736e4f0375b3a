//! One agent's free space, as an overlay has changed it.

use alloc::vec::Vec;

use navbake_geometry::exact::distance;
use navbake_geometry::{Bounds, IVec2, tolerance};
use navbake_index::{Index, Reader};
use navbake_model::{Layer, Mesh, NONE, Prices, Snapper, Spot, SpotFilter, Target};

use crate::overlay::Active;
use crate::{AgentInfo, NoPath, Overlay, Position};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Space<'a> {
    pub agent: AgentInfo<'a>,
    pub layer: &'a Layer<'a>,
    pub index: Option<&'a Index<'a>>,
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

impl<'a> Space<'a> {
    #[inline]
    pub fn new(agent: AgentInfo<'a>, overlay: Option<&'a Overlay>) -> Self {
        let overlay = overlay.filter(|overlay| !overlay.is_as_baked());
        Self {
            agent,
            layer: agent.layer(),
            index: agent.index(),
            prices: overlay.map_or(&agent.nav.snapshot.prices, |overlay| overlay.prices()),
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
        !self.layer.links.is_empty()
    }

    /// Whether its paths are the shortest.
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.index.is_none_or(Index::is_exact)
    }

    /// Whether a way that the network misses is no way. In format version 1, waypoints and floods
    /// were the only routes through the level as it was baked.
    pub fn keeps_to_network(&self) -> bool {
        !self.is_exact() && self.overlay.is_none() && self.agent.nav.catalog().is_from_version_1
    }

    /// The index, if its network leads wherever there is a way.
    pub fn complete_index(&self) -> Option<&'a Index<'a>> {
        self.index.filter(|index| index.is_exact() || self.keeps_to_network())
    }

    /// Whether the mesh's regions and the links between them tell all that can be reached.
    pub fn regions_tell_reach(&self) -> bool {
        self.overlay.is_none() && !self.keeps_to_network()
    }

    #[inline]
    pub fn reader(&self, index: &'a Index<'a>) -> Reader<'a> {
        Reader { index, mesh: self.mesh(), prices: self.prices }
    }

    /// The least that a step on foot costs anywhere.
    #[inline]
    pub fn least_price(&self) -> f64 {
        self.overlay.map_or(self.agent.nav.snapshot.least_price, Overlay::least_price)
    }

    /// The least that any way costs for each step between its ends, by the links too.
    pub fn least_rate(&self) -> f64 {
        let nav = self.agent.nav;
        let links = self.layer.links.ends().iter().zip(&nav.catalog().links);
        let rates = links.filter_map(|(ends, link)| {
            ends.map(|[from, to]| link.cost * nav.steps_per_unit / distance(from.at, to.at))
        });
        rates.fold(self.least_price(), f64::min)
    }

    #[inline]
    pub fn price_of(&self, cell: u32) -> f64 {
        self.prices[usize::from(self.mesh().cell(cell).area)]
    }

    pub fn is_switched_off(&self, link: u32) -> bool {
        link != NONE
            && self.overlay.is_some_and(|overlay| !overlay.is_link_enabled(crate::LinkId(link)))
    }

    /// Whether a closed door or an obstacle is in the way of a straight walk.
    #[inline]
    pub fn is_blocked(&self, from: Spot, to: IVec2) -> bool {
        self.blockers
            .is_some_and(|blockers| blockers.cutter(self.mesh(), [from.at, to], &|| from).is_some())
    }

    /// The cost of a straight walk if no door or obstacle is in its way. It is infinite if it
    /// cannot be made even then.
    #[inline]
    pub fn open_walk(&self, [from, to]: [Spot; 2]) -> f64 {
        if self.has_areas() {
            self.mesh().price(from, to, self.prices)
        } else if self.mesh().sees(from, to) {
            distance(from.at, to.at)
        } else {
            f64::INFINITY
        }
    }

    /// The cost of a straight walk, which is infinite if it cannot be made.
    #[inline]
    pub fn walk(&self, from: Spot, to: Spot) -> f64 {
        let cost = self.open_walk([from, to]);
        if cost.is_finite() && !self.is_blocked(from, to.at) { cost } else { f64::INFINITY }
    }

    #[inline]
    pub fn position(&self, spot: Spot) -> Position {
        self.agent.position(spot.cell, spot.at)
    }

    /// A position as an end of a path, moved by at most `snap` steps and never through a wall.
    #[inline]
    pub fn end(&self, position: Position, snap: f64, snapper: &mut Snapper) -> Option<End> {
        let at = self.agent.nav.lattice_point(position, IVec2::ZERO)?;
        let hinted = if position.hint == 0 { None } else { self.follow_hint(position, at) };
        let mesh = self.mesh();
        if let Some(spot) = hinted.or_else(|| {
            if mesh.measures.is_layered {
                mesh.locate_at_height(at, position.height?)
            } else {
                mesh.locate(at)
            }
        }) && (self.overlay.is_none() || self.is_walkable(spot))
        {
            return Some(End { spot, point: position.point });
        }
        let goal = Target {
            at,
            height: position.height,
            radius: snap + tolerance::ON_MESH,
            through_walls: false,
        };
        self.nearest(position, goal, snapper, &mut { *self })
    }

    /// A position's spot, if the cell that it remembers leads straight to what a search would find.
    #[inline(never)]
    fn follow_hint(&self, position: Position, at: IVec2) -> Option<Spot> {
        let (mesh, height) = (self.mesh(), position.height);
        let spot = mesh.locate_from(position.hint - 1, at)?;
        // Other ground is at least a climb away, or it would be part of the same sheet.
        let is_on_it = || height.is_some_and(|height| mesh.is_level_with(spot, height, 0.25));
        (!mesh.measures.is_layered || is_on_it()).then_some(spot)
    }

    #[inline(never)]
    pub fn nearest(
        &self,
        position: Position,
        goal: Target,
        snapper: &mut Snapper,
        filter: &mut impl SpotFilter,
    ) -> Option<End> {
        let spot = snapper.nearest(self.mesh(), goal, filter)?;
        let moved = self.agent.nav.steps(position.point).distance(spot.at.as_dvec2());
        let stays = moved <= tolerance::ON_MESH;
        (moved <= goal.radius).then(|| End {
            spot,
            point: if stays { position.point } else { self.agent.nav.point(spot.at) },
        })
    }

    /// Why a position has no spot: as given, unless its tile is not loaded.
    #[cold]
    pub fn why_off_mesh(&self, position: Position, otherwise: NoPath) -> NoPath {
        let (Some(tiling), steps) = (self.mesh().tiling, self.agent.nav.steps(position.point))
        else {
            return otherwise;
        };
        let tiles = (steps / f64::from(tiling.width())).floor();
        let key = [0, 1].map(|axis| tiling.origin[axis].saturating_add(tiles[axis] as i64));
        if steps.is_finite() && self.mesh().is_unloaded(key) {
            NoPath::NotLoaded
        } else {
            otherwise
        }
    }

    /// Why no way was found between two spots.
    #[cold]
    pub fn why_unreachable(&self, ends: [Spot; 2]) -> NoPath {
        let (links, [from, to]) = (&self.layer.links, ends.map(|end| self.mesh().region(end.cell)));
        let (mut leads_out, mut leads_in) = (false, false);
        for region in self.mesh().regions_beside_unloaded(self.agent.radius_in_steps()) {
            leads_out |= links.reaches(from, region);
            leads_in |= links.reaches(region, to);
        }
        if leads_out && leads_in { NoPath::NotLoaded } else { NoPath::Unreachable }
    }

    pub fn is_walkable(&self, spot: Spot) -> bool {
        self.cell(spot.cell) && !self.is_covered(spot)
    }
}

/// All that is walkable.
impl SpotFilter for Space<'_> {
    fn cell(&self, cell: u32) -> bool {
        self.price_of(cell).is_finite()
    }

    fn cover_edges(&self, near: Bounds, edges: &mut Vec<[IVec2; 2]>) {
        let blockers = self.blockers.into_iter().flat_map(|blockers| blockers.near(near));
        edges.extend(blockers.flat_map(|blocker| blocker.shape.edges()));
    }

    fn is_covered(&self, spot: Spot) -> bool {
        self.blockers.is_some_and(|blockers| blockers.cover(self.mesh(), spot))
    }

    fn is_between(&self, from: IVec2, to: Spot) -> bool {
        let clearance = self.agent.radius_in_steps() + tolerance::MARGIN;
        let mut near = self.blockers.into_iter().flat_map(|it| it.near(Bounds::of([from, to.at])));
        near.any(|it| {
            it.stands_on(self.mesh(), to.cell, to.at)
                && it.shape.core_is_entered([from, to.at], clearance)
        })
    }
}
