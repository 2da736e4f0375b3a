//! The surface of a level that is drawn as flat shapes: each floor is a sheet.

mod free_space;
mod ground;
mod outline;
mod seams;
mod shapes;

use navbake_geometry::{Clearance, Region, Tangled, tolerance};
use navbake_level::Polygon;

use self::free_space::Floors;
pub use self::shapes::{FloorShapes, expand, fill, footprint, prune_polygon};
use crate::{Occluders, Patch, Scope, Sheet, Surface};

/// Some floors on the lattice, with their seams found for one climb. It serves any radius.
#[derive(Debug)]
pub struct FloorPlan<'a> {
    floors: Floors<'a>,
    /// The sheets of an agent with no radius.
    bare: Vec<Sheet>,
}

impl<'a> FloorPlan<'a> {
    /// Floors join where their borders run together no more than `climb` apart in height. That is
    /// `None` on a level without heights.
    pub fn new(
        shapes: &'a [FloorShapes],
        scope: Scope,
        climb: Option<f64>,
    ) -> Result<Self, Tangled> {
        let floors = Floors::new(shapes, scope.lattice, climb.unwrap_or(0.0));
        let sheet = |((sheet, shapes), free): ((u32, &FloorShapes), Region)| {
            let covered = &floors.grounds[sheet as usize];
            let ground = climb.map(|_| ground::facets(scope, &shapes.ground, covered));
            Ok(Sheet {
                floor: shapes.floor,
                patches: shapes.areas.iter().map(|it| patch(scope, it.0, &it.1)).collect(),
                ground: ground.transpose()?.unwrap_or_default(),
                outline: outline::edges(&floors, scope, sheet, &free),
                free,
            })
        };
        let bare = (0..).zip(shapes).zip(floors.free_space(0.0)).map(sheet);
        Ok(Self { bare: bare.collect::<Result<_, _>>()?, floors })
    }

    /// Where an agent of this radius can stand.
    pub fn surface(&self, radius: f64) -> Surface {
        let mut sheets = self.bare.clone();
        if radius > 0.0 {
            let free = self.floors.free_space(radius);
            sheets.iter_mut().zip(free).for_each(|(sheet, free)| sheet.free = free);
        }
        Surface { sheets, seams: self.floors.seams.index.all().to_vec(), occluders: None }
    }

    /// The outlines of its sheets, as what blocks sight.
    pub fn into_occluders(self) -> Occluders {
        Occluders::Outlines(self.bare.into_iter().map(|sheet| sheet.outline).collect())
    }
}

fn patch(scope: Scope, area: u16, polygons: &[Polygon]) -> Patch {
    // The margin leaves no strip of ordinary ground between an area and a wall that it abuts.
    let margin = Clearance::new(0.0, tolerance::MARGIN);
    Patch { area, region: footprint(scope.lattice, polygons, margin) }
}
