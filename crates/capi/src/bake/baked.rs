//! A bake, and what comes of it.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use navbake::{Baked, Error, Progress};

use crate::arguments::{Buffer, create, require};
use crate::catalog::pick;
use crate::pool::Pool;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeLevel, NavbakeNav, NavbakeOptions};

/// A baked level, to ask or to write to a file.
#[derive(Debug)]
pub struct NavbakeBaked(Baked);

/// Is told the share of a bake that is done, from 0 to 1, and returns 0 to go on or 1 to cancel. The
/// baking threads call it, one at a time. It must not throw.
pub type NavbakeProgress = Option<unsafe extern "C" fn(context: *mut c_void, done: f64) -> i32>;

struct Listener(NavbakeProgress, *mut c_void);

// SAFETY: `NavbakeProgress` is documented to be called from other threads.
unsafe impl Send for Listener {}

impl Listener {
    fn tell(&self, progress: Progress) -> ControlFlow<()> {
        // SAFETY: the promise of the caller of `navbake_bake_with_progress`.
        match self.0.map(|callback| unsafe { callback(self.1, progress.done.into()) }) {
            None | Some(0) => ControlFlow::Continue(()),
            Some(_) => ControlFlow::Break(()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Cancelled => NavbakeStatus::Cancelled,
            Error::BadOption { .. } => NavbakeStatus::BadArgument,
            Error::Internal { .. } => NavbakeStatus::Internal,
            _ => NavbakeStatus::BadLevel,
        };
        Self::new(status, error)
    }
}

/// Bakes a level. Its threads have ended when it returns.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_bake(
    level: Option<&NavbakeLevel>,
    options: Option<&NavbakeOptions>,
    baked: Option<&mut MaybeUninit<Option<Box<NavbakeBaked>>>>,
) -> NavbakeStatus {
    // SAFETY: there is no callback.
    unsafe { navbake_bake_with_progress(level, options, None, std::ptr::null_mut(), baked) }
}

/// As `navbake_bake`, with a callback that is given `context` and can cancel it. Both may be null.
///
/// # Safety
/// `progress` can be called with `context` on any thread, until this returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_bake_with_progress(
    level: Option<&NavbakeLevel>,
    options: Option<&NavbakeOptions>,
    progress: NavbakeProgress,
    context: *mut c_void,
    baked: Option<&mut MaybeUninit<Option<Box<NavbakeBaked>>>>,
) -> NavbakeStatus {
    create("baked", baked, || {
        require!(level);
        let (level, (options, threads)) = (level.build()?, NavbakeOptions::read(options));
        let listener = Listener(progress, context);
        let bake =
            || navbake::bake_with_progress(&level, &options, move |news| listener.tell(news));
        Ok(NavbakeBaked(Pool::new(threads)?.run(bake)?))
    })
}

/// Frees a baked level.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_baked_free(baked: Option<Box<NavbakeBaked>>) {
    drop(baked);
}

/// Makes a handle for queries, which shares the baked level's memory.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_baked_nav(
    baked: Option<&NavbakeBaked>,
    nav: Option<&mut MaybeUninit<Option<Box<NavbakeNav>>>>,
) -> NavbakeStatus {
    create("nav", nav, || {
        require!(baked);
        Ok(NavbakeNav::new(baked.0.nav()))
    })
}

/// The bytes of its `.nav` file.
///
/// # Safety
/// `bytes` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_baked_save(
    baked: Option<&NavbakeBaked>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(baked, size);
        // SAFETY: the caller's promise.
        let bytes = unsafe { Buffer::<u8>::new("bytes", bytes.cast(), capacity) }?;
        bytes.check_room(baked.0.size() as usize, size)?;
        bytes.write(baked.0.to_bytes().into_iter());
        Ok(())
    })
}

/// How many things the level's designer should look at.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_baked_warning_count(
    baked: Option<&NavbakeBaked>,
    count: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(baked, count);
        count.write(baked.0.warnings().len() as u32);
        Ok(())
    })
}

/// One of those, in words. `size` counts the zero at its end.
///
/// # Safety
/// `text` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_baked_warning(
    baked: Option<&NavbakeBaked>,
    warning: u32,
    text: *mut c_char,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(baked, size);
        // SAFETY: the caller's promise.
        let text = unsafe { Buffer::new("text", text, capacity) }?;
        text.fill_text(&pick("warning", baked.0.warnings().iter(), warning)?.to_string(), size)
    })
}
