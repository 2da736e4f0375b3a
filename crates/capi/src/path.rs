//! A path that the caller keeps.

use std::mem::MaybeUninit;

use navbake_runtime::{Frame, LinkId, Nav, OwnedPath, Path};

use crate::arguments::{Buffer, create, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NAVBAKE_NO_ID, NavbakePoint};

/// Holds a path. Keep it and fill it again, which allocates nothing once it is warm.
#[derive(Debug, Default)]
pub struct NavbakePath {
    /// The file whose origin and frame the points are in.
    pub(crate) nav: Option<Nav<'static>>,
    pub(crate) inner: OwnedPath,
}

impl NavbakePath {
    #[inline]
    pub(crate) fn set_nav(&mut self, nav: &Nav<'static>) {
        // Threads would otherwise fight over the reference count on every query.
        if !self.nav.as_ref().is_some_and(|held| held.is_clone_of(nav)) {
            self.nav = Some(nav.clone());
        }
    }
}

#[inline]
pub(crate) fn fill_points(
    path: Path,
    nav: &Nav,
    points: Buffer<NavbakePoint>,
    count: &mut MaybeUninit<usize>,
) -> Result<(), Failure> {
    if path.heights().is_empty() && matches!(nav.frame(), Frame::Plan | Frame::YDown) {
        let origin = nav.origin();
        return points
            .fill(path.points().iter().map(|&point| NavbakePoint::of_plan(point, origin)), count);
    }
    points.fill(path.positions().map(|position| NavbakePoint::of(position, nav)), count)
}

/// Makes a path with no points.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_path_new(
    path: Option<&mut MaybeUninit<Option<Box<NavbakePath>>>>,
) -> NavbakeStatus {
    create("path", path, || Ok(NavbakePath::default()))
}

/// Frees a path.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_path_free(path: Option<Box<NavbakePath>>) {
    drop(path);
}

/// The start, each turn and the end. An end that was snapped is the point that it moved to.
///
/// # Safety
/// `points` has room for `capacity` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_path_points(
    path: Option<&NavbakePath>,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(path, count);
        // SAFETY: the caller's promise.
        let points = unsafe { Buffer::new("points", points, capacity) }?;
        let Some(nav) = &path.nav else { return points.fill(std::iter::empty(), count) };
        fill_points(path.inner.as_path(), nav, points, count)
    })
}

/// For each step from a point to the next, the link that it takes, or `NAVBAKE_NO_ID` for a walk.
///
/// # Safety
/// `links` has room for `capacity` ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_path_step_links(
    path: Option<&NavbakePath>,
    links: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(path, count);
        // SAFETY: the caller's promise.
        let links = unsafe { Buffer::new("links", links, capacity) }?;
        let steps = path.inner.as_path().steps();
        links.fill(steps.map(|step| step.link.map_or(NAVBAKE_NO_ID, LinkId::index)), count)
    })
}

/// Its length, seen from above.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_path_length(
    path: Option<&NavbakePath>,
    length: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(path, length);
        length.write(path.inner.as_path().length().into());
        Ok(())
    })
}

/// Its length in each area times that area's cost, plus the costs of its links.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_path_cost(
    path: Option<&NavbakePath>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(path, cost);
        cost.write(path.inner.as_path().cost().into());
        Ok(())
    })
}

/// Whether it stops short of the goal.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_path_is_partial(
    path: Option<&NavbakePath>,
    is_partial: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(path, is_partial);
        is_partial.write(path.inner.as_path().is_partial());
        Ok(())
    })
}
