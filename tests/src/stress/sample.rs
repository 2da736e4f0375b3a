//! An awkward level, somewhere and at some scale, with options to bake it by.

use std::f64::consts::TAU;

use fastrand::Rng;
use navbake::{Error, NetworkKind, Options, TableKind, bake};
use navbake_level::Level;

use crate::Point;
use crate::scenes::{Patchwork, Scene, awkward};

/// A level and its options, all drawn from one seed.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The shapes, before they are turned, scaled and moved.
    pub scene: Scene,
    /// The floors, if it is cut into any.
    pub patchwork: Option<Patchwork>,
    /// Each agent's radius, before scaling.
    pub radii: Vec<f64>,
    /// The simplifying tolerance, before scaling.
    pub simplify: f64,
    /// The kind of network.
    pub network: NetworkKind,
    /// The kind of table.
    pub table: TableKind,
    /// What the scene is scaled by.
    pub unit: f64,
    turn: Point,
    offset: Point,
}

impl Sample {
    /// The sample with this seed.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let unit = if rng.bool() { 1.0 } else { 10_f64.powf(14.0 * rng.f64() - 8.0) };
        let angle = [0.0, rng.f64() * TAU, rng.f64() * TAU, 1e-6 * rng.f64()][rng.usize(0..4)];
        let away = [0.0, 0.0, 0.0, -10.0, 300.0, 1e5][rng.usize(0..6)];
        let radius = |rng: &mut Rng| [0.0, 0.0, 1e-5, 0.3, 0.5, 1.0, rng.f64()][rng.usize(0..7)];
        let any_network = NetworkKind::ALL[rng.usize(..NetworkKind::ALL.len())];
        Self {
            scene: awkward(rng.u64(..)),
            patchwork: (rng.u8(0..3) == 0).then(|| Patchwork::random(rng.u64(..))),
            radii: (0..1 + rng.u8(0..8) / 7).map(|_| radius(rng)).collect(),
            simplify: if rng.u8(0..6) == 0 { rng.f64() } else { 0.0 },
            network: if rng.u8(0..3) == 0 { any_network } else { NetworkKind::Corners },
            table: TableKind::ALL[rng.usize(..TableKind::ALL.len())],
            unit,
            turn: Point::from_angle(angle),
            offset: Point::new(away, 0.7 * away),
        }
    }

    /// Where a point of the scene is in the level.
    pub fn to_level(&self, point: Point) -> Point {
        (self.turn.rotate(point) + self.offset) * self.unit
    }

    /// The inverse of [`to_level`](Self::to_level).
    pub fn to_scene(&self, point: Point) -> Point {
        Point::new(self.turn.x, -self.turn.y).rotate(point / self.unit - self.offset)
    }

    /// How far, in the scene, the baker's margins may move a border.
    pub fn slack(&self) -> f64 {
        if self.offset.x == 300.0 { 1e-3 } else { 1e-4 }
    }

    /// The level as the baker takes it.
    pub fn level(&self) -> Level {
        let level = match &self.patchwork {
            Some(floors) => floors.level(&self.scene, self.unit, |point| self.to_level(point)),
            None => {
                let mut scene = self.scene.clone().moved(|point| self.to_level(point));
                scene.links.iter_mut().for_each(|link| link.cost *= self.unit);
                scene.level()
            }
        };
        let mut level = level.into_builder();
        for floor in level.floors_mut() {
            let place = |at: u8| Point::new((at % 4 * 4 + 2).into(), (at / 4 * 4 + 2).into());
            floor.waypoints.extend((0..12).map(|at| self.to_level(place(at)).to_array()));
        }
        level.build().expect("a valid level")
    }

    /// The baked file, or `None` if the level is refused for a reason that it can well have.
    pub fn bake(&self) -> Result<Option<Vec<u8>>, Error> {
        let mut options = Options::new()
            .with_network(self.network)
            .with_table(self.table)
            .with_spacing(2.0 * self.unit)
            .with_simplify(self.simplify * self.unit);
        for (index, radius) in self.radii.iter().enumerate() {
            options = options.with_agent(index.to_string(), radius * self.unit);
        }
        match bake(&self.level(), &options) {
            Ok(baked) => Ok(Some(baked.to_bytes())),
            Err(Error::NothingWalkable | Error::NoRoom { .. } | Error::NoNodes { .. }) => Ok(None),
            Err(Error::LinkOffMesh { .. }) if self.simplify > 0.0 => Ok(None),
            Err(error) => Err(error),
        }
    }
}
