//! What has changed in a level since it was baked.

mod blocked;
mod blocker;
mod blockers;
mod box_index;
mod corners;
mod filter;
mod follow;
mod obstacle;
mod places;
mod saved;
mod shape;

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use navbake_geometry::{Bounds, Lattice};
use navbake_model::Catalog;

pub(crate) use self::blocker::Blocker;
pub(crate) use self::blockers::Active;
use self::blockers::Blockers;
pub use self::filter::Filter;
pub(crate) use self::filter::Filtered;
pub use self::obstacle::Obstacle;
pub use self::saved::SavedOverlay;
use crate::history::{Event, History};
use crate::snapshot::stir;
use crate::{AgentId, AreaId, DoorId, LinkId, Nav, NavId, ObstacleId, OverlayError};

/// Closed doors, added obstacles, switched-off links and new costs, over a file that never changes.
///
/// A clone is cheap, and changes apart from its original: keep one for a faction that has keys, for
/// a unit that cannot swim, or to roll back to.
///
/// ```
/// use navbake_runtime::{Nav, NoPath, Overlay};
///
/// # let level = navbake::level::Level::from_json(r#"{"boundary": [[0,0],[20,0],[20,4],[0,4]],
/// #     "doors": [{"name": "gate", "polygon": [[9,0],[11,0],[11,4],[9,4]]}]}"#)?;
/// # let bytes = navbake::bake(&level, &navbake::Options::new())?.to_bytes();
/// let nav = Nav::from_bytes(&bytes)?;
/// let mut overlay = Overlay::new(&nav);
/// overlay.set_door_open(nav.door("gate").ok_or("no gate")?, false)?;
///
/// let mut query = nav.query().with_overlay(&overlay);
/// assert_eq!(query.cost([1.0, 2.0], [19.0, 2.0]), Err(NoPath::Unreachable));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay {
    nav: NavId,
    catalog: Arc<Catalog>,
    history: Arc<History>,
    revision: u64,
    /// The revision when a blocker that reaches from wall to wall last came or went.
    barrier_revision: u64,
    doors: usize,
    /// For each agent, the doors and then the obstacles.
    blockers: Arc<Vec<Blockers>>,
    /// A bit for each of those that is closed or present.
    active: Vec<u64>,
    active_count: usize,
    slots: Vec<Slot>,
    links_off: Vec<bool>,
    links_off_count: usize,
    /// As cells number areas.
    prices: Vec<f64>,
    is_repriced: bool,
    least_price: f64,
}

/// A place for an obstacle. Its generation counts the obstacles that it has held.
#[derive(Clone, Debug, Default)]
struct Slot {
    generation: u32,
    obstacle: Option<Obstacle>,
}

/// The kinds of change, for [`Overlay::revision`].
#[derive(Clone, Copy)]
enum Kind {
    Blocker = 1,
    Shape,
    Link,
    Price,
}

impl Overlay {
    /// The level as it was baked: doors open, links on, and no obstacles.
    pub fn new(nav: &Nav) -> Self {
        let catalog = nav.catalog();
        Self {
            nav: nav.snapshot.catalog_id,
            catalog: Arc::clone(&nav.snapshot.contents.catalog),
            history: Arc::default(),
            revision: 0,
            barrier_revision: 0,
            doors: catalog.doors.len(),
            blockers: Arc::new(nav.agents().map(Blockers::of_doors).collect()),
            active: vec![0; catalog.doors.len().div_ceil(64)],
            active_count: 0,
            slots: Vec::new(),
            links_off: vec![false; catalog.links.len()],
            links_off_count: 0,
            prices: nav.snapshot.prices.clone(),
            is_repriced: false,
            least_price: nav.snapshot.least_price,
        }
    }

    /// Whether it was made for this file, or [follows](Overlay::follow) this snapshot of a world.
    #[inline]
    pub fn belongs_to(&self, nav: &Nav) -> bool {
        self.nav == nav.snapshot.catalog_id
    }

    /// A number that changes whenever the overlay does. Two overlays have the same one only if they
    /// have had the same changes, so it also tells a clone that has gone its own way.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Opens or closes a door.
    #[inline]
    pub fn set_door_open(&mut self, door: DoorId, open: bool) -> Result<(), OverlayError> {
        if door.0 as usize >= self.doors {
            return Err(OverlayError::UnknownId);
        }
        self.set_active(door.0 as usize, !open);
        Ok(())
    }

