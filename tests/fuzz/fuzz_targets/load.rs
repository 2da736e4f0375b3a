//! The loader behind its checksums, and every query on what it lets through. An input picks one of
//! some baked files, and lists places in it and the bytes to put there.
#![no_main]

use std::sync::LazyLock;

use navbake_tests::stress::{Sample, load_and_ask};

static FILES: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| (0..64).filter_map(|seed| Sample::new(seed).bake().unwrap()).collect());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [file, seed, edits @ ..] = input else { return };
    let mut bytes = FILES[usize::from(*file) % FILES.len()].clone();
    for &[a, b, c, value] in edits.as_chunks().0 {
        let at = u32::from_le_bytes([a, b, c, 0]) as usize % bytes.len();
        bytes[at] = value;
    }
    load_and_ask(&mut bytes, &mut fastrand::Rng::with_seed((*seed).into()));
});
