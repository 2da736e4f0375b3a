//! A game that is not sensible: where it points, what it asks for and what it changes.

use std::hint::black_box;

use fastrand::Rng;
use navbake_runtime::{
    AreaId, DoorId, LinkId, Nav, NodeId, Obstacle, ObstacleId, Overlay, Position,
};

const ODD_NUMBERS: [f32; 10] =
    [f32::NAN, f32::INFINITY, f32::MAX, 1e38, 1e12, 1e9, 1e-12, 1e-45, f32::MIN_POSITIVE, 0.0];

/// Goes through a file's lists, and keeps the positions.
fn read_all(nav: &Nav) -> Vec<Position> {
    // A world may have no ground at all.
    let mut places = vec![Position::new([0.0; 2])];
    places.extend(nav.links().flat_map(|link| [link.from, link.to]));
    places.extend(nav.markers().map(|marker| marker.position));
    places.extend(nav.outline().map(|edge| Position::new(edge.ends[0])));
    for agent in nav.agents() {
        black_box(agent.walkable_area());
        for cell in agent.cells() {
            places.extend(cell.vertices());
            black_box((cell.neighbours().last(), cell.area(), cell.is_missed()));
        }
        for node in agent.nodes().chain([NodeId::from_index(u32::MAX)]) {
            places.extend(agent.node_position(node));
            black_box(agent.edges(node).last());
        }
        places.extend(nav.doors().flat_map(|door| agent.door_outline(door.id)).flatten());
    }
    places
}

pub struct Game<'a> {
    pub nav: &'a Nav<'a>,
    places: Vec<Position>,
    pub rng: &'a mut Rng,
}

impl<'a> Game<'a> {
    pub fn new(nav: &'a Nav, rng: &'a mut Rng) -> Self {
        Self { nav, places: read_all(nav), rng }
    }

    pub fn odd_number(&mut self) -> f32 {
        let size = match self.rng.usize(..ODD_NUMBERS.len() + 5) {
            index if index < ODD_NUMBERS.len() => ODD_NUMBERS[index],
            _ => self.nav.resolution() * (45.0 * self.rng.f32()).exp2(),
        };
        if self.rng.u8(0..3) == 0 { -size } else { size }
    }

    /// Mostly below `count`.
    pub fn index(&mut self, count: usize) -> u32 {
        match self.rng.u8(0..16) {
            0 => u32::MAX,
            1 => count as u32,
            _ => self.rng.u32(..count.max(1) as u32),
        }
    }

    pub fn position(&mut self) -> Position {
        let [mut at, other] = [(); 2].map(|()| self.places[self.rng.usize(..self.places.len())]);
        let share = [0.0, 0.5, self.rng.f32(), self.rng.f32()][self.rng.usize(0..4)];
        at.point = [0, 1].map(|axis| at.point[axis] * (1.0 - share) + other.point[axis] * share);
        match self.rng.u8(0..16) {
            0 => at.point = [self.odd_number(), self.odd_number()],
            1 => at.point[self.rng.usize(0..2)] = self.odd_number(),
            2 => at.height = Some(self.odd_number()),
            3 => at.height = None,
            _ => {}
        }
        at
    }

    fn obstacle(&mut self) -> Obstacle {
        match self.rng.u8(0..6) {
            0 => Obstacle::circle(self.position(), self.odd_number()),
            1 | 2 => Obstacle::circle(self.position(), self.nav.resolution() * 5e5),
            _ => Obstacle::polygon((0..self.rng.u8(0..5)).map(|_| self.position().point)),
        }
    }

    pub fn change(&mut self, overlay: &mut Overlay) {
        let nav = self.nav;
        let any = ObstacleId::from_bits(self.rng.u64(0..3) << 32 | u64::from(self.index(2)));
        let (door, link) = (self.index(nav.doors().len()), self.index(nav.links().len()));
        let area = AreaId::from_index(self.index(nav.areas().len()));
        let outcome = match self.rng.u8(0..8) {
            0 | 1 => overlay.set_door_open(DoorId::from_index(door), self.rng.u8(0..4) == 0),
            2 => overlay.set_link_enabled(LinkId::from_index(link), self.rng.bool()),
            3 => overlay.set_area_cost(area, self.odd_number()),
            4 => overlay.set_area_cost(area, [f32::INFINITY, 0.1, 9.0][self.rng.usize(0..3)]),
            5 => overlay.add_obstacle(nav, self.obstacle()).map(drop),
            6 => overlay.move_obstacle(nav, any, self.obstacle()),
            _ => overlay.remove_obstacle(any),
        };
        black_box(outcome.is_ok());
    }
}
