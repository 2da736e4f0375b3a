//! Making the floors on both sides of a seam agree on its vertices.

use std::collections::{BTreeMap, HashMap, HashSet};

use navbake_geometry::exact::distance;
use navbake_geometry::{IVec2, tolerance};

use super::Segment;
use super::areas::divide;
use super::seams::Seams;
use super::segment_index::{LEEWAY, SegmentIndex, along, shared_stretch};
use super::untangle::untangle;

/// A point of one floor.
type Vertex = ([i32; 2], u32);

/// An edge that lies on seams with these other floors.
struct Hem {
    floor: u32,
    index: usize,
    ends: Segment,
    others: Vec<u32>,
}

/// Vertices that are to become one: each leads to a lesser one.
#[derive(Default)]
struct Welds(HashMap<Vertex, Vertex>);

impl Welds {
    fn root(&self, vertex: Vertex) -> Vertex {
        std::iter::successors(Some(vertex), |at| self.0.get(at).copied()).last().unwrap_or(vertex)
    }

    fn weld(&mut self, a: Vertex, b: Vertex) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.0.insert(a.max(b), a.min(b));
        }
    }
}

/// Moves and splits the edges along seams, so that where two floors' free space meets they have
/// the very same edges. If the level has areas, those edges are no longer than `spacing`, since a
/// seam may be an area's border.
pub(super) fn stitch(
    mut floors: Vec<Vec<Segment>>,
    seams: &Seams,
    spacing: Option<f64>,
) -> Vec<Vec<Segment>> {
    let hems = hems(&floors, seams);
    let index = SegmentIndex::new(hems.iter().map(|hem| hem.ends));
    let mut welds = Welds::default();
    let mut splits = BTreeMap::<_, Vec<Vertex>>::new();
    for hem in &hems {
        for other in index.near(hem.ends).map(|index| &hems[index]) {
            let joined = hem.others.contains(&other.floor) && other.others.contains(&hem.floor);
            if !joined || shared_stretch(hem.ends, [other.ends[1], other.ends[0]], LEEWAY).is_none()
            {
                continue;
            }
            for point in other.ends {
                let vertex = (point.to_array(), other.floor);
                if let Some(end) =
                    hem.ends.into_iter().find(|&end| is_abreast(hem.ends, end, point))
                {
                    welds.weld(vertex, (end.to_array(), hem.floor));
                } else if (0.0..distance(hem.ends[0], hem.ends[1]))
                    .contains(&along(hem.ends, point))
                {
                    splits.entry((hem.floor, hem.index)).or_default().push(vertex);
                }
            }
        }
        splits.entry((hem.floor, hem.index)).or_default();
    }

    for (floor, edges) in
        (0..).zip(&mut floors).filter(|(floor, _)| !seams.of(*floor as usize).is_empty())
    {
        let mut stitched = Vec::new();
        for (index, ends) in edges.iter().enumerate() {
            let splits = splits.remove(&(floor, index));
            let spacing = spacing.filter(|_| splits.is_some()).unwrap_or(f64::INFINITY);
            let mut vertices = splits.unwrap_or_default();
            vertices.sort_by(|a, b| along(*ends, a.0.into()).total_cmp(&along(*ends, b.0.into())));
            vertices.insert(0, (ends[0].to_array(), floor));
            vertices.push((ends[1].to_array(), floor));
            let mut points: Vec<_> =
                vertices.into_iter().map(|vertex| IVec2::from(welds.root(vertex).0)).collect();
            points.dedup();
            stitched.extend(points.windows(2).flat_map(|pair| divide([pair[0], pair[1]], spacing)));
        }
        *edges = stitched;
    }
    untangle(&mut floors, |floor| !seams.of(floor).is_empty());
    floors
}

/// Whether a point beside a hem is so nearly level with its end that the two hems could disagree on
/// which comes first.
fn is_abreast(hem: Segment, end: IVec2, point: IVec2) -> bool {
    (along(hem, end) - along(hem, point)).abs() <= tolerance::SEAM
        && distance(end, point) <= tolerance::SEAM + LEEWAY
}

fn hems(floors: &[Vec<Segment>], seams: &Seams) -> Vec<Hem> {
    let mut hems = Vec::new();
    for (floor, edges) in
        (0..).zip(floors).filter(|(floor, _)| !seams.of(*floor as usize).is_empty())
    {
        // An area's border runs both ways, and is no hem however near it comes to a seam.
        let reversed: HashSet<_> = edges.iter().map(|&[from, to]| [to, from]).collect();
        for (index, &ends) in edges.iter().enumerate().filter(|(_, ends)| !reversed.contains(*ends))
        {
            let own = seams.near(ends).filter(|seam| seam.floors[0] == floor);
            let under = own.filter(|seam| shared_stretch(ends, seam.ends, LEEWAY).is_some());
            let others: Vec<_> = under.map(|seam| seam.floors[1]).collect();
            if !others.is_empty() {
                hems.push(Hem { floor, index, ends, others });
            }
        }
    }
    hems
}
