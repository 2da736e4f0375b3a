//! How a level file's coordinates map to the plan that paths are measured in.

use serde::{Deserialize, Serialize};

/// The coordinate system of a level file.
///
/// The *plan* is the level seen from above: `[x, y, height]`, in the unit that lengths have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Frame {
    /// The file's `x, y, height` are the plan's, and y points up the page.
    #[default]
    Plan,
    /// As [`Frame::Plan`], but y points down the page, as in tile editors, images and SVG.
    YDown,
    /// A 3D model whose second coordinate is the height: the plan is its `x, z`.
    Model,
    /// Degrees of longitude and latitude. The plan is in metres east and north of this centre.
    Geographic {
        /// Degrees east.
        longitude: f64,
        /// Degrees north.
        latitude: f64,
    },
}

impl Frame {
    /// Maps a point of the file to `[x, y, height]`. A flat file's third coordinate is 0.
    pub fn to_plan(self, [a, b, c]: [f64; 3]) -> [f64; 3] {
        match self {
            Self::Plan | Self::YDown => [a, b, c],
            Self::Model => [a, c, b],
            Self::Geographic { longitude, latitude } => {
                let [east, north] = metres_per_degree(latitude);
                [wrap_degrees(a - longitude) * east, (b - latitude) * north, c]
            }
        }
    }

    /// The inverse of [`Frame::to_plan`].
    pub fn to_level(self, [x, y, height]: [f64; 3]) -> [f64; 3] {
        match self {
            Self::Plan | Self::YDown => [x, y, height],
            Self::Model => [x, height, y],
            Self::Geographic { longitude, latitude } => {
                let [east, north] = metres_per_degree(latitude);
                [wrap_degrees(longitude + x / east), latitude + y / north, height]
            }
        }
    }

    /// Whether the plan's y points down the page when the level is seen from above.
    pub fn is_y_down(self) -> bool {
        matches!(self, Self::YDown | Self::Model)
    }
}

/// Brings a longitude that has passed the date line back into -180..=180.
fn wrap_degrees(degrees: f64) -> f64 {
    if degrees.abs() > 180.0 { degrees - 360.0_f64.copysign(degrees) } else { degrees }
}

/// The WGS 84 ellipsoid's scale at a latitude. One scale for the whole level keeps the file's
/// straight lines straight.
fn metres_per_degree(latitude: f64) -> [f64; 2] {
    const EQUATOR_RADIUS: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
    let (sin, cos) = libm::sincos(latitude.to_radians());
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let across = EQUATOR_RADIUS / libm::sqrt(flattening);
    let along = across * (1.0 - ECCENTRICITY_SQUARED) / flattening;
    [(across * cos).to_radians(), along.to_radians()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_degree_at_45_north_has_its_published_lengths() {
        let frame = Frame::Geographic { longitude: 10.0, latitude: 45.0 };
        let [east, north, _] = frame.to_plan([11.0, 46.0, 0.0]);
        assert!((east - 78_847.0).abs() < 1.0, "{east}");
        assert!((north - 111_132.0).abs() < 1.0, "{north}");
    }

    #[test]
    fn a_level_may_lie_across_the_date_line() {
        let frame = Frame::Geographic { longitude: 179.999, latitude: 0.0 };
        let plan = frame.to_plan([-179.999, 0.0, 0.0]);
        assert!((plan[0] - 222.64).abs() < 0.01);
        assert!((frame.to_level(plan)[0] + 179.999).abs() < 1e-9);
    }
}
