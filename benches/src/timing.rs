//! Interleaved timing.

use std::hint::black_box;
use std::time::Instant;

/// How one contender did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lap {
    /// The mean over the inputs of each one's best time, in microseconds.
    pub mean_us: f64,
    /// The sum of its answers, to check that the contenders agree.
    pub total: f64,
}

/// Runs each contender over all the inputs in turn, `passes` times over, so that a busy moment
/// hits them alike and no input runs twice in a row.
pub fn race<T, const N: usize>(
    passes: usize,
    inputs: &[T],
    mut contenders: [&mut dyn FnMut(&T) -> f64; N],
) -> [Lap; N] {
    let mut results = [(); N].map(|()| vec![(f64::INFINITY, 0.0); inputs.len()]);
    for _ in 0..passes {
        for (contender, results) in contenders.iter_mut().zip(&mut results) {
            for (input, (best, answer)) in inputs.iter().zip(results) {
                let start = Instant::now();
                *answer = black_box(contender(black_box(input)));
                *best = best.min(start.elapsed().as_secs_f64() * 1e6);
            }
        }
    }
    results.map(|results| Lap {
        mean_us: results.iter().map(|result| result.0).sum::<f64>() / inputs.len() as f64,
        total: results.iter().map(|result| result.1).sum(),
    })
}
