//! Writes the C# declarations of the C interface. From the repository's root:
//!
//! ```sh
//! cargo run --manifest-path bindings/csharp/generator/Cargo.toml bindings/csharp/Navbake/Native.g.cs
//! ```

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

/// The files under a folder, in the same order on every machine.
fn files(path: PathBuf) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let mut found = Vec::new();
    for entry in path.read_dir()? {
        found.extend(files(entry?.path())?);
    }
    found.sort();
    Ok(found)
}

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::env::args_os().nth(1).ok_or("name the file to write")?;
    let sources = files(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../crates/capi/src"))?;
    sources
        .into_iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .csharp_namespace("Navbake")
        .csharp_class_name("Native")
        .csharp_dll_name("navbake_capi")
        // There Unity links the library into the game.
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        // Unity has no unmanaged function pointers.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("NAVBAKE_"))
        .generate_csharp_file(output)
}
