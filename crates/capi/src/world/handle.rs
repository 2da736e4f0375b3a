//! Making, asking and saving a world.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use navbake_runtime::NavId;
use navbake_world::{Edit, Error, World};

use crate::arguments::{Buffer, create, require};
use crate::pool::Pool;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeLevel, NavbakeNav, NavbakeOptions};

/// A level that the game edits or streams. A change happens whole, or fails and leaves it as it was.
/// It has threads of its own, which work only during a call that changes it.
#[derive(Debug)]
pub struct NavbakeWorld {
    pub(super) inner: World,
    lineage: NavId,
    pool: Pool,
    pub(super) threads: usize,
    /// The edits that wait for the end of a batch.
    pub(super) batch: Option<Vec<Edit>>,
}

impl NavbakeWorld {
    pub(super) fn new(
        threads: usize,
        make: impl FnOnce() -> Result<World, Error> + Send,
    ) -> Result<Self, Failure> {
        let pool = Pool::new(threads)?;
        let inner = pool.run(make)?;
        Ok(Self { lineage: inner.nav().id(), inner, pool, threads, batch: None })
    }

    pub(super) fn change<T: Send>(
        &mut self,
        change: impl FnOnce(&mut World) -> Result<T, Error> + Send,
    ) -> Result<T, Failure> {
        Ok(self.pool.run(|| change(&mut self.inner))?)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Bake(error) => return error.into(),
            Error::NotEditable => NavbakeStatus::BadFile,
            Error::UnknownId { .. } => NavbakeStatus::NotFound,
            _ => NavbakeStatus::BadArgument,
        };
        Self::new(status, error)
    }
}

/// Bakes a level into a world.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_new(
    level: Option<&NavbakeLevel>,
    options: Option<&NavbakeOptions>,
    world: Option<&mut MaybeUninit<Option<Box<NavbakeWorld>>>>,
) -> NavbakeStatus {
    create("world", world, || {
        require!(level);
        let (level, (options, threads)) = (level.build()?, NavbakeOptions::read(options));
        NavbakeWorld::new(threads, || World::new(&level, &options))
    })
}

/// Makes the world that is in a saved one, in an editable file or in a shard. It bakes on so many
/// threads, where 0 is one for each processor.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_from_nav(
    nav: Option<&NavbakeNav>,
    threads: u32,
    world: Option<&mut MaybeUninit<Option<Box<NavbakeWorld>>>>,
) -> NavbakeStatus {
    create("world", world, || {
        require!(nav);
        let world = NavbakeWorld::new(threads as usize, || World::from_nav(&nav.inner))?;
        Ok(NavbakeWorld { lineage: nav.lineage, ..world })
    })
}

/// Frees a world, and ends its threads. Its snapshots stay good.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_free(world: Option<Box<NavbakeWorld>>) {
    drop(world);
}

/// Makes a snapshot of the world as it is now, which costs next to nothing and never changes. After
/// a change, give a new one to `navbake_overlay_follow`, and then to `navbake_query_set_nav` and
/// `navbake_crowd_set_nav`. Doors, links and areas may have new ids in it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_nav(
    world: Option<&NavbakeWorld>,
    nav: Option<&mut MaybeUninit<Option<Box<NavbakeNav>>>>,
) -> NavbakeStatus {
    create("nav", nav, || {
        require!(world);
        Ok(NavbakeNav { inner: world.inner.nav().clone(), lineage: world.lineage })
    })
}

/// The world as a `.nav` file, with its edits, and with its index if it has one.
///
/// # Safety
/// `bytes` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_world_save(
    world: Option<&NavbakeWorld>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(world, size);
        // SAFETY: the caller's promise.
        let bytes = unsafe { Buffer::<u8>::new("bytes", bytes.cast(), capacity) }?;
        bytes.fill(world.inner.to_bytes().into_iter(), size)
    })
}
