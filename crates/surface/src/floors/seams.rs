//! Telling the floors' true borders from the seams where they run together.

use std::collections::{BTreeMap, HashSet};

use navbake_geometry::exact::{distance, ring_edges, round, signed_area};
use navbake_geometry::{DVec2, IVec2, Lattice, Region, Solids, tolerance};
use rayon::prelude::*;

use crate::{Seam, SeamIndex, Segment, SegmentIndex, along, shared_stretch};

/// An edge of a floor's ground, which lies on its left.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub ends: Segment,
    pub heights: [f32; 2],
    pub sheet: u32,
}

#[derive(Debug)]
pub(super) struct Seams {
    /// Those between different floors.
    pub index: SeamIndex,
    /// Seams of a floor with itself, where rounding has parted pieces of ground that abut.
    cracks: Vec<Seam>,
    /// The floors in which rounding has left holes that are too small to be cracks.
    pinholed: Vec<usize>,
    /// Each floor's true borders, as lines.
    pub borders: Vec<Vec<Vec<DVec2>>>,
}

impl Rim {
    fn height_at(&self, point: IVec2) -> f64 {
        let share = along(self.ends, point) / distance(self.ends[0], self.ends[1]);
        f64::from(self.heights[0]) * (1.0 - share) + f64::from(self.heights[1]) * share
    }
}

/// Drops the edges that two triangles of a surface share.
pub(super) fn without_twins(mut rims: Vec<Rim>) -> Vec<Rim> {
    let key = |rim: &Rim| [0, 1].map(|end| (rim.ends[end], rim.heights[end].to_bits()));
    let reversed: HashSet<_> = rims.iter().map(key).map(|[from, to]| [to, from]).collect();
    rims.retain(|rim| !reversed.contains(&key(rim)));
    rims
}

impl Seams {
    pub fn find(rims: &[Rim], floors: usize, lattice: Lattice, climb: f64) -> Self {
        let index = SegmentIndex::new(rims.iter().map(|rim| rim.ends));
        let seams_of = |rim: &Rim| {
            let seam = |other: &Rim| {
                let ends =
                    shared_stretch(rim.ends, [other.ends[1], other.ends[0]], tolerance::SEAM)?;
                let rises = ends.map(|end| rim.height_at(end) - other.height_at(end));
                let most = climb
                    + tolerance::same_height(
                        rim.heights[0].abs().max(rim.heights[1].abs()),
                        lattice.step(),
                    );
                Some(Seam { sheets: [rim.sheet, other.sheet], ends: climbable(ends, rises, most)? })
            };
            let mut seams: Vec<_> =
                index.near(rim.ends).filter_map(|other| seam(&rims[other])).collect();
            seams.sort_by(|a, b| along(rim.ends, a.ends[0]).total_cmp(&along(rim.ends, b.ends[0])));
            seams
        };
        // A tile's few rims stay on the thread that edits it.
        let found: Vec<_> = rims.par_iter().with_min_len(512).map(seams_of).collect();

        let mut borders = vec![Vec::new(); floors];
        for (rim, seams) in rims.iter().zip(&found) {
            borders[rim.sheet as usize].extend(between(rim.ends, seams));
        }
        let (cracks, between_floors) =
            found.into_iter().flatten().partition(|seam| seam.sheets[0] == seam.sheets[1]);
        let mut borders: Vec<_> = borders.iter().map(|edges| chain(edges)).collect();
        let pinholed = (0..floors)
            .filter(|&floor| borders[floor].extract_if(.., |line| is_a_speck(line)).count() > 0);
        Self {
            index: SeamIndex::new(between_floors),
            cracks,
            pinholed: pinholed.collect(),
            borders,
        }
    }

