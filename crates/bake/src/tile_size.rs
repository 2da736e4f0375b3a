//! How wide a level's tiles should be, from how many points it has.

use navbake_level::{Ground, Level};

use crate::Options;
use crate::lattice::ground_bounds;

/// Meshing a level in one piece takes about 400 bytes for each point and agent, and tile by tile
/// about a third of that. With more points than this it is cut up.
const MOST_POINTS_IN_ONE_PIECE: usize = 2_000_000;
/// Such tiles are wide enough to add few cells.
const POINTS_IN_A_LARGE_TILE: f64 = 8_000.0;

/// The options, with a tile size if the level is too large to mesh in one piece.
pub(crate) fn for_size(level: &Level, options: &Options) -> Options {
    let (mut options, agents) = (options.clone(), options.agents());
    if level.scenery().is_none() && points(level) * agents.len() > MOST_POINTS_IN_ONE_PIECE {
        let [min, max] = ground_bounds(level);
        let (size, radius) =
            ((max - min).max_element(), agents.iter().map(|it| it.1.radius).fold(0.0, f64::max));
        let width =
            width_holding(level, POINTS_IN_A_LARGE_TILE).max(32.0 * radius).max(size / 256.0);
        options.tile_size = options.tile_size.or((width < size / 2.0).then_some(width));
    }
    options
}

/// The width of a square that holds so many of the level's points, on average.
pub(crate) fn width_holding(level: &Level, count: f64) -> f64 {
    let [min, max] = ground_bounds(level);
    ((max - min).element_product() * count / points(level) as f64).sqrt()
}

fn points(level: &Level) -> usize {
    let of_floors = level.floors().iter().map(|floor| {
        let (ground, triangles) = match &floor.ground {
            Ground::Flat { polygons, .. } => (&polygons[..], 0),
            Ground::Surface(triangles) => (&[][..], triangles.len()),
        };
        let rings = ground
            .iter()
            .chain(&floor.obstacles)
            .chain(&floor.see_through)
            .flat_map(|polygon| polygon.rings());
        triangles
            + rings
                .chain(floor.walls.iter().chain(&floor.fences).map(Vec::as_slice))
                .map(<[_]>::len)
                .sum::<usize>()
    });
    let objects = level.scenery().into_iter().flat_map(|scenery| &scenery.objects);
    of_floors.chain(objects.map(|object| object.triangles.len() / 4)).sum::<usize>().max(1)
}

#[cfg(test)]
mod tests {
    use navbake_level::{Floor, Polygon};

    use super::*;
    use crate::{Error, bake};

    /// A field of 40,000 points.
    fn field() -> Level {
        let mut floor = Floor::flat(Polygon::rectangle([0.0; 2], [400.0; 2]));
        let corners = (0..10_000).map(|it| [it % 100, it / 100].map(|it| f64::from(4 * it + 1)));
        floor.obstacles.extend(corners.map(|min| Polygon::rectangle(min, min.map(|it| it + 1.0))));
        Level::from_floor(floor).unwrap()
    }

    #[test]
    fn a_level_is_cut_up_only_if_it_is_too_large_for_one_piece() {
        let agents =
            |count| (0..count).fold(Options::new(), |all, it| all.with_agent(format!("{it}"), 0.1));
        assert_eq!(for_size(&field(), &agents(40)).tile_size, None);
        let width = for_size(&field(), &agents(60)).tile_size.unwrap();
        assert!((100.0..200.0).contains(&width), "{width}");
        assert_eq!(for_size(&field(), &agents(60).with_tile_size(16.0)).tile_size, Some(16.0));
    }

    #[test]
    fn tiles_that_outgrow_the_file_are_refused_by_name() {
        let options = Options::new().with_tile_size(32.0).with_max_size(100_000);
        let Err(Error::PastLimit { problem }) = bake(&field(), &options) else { panic!("baked") };
        assert!(problem.contains("navmesh alone") && problem.contains("100.0 kB"), "{problem}");
    }
}
