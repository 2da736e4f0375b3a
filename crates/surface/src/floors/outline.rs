//! Telling a floor's walls from the edges at which its ground goes on.

use navbake_geometry::exact::{dot, side};
use navbake_geometry::{Bounds, Region};

use super::free_space::Floors;
use crate::{Beyond, OutlineEdge, Scope, Segment};

/// The edges of the part of a sheet's free space that is in the scope.
pub(super) fn edges(floors: &Floors, scope: Scope, sheet: u32, free: &Region) -> Vec<OutlineEdge> {
    let is_on_border = |ends| scope.square.is_some_and(|it| it.is_along_edge(ends));
    let on_a_seam = |point| floors.seams.index.through(point).any(|sheets| sheets[0] == sheet);
    let flush: Vec<_> = free.edges().filter(|&ends| is_on_border(ends)).collect();
    let mut edges = Vec::new();
    let mut add = |[a, b]: Segment, is_cut: bool| {
        let leads_on = is_cut || [a, (a + b) / 2, b].into_iter().all(on_a_seam);
        let beyond = if leads_on { Beyond::Ground } else { Beyond::Solid };
        edges.extend((a != b).then_some(OutlineEdge { ends: [a, b], beyond }));
    };
    for ends in scope.clip(free).edges() {
        if !is_on_border(ends) {
            add(ends, false);
            continue;
        }
        // The tile's border has cut the ground, except where that ended there anyway.
        let mut from = ends[0];
        for own in shared_parts(ends, &flush) {
            add([from, own[0]], true);
            add(own, false);
            from = own[1];
        }
        add([from, ends[1]], true);
    }
    edges
}

/// The parts of an edge that others run along in the same direction, in order.
fn shared_parts([from, to]: Segment, others: &[Segment]) -> Vec<Segment> {
    let (bounds, along) = (Bounds::of([from, to]), |point| dot(to - from, point - from));
    let in_line = others.iter().filter(|ends| ends.iter().all(|&end| side(from, to, end) == 0));
    let parts = in_line.map(|ends| ends.map(|end| end.clamp(bounds.min(), bounds.max())));
    let mut parts: Vec<_> = parts.filter(|&[a, b]| along(a) < along(b)).collect();
    parts.sort_by_key(|&[start, _]| along(start));
    parts
}
