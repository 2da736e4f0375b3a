//! Files that are wrong in ways that their checksums do not show.

use fastrand::Rng;
use navbake_crowd::Crowd;
use navbake_runtime::Nav;

use super::{ask_wildly, edit_loaded, herd_wildly, walk_wildly};

/// Changes a few numbers, mostly to values that a range check lets through. Every section is as
/// likely to be hit as any other, however small it is.
pub fn damage(bytes: &mut [u8], rng: &mut Rng) {
    let number = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap()) as usize;
    let entries = (0..number(24)).map(|index| 32 + 32 * index);
    let sections = entries.map(|entry| (number(entry + 8), number(entry + 16) / 4));
    let sections: Vec<_> = sections.filter(|&(_, words)| words > 0).collect();
    let (start, words) = sections[rng.usize(..sections.len())];
    let words = &mut bytes[start..].as_chunks_mut::<4>().0[..words];
    for _ in 0..1 << rng.u8(0..5) {
        let at = rng.usize(..words.len());
        let old = u32::from_le_bytes(words[at]);
        let edges = [0, u32::MAX, 1 << 31, (1 << 31) - 1, 0x7f80_0000, 0x7ff0_0000, 0x7fef_ffff];
        let new = match rng.u8(0..7) {
            0 => old ^ 1 << rng.u8(0..32),
            1 => old.wrapping_add_signed(rng.i32(-2..=2)),
            2 => rng.u32(0..12),
            3 => edges[rng.usize(..edges.len())],
            4 => rng.i32(-1 << 25..=1 << 25) as u32,
            _ => u32::from_le_bytes(words[rng.usize(..words.len())]),
        };
        words[at] = new.to_le_bytes();
    }
}

/// Repairs a file's checksums and, if it then loads, asks it everything and edits it.
/// Tells whether it loaded.
pub fn load_and_ask(bytes: &mut [u8], rng: &mut Rng) -> bool {
    navbake_format::repair_checksums(bytes);
    let Ok(nav) = Nav::copy_from_bytes(bytes) else { return false };
    ask_wildly(&nav, rng, 6);
    walk_wildly(&nav, rng, 6);
    herd_wildly(&mut Crowd::new(), &nav, rng, 4);
    edit_loaded(&nav, rng);
    true
}
