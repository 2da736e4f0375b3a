//! What a point sees.

use std::f64::consts::TAU;
use std::mem::MaybeUninit;

use navbake_runtime::{Nav, Sight};

use crate::arguments::{Buffer, amount, limit, require};
use crate::routes::between;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakePoint, NavbakeQuery};

/// How someone looks. Start from `navbake_sight_all_round`. Wherever a function takes a pointer to
/// one, null means that too.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeSight {
    /// It sees nothing that is further away, seen from above. It may be `INFINITY`.
    pub range: f64,
    /// The whole width of its cone in radians. From 2 pi up, it sees all round.
    pub angle: f64,
    /// The direction of the cone.
    pub facing: NavbakePoint,
    /// On scenery, how far above the ground the eye is. If this and the next are both -1, they are
    /// nine tenths of the agent's height.
    pub eye_height: f64,
    /// On scenery, how far above the ground the point is that it looks for.
    pub target_height: f64,
}

const USUAL_HEIGHT: f64 = -1.0;

pub(super) fn sight_of(given: Option<&NavbakeSight>, nav: &Nav) -> Result<Sight, Failure> {
    let Some(given) = given else { return Ok(Sight::new()) };
    let mut sight = Sight::new().with_range(limit("range", given.range)?);
    let angle = limit("angle", given.angle)?;
    if angle < TAU as f32 {
        sight = sight.with_cone(given.facing.to_direction("facing", nav)?, angle);
    }
    if [given.eye_height, given.target_height] != [USUAL_HEIGHT; 2] {
        let eye = amount("eye_height", given.eye_height)?;
        sight = sight.with_heights(eye, amount("target_height", given.target_height)?);
    }
    Ok(sight)
}

/// A sight that goes all round and without limit.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_sight_all_round() -> NavbakeSight {
    NavbakeSight {
        range: f64::INFINITY,
        angle: TAU,
        facing: NavbakePoint::default(),
        eye_height: USUAL_HEIGHT,
        target_height: USUAL_HEIGHT,
    }
}

/// Whether one point sees another. Sight is blocked by the solids themselves, closed doors and
/// obstacles included, so it passes gaps that the agent cannot.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_line_of_sight(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    sight: Option<&NavbakeSight>,
    is_seen: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, is_seen);
        let sight = sight_of(sight, query.inner.nav())?;
        is_seen.write(between(query, [from, to], |query, from, to| {
            query.line_of_sight(from, to, sight)
        })?);
        Ok(())
    })
}

/// The polygon that a point sees, at that point's height, and its area. Triangles from `eye` to each
/// edge fill it.
///
/// # Safety
/// `points` has room for `capacity` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_view(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    sight: Option<&NavbakeSight>,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    eye: Option<&mut MaybeUninit<NavbakePoint>>,
    area: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, count, eye, area);
        let NavbakeQuery { inner, view, .. } = query;
        // SAFETY: the caller's promise.
        let points = unsafe { Buffer::new("points", points, capacity) }?;
        let (from, sight) = (from.to_local("from", inner.nav())?, sight_of(sight, inner.nav())?);
        inner.ask(|query| query.view(from, sight, view))?;
        let point = |&point: &[f32; 2]| NavbakePoint::of(from.moved_to(point), inner.nav());
        points.fill(view.points().iter().map(point), count)?;
        eye.write(point(&view.eye()));
        area.write(view.area());
        Ok(())
    })
}
