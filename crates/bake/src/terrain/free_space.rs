//! Where an agent's centre can be on each floor.

use navbake_geometry::{Clearance, Lattice, Region, Solids, tolerance};
use navbake_level::Ground;
use rayon::prelude::*;

use super::{Terrain, expand, steps};

/// The most seams in a row that a solid's clearance reaches across, as on a flight of stairs whose
/// every step is a floor.
const MOST_SEAMS: usize = 16;

impl Terrain<'_> {
    pub(super) fn regions(&self, radius: f64) -> Vec<Region> {
        let radius = radius / self.lattice.step();
        if radius > f64::from(Lattice::REACH) / 2.0 {
            return Vec::new();
        }
        let clearance = Clearance::new(radius, tolerance::MARGIN);
        // Such a floor's border is all true border, and with no radius it can stay exact.
        let stands_alone = |floor: usize| {
            matches!(self.level.floors()[floor].ground, Ground::Flat { .. })
                && self.seams.of(floor).is_empty()
        };
        let own = self.level.floors().par_iter().enumerate().map(|(index, floor)| {
            let mut solids = expand(self.lattice, &floor.obstacles, clearance);
            for wall in &floor.walls {
                solids.add_expanded_line(&steps(self.lattice, wall), clearance);
            }
            for border in self.seams.borders[index].iter().filter(|_| !stands_alone(index)) {
                solids.add_expanded_line(border, clearance);
            }
            solids.union()
        });
        let blocked = self.spread_across_seams(own.collect(), clearance);
        let free =
            self.grounds.par_iter().zip(blocked).enumerate().map(|(index, (ground, blocked))| {
                let inset = (stands_alone(index) && radius > 0.0).then(|| ground.inset(clearance));
                inset.as_ref().unwrap_or(ground).minus(&blocked).tidied()
            });
        free.collect()
    }

    /// Adds to each floor what its neighbours block near their seams with it.
    fn spread_across_seams(&self, own: Vec<Region>, clearance: Clearance) -> Vec<Region> {
        let wide = Clearance::new(clearance.reach(), tolerance::MARGIN);
        let band = |same: &[super::seams::Seam]| {
            let mut band = Solids::default();
            same.iter().for_each(|seam| {
                band.add_expanded_line(&seam.ends.map(|end| end.as_dvec2()), wide)
            });
            (same[0].floors[1] as usize, band.union())
        };
        let bands =
            |floor| self.seams.of(floor).chunk_by(|a, b| a.floors == b.floors).map(band).collect();
        let bands: Vec<Vec<_>> = (0..own.len()).into_par_iter().map(bands).collect();

        let mut blocked = own;
        for _ in 0..MOST_SEAMS {
            let spread = blocked.par_iter().zip(&bands).map(|(region, bands)| {
                let reaching = bands.iter().map(|(other, band)| blocked[*other].intersection(band));
                let new: Vec<_> =
                    reaching.filter(|part| part.minus(region).tidied().area() > 0.0).collect();
                (!new.is_empty()).then(|| {
                    let mut solids = Solids::default();
                    new.into_iter()
                        .chain([region.clone()])
                        .for_each(|part| solids.add_region(part));
                    solids.union()
                })
            });
            let grown: Vec<_> = spread.collect();
            if grown.iter().all(Option::is_none) {
                break;
            }
            blocked =
                grown.into_iter().zip(blocked).map(|(grown, old)| grown.unwrap_or(old)).collect();
        }
        blocked
    }
}
