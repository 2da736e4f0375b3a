//! The Rust side of `batches.py`. It reads a `.nav` file, and a file of starts and goals as JSON.
//! Then for each line of its input it runs that batch, and prints its time and its answers' sum.

use std::error::Error;
use std::{env, fs, io};

use cpu_time::ThreadTime;
use navbake_runtime::Nav;

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = env::args_os().skip(1).map(fs::read);
    let nav = Nav::copy_from_bytes(&files.next().ok_or("give a .nav file")??)?;
    let [starts, goals]: [Vec<[f32; 2]>; 2] =
        serde_json::from_slice(&files.next().ok_or("give a file of points")??)?;
    let (mut query, mut costs) = (nav.query(), Vec::new());
    for line in io::stdin().lines() {
        let line = line?;
        let (batch, count) = line.split_once(' ').ok_or("give a batch and a count")?;
        let [starts, goals] =
            [&starts, &goals].map(|all| all.iter().copied().take(count.parse().unwrap_or(0)));
        let start = ThreadTime::now();
        if batch == "distances" {
            costs.clear();
            costs.extend(starts.zip(goals).map(|(from, to)| query.cost(from, to).ok()));
        } else {
            query.cost_matrix(starts, goals, &mut costs)?;
        }
        let seconds = start.elapsed().as_secs_f64();
        println!("{seconds} {}", costs.iter().flatten().copied().map(f64::from).sum::<f64>());
    }
    Ok(())
}
