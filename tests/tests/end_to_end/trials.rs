//! Runs a check on many seeded levels, and shrinks the first level that fails it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use navbake_level::Level;
use navbake_tests::scenes::{self, Grid, Scene};
use navbake_tests::{Point, tolerance};

use crate::changes::Before;

/// A check's verdict: the query, what was expected and what came instead.
pub type Verdict = Result<(), String>;

/// Makes a level from a seed.
pub type Family = fn(u64) -> Trial;

/// One family of each kind of static level.
pub const MIXED: [Family; 5] = [
    |seed| scenes::rotated_shapes(seed).into(),
    |seed| scenes::lattice_boxes(seed).into(),
    |seed| scenes::tangled_shapes(seed).into(),
    |seed| scenes::turned_lattice(seed).into(),
    |seed| Grid::random(seed).into(),
];

/// A level and an agent.
#[derive(Clone)]
pub struct Trial {
    pub scene: Scene,
    /// What the baker gets in place of the scene.
    grid: Option<Grid>,
    pub radius: f64,
    /// What the scene has been scaled by.
    pub unit: f64,
    /// The level that is baked, if an overlay must turn it into `scene`.
    pub before: Option<Before>,
    seed: u64,
}

impl From<Scene> for Trial {
    fn from(scene: Scene) -> Self {
        Self { scene, grid: None, radius: 0.0, unit: 1.0, before: None, seed: 0 }
    }
}

impl From<Grid> for Trial {
    fn from(grid: Grid) -> Self {
        let scene = grid.scene();
        Self { grid: Some(grid), unit: 0.5, ..scene.into() }
    }
}

impl Trial {
    /// The same trial, larger or smaller and elsewhere.
    pub fn placed(self, unit: f64, offset: Point) -> Self {
        Self { scene: self.scene.moved(|point| point * unit + offset), unit, ..self }
    }

    pub fn level(&self) -> Level {
        let baked = self.before.as_ref().map_or(&self.scene, |before| &before.scene);
        let Some(grid) = &self.grid else { return baked.level() };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("grid.map");
        std::fs::write(&path, grid.to_map()).unwrap();
        navbake_import::load(path, &navbake_import::Options::new()).unwrap().level
    }

    pub fn rng(&self) -> Rng {
        Rng::with_seed(self.seed.wrapping_mul(0x9e37_79b9) + 1)
    }

    /// How far a point may be from where it should: a few of the baker's margins.
    pub fn slack(&self) -> f64 {
        // Positions are f32, and relative to zero unless the level is very far from it.
        let (min, max) = self.scene.bounds();
        let (size, reach) = (self.scene.size(), min.abs().max(max.abs()).max_element());
        3e-6 * if reach < 32.0 * size { reach.max(size) } else { size }
    }

    /// Whether two lengths, or two lacks of a path, are the same.
    pub fn agree(&self, got: Option<f64>, expected: Option<f64>) -> bool {
        match (got, expected) {
            (Some(got), Some(expected)) => {
                (got - expected).abs() <= tolerance(expected / self.unit) * self.unit
            }
            _ => got == expected,
        }
    }

    /// The trial with one shape fewer, in every way.
    fn simpler(&self) -> Vec<Self> {
        fn without<T>(trial: &Trial, list: fn(&mut Scene) -> &mut Vec<T>) -> Vec<Trial> {
            let drop_one = |index| {
                let mut simpler = trial.clone();
                list(&mut simpler.scene).remove(index);
                simpler
            };
            (0..list(&mut trial.scene.clone()).len()).map(drop_one).collect()
        }
        if self.grid.is_some() {
            return Vec::new();
        }
        let lists = [
            without(self, |scene| &mut scene.obstacles),
            without(self, |scene| &mut scene.walls),
            without(self, |scene| &mut scene.areas),
            without(self, |scene| &mut scene.doors),
            without(self, |scene| &mut scene.links),
        ];
        lists.concat()
    }
}

/// Returns the message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use require;

/// Runs `check` on `count` levels of each family, half of them at radius 0.
/// `NAVBAKE_EFFORT=100` runs a hundred times as many.
pub fn for_all(families: &[Family], count: u64, check: impl Fn(&Trial) -> Verdict) {
    for_radii(families, &RADII, count, check);
}

/// On the lattice, 1 exactly fills a gap.
const RADII: [f64; 6] = [0.0, 0.3, 0.0, 0.7, 0.0, 1.0];

/// Runs `check` on some of the levels that [`for_all`] would come to.
pub fn for_seeds(families: &[Family], seeds: &[u64], check: impl Fn(&Trial) -> Verdict) {
    run(families, &RADII, seeds.iter().copied(), check);
}

/// [`for_all`], with the levels taking these radii in turn.
pub fn for_radii(
    families: &[Family],
    radii: &[f64],
    count: u64,
    check: impl Fn(&Trial) -> Verdict,
) {
    run(families, radii, 0..count * effort(), check);
}

fn run(
    families: &[Family],
    radii: &[f64],
    seeds: impl Iterator<Item = u64>,
    check: impl Fn(&Trial) -> Verdict,
) {
    let judge = |trial: &Trial| {
        catch_unwind(AssertUnwindSafe(|| check(trial)))
            .unwrap_or_else(|_| Err("a panic".to_owned()))
    };
    let mut failures = Vec::new();
    for seed in seeds {
        let radius = radii[seed as usize % radii.len()];
        for family in families {
            let trial = family(seed);
            let trial = Trial { radius: radius * trial.unit, seed, ..trial };
            failures.extend(judge(&trial).err().map(|fault| (trial, fault)));
        }
    }
    let seeds: Vec<_> = failures.iter().map(|(trial, _)| trial.seed).take(20).collect();
    let failed = failures.len();
    let Some((mut trial, mut fault)) = failures.into_iter().next() else { return };
    while let Some(simpler) =
        trial.simpler().into_iter().find_map(|t| judge(&t).err().map(|fault| (t, fault)))
    {
        (trial, fault) = simpler;
    }
    let level = trial.grid.as_ref().map_or_else(|| trial.scene.to_json(), Grid::to_map);
    panic!(
        "{failed} levels failed, with seeds {seeds:?}. At radius {}: {fault}\n{level}",
        trial.radius
    );
}

/// How many times the usual number of levels to try.
pub fn effort() -> u64 {
    std::env::var("NAVBAKE_EFFORT")
        .map_or(1, |effort| effort.parse().expect("a whole NAVBAKE_EFFORT"))
}
