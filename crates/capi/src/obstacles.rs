//! Obstacles that a game adds.

use std::mem::MaybeUninit;

use navbake_runtime::{Nav, Obstacle, ObstacleId};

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
        // SAFETY: the caller's promise.
        let shape = polygon(unsafe { array("points", points, count) }?, &overlay.nav)?;
        obstacle.write(overlay.shared.write().add_obstacle(&overlay.nav, shape)?.to_bits());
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
        let shape = circle(centre, radius, &overlay.nav)?;
        obstacle.write(overlay.shared.write().add_obstacle(&overlay.nav, shape)?.to_bits());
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
        // SAFETY: the caller's promise.
        let shape = polygon(unsafe { array("points", points, count) }?, &overlay.nav)?;
        Ok(overlay.shared.write().move_obstacle(
            &overlay.nav,
            ObstacleId::from_bits(obstacle),
            shape,
        )?)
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
        let shape = circle(centre, radius, &overlay.nav)?;
        Ok(overlay.shared.write().move_obstacle(
            &overlay.nav,
            ObstacleId::from_bits(obstacle),
            shape,
        )?)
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
