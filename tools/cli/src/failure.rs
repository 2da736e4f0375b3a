//! How a command ends when it has no answer.

use std::fmt::{self, Display};

/// A fault of the command line that shows only once the command runs.
#[derive(Debug)]
pub struct BadUsage(pub String);

impl Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for BadUsage {}

/// Whoever read the results, such as `head`, has had enough.
#[derive(Debug)]
pub struct ClosedPipe;

impl Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the pipe was closed")
    }
}

impl std::error::Error for ClosedPipe {}
