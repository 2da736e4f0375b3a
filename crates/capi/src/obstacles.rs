//! Obstacles that a game adds.

use std::mem::MaybeUninit;

use navbake_runtime::{Nav, Obstacle, ObstacleId, Overlay, OverlayError};

use crate::arguments::{Buffer, amount, array, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeOverlay, NavbakePoint};

fn polygon(points: &[NavbakePoint], nav: &Nav) -> Result<Obstacle, Failure> {
    let mut positions = Vec::new();
    NavbakePoint::all_to_local(points, "points", nav, &mut positions)?;
    let height = positions.first().and_then(|first| first.height);
    Ok(Obstacle::polygon(positions.iter().map(|position| position.point)).with_height(height))
}

fn circle(centre: NavbakePoint, radius: f64, nav: &Nav) -> Result<Obstacle, Failure> {
    Ok(Obstacle::circle(centre.to_local("centre", nav)?, amount("radius", radius)?))
}

/// Moves an obstacle, which keeps any bottom and top that it was given.
fn replace(
    overlay: &mut Overlay,
    nav: &Nav,
    id: ObstacleId,
    mut shape: Obstacle,
) -> Result<(), Failure> {
    if let Some([bottom, top]) = overlay.obstacle(id).and_then(Obstacle::span) {
        shape = shape.with_span(bottom, top);
    }
    Ok(overlay.move_obstacle(nav, id, shape)?)
}

/// Adds a convex obstacle of up to 256 points, on the floor of the first. Two points make a wall.
/// Each agent keeps its own radius from it. Its id is never 0.
///
/// # Safety
/// `points` has `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_overlay_add_polygon(
    overlay: Option<&NavbakeOverlay>,
    points: *const NavbakePoint,
    count: usize,
    obstacle: Option<&mut MaybeUninit<u64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, obstacle);
        let nav = overlay.nav();
        // SAFETY: the caller's promise.
        let shape = polygon(unsafe { array("points", points, count) }?, &nav)?;
        obstacle.write(overlay.shared.write().add_obstacle(&nav, shape)?.to_bits());
        Ok(())
    })
}

/// Adds a round obstacle, on the floor of its centre. Its id is never 0.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_add_circle(
    overlay: Option<&NavbakeOverlay>,
    centre: NavbakePoint,
    radius: f64,
    obstacle: Option<&mut MaybeUninit<u64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, obstacle);
        let nav = overlay.nav();
        let shape = circle(centre, radius, &nav)?;
        obstacle.write(overlay.shared.write().add_obstacle(&nav, shape)?.to_bits());
        Ok(())
    })
}

/// Gives an obstacle a new place and shape, as a convex polygon.
///
/// # Safety
/// `points` has `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_overlay_move_polygon(
    overlay: Option<&NavbakeOverlay>,
    obstacle: u64,
    points: *const NavbakePoint,
    count: usize,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        let nav = overlay.nav();
        // SAFETY: the caller's promise.
        let shape = polygon(unsafe { array("points", points, count) }?, &nav)?;
        replace(&mut overlay.shared.write(), &nav, ObstacleId::from_bits(obstacle), shape)
    })
}

/// Gives an obstacle a new place and shape, as a circle.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_move_circle(
    overlay: Option<&NavbakeOverlay>,
    obstacle: u64,
    centre: NavbakePoint,
    radius: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        let nav = overlay.nav();
        let shape = circle(centre, radius, &nav)?;
        replace(&mut overlay.shared.write(), &nav, ObstacleId::from_bits(obstacle), shape)
    })
}

/// Gives an obstacle a bottom and a top in place of a floor, which it keeps when it is moved. It
/// then blocks all the ground that it passes through, or leaves too little headroom over.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_set_obstacle_span(
    overlay: Option<&NavbakeOverlay>,
    obstacle: u64,
    bottom: f64,
    top: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        let (bottom, top) = (bottom as f32, top as f32);
        if !(bottom.is_finite() && top.is_finite() && bottom <= top) {
            return Err(Failure::bad_argument("top", "and `bottom` must be finite and in order"));
        }
        let (nav, id) = (overlay.nav(), ObstacleId::from_bits(obstacle));
        let mut overlay = overlay.shared.write();
        let shape = overlay.obstacle(id).ok_or(OverlayError::UnknownId)?.clone();
        Ok(overlay.move_obstacle(&nav, id, shape.with_span(bottom, top))?)
    })
}

/// Takes an obstacle away. From then on its id is `NAVBAKE_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_remove_obstacle(
    overlay: Option<&NavbakeOverlay>,
    obstacle: u64,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        Ok(overlay.shared.write().remove_obstacle(ObstacleId::from_bits(obstacle))?)
    })
}

/// The ids of all the obstacles.
///
/// # Safety
/// `obstacles` has room for `capacity` ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_overlay_obstacles(
    overlay: Option<&NavbakeOverlay>,
    obstacles: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, count);
        // SAFETY: the caller's promise.
        let obstacles = unsafe { Buffer::new("obstacles", obstacles, capacity) }?;
        let ids: Vec<_> = overlay.shared.read().obstacles().map(|(id, _)| id.to_bits()).collect();
        obstacles.fill(ids.into_iter(), count)
    })
}
