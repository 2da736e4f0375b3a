//! Level JSON reads back as it is written, and whatever is read can be baked.
#![no_main]

use navbake::level::Level;
use navbake::{Error, Options, bake};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(level) = Level::from_json(text) else { return };
    assert_eq!(Level::from_json(&level.to_json()).ok().as_ref(), Some(&level));
    let baked = bake(&level, &Options::new().with_radius((text.len() % 3) as f64 / 4.0));
    assert!(!matches!(baked, Err(Error::Internal { .. })), "{baked:?}");
});