    /// Whether a door is open. One that the file does not have is not.
    pub fn is_door_open(&self, door: DoorId) -> bool {
        (door.0 as usize) < self.doors && !self.is_active(door.0 as usize)
    }

    /// Switches a link on or off.
    pub fn set_link_enabled(&mut self, link: LinkId, enabled: bool) -> Result<(), OverlayError> {
        let off = self.links_off.get_mut(link.0 as usize).ok_or(OverlayError::UnknownId)?;
        if core::mem::replace(off, !enabled) == enabled {
            self.links_off_count =
                if enabled { self.links_off_count - 1 } else { self.links_off_count + 1 };
            let entry = &self.catalog.links[link.0 as usize];
            self.remember(self.bounds_of([entry.from.at, entry.to.at]), enabled);
            self.record(Kind::Link, link.0.into());
        }
        Ok(())
    }

    /// Whether a link is on. One that the file does not have is not.
    #[inline]
    pub fn is_link_enabled(&self, link: LinkId) -> bool {
        self.links_off.get(link.0 as usize) == Some(&false)
    }

    /// Gives an area a new cost for each unit of length. An infinite cost forbids it: it is then
    /// not walkable at all.
    pub fn set_area_cost(&mut self, area: AreaId, cost: f32) -> Result<(), OverlayError> {
        let index = (area.0 as usize).saturating_add(1);
        let entry = self.catalog.areas.get(area.0 as usize).ok_or(OverlayError::UnknownId)?;
        let (baked, bounds) = (entry.cost, self.bounds_of(entry.extent));
        let is_baked = cost == baked as f32;
        if !(is_baked || cost == f32::INFINITY || (1e-12..=1e12).contains(&cost)) {
            return Err(OverlayError::BadCost);
        }
        let price = if is_baked { baked } else { cost.into() };
        let before = core::mem::replace(&mut self.prices[index], price);
        if before != price {
            self.remember(bounds, price < before);
            self.least_price = self.prices.iter().copied().fold(1.0, f64::min);
            self.is_repriced =
                !self.prices[1..].iter().eq(self.catalog.areas.iter().map(|area| &area.cost));
            self.record(Kind::Price, u64::from(area.0) << 32 | u64::from(cost.to_bits()));
        }
        Ok(())
    }

    /// An area's present cost, if the file has it.
    pub fn area_cost(&self, area: AreaId) -> Option<f32> {
        self.prices[1..].get(area.0 as usize).map(|&price| price as f32)
    }

    /// Adds an obstacle, which each agent keeps its own radius from.
    pub fn add_obstacle(
        &mut self,
        nav: &Nav,
        obstacle: Obstacle,
    ) -> Result<ObstacleId, OverlayError> {
        let slot =
            self.slots.iter().position(|slot| slot.obstacle.is_none()).unwrap_or(self.slots.len());
        let generation =
            self.slots.get(slot).map_or(0, |slot| slot.generation).wrapping_add(1).max(1);
        self.place(nav, slot, Slot { generation, obstacle: Some(obstacle) })?;
        Ok(ObstacleId { slot: slot as u32, generation })
    }

    /// Gives an obstacle a new place or shape.
    pub fn move_obstacle(
        &mut self,
        nav: &Nav,
        id: ObstacleId,
        obstacle: Obstacle,
    ) -> Result<(), OverlayError> {
        if *self.obstacle(id).ok_or(OverlayError::UnknownId)? == obstacle {
            return Ok(());
        }
        self.place(
            nav,
            id.slot as usize,
            Slot { generation: id.generation, obstacle: Some(obstacle) },
        )
    }

