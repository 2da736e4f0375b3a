//! Making the sheets on both sides of a seam agree on its vertices.

use std::collections::{BTreeMap, HashMap, HashSet};

use navbake_geometry::exact::{distance, side};
use navbake_geometry::{IVec2, tolerance};
use navbake_surface::{SeamIndex, Segment, SegmentIndex, along, shared_stretch};

use crate::areas::divide;
use crate::untangle::untangle;

/// A point of one sheet.
type Vertex = ([i32; 2], u32);

/// An edge that lies, at least in part, on seams with these other sheets.
struct SeamEdge {
    sheet: u32,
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

/// Moves and splits the edges along seams, so that where two sheets' free space meets they have
/// the very same edges. If the level has areas, those edges are no longer than `spacing`, since a
/// seam may be an area's border.
pub(crate) fn stitch(
    mut sheets: Vec<Vec<Segment>>,
    seams: &SeamIndex,
    spacing: Option<f64>,
) -> Vec<Vec<Segment>> {
    let on_seams = on_seams(&sheets, seams);
    let index = SegmentIndex::new(on_seams.iter().map(|edge| edge.ends));
    let mut welds = Welds::default();
    let mut splits = BTreeMap::<_, Vec<Vertex>>::new();
    for edge in &on_seams {
        for other in index.near(edge.ends).map(|index| &on_seams[index]) {
            let joined = edge.others.contains(&other.sheet) && other.others.contains(&edge.sheet);
            if !joined
                || shared_stretch(edge.ends, [other.ends[1], other.ends[0]], tolerance::TIDIED_SEAM)
                    .is_none()
            {
                continue;
            }
            let splits = splits.entry((edge.sheet, edge.index)).or_default();
            for point in other.ends {
                let vertex = (point.to_array(), other.sheet);
                if let Some(end) =
                    edge.ends.into_iter().find(|&end| is_abreast(edge.ends, end, point))
                {
                    welds.weld(vertex, (end.to_array(), edge.sheet));
                } else if (0.0..distance(edge.ends[0], edge.ends[1]))
                    .contains(&along(edge.ends, point))
                {
                    splits.push(vertex);
                }
            }
        }
    }

    for (sheet, edges) in
        (0..).zip(&mut sheets).filter(|(sheet, _)| !seams.of(*sheet as usize).is_empty())
    {
        let mut stitched = Vec::new();
        for (index, ends) in edges.iter().enumerate() {
            let splits = splits.remove(&(sheet, index));
            let spacing = spacing.filter(|_| splits.is_some()).unwrap_or(f64::INFINITY);
            let mut vertices = splits.unwrap_or_default();
            vertices.sort_by(|a, b| along(*ends, a.0.into()).total_cmp(&along(*ends, b.0.into())));
            vertices.insert(0, (ends[0].to_array(), sheet));
            vertices.push((ends[1].to_array(), sheet));
            let mut points: Vec<_> =
                vertices.into_iter().map(|vertex| IVec2::from(welds.root(vertex).0)).collect();
            points.dedup();
            stitched.extend(points.windows(2).flat_map(|pair| divide([pair[0], pair[1]], spacing)));
        }
        *edges = stitched;
    }
    untangle(&mut sheets, |sheet| !seams.of(sheet).is_empty());
    sheets
}

/// Whether a point beside a seam edge is so nearly level with its end that the two edges could disagree on
/// which comes first.
fn is_abreast(edge: Segment, end: IVec2, point: IVec2) -> bool {
    (along(edge, end) - along(edge, point)).abs() <= tolerance::SEAM
        && distance(end, point) <= tolerance::SEAM + tolerance::TIDIED_SEAM
}

/// Whether some of an edge runs along a seam. Tidying may have made it one with a wall that leaves
/// the seam at a very slight angle.
fn runs_along(edge: Segment, seam @ [from, to]: Segment) -> bool {
    let length = distance(from, to);
    let ahead = edge.map(|end| along(seam, end));
    let aside = edge.map(|end| side(from, to, end) as f64 / length);
    // The shares of the edge between which a measure of it is within some bounds.
    let within = |[first, last]: [f64; 2], [low, high]: [f64; 2]| {
        if first == last {
            return if (low..=high).contains(&first) { [0.0, 1.0] } else { [1.0, 0.0] };
        }
        let [a, b] = [low, high].map(|bound| ((bound - first) / (last - first)).clamp(0.0, 1.0));
        [a.min(b), a.max(b)]
    };
    let abreast = within(ahead, [0.0, length]);
    let near = within(aside, [-tolerance::TIDIED_SEAM, tolerance::TIDIED_SEAM]);
    let share = abreast[1].min(near[1]) - abreast[0].max(near[0]);
    share.max(0.0) * (ahead[1] - ahead[0]) > 2.0 * tolerance::MARGIN
}

fn on_seams(sheets: &[Vec<Segment>], seams: &SeamIndex) -> Vec<SeamEdge> {
    let mut on_seams = Vec::new();
    for (sheet, edges) in
        (0..).zip(sheets).filter(|(sheet, _)| !seams.of(*sheet as usize).is_empty())
    {
        // An area's border runs both ways, and is no seam edge however near it comes to a seam.
        let reversed: HashSet<_> = edges.iter().map(|&[from, to]| [to, from]).collect();
        for (index, &ends) in edges.iter().enumerate().filter(|(_, ends)| !reversed.contains(*ends))
        {
            let own = seams.near(ends).filter(|seam| seam.sheets[0] == sheet);
            let under = own.filter(|seam| runs_along(ends, seam.ends));
            let others: Vec<_> = under.map(|seam| seam.sheets[1]).collect();
            if !others.is_empty() {
                on_seams.push(SeamEdge { sheet, index, ends, others });
            }
        }
    }
    on_seams
}
