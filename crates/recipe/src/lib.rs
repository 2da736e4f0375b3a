//! Bakes a level file as the `navbake` command does: with its settings, defaults and messages. The
//! tool and the bindings all call this, so they make the same bytes.
//!
//! ```
//! use navbake::import::MemoryFiles; // or `FileSystem`
//! use navbake_recipe::Settings;
//!
//! let settings: Settings = serde_json::from_str(r#"{"radius": 0.5}"#)?;
//! let level = r#"{"boundary": [[0, 0], [20, 0], [20, 10], [0, 10]]}"#;
//! let mut files = MemoryFiles::new().with_file("room.json", level);
//! let baked = settings.bake_file(&mut files, "room.json".as_ref(), &())?;
//! assert_eq!(baked.nav().query().cost([2.0, 5.0], [18.0, 5.0])?, 16.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod keys;
mod options;
pub mod parse;
mod reachable;
mod settings;
mod steps;
mod value;

pub use error::Error;
pub use settings::Settings;
pub use steps::Listener;
