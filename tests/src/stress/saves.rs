//! Saved worlds and crowds that are well formed, but say what no save would.

use fastrand::Rng;
use navbake_crowd::{Crowd, SavedCrowd};
use navbake_format::Encoded;
use navbake_runtime::Nav;
use navbake_world::World;

use super::{edit_loaded, herd_wildly};

const ODD_NUMBERS: [&str; 20] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "64",
    "255",
    "65535",
    "2147483647",
    "4294967295",
    "-1",
    "0.5",
    "1e-9",
    "1e-40",
    "1e4",
    "1e9",
    "-1e9",
    "1e38",
    "1e300",
    "9223372036854775807",
];

/// Alters JSON so that it mostly still parses. Each three bytes of `changes` pick a value, and what
/// to put in its place: an odd number, nothing, or another value of the text.
fn garble(text: &str, changes: &[u8]) -> String {
    let is_value = |letter: char| !"[]{},:\n".contains(letter);
    let pieces = text.as_bytes().chunk_by(|&a, &b| is_value(a.into()) == is_value(b.into()));
    let mut pieces: Vec<_> = pieces.collect();
    let is_key = |at: usize| pieces.get(at + 1).is_some_and(|next| next.starts_with(b":"));
    let values = (0..pieces.len()).filter(|&at| is_value(pieces[at][0].into()) && !is_key(at));
    let values: Vec<_> = values.collect();
    for &[low, high, choice] in changes.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high]));
        pieces[values[at % values.len()]] = match usize::from(choice) {
            0 => b"null",
            1 => b"true",
            2 => b"false",
            choice @ ..200 => ODD_NUMBERS[choice % ODD_NUMBERS.len()].as_bytes(),
            choice => pieces[values[(at + choice - 199) % values.len()]],
        };
    }
    String::from_utf8_lossy(&pieces.concat()).into_owned()
}

/// Saves a world, alters the shapes and options in the file, and goes on editing it if it loads.
/// Tells whether it did.
pub fn garble_world(world: &World, changes: &[u8], rng: &mut Rng) -> bool {
    let (mut contents, _) = navbake_format::read_owned(&world.to_bytes()).expect("a saved world");
    let source = contents.source.take().expect("an editable world");
    let source = garble(&String::from_utf8_lossy(&source), changes);
    contents.source = Some(std::sync::Arc::new(source.into_bytes().into()));
    Nav::copy_from_bytes(&Encoded::new(&contents).to_vec()).is_ok_and(|nav| edit_loaded(&nav, rng))
}

/// The JSON of a crowd in mid-run.
pub fn saved_crowd(nav: &Nav, seed: u64) -> String {
    let mut crowd = Crowd::new();
    herd_wildly(&mut crowd, nav, &mut Rng::with_seed(seed), 60);
    serde_json::to_string(&crowd.save(nav, None)).expect("plain data")
}

/// Alters a [`saved_crowd`], and goes on running it if it loads. Tells whether it did.
pub fn garble_crowd(nav: &Nav, saved: &str, changes: &[u8], rng: &mut Rng) -> bool {
    let Ok(saved) = serde_json::from_str::<SavedCrowd>(&garble(saved, changes)) else {
        return false;
    };
    let Ok(mut crowd) = Crowd::restore(nav, None, &saved) else { return false };
    herd_wildly(&mut crowd, nav, rng, 20);
    true
}
