//! What a path costs through the C interface, against the same through Rust.
//!
//! The C side does all that a game would: it passes doubles, asks for the path, copies the points
//! into its own buffer and reads the length. The Rust side only borrows the points.
#![expect(unsafe_code, reason = "it calls the C interface")]

use std::hint::black_box;
use std::mem::MaybeUninit;

use navbake_benches::{map_level, race};
use navbake_capi as c;
use navbake_runtime::{Nav, Position};

const MAPS: [&str; 3] = ["arena2", "brc202d", "Aftershock"];
const QUERIES: usize = 2000;
const PASSES: usize = 25;

fn bake(map: &str) -> Vec<u8> {
    let level = map_level(&format!("{map}.map"));
    navbake::bake(&level, &navbake::Options::new()).expect("a public map bakes").to_bytes()
}

/// What a C function writes through its last argument.
#[inline]
fn result<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> c::NavbakeStatus) -> T {
    let mut result = MaybeUninit::uninit();
    assert_eq!(call(Some(&mut result)), c::NavbakeStatus::Ok);
    // SAFETY: a call that succeeds has written its result.
    unsafe { result.assume_init() }
}

fn compare(map: &str) {
    let bytes = bake(map);
    let nav = Nav::copy_from_bytes(&bytes).expect("a baked file loads");
    let (mut query, mut random) = (nav.query(), fastrand::Rng::with_seed(1));
    let mut draw = || {
        let from = query.random_point(|| random.u32(..)).expect("the map has free space");
        let to = query.random_reachable_point(from, || random.u32(..)).expect("it is walkable");
        let ends = [from, to].map(|end| nav.to_level(end));
        ([from, to], ends.map(|[x, y, z]| c::NavbakePoint { x, y, z }))
    };
    let queries: Vec<([Position; 2], _)> = (0..QUERIES).map(|_| draw()).collect();

    // SAFETY: the pointer and the size are a slice's.
    let c_nav =
        result(|nav| unsafe { c::navbake_nav_load(bytes.as_ptr().cast(), bytes.len(), nav) });
    let mut c_query = result(|query| c::navbake_query_new(c_nav.as_deref(), query));
    let mut c_path = result(|path| c::navbake_path_new(path));
    let mut points = vec![c::NavbakePoint::default(); 4096];
    // Pointers that the optimiser cannot see through, as into a shared library.
    let find = black_box(
        c::navbake_query_path as extern "C" fn(Option<&mut _>, _, _, Option<&mut _>) -> _,
    );
    let copy = black_box(
        c::navbake_path_points as unsafe extern "C" fn(Option<&_>, _, _, Option<&mut _>) -> _,
    );
    let measure =
        black_box(c::navbake_path_length as extern "C" fn(Option<&_>, Option<&mut _>) -> _);

    let [rust, through_c] = race(
        PASSES,
        &queries,
        [
            &mut |&([from, to], _)| {
                let path = query.path(from, to).expect("the goal is reachable");
                black_box(path.points()).len() as f64 + f64::from(path.length())
            },
            &mut |&(_, [from, to])| {
                assert_eq!(
                    find(c_query.as_deref_mut(), from, to, c_path.as_deref_mut()),
                    c::NavbakeStatus::Ok
                );
                let path = c_path.as_deref();
                // SAFETY: the pointer and the capacity are a slice's.
                let count =
                    result(|count| unsafe { copy(path, points.as_mut_ptr(), points.len(), count) });
                count as f64 + result(|length| measure(path, length))
            },
        ],
    );
    assert_eq!(rust.total, through_c.total, "the two interfaces disagree");
    let extra = 100.0 * (through_c.mean_us / rust.mean_us - 1.0);
    println!("| {map} | {:.2} | {:.2} | {extra:+.1}% |", rust.mean_us, through_c.mean_us);
}

fn main() {
    println!("| Map | Rust, µs | C, µs | Extra |\n|---|---|---|---|");
    MAPS.into_iter().for_each(compare);
}
