//! Progress reports and cancellation.

use crate::Error;
use crate::options::Callback;

/// The caller's callback, and the part of the whole job that the current stage stands for.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    callback: Callback<'a>,
    start: f32,
    end: f32,
}

impl<'a> Progress<'a> {
    pub fn new(callback: Callback<'a>) -> Self {
        Self { callback, start: 0.0, end: 1.0 }
    }

    /// A stage that runs from `start` to `end` of this one.
    pub fn stage(self, start: f32, end: f32) -> Self {
        Self { start: self.overall(start), end: self.overall(end), ..self }
    }

    pub fn report(self, fraction: f32) -> Result<(), Error> {
        if (self.callback)(self.overall(fraction)).is_continue() {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }

    fn overall(self, fraction: f32) -> f32 {
        (self.start + (self.end - self.start) * fraction).min(self.end)
    }
}
