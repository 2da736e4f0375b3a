//! What is exported, in the level file's own coordinates.

use std::collections::BTreeMap;

use anyhow::Result;
use navbake_picture::palette;
use navbake_runtime::{Frame, OwnedPath, Position};

use crate::query_setup::QuerySetup;
use crate::trips::Trips;

/// One object of the model.
pub struct Shape {
    pub name: String,
    /// As `#rrggbb`.
    pub colour: &'static str,
    /// How many points make one element: 3 for triangles, 2 for lines.
    pub corners: usize,
    pub points: Vec<[f64; 3]>,
}

pub fn all(setup: &QuerySetup, trips: &Trips, lift: f64) -> Result<Vec<Shape>> {
    let (file, nav) = (setup.file, &setup.file.nav);
    let point = |position: Position| {
        nav.to_level(position.with_height(position.height.unwrap_or(0.0) + lift as f32))
    };
    let mut surfaces = BTreeMap::<_, Vec<_>>::new();
    for cell in setup.agent.cells() {
        let points = surfaces
            .entry((cell.floor().index(), cell.area().map(|area| area.index())))
            .or_default();
        // A model's frame is the plan's mirror image.
        let order = if nav.frame() == Frame::Model { [0, 2, 1] } else { [0, 1, 2] };
        cell.for_each_triangle(|corners| points.extend(order.map(|corner| point(corners[corner]))));
    }
    let (floors, areas): (_, Vec<_>) = (navbake_notation::floor_names(nav), nav.areas().collect());
    let surface = |((floor, area), points): ((u32, Option<u32>), _)| {
        let name = format!("floor {}", floors[floor as usize]);
        let (name, colour) = match area.map(|area| area as usize) {
            Some(area) => (
                format!("{name} {}", areas[area].name),
                palette::DEAR_AREAS[area % palette::DEAR_AREAS.len()],
            ),
            None => (name, palette::floor(floor as usize + 1)),
        };
        Shape { name, colour, corners: 3, points }
    };
    let mut shapes: Vec<_> = surfaces.into_iter().map(surface).collect();

    let links = nav.links().filter(|link| setup.agent.can_use(link.id));
    let points = links.flat_map(|link| [link.from, link.to].map(point)).collect();
    shapes.push(Shape { name: "links".into(), colour: palette::LINK, corners: 2, points });
    let mut query = setup.query();
    for (number, ends) in (1..).zip(trips.ends(file)?) {
        let Ok(mut path) = trips.find(&mut query, ends).map(OwnedPath::from) else {
            crate::output::tell(
                "warning",
                format!("there is no path {number}; `navbake path` says why"),
            );
            continue;
        };
        query.drape(&mut path).map_err(|error| file.error(error))?;
        let points =
            path.as_path().steps().flat_map(|step| [step.from, step.to].map(point)).collect();
        shapes.push(Shape {
            name: format!("path {number}"),
            colour: palette::PATH,
            corners: 2,
            points,
        });
    }
    shapes.retain(|shape| !shape.points.is_empty());
    Ok(shapes)
}
