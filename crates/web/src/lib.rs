//! The WebAssembly half of the npm package. The TypeScript in `js/` is its only caller: that checks
//! the types of arguments, and turns the flat arrays that come back into objects.

#[cfg(feature = "full")]
mod bake;
mod catalog;
#[cfg(feature = "full")]
mod crowd;
#[cfg(feature = "full")]
mod edits;
#[cfg(feature = "full")]
mod geometry;
#[cfg(feature = "full")]
mod goals;
#[cfg(feature = "full")]
mod meshes;
mod names;
mod nav;
mod overlay;
mod paths;
#[cfg(feature = "full")]
mod picture;
mod places;
mod points;
mod query;
#[cfg(feature = "full")]
mod random;
#[cfg(feature = "full")]
mod search;
#[cfg(feature = "full")]
mod surroundings;

use wasm_bindgen::prelude::*;

/// A panic would otherwise show only as "unreachable executed".
#[wasm_bindgen(start)]
fn explain_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("a fault in navbake; please report it: {panic}"))
    }));
}
