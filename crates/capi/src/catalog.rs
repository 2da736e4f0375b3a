//! The named things of a file.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navbake_runtime::{AgentInfo, Nav};

use crate::arguments::{Buffer, require, text};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakePoint};

/// Sizes of agent. In each kind, ids count from 0.
pub const NAVBAKE_KIND_AGENT: u32 = 0;
/// Ground with a cost of its own.
pub const NAVBAKE_KIND_AREA: u32 = 1;
/// Doors.
pub const NAVBAKE_KIND_DOOR: u32 = 2;
/// Jumps, ladders and teleports.
pub const NAVBAKE_KIND_LINK: u32 = 3;
/// Points that the level's designer named.
pub const NAVBAKE_KIND_MARKER: u32 = 4;
/// Floors.
pub const NAVBAKE_KIND_FLOOR: u32 = 5;

/// The id of nothing.
pub const NAVBAKE_NO_ID: u32 = 0xFFFF_FFFF;

type Names<'a> = Box<dyn ExactSizeIterator<Item = &'a str> + 'a>;

/// The word for a kind, and the names of its things.
fn names<'a>(nav: &'a Nav, kind: u32) -> Result<(&'static str, Names<'a>), Failure> {
    Ok(match kind {
        NAVBAKE_KIND_AGENT => ("agent", Box::new(nav.agents().map(AgentInfo::name))),
        NAVBAKE_KIND_AREA => ("area", Box::new(nav.areas().map(|area| area.name))),
        NAVBAKE_KIND_DOOR => ("door", Box::new(nav.doors().map(|door| door.name))),
        NAVBAKE_KIND_LINK => ("link", Box::new(nav.links().map(|link| link.name))),
        NAVBAKE_KIND_MARKER => ("marker", Box::new(nav.markers().map(|marker| marker.name))),
        NAVBAKE_KIND_FLOOR => ("floor", Box::new(nav.floors().map(|floor| floor.name))),
        _ => return Err(Failure::bad_argument("kind", "is none of NAVBAKE_KIND_")),
    })
}

/// The thing with an id.
pub(crate) fn pick<T>(
    what: &str,
    mut things: impl ExactSizeIterator<Item = T>,
    id: u32,
) -> Result<T, Failure> {
    let count = things.len();
    things.nth(id as usize).ok_or_else(|| {
        Failure::not_found(format_args!("no {what} has the id {id}; there are {count}"))
    })
}

/// How many things of a `NAVBAKE_KIND_` the level has.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_count(
    nav: Option<&NavbakeNav>,
    kind: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, count);
        count.write(names(&nav.inner, kind)?.1.len() as u32);
        Ok(())
    })
}

/// The id of the thing of a `NAVBAKE_KIND_` that has this name.
///
/// # Safety
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_nav_find(
    nav: Option<&NavbakeNav>,
    kind: u32,
    name: *const c_char,
    id: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, id);
        // SAFETY: the caller's promise.
        let name = unsafe { text("name", name) }?;
        let (what, mut names) = names(&nav.inner, kind)?;
        let unknown = || Failure::not_found(format_args!("the level has no {what} named {name:?}"));
        id.write(names.position(|other| other == name).ok_or_else(unknown)? as u32);
        Ok(())
    })
}

/// The name of a thing of a `NAVBAKE_KIND_`. `size` counts the zero at its end.
///
/// # Safety
/// `name` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_nav_name(
    nav: Option<&NavbakeNav>,
    kind: u32,
    id: u32,
    name: *mut c_char,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, size);
        // SAFETY: the caller's promise.
        let name = unsafe { Buffer::new("name", name, capacity) }?;
        let (what, names) = names(&nav.inner, kind)?;
        name.fill_text(pick(what, names, id)?, size)
    })
}

/// The radius of a size of agent.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_agent_radius(
    nav: Option<&NavbakeNav>,
    agent: u32,
    radius: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, radius);
        radius.write(pick("agent", nav.inner.agents(), agent)?.radius().into());
        Ok(())
    })
}

/// Where a marker is.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_marker(
    nav: Option<&NavbakeNav>,
    marker: u32,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, point);
        point.write(NavbakePoint::of(
            pick("marker", nav.inner.markers(), marker)?.position,
            &nav.inner,
        ));
        Ok(())
    })
}

/// A link's ends, its whole cost, and whether it cannot be taken backwards.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_link(
    nav: Option<&NavbakeNav>,
    link: u32,
    from: Option<&mut MaybeUninit<NavbakePoint>>,
    to: Option<&mut MaybeUninit<NavbakePoint>>,
    cost: Option<&mut MaybeUninit<f64>>,
    one_way: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, from, to, cost, one_way);
        let link = pick("link", nav.inner.links(), link)?;
        from.write(NavbakePoint::of(link.from, &nav.inner));
        to.write(NavbakePoint::of(link.to, &nav.inner));
        cost.write(link.cost.into());
        one_way.write(link.one_way);
        Ok(())
    })
}

/// An agent's navmesh as triangles, three points each, for debug drawing.
///
/// # Safety
/// `points` has room for `capacity` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_nav_triangles(
    nav: Option<&NavbakeNav>,
    agent: u32,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, count);
        // SAFETY: the caller's promise.
        let points = unsafe { Buffer::new("points", points, capacity) }?;
        let mut corners = Vec::new();
        for cell in pick("agent", nav.inner.agents(), agent)?.cells() {
            let ring: Vec<_> = cell.vertices().collect();
            corners.extend(ring.windows(2).skip(1).flat_map(|side| [ring[0], side[0], side[1]]));
        }
        points.fill(corners.into_iter().map(|corner| NavbakePoint::of(corner, &nav.inner)), count)
    })
}
