//! How to build a table.

use std::fmt;
use std::ops::ControlFlow;

use crate::Kernel;

pub(crate) type Callback<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

/// How to build a table. None of it changes the table that comes out.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub(crate) kernel: Kernel,
    pub(crate) max_entries: u64,
    pub(crate) progress: Callback<'a>,
}

impl<'a> Options<'a> {
    /// The processor's best kernel, no limit but the table's own, and no progress reports.
    pub fn new() -> Self {
        Self {
            kernel: Kernel::best(),
            max_entries: u64::MAX,
            progress: &|_| ControlFlow::Continue(()),
        }
    }

    /// The instruction set for a [`DenseTable`](crate::DenseTable).
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Gives up on [`Labels`](crate::Labels) as soon as both directions together have more entries.
    #[must_use]
    pub fn with_max_entries(self, max_entries: u64) -> Self {
        Self { max_entries, ..self }
    }

    /// Tells `progress` the share that is done, from any of the pool's threads. It cancels the build
    /// by returning `Break`.
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync)) -> Self {
        Self { progress, ..self }
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Options")
            .field("kernel", &self.kernel)
            .field("max_entries", &self.max_entries)
            .finish_non_exhaustive()
    }
}
