//! What the benchmark programs share: finding the public data, and timing on a noisy machine.
//!
//! ```
//! let [sum, product] = navbake_benches::race(
//!     3,
//!     &[10_u64, 20],
//!     [&mut |&n| (1..=n).sum::<u64>() as f64, &mut |&n| (1..=n).product::<u64>() as f64],
//! );
//! assert_eq!(sum.total, 265.0);
//! println!("{:.1} times as long", product.mean_us / sum.mean_us);
//! ```

mod data;
mod memory;
mod network;
mod queries;
mod timing;

pub use data::data_file;
pub use memory::peak_megabytes;
pub use network::{CornerNetwork, map_level};
pub use queries::random_queries;
pub use timing::{Lap, race};