    pub fn close_cracks(&self, grounds: &mut [Region]) {
        let mut fillings =
            BTreeMap::from_iter(self.pinholed.iter().map(|&floor| (floor, Solids::default())));
        for crack in &self.cracks {
            let filling = fillings.entry(crack.sheets[0] as usize).or_default();
            // The filling is wide, so that rounding cannot open the crack again, but it tapers to the
            // crack's ends: there it must not bulge out of the ground, and bend a seam.
            let [from, to] = crack.ends.map(IVec2::as_dvec2);
            let taper = (to - from).clamp_length_max(2.0 * tolerance::ON_MESH) / 2.0;
            let aside = taper.normalize_or_zero().perp() * tolerance::SEAM;
            let [first, last] = [from + taper, to - taper];
            let ring = [from, first - aside, last - aside, to, last + aside, first + aside];
            filling.add_polygon(&ring, &[]);
        }
        for (floor, mut filling) in fillings {
            filling.add_region(std::mem::take(&mut grounds[floor]));
            grounds[floor] = without_pinholes(filling.union());
        }
    }
}

/// The part of a stretch where the rise from one side to the other, given at its ends, is at most
/// so much either way.
fn climbable(ends: Segment, rises: [f64; 2], most: f64) -> Option<Segment> {
    if rises.iter().all(|rise| rise.abs() <= most) {
        return Some(ends);
    }
    let shares = rises.map(|rise| (rise.clamp(-most, most) - rises[0]) / (rises[1] - rises[0]));
    let part = shares.map(|share| round(ends[0].as_dvec2().lerp(ends[1].as_dvec2(), share)));
    let is_on = shares.iter().all(|share| (0.0..=1.0).contains(share));
    (is_on && distance(part[0], part[1]) > tolerance::ON_MESH * tolerance::SAME_HEIGHT)
        .then_some(part)
}

/// Whether a line is too short for its edges to be paired as a crack, and goes round no ground.
/// As a border it would become a pillar as wide as the agent.
fn is_a_speck(line: &[DVec2]) -> bool {
    let area =
        || signed_area(&line.iter().map(|&point| round(point - line[0])).collect::<Vec<_>>());
    line.iter().all(|point| point.distance(line[0]) <= 2.0 * tolerance::MARGIN + tolerance::SEAM)
        && (line.first() != line.last() || area() <= 0.0)
}

/// Fills the hairline holes that are left where the tapered fillings of several cracks meet.
fn without_pinholes(ground: Region) -> Region {
    let is_pinhole = |ring: &&Vec<IVec2>| {
        let perimeter: f64 = ring_edges(ring).map(|[a, b]| distance(a, b)).sum();
        (0.0..perimeter * tolerance::SEAM / 2.0).contains(&-signed_area(ring))
    };
    let mut filled = Solids::default();
    for ring in ground.rings().iter().filter(is_pinhole) {
        filled.add_polygon(&ring.iter().map(|point| point.as_dvec2()).collect::<Vec<_>>(), &[]);
    }
    filled.add_region(ground);
    filled.union()
}

/// The parts of an edge that its seams, which are in order, leave over.
fn between(edge: Segment, seams: &[Seam]) -> Vec<Segment> {
    if seams.is_empty() {
        return vec![edge];
    }
    let mut parts = Vec::new();
    let mut from = edge[0];
    for [start, end] in seams.iter().map(|seam| seam.ends).chain([[edge[1]; 2]]) {
        if along(edge, start) - along(edge, from) > tolerance::SEAM {
            parts.push([from, start]);
        }
        if along(edge, end) > along(edge, from) {
            from = end;
        }
    }
    parts
}

/// Joins edges end to start, so that their corners get joins rather than a cap on each edge.
fn chain(edges: &[Segment]) -> Vec<Vec<DVec2>> {
    let mut leaving = BTreeMap::<_, Vec<_>>::new();
    for &[from, to] in edges {
        leaving.entry(from.to_array()).or_default().push(to);
    }
    let ends: HashSet<_> = edges.iter().map(|edge| edge[1]).collect();
    let open_starts = edges.iter().filter(|edge| !ends.contains(&edge[0]));
    let follow = |&[start, _]: &Segment| {
        let next = |point: &IVec2| leaving.get_mut(&point.to_array())?.pop();
        std::iter::successors(Some(start), next).map(IVec2::as_dvec2).collect::<Vec<_>>()
    };
    open_starts.chain(edges).map(follow).filter(|line| line.len() > 1).collect()
}
