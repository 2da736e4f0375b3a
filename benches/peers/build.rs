//! Compiles the bridges to Recast and Detour, against the system's library or a source tree.

use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-changed=src/engines");
    println!("cargo::rerun-if-env-changed=RECAST_SOURCE");
    println!("cargo::rerun-if-changed=src/bin/scenery/recast.cpp");
    let mut build = cc::Build::new();
    build.cpp(true).warnings(false).define("NDEBUG", None).file("src/engines/detour.cpp");
    build.file("src/bin/scenery/recast.cpp");
    build.file("src/engines/tile_cache.cpp");
    let source = std::env::var_os("RECAST_SOURCE").map(|root| PathBuf::from(root).join("Detour"));
    if let Some(detour) = &source {
        let parts =
            ["Alloc", "Assert", "Common", "NavMesh", "NavMeshBuilder", "NavMeshQuery", "Node"];
        build.include(detour.join("Include"));
        build.files(parts.map(|part| detour.join(format!("Source/Detour{part}.cpp"))));
        let recast = detour.with_file_name("Recast");
        let parts = [
            "",
            "Alloc",
            "Area",
            "Assert",
            "Contour",
            "Filter",
            "Mesh",
            "MeshDetail",
            "Rasterization",
            "Region",
        ];
        build.include(recast.join("Include"));
        build.files(parts.map(|part| recast.join(format!("Source/Recast{part}.cpp"))));
        let cache = detour.with_file_name("DetourTileCache");
        build.include(cache.join("Include"));
        build
            .files(["", "Builder"].map(|it| cache.join(format!("Source/DetourTileCache{it}.cpp"))));
    } else {
        build.include("/usr/include/recastnavigation");
    }
    if let Err(error) = build.try_compile("detour_bridge") {
        println!(
            "cargo::error=cannot compile against Detour: install librecast-dev, or set \
             RECAST_SOURCE to a checkout of recastnavigation ({error})"
        );
    }
    if source.is_none() {
        println!("cargo::rustc-link-lib=Detour");
        println!("cargo::rustc-link-lib=Recast");
        println!("cargo::rustc-link-lib=DetourTileCache");
    }
}
