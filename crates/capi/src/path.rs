//! A path that the caller keeps.

use std::mem::MaybeUninit;
use std::sync::Arc;

use navbake_runtime::{Frame, LinkId, Nav, Path, Position};

use crate::arguments::{Buffer, create, require};
use crate::status::{NavbakeStatus, guard};
use crate::{NAVBAKE_NO_ID, NavbakePoint};

/// Holds a path. Keep it and fill it again, which allocates nothing once it is warm.
#[derive(Debug, Default)]
pub struct NavbakePath {
    /// The file whose origin and frame the points are in.
    nav: Option<Arc<Nav<'static>>>,
    points: Vec<[f32; 2]>,
    heights: Vec<f32>,
    /// One for each step, or none at all if the path takes no link.
    links: Vec<Option<LinkId>>,
    length: f32,
    cost: f32,
    is_partial: bool,
}

impl NavbakePath {
    #[inline]
    pub(crate) fn set_nav(&mut self, nav: &Arc<Nav<'static>>) {
        // Threads would otherwise fight over the reference count on every query.
        if !self.nav.as_ref().is_some_and(|held| Arc::ptr_eq(held, nav)) {
            self.nav = Some(Arc::clone(nav));
        }
    }

    #[inline]
    pub(crate) fn copy(&mut self, path: Path) {
        path.points().clone_into(&mut self.points);
        self.heights.clear();
        // `memcpy` of nothing from a dangling pointer is slow on some processors.
        if !path.heights().is_empty() {
            self.heights.extend_from_slice(path.heights());
        }
        self.links.clear();
        if path.links().len() > 0 {
            self.links.extend(path.steps().map(|step| step.link));
        }
        (self.length, self.cost, self.is_partial) = (path.length(), path.cost(), path.is_partial());
    }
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
        if path.heights.is_empty() && matches!(nav.frame(), Frame::Plan | Frame::YDown) {
            let origin = nav.origin();
            return points.fill(
                path.points.iter().map(|&point| NavbakePoint::of_plan(point, origin)),
                count,
            );
        }
        let point = |(index, &point)| {
            NavbakePoint::of(
                Position::new(point).with_height(path.heights.get::<usize>(index).copied()),
                nav,
            )
        };
        points.fill(path.points.iter().enumerate().map(point), count)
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
        let link = |step: usize| {
            path.links.get(step).copied().flatten().map_or(NAVBAKE_NO_ID, LinkId::index)
        };
        links.fill((0..path.points.len().saturating_sub(1)).map(link), count)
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
        length.write(path.length.into());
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
        cost.write(path.cost.into());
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
        is_partial.write(path.is_partial);
        Ok(())
    })
}
