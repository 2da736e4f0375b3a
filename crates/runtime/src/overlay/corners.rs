//! The places at which a path can bend round a door or an obstacle.

use navbake_geometry::exact::{round, side};
use navbake_geometry::{Corner, DVec2, IVec2, tolerance};
use navbake_model::{Mesh, RayEnd, Spot};

use super::Blocker;

/// The end of a blocker's reach on a slope is looked for at so many points of a line,
const SAMPLES: u8 = 16;
/// along each of its edges and so many lines across it in each direction.
const CHORDS: u8 = 7;

impl Blocker {
    /// Visits its corners, on each sheet that it blocks. If a slope takes the ground out of its
    /// reach, that has no exact corners, and points just clear of it stand in.
    pub fn for_each_corner(&self, mesh: &Mesh, visit: &mut dyn FnMut(Spot, Corner)) {
        for &[before, at, after] in
            self.shape.vertices.iter().filter(|&&[a, b, c]| side(a, b, c) > 0)
        {
            let mut last = None;
            for spot in mesh.spots(at) {
                let sheet = Some(mesh.sheet(spot.cell));
                if sheet != last && self.stands_on(mesh, spot.cell, at) {
                    last = sheet;
                    visit(spot, Corner::new(before - at, after - at));
                }
            }
        }
        if !self.may_end_on_a_slope {
            return;
        }
        for edge in self.shape.edges() {
            let [from, to] = edge.map(IVec2::as_dvec2);
            let outward = (from - to).normalize_or_zero().perp() * tolerance::NOISE;
            self.sample(mesh, [from + outward, to + outward], true, visit);
        }
        let [min, max] = [self.shape.bounds.min(), self.shape.bounds.max()].map(IVec2::as_dvec2);
        for chord in 1..=CHORDS {
            let at = min.lerp(max, f64::from(chord) / f64::from(CHORDS + 1));
            self.sample(mesh, [at.with_x(min.x), at.with_x(max.x)], false, visit);
            self.sample(mesh, [at.with_y(min.y), at.with_y(max.y)], false, visit);
        }
    }

    /// Visits the points of a line that are out of its reach, and next to one that is not.
    fn sample(
        &self,
        mesh: &Mesh,
        [from, to]: [DVec2; 2],
        is_an_edge: bool,
        visit: &mut dyn FnMut(Spot, Corner),
    ) {
        let point = |index: u8| round(from.lerp(to, f64::from(index) / f64::from(SAMPLES)));
        for index in (0..=SAMPLES).filter(|&index| is_an_edge || self.shape.covers(point(index))) {
            for spot in mesh.spots(point(index)) {
                let is_reached = |next: u8| {
                    matches!(mesh.ray(spot, point(next), |_| {}),
                        RayEnd::Arrived(cell) if self.stands_on(mesh, cell, point(next)))
                };
                if !self.stands_on(mesh, spot.cell, spot.at)
                    && [index.max(1) - 1, (index + 1).min(SAMPLES)].into_iter().any(is_reached)
                {
                    visit(spot, Corner::FREE);
                }
            }
        }
    }
}
