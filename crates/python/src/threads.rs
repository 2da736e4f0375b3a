//! Working without the interpreter's lock.
//!
//! No code of this crate waits for that lock while it holds one of its own, so the two kinds cannot
//! deadlock.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long Ctrl-C may wait. Each look at it may cost a switch of Python's threads.
const PATIENCE: Duration = Duration::from_millis(100);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs some work while other Python threads run. A panic becomes an ordinary exception.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(PyRuntimeError::new_err(format!(
            "{text}; this is a fault in navbake, so please report it"
        )))
    })
}

/// The same for many short steps, which Ctrl-C can come between.
pub fn in_steps<T>(
    py: Python,
    mut steps: impl ExactSizeIterator<Item = T> + Send,
    mut work: impl FnMut(T) -> PyResult<()> + Send,
) -> PyResult<()> {
    while steps.len() > 0 {
        detached(py, || {
            let start = Instant::now();
            while start.elapsed() < PATIENCE
                && let Some(step) = steps.next()
            {
                work(step)?;
            }
            Ok(())
        })?;
        py.check_signals()?;
    }
    Ok(())
}

/// The same for one long job on many threads, which is given a flag that Ctrl-C sets.
pub fn cancellable<T: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool) -> PyResult<T> + Send,
) -> PyResult<T> {
    // A pool of its own leaves the shared one to short jobs.
    let (pool, is_cancelled) = (new_pool()?, &AtomicBool::new(false));
    detached(py, || {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| _ = sender.send(work(is_cancelled)));
            loop {
                match receiver.recv_timeout(PATIENCE) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?,
                    // The job has panicked, which the scope passes on in place of this.
                    Err(error) => return Err(PyRuntimeError::new_err(error.to_string())),
                }
            }
        })
    })
}

/// The threads for short jobs. Rayon's global pool would hang in a process that `multiprocessing`
/// has forked, which has none of its parent's threads. The interpreter's lock keeps such a fork
/// from finding `POOL` locked.
pub fn shared_pool(_: Python) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut held, process) = (lock(&POOL), std::process::id());
    match *held {
        Some((owner, pool)) if owner == process => Ok(pool),
        _ => Ok(held.insert((process, Box::leak(Box::new(new_pool()?)))).1),
    }
}

fn new_pool() -> PyResult<ThreadPool> {
    ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))
}
