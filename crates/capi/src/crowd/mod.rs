//! Many agents that keep clear of each other.

mod handle;
mod orders;
mod reports;
#[cfg(feature = "save")]
mod saving;
mod settings;

pub use handle::*;
pub use orders::*;
pub use reports::*;
#[cfg(feature = "save")]
pub use saving::*;
pub use settings::*;
