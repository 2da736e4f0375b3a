//! The scenery baker on faces that all but coincide, and every query on what it bakes.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    navbake_tests::stress::bake_scenery(input);
});
