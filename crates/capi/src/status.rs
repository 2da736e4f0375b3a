//! How a call ends: a status, and a message for the thread that made it.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use navbake_runtime::{LoadError, NoPath, OverlayError};

/// How a call ended. Later versions may add statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[non_exhaustive]
pub enum NavbakeStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null, or a number or a shape is not allowed.
    BadArgument = 1,
    /// A buffer is too small. The size that it needs has been reported.
    TooSmall = 2,
    /// The bytes are not a usable `.nav` file, saved overlay or saved crowd.
    BadFile = 3,
    /// Two handles belong to different `.nav` files.
    WrongFile = 4,
    /// Nothing has that name or id, or nothing fits the question.
    NotFound = 5,
    /// No walkable point is within the snapping distance of the start.
    StartOffMesh = 6,
    /// No walkable point is within the snapping distance of the goal.
    GoalOffMesh = 7,
    /// Both ends are walkable, but there is no way between them.
    Unreachable = 8,
    /// The query's budget ran out. Ask the same again, and the search goes on.
    Pending = 9,
    /// A fault in navbake. Free the handles that the call could change, and please report it.
    Internal = 10,
    /// An end, or every way between the ends, is in a tile that is not loaded.
    NotLoaded = 11,
    /// The level is invalid, or cannot be baked with these options.
    BadLevel = 12,
    /// The progress callback asked to stop.
    Cancelled = 13,
}

const MESSAGE_SIZE: usize = 512;

thread_local! {
    // An array has no destructor to run, so an editor can unload the library at any time.
    static MESSAGE: RefCell<[u8; MESSAGE_SIZE]> = const { RefCell::new([0; MESSAGE_SIZE]) };
}

/// A status other than `Ok`, whose message has been recorded.
pub(crate) struct Failure(NavbakeStatus);

impl Failure {
    #[cold]
    pub(crate) fn new(status: NavbakeStatus, message: impl Display) -> Self {
        MESSAGE.with_borrow_mut(|bytes| {
            let mut room = &mut bytes[..MESSAGE_SIZE - 1];
            // This fails only by cutting a long message short.
            let _ = write!(room, "{message}");
            let written = MESSAGE_SIZE - 1 - room.len();
            let whole =
                str::from_utf8(&bytes[..written]).map_or_else(|cut| cut.valid_up_to(), str::len);
            bytes[whole] = 0;
        });
        Self(status)
    }

    pub(crate) fn bad_argument(name: &str, fault: &str) -> Self {
        Self::new(NavbakeStatus::BadArgument, format_args!("`{name}` {fault}"))
    }

    pub(crate) fn not_found(message: impl Display) -> Self {
        Self::new(NavbakeStatus::NotFound, message)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::new(NavbakeStatus::BadFile, error)
    }
}

impl From<NoPath> for NavbakeStatus {
    fn from(error: NoPath) -> Self {
        match error {
            NoPath::StartOffMesh => NavbakeStatus::StartOffMesh,
            NoPath::GoalOffMesh => NavbakeStatus::GoalOffMesh,
            NoPath::Pending => NavbakeStatus::Pending,
            NoPath::WrongFile => NavbakeStatus::WrongFile,
            NoPath::BadLimit => NavbakeStatus::BadArgument,
            NoPath::NotLoaded => NavbakeStatus::NotLoaded,
            _ => NavbakeStatus::Unreachable,
        }
    }
}

impl From<NoPath> for Failure {
    fn from(error: NoPath) -> Self {
        Self::new(error.into(), error)
    }
}

impl From<OverlayError> for Failure {
    fn from(error: OverlayError) -> Self {
        let status = match error {
            OverlayError::WrongFile => NavbakeStatus::WrongFile,
            OverlayError::Newer => NavbakeStatus::BadFile,
            OverlayError::UnknownId | OverlayError::UnknownName { .. } => NavbakeStatus::NotFound,
            _ => NavbakeStatus::BadArgument,
        };
        Self::new(status, error)
    }
}

/// Runs the body of an exported function, so that no panic reaches C.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> NavbakeStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure::new(NavbakeStatus::Internal, format_args!("a fault in navbake: {cause}")))
    });
    outcome.map_or_else(|failure| failure.0, |()| NavbakeStatus::Ok)
}

/// Why this thread's latest failed call failed. It is never null, and is good until the thread's
/// next failure or its end. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        MESSAGE.with_borrow(|bytes| {
            CStr::from_bytes_until_nul(bytes).unwrap().to_str().unwrap().into()
        })
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("cell {}", std::hint::black_box(7))), NavbakeStatus::Internal);
        assert_eq!(message(), "a fault in navbake: cell 7");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        guard(|| Err(Failure::not_found("é".repeat(400))));
        assert_eq!(message(), "é".repeat(255));
    }

    #[test]
    fn each_thread_has_its_own_message() {
        guard(|| Err(Failure::not_found("mine")));
        std::thread::spawn(|| guard(|| Err(Failure::not_found("theirs")))).join().unwrap();
        assert_eq!(message(), "mine");
    }
}
