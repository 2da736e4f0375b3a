//! The borders of areas that touch a spot, or pass near it.

use navbake_geometry::exact::{distance, nearest_on_segment, root};
use navbake_geometry::{DVec2, IVec2, tolerance};
use navbake_model::{Contact, Spot};

use crate::space::Space;

/// A spot where more borders meet than this is moved only along the first of them.
pub(super) const MOST_RAILS: usize = 6;
/// How many cells round a spot are searched for borders.
const NEAR_CELLS: usize = 12;

/// A straight piece of border that leads away from a spot, along which a crossing can slide.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rail {
    pub from: DVec2,
    /// Of length 1.
    pub way: DVec2,
    pub length: f64,
    /// On its left and on its right.
    pub cells: [u32; 2],
    pub prices: [f64; 2],
}

impl Rail {
    /// The price of a walk that leaves it by this vector. Along it the cheaper side counts.
    #[inline]
    pub fn price_towards(&self, way: DVec2) -> f64 {
        if self.is_in_line(way) {
            self.prices[0].min(self.prices[1])
        } else {
            self.prices[usize::from(self.way.perp_dot(way) < 0.0)]
        }
    }

    /// Whether a vector is parallel to it, but for rounding.
    #[inline]
    pub fn is_in_line(&self, way: DVec2) -> bool {
        self.way.perp_dot(way).abs()
            <= tolerance::SEAM + tolerance::IN_LINE * self.way.dot(way).abs()
    }

    #[inline]
    pub fn at(&self, shift: f64) -> DVec2 {
        self.from + self.way * shift
    }
}

/// All the rails of one spot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rails {
    list: [Rail; MOST_RAILS],
    count: usize,
    pub is_at_a_wall: bool,
}

impl Rails {
    pub fn of(space: &Space, spot: Spot) -> Self {
        let (mesh, mut rails) = (space.mesh(), Self::default());
        let differ = |a: u32, b: u32| mesh.cell(a).area != mesh.cell(b).area;
        if let Contact::Vertex(side) = spot.contact {
            for (cell, side) in mesh.fan(spot.cell, side) {
                let own = mesh.side(side);
                rails.is_at_a_wall |= own.is_wall();
                if !own.is_wall() && differ(cell, own.across) {
                    rails.add(space, [cell, own.across], mesh.ends(cell, side), spot.at.as_dvec2());
                }
            }
            return rails;
        }
        for (side, [a, b]) in mesh.edges_of(spot.cell) {
            if !side.is_wall() && differ(spot.cell, side.across) && rails.count == 0 {
                let foot = nearest_on_segment([a, b], spot.at);
                if foot.distance(spot.at.as_dvec2()) <= tolerance::SEAM {
                    rails.add(space, [spot.cell, side.across], [a, b], foot);
                    rails.add(space, [side.across, spot.cell], [b, a], foot);
                }
            }
        }
        // Rounding may have put a crossing of a vertex in a cell that has none of its borders.
        let is_at = |&side: &u32| {
            rails.count == 0 && distance(mesh.side(side).from, spot.at) <= tolerance::SEAM
        };
        match mesh.cell(spot.cell).range().map(|side| side as u32).find(is_at) {
            Some(side) => Self::of(
                space,
                Spot { at: mesh.side(side).from, contact: Contact::Vertex(side), ..spot },
            ),
            None => rails,
        }
    }

    fn add(&mut self, space: &Space, cells: [u32; 2], [a, b]: [IVec2; 2], from: DVec2) {
        let Some(slot) = self.list.get_mut(self.count) else { return };
        let way = (b - a).as_dvec2().normalize_or_zero();
        let prices = cells.map(|cell| space.price_of(cell));
        *slot = Rail { from, way, length: way.dot(b.as_dvec2() - from), cells, prices };
        self.count += 1;
    }

    #[inline]
    pub fn all(&self) -> &[Rail] {
        &self.list[..self.count]
    }
}

/// Whether two prices are the same, but for rounding.
#[inline]
pub(super) fn is_same_price(a: f64, b: f64) -> bool {
    (a - b).abs() <= tolerance::SAME_PRICE * a.min(b)
}

/// A piece of border, from one node to the next, that is near a spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearBorder {
    pub ends: [IVec2; 2],
    pub length: f64,
    /// On the spot's side and on the other.
    pub cells: [u32; 2],
    /// The greater of their prices.
    pub dearer: f64,
    /// Its distance from the spot.
    pub gap: f64,
    /// What a path can lose by crossing at one of its ends, and not between them.
    pub detour: f64,
}

/// Visits the borders of the few cells round a spot.
pub(super) fn for_each_near(space: &Space, spot: Spot, visit: &mut dyn FnMut(NearBorder)) {
    let mesh = space.mesh();
    let (mut found, mut count, mut done) = ([spot.cell; NEAR_CELLS], 1, 0);
    while done < count {
        let cell = found[done];
        for (side, ends @ [a, b]) in mesh.edges_of(cell) {
            if side.is_wall() || found[..done].contains(&side.across) {
                continue;
            }
            let gap = nearest_on_segment(ends, spot.at).distance(spot.at.as_dvec2());
            let (length, cells) = (distance(a, b), [cell, side.across]);
            let [own, other] = cells.map(|cell| space.price_of(cell));
            if mesh.cell(side.across).area != mesh.cell(cell).area && other.is_finite() {
                let detour = own * detour(ends, spot.at, gap, other / own);
                visit(NearBorder { ends, length, cells, dearer: own.max(other), gap, detour });
            }
            let is_near = gap < 2.0 * length && other.is_finite();
            if is_near && count < NEAR_CELLS && !found[..count].contains(&side.across) {
                found[count] = side.across;
                count += 1;
            }
        }
        done += 1;
    }
}

/// [`NearBorder::detour`] in steps. `ratio` is the price beyond the border over that before it.
fn detour(ends: [IVec2; 2], from: IVec2, gap: f64, ratio: f64) -> f64 {
    let ([a, b], length) = (ends.map(|end| (end - from).as_dvec2()), distance(ends[0], ends[1]));
    let (way, [near, far]) = ((b - a) / length, [a.length(), b.length()]);
    let straight_across = near.min(far) - gap;
    if ratio >= 1.0 {
        return straight_across;
    }
    // A path that goes on along a cheaper side meets it at the critical angle, not at the foot.
    let slope = ((near - far) / length).max(-ratio).min(ratio);
    let aside = way.perp_dot(a).abs() * slope / root(1.0 - slope * slope);
    let best = (-way.dot(a) - aside).max(0.0).min(length);
    straight_across.max(near.min(far + slope * length) - (a + way * best).length() - slope * best)
}

/// The greatest measure of any border near a spot, or 0.
pub(super) fn most_near(space: &Space, spot: Spot, measure: fn(NearBorder) -> f64) -> f64 {
    let mut most = 0.0_f64;
    for_each_near(space, spot, &mut |border| most = most.max(measure(border)));
    most
}
