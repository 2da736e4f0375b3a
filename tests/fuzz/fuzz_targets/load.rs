//! The loader behind its checksums, and every query on what it lets through. An input picks one of
//! some baked files and saved worlds, and lists places in it and the bytes to put there.
#![no_main]

use std::sync::LazyLock;

use navbake_tests::stress::{Sample, WORLD_KINDS, damage, load_and_ask, sample_world};

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let worlds = (0..4 * WORLD_KINDS).map(|seed| sample_world(seed).to_bytes());
    worlds.chain((0..32).filter_map(|seed| Sample::new(seed).bake().unwrap())).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [file, seed, edits @ ..] = input else { return };
    let mut bytes = FILES[usize::from(*file) % FILES.len()].clone();
    let (edits, rest) = edits.as_chunks();
    // Small sections are seldom hit by place, so what is left over seeds damage by section.
    if let &[a, b, c] = rest {
        damage(&mut bytes, &mut fastrand::Rng::with_seed(u32::from_le_bytes([a, b, c, 0]).into()));
    }
    for &[a, b, c, value] in edits {
        let at = u32::from_le_bytes([a, b, c, 0]) as usize % bytes.len();
        bytes[at] = value;
    }
    load_and_ask(&mut bytes, &mut fastrand::Rng::with_seed((*seed).into()));
});
