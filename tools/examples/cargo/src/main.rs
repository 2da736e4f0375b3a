//! Finds a path in the level that `build.rs` baked.

use navbake_runtime::Nav;

static VAULT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/vault.nav"));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let nav = Nav::from_bytes(VAULT)?;
    let spawn = nav.marker("spawn").ok_or("the level has no spawn")?;
    let exit = nav.marker("exit").ok_or("the level has no exit")?;
    println!("length {:.0}", nav.query().path(spawn, exit)?.length());
    Ok(())
}
