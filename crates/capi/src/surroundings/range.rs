//! The ground that can be reached for at most some cost.

use std::mem::MaybeUninit;

use navbake_runtime::{MovementRange, Nav, Position};

use crate::arguments::{Buffer, create, limit, require};
use crate::catalog::pick;
use crate::goals::or_no_cost;
use crate::places::random_bits;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakePoint, NavbakeQuery};

/// Holds a movement range. Keep it and fill it again, which allocates nothing once it is warm.
#[derive(Debug, Default)]
pub struct NavbakeRange {
    nav: Option<Nav<'static>>,
    inner: MovementRange,
}

/// Makes a range with no ground in it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_range_new(
    range: Option<&mut MaybeUninit<Option<Box<NavbakeRange>>>>,
) -> NavbakeStatus {
    create("range", range, || Ok(NavbakeRange::default()))
}

/// Frees a range.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_range_free(range: Option<Box<NavbakeRange>>) {
    drop(range);
}

/// Fills `range` with the ground that can be reached for at most a cost, which may be `INFINITY`.
/// If the start is off the mesh, the range is left empty.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_range(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    cost: f64,
    range: Option<&mut NavbakeRange>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, range);
        let (from, cost) = (from.to_local("from", query.inner.nav())?, limit("cost", cost)?);
        range.nav = Some(query.inner.nav().clone());
        Ok(query.inner.ask(|query| query.range(from, cost, &mut range.inner))?)
    })
}

/// Its area, seen from above. Floors that lie over one another each count.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_range_area(
    range: Option<&NavbakeRange>,
    area: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(range, area);
        area.write(range.inner.area());
        Ok(())
    })
}

/// How many closed lines its outline has.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_range_ring_count(
    range: Option<&NavbakeRange>,
    count: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(range, count);
        count.write(range.inner.rings().len() as u32);
        Ok(())
    })
}

/// One closed line of its outline. An outer ring turns from the plan's first axis towards its
/// second, and a hole the other way.
///
/// # Safety
/// `points` has room for `capacity` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_range_ring(
    range: Option<&NavbakeRange>,
    ring: u32,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(range, count);
        // SAFETY: the caller's promise.
        let points = unsafe { Buffer::new("points", points, capacity) }?;
        let nav = range.nav.as_ref().ok_or_else(|| Failure::not_found("the range is empty"))?;
        let ring = pick("ring", range.inner.rings(), ring)?;
        let point = |(index, &point): (usize, &[f32; 2])| {
            NavbakePoint::of(
                Position::new(point).with_height(ring.heights.get(index).copied()),
                nav,
            )
        };
        points.fill(ring.points.iter().enumerate().map(point), count)
    })
}

/// The cost of reaching a point, or `NAVBAKE_NO_COST` if it is not in the range. The point is not
/// snapped.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_cost_in(
    query: Option<&mut NavbakeQuery>,
    range: Option<&NavbakeRange>,
    point: NavbakePoint,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, range, cost);
        let position = point.to_local("point", query.inner.nav())?;
        cost.write(or_no_cost(&query.inner.ask(|query| query.cost_in(&range.inner, position))?));
        Ok(())
    })
}

/// As `navbake_query_random_point`, among the points of a range.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_random_point_in(
    query: Option<&mut NavbakeQuery>,
    range: Option<&NavbakeRange>,
    seed: u64,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, range, point);
        let found =
            query.inner.ask(|query| query.random_point_in(&range.inner, random_bits(seed)))?;
        point.write(NavbakePoint::of(found, query.inner.nav()));
        Ok(())
    })
}
