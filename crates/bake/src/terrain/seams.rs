//! Telling the floors' true borders from the seams where they run together.

use std::collections::{BTreeMap, HashSet};

use navbake_geometry::exact::{distance, nearest_on_segment, ring_edges, signed_area};
use navbake_geometry::{DVec2, IVec2, Lattice, Region, Solids, tolerance};
use rayon::prelude::*;

use super::Segment;
use super::segment_index::{LEEWAY, SegmentIndex, along, shared_stretch};

/// An edge of a floor's ground, which lies on its left.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub ends: Segment,
    pub heights: [f32; 2],
    pub floor: u32,
}

/// A stretch where one can step from the floor on its left to the floor on its right. Each is
/// listed from both sides.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    pub floors: [u32; 2],
    pub ends: Segment,
}

pub(super) struct Seams {
    /// Sorted by floors.
    between_floors: Vec<Seam>,
    index: SegmentIndex,
    /// Seams of a floor with itself, where rounding has parted pieces of ground that abut.
    cracks: Vec<Seam>,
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
    pub fn find(rims: &[Rim], floors: usize, lattice: Lattice) -> Self {
        let index = SegmentIndex::new(rims.iter().map(|rim| rim.ends));
        let seams_of = |rim: &Rim| {
            let seam = |other: &Rim| {
                let ends =
                    shared_stretch(rim.ends, [other.ends[1], other.ends[0]], tolerance::SEAM)?;
                let level = |point| {
                    let (own, others) = (rim.height_at(point), other.height_at(point));
                    let rounding = own.abs() * 4.0 * f64::from(f32::EPSILON);
                    (own - others).abs() <= tolerance::SAME_HEIGHT * lattice.step() + rounding
                };
                ends.into_iter()
                    .all(level)
                    .then_some(Seam { floors: [rim.floor, other.floor], ends })
            };
            let mut seams: Vec<_> =
                index.near(rim.ends).filter_map(|other| seam(&rims[other])).collect();
            seams.sort_by(|a, b| along(rim.ends, a.ends[0]).total_cmp(&along(rim.ends, b.ends[0])));
            seams
        };
        let found: Vec<_> = rims.par_iter().map(seams_of).collect();

        let mut borders = vec![Vec::new(); floors];
        for (rim, seams) in rims.iter().zip(&found) {
            borders[rim.floor as usize].extend(between(rim.ends, seams));
        }
        let (cracks, mut between_floors): (_, Vec<_>) =
            found.into_iter().flatten().partition(|seam| seam.floors[0] == seam.floors[1]);
        between_floors.sort_by_key(|seam| seam.floors);
        let index = SegmentIndex::new(between_floors.iter().map(|seam| seam.ends));
        Self {
            between_floors,
            index,
            cracks,
            borders: borders.iter().map(|edges| chain(edges)).collect(),
        }
    }

    /// A floor's seams with other floors.
    pub fn of(&self, floor: usize) -> &[Seam] {
        let start =
            |floor| self.between_floors.partition_point(|seam| (seam.floors[0] as usize) < floor);
        &self.between_floors[start(floor)..start(floor + 1)]
    }

    pub fn near(&self, segment: Segment) -> impl Iterator<Item = Seam> + '_ {
        self.index.near(segment).map(|index| self.between_floors[index])
    }

    /// The floors of the seams that pass through a point.
    pub fn floors_near(&self, point: IVec2) -> impl Iterator<Item = [u32; 2]> + '_ {
        let passes = move |seam: &Seam| {
            nearest_on_segment(seam.ends, point).distance(point.as_dvec2()) <= LEEWAY
        };
        self.near([point; 2]).filter(passes).map(|seam| seam.floors)
    }

    pub fn close_cracks(&self, grounds: &mut [Region]) {
        let mut fillings = BTreeMap::<_, Solids>::new();
        for crack in &self.cracks {
            let filling = fillings.entry(crack.floors[0] as usize).or_default();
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