    /// Takes an obstacle away.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), OverlayError> {
        self.obstacle(id).ok_or(OverlayError::UnknownId)?;
        self.slots[id.slot as usize].obstacle = None;
        self.set_active(self.doors + id.slot as usize, false);
        Ok(())
    }

    /// An obstacle, unless it has been removed.
    pub fn obstacle(&self, id: ObstacleId) -> Option<&Obstacle> {
        self.slots
            .get(id.slot as usize)
            .filter(|slot| slot.generation == id.generation)?
            .obstacle
            .as_ref()
    }

    /// All the obstacles.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> + Clone {
        (0..).zip(&self.slots).filter_map(|(slot, held)| {
            Some((ObstacleId { slot, generation: held.generation }, held.obstacle.as_ref()?))
        })
    }

    /// Fills a slot, which may be the one after the last.
    fn place(&mut self, nav: &Nav, index: usize, slot: Slot) -> Result<(), OverlayError> {
        if !self.belongs_to(nav) {
            return Err(OverlayError::WrongFile);
        }
        let hull = slot.obstacle.as_ref().map(|obstacle| obstacle.hull(nav)).transpose()?;
        let height = slot.obstacle.as_ref().and_then(Obstacle::height);
        let was_barrier = self.is_barrier(self.doors + index);
        if self.blockers[0].has(self.doors + index) && self.is_active(self.doors + index) {
            self.remember(self.blocker_bounds(self.doors + index), true);
        }
        for (blockers, agent) in Arc::make_mut(&mut self.blockers).iter_mut().zip(nav.agents()) {
            let blocker = hull
                .as_ref()
                .zip(slot.obstacle.as_ref())
                .map(|(hull, obstacle)| Blocker::of_obstacle(agent, hull, obstacle));
            blockers.set(self.doors + index, blocker.unwrap_or_default());
        }
        self.active.resize(self.active.len().max((self.doors + index) / 64 + 1), 0);
        self.set_active(self.doors + index, hull.is_some());
        self.remember(self.blocker_bounds(self.doors + index), false);
        self.record(Kind::Shape, (index as u64) << 32 | u64::from(height.map_or(0, f32::to_bits)));
        let span = slot.obstacle.iter().filter_map(Obstacle::span).flatten().map(f64::from);
        for number in hull.iter().flatten().flat_map(|point| point.to_array()).chain(span) {
            self.record(Kind::Shape, number.to_bits());
        }
        if was_barrier || self.is_barrier(self.doors + index) {
            self.barrier_revision = self.revision;
        }
        self.slots.resize_with(self.slots.len().max(index + 1), Slot::default);
        self.slots[index] = slot;
        Ok(())
    }

    fn is_barrier(&self, blocker: usize) -> bool {
        self.blockers.iter().any(|blockers| blockers.is_barrier(blocker))
    }

    #[inline]
    pub(crate) fn barrier_revision(&self) -> u64 {
        self.barrier_revision
    }

    fn is_active(&self, blocker: usize) -> bool {
        self.active[blocker / 64] >> (blocker % 64) & 1 == 1
    }

    #[inline]
    fn set_active(&mut self, blocker: usize, active: bool) {
        if self.is_active(blocker) != active {
            self.active[blocker / 64] ^= 1 << (blocker % 64);
            self.active_count = if active { self.active_count + 1 } else { self.active_count - 1 };
            self.remember(self.blocker_bounds(blocker), !active);
            self.record(Kind::Blocker, blocker as u64);
            if self.is_barrier(blocker) {
                self.barrier_revision = self.revision;
            }
        }
    }

    /// The box round a blocker, as the widest agent meets it.
    fn blocker_bounds(&self, blocker: usize) -> Bounds {
        self.blockers
            .iter()
            .map(|blockers| blockers.bounds(blocker))
            .fold(Bounds::EMPTY, Bounds::union)
    }

    /// The box round two points of the plan, which is everywhere if they are not known.
    fn bounds_of(&self, points: [[f64; 2]; 2]) -> Bounds {
        let steps = points.map(|point| self.catalog.lattice.to_steps(point));
        let bounds = Bounds::of(steps.map(|point| point.as_ivec2())).grown(Lattice::REACH >> 12);
        if steps.iter().all(|point| point.is_finite()) { bounds } else { Event::everywhere() }
    }

    /// Notes where the next change to be recorded is, and whether it may make a way better.
    fn remember(&mut self, bounds: Bounds, opens: bool) {
        let event = if opens { Event::Opened(bounds) } else { Event::Closed(bounds) };
        Arc::make_mut(&mut self.history).push(self.revision, event);
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    #[inline]
    fn record(&mut self, change: Kind, detail: u64) {
        self.revision = stir(stir(self.revision, change as u64), detail);
    }

    #[inline]
    pub(crate) fn least_price(&self) -> f64 {
        self.least_price
    }

    #[inline]
    pub(crate) fn is_as_baked(&self) -> bool {
        self.active_count == 0 && self.links_off_count == 0 && !self.is_repriced
    }

    #[inline]
    pub(crate) fn is_repriced(&self) -> bool {
        self.is_repriced
    }

    #[inline]
    pub(crate) fn prices(&self) -> &Vec<f64> {
        &self.prices
    }

    #[inline]
    pub(crate) fn active(&self, agent: AgentId) -> Option<Active<'_>> {
        (self.active_count > 0)
            .then(|| Active { all: &self.blockers[agent.0 as usize], bits: &self.active })
    }
}
