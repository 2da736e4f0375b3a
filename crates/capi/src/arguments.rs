//! Checks on what C passes, and the filling of its buffers.
//!
//! A single pointer arrives as an `Option` of a reference or a box, which has the same ABI. Only
//! arrays and text need `unsafe`.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use crate::status::{Failure, NavbakeStatus, guard};

/// Shadows each pointer with what it points to, or fails with its name.
macro_rules! require {
    ($($name:ident),+) => {
        $(let $name = $name
            .ok_or_else(|| $crate::status::Failure::bad_argument(stringify!($name), "is null"))?;)+
    };
}
pub(crate) use require;

/// A length, a time or a cost as the runtime takes it.
pub(crate) fn amount(name: &str, value: f64) -> Result<f32, Failure> {
    if value.is_finite() && value >= 0.0 {
        Ok((value as f32).min(f32::MAX))
    } else {
        Err(Failure::bad_argument(name, "must be finite, and 0 or more"))
    }
}

/// As [`amount`], for one that may be infinite.
pub(crate) fn limit(name: &str, value: f64) -> Result<f32, Failure> {
    if value == f64::INFINITY {
        Ok(f32::INFINITY)
    } else if value >= 0.0 {
        amount(name, value)
    } else {
        Err(Failure::bad_argument(name, "must be 0 or more"))
    }
}

/// The body of a function that makes a handle, which is null after any failure.
pub(crate) fn create<T>(
    name: &str,
    handle: Option<&mut MaybeUninit<Option<Box<T>>>>,
    make: impl FnOnce() -> Result<T, Failure>,
) -> NavbakeStatus {
    guard(|| {
        let handle = handle.ok_or_else(|| Failure::bad_argument(name, "is null"))?.write(None);
        *handle = Some(Box::new(make()?));
        Ok(())
    })
}

#[inline]
fn start_of<T>(name: &str, items: *mut T, count: usize) -> Result<NonNull<T>, Failure> {
    if count == 0 {
        Ok(NonNull::dangling())
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure::bad_argument(name, "has a size that no array can have"))
    } else {
        NonNull::new(items).ok_or_else(|| Failure::bad_argument(name, "is null"))
    }
}

/// # Safety
/// `items` is null or holds `count` items, which do not change during `'a`.
pub(crate) unsafe fn array<'a, T>(
    name: &str,
    items: *const T,
    count: usize,
) -> Result<&'a [T], Failure> {
    let start = start_of(name, items.cast_mut(), count)?;
    // SAFETY: the caller's promise, with null and the size checked.
    Ok(unsafe { std::slice::from_raw_parts(start.as_ptr(), count) })
}

/// # Safety
/// `text` is null or ends with a zero byte.
pub(crate) unsafe fn text<'a>(name: &str, text: *const c_char) -> Result<&'a str, Failure> {
    if text.is_null() {
        return Err(Failure::bad_argument(name, "is null"));
    }
    // SAFETY: the caller's promise, with null checked.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure::bad_argument(name, "is not UTF-8"))
}

/// An array that the caller owns and a call fills.
pub(crate) struct Buffer<'a, T> {
    name: &'static str,
    slots: &'a mut [MaybeUninit<T>],
}

impl<T> Buffer<'_, T> {
    /// # Safety
    /// `items` is null or has room for `capacity` items, which nothing else uses meanwhile.
    #[inline]
    pub(crate) unsafe fn new(
        name: &'static str,
        items: *mut T,
        capacity: usize,
    ) -> Result<Self, Failure> {
        let start = start_of(name, items, capacity)?.cast();
        // SAFETY: the caller's promise, with null and the size checked.
        let slots = unsafe { std::slice::from_raw_parts_mut(start.as_ptr(), capacity) };
        Ok(Self { name, slots })
    }

    /// Reports how many items there are, and fails if they do not fit.
    #[inline]
    pub(crate) fn check_room(
        &self,
        needed: usize,
        count: &mut MaybeUninit<usize>,
    ) -> Result<(), Failure> {
        let (name, capacity) = (self.name, self.slots.len());
        if *count.write(needed) > capacity {
            let message = format_args!("`{name}` has room for {capacity} items and needs {needed}");
            return Err(Failure::new(NavbakeStatus::TooSmall, message));
        }
        Ok(())
    }

    /// Writes all the items or none, and reports how many there are.
    #[inline]
    pub(crate) fn fill(
        self,
        items: impl ExactSizeIterator<Item = T>,
        count: &mut MaybeUninit<usize>,
    ) -> Result<(), Failure> {
        self.check_room(items.len(), count)?;
        self.write(items);
        Ok(())
    }

    /// Writes one item of a buffer whose size the other arguments have settled.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, item: T) {
        self.slots[index].write(item);
    }

    /// Writes all the items of such a buffer.
    #[inline]
    pub(crate) fn write(self, items: impl Iterator<Item = T>) {
        for (slot, item) in self.slots.iter_mut().zip(items) {
            slot.write(item);
        }
    }
}

impl Buffer<'_, c_char> {
    /// The size counts the zero at the end.
    pub(crate) fn fill_text(
        self,
        text: &str,
        size: &mut MaybeUninit<usize>,
    ) -> Result<(), Failure> {
        let byte = |index| text.as_bytes().get(index).map_or(0, |&byte: &u8| byte as c_char);
        self.fill((0..text.len() + 1).map(byte), size)
    }
}
