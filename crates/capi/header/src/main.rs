//! Prints `navbake.h`. From the repository's root:
//!
//! ```sh
//! cargo run --manifest-path crates/capi/header/Cargo.toml > crates/capi/include/navbake.h
//! ```

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(here.join("cbindgen.toml"))?)
        .with_src(here.join("../src/lib.rs"))
        .generate()?
        .write(std::io::stdout());
    Ok(())
}
