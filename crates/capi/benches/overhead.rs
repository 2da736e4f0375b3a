//! `overhead FILE.nav PASSES COMMAND...` measures what a path costs through other languages, against
//! the same through Rust. `benches/run` builds and starts it.
//!
//! Each command is started with the file's name, and reads the number of trips and then six
//! coordinates for each. For every further line, `0` for paths in one call or `1` for paths through a
//! handle, it finds all the paths twice. It answers with its thread's CPU seconds for the second
//! time, and the sum of the paths' lengths and numbers of points. The languages take turns, so that
//! a busy machine slows all alike, and each one's best time counts.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use navbake_runtime::{Nav, Position, Query};

type Outcome<T> = Result<T, Box<dyn Error>>;

const TRIPS: usize = 2000;

#[cfg(unix)]
#[expect(unsafe_code, reason = "it calls the C library")]
fn cpu_seconds() -> Outcome<f64> {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is a reference's.
    match unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) } {
        0 => Ok(now.tv_sec as f64 + 1e-9 * now.tv_nsec as f64),
        _ => Err(std::io::Error::last_os_error().into()),
    }
}

#[cfg(not(unix))]
fn cpu_seconds() -> Outcome<f64> {
    Err("this benchmark needs a Unix system".into())
}

fn draw_trips(query: &mut Query) -> Outcome<Vec<[Position; 2]>> {
    let mut random = fastrand::Rng::with_seed(1);
    let draw = |_| {
        let from = query.random_point(|| random.u32(..)).ok_or("nothing is walkable")?;
        let to = query.random_reachable_point(from, || random.u32(..))?;
        // A position from a query remembers its cell, which one from a game does not.
        Ok([from, to].map(|end| Position::new(end.point).with_height(end.height)))
    };
    (0..TRIPS).map(draw).collect()
}

/// The seconds and the sum. Rust only borrows the points, where the others copy them out.
fn pass_in_rust(query: &mut Query, trips: &[[Position; 2]]) -> Outcome<(f64, f64)> {
    let (start, mut sum) = (cpu_seconds()?, 0.0);
    for &[from, to] in trips {
        let path = query.path(from, to)?;
        sum += black_box(path.points()).len() as f64 + f64::from(path.length());
    }
    Ok((cpu_seconds()? - start, sum))
}

fn start(command: &str, file: &str, nav: &Nav, trips: &[[Position; 2]]) -> Outcome<Child> {
    let mut words = command.split_whitespace();
    let mut command = Command::new(words.next().ok_or("a command is empty")?);
    let mut child =
        command.args(words).arg(file).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let input = child.stdin.as_mut().ok_or("no pipe")?;
    writeln!(input, "{}", trips.len())?;
    for coordinate in trips.iter().flatten().flat_map(|&end| nav.to_level(end)) {
        writeln!(input, "{coordinate}")?;
    }
    Ok(child)
}

fn pass_in(child: &mut Child, way: usize) -> Outcome<(f64, f64)> {
    writeln!(child.stdin.as_mut().ok_or("no pipe")?, "{way}")?;
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().ok_or("no pipe")?).read_line(&mut line)?;
    let (seconds, sum) = line.trim().split_once(' ').ok_or("a command gave no answer")?;
    Ok((seconds.parse()?, sum.parse()?))
}

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, passes, commands @ ..] = &arguments[..] else {
        return Err("usage: overhead FILE.nav PASSES COMMAND...".into());
    };
    let nav = Nav::copy_from_bytes(&std::fs::read(file)?)?;
    let mut query = nav.query();
    let trips = draw_trips(&mut query)?;
    let children = commands.iter().map(|command| start(command, file, &nav, &trips));
    let mut children = children.collect::<Outcome<Vec<_>>>()?;

    let (mut rust, mut others) = (f64::INFINITY, vec![[f64::INFINITY; 2]; children.len()]);
    for way in (0..2 * passes.parse::<usize>()?).map(|pass| pass % 2) {
        pass_in_rust(&mut query, &trips)?;
        let (seconds, expected) = pass_in_rust(&mut query, &trips)?;
        rust = rust.min(seconds);
        for (child, best) in children.iter_mut().zip(&mut others) {
            let (seconds, sum) = pass_in(child, way)?;
            assert_eq!(sum, expected, "the languages disagree");
            best[way] = best[way].min(seconds);
        }
    }
    print!("{file}: Rust {:.3} µs", rust * 1e6 / TRIPS as f64);
    for ((command, best), mut child) in commands.iter().zip(others).zip(children) {
        let [direct, by_handle] = best.map(|seconds| 100.0 * (seconds / rust - 1.0));
        print!("\n  {command}: {direct:+.1}% in one call, {by_handle:+.1}% through a handle");
        child.wait()?;
    }
    println!();
    Ok(())
}
