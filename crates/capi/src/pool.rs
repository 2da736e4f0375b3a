//! Threads that end with their owner. Those of rayon's global pool never end, so an editor could
//! not unload the library.

use std::thread::{self, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::status::{Failure, NavbakeStatus};

const MOST_THREADS: usize = 1024;

#[derive(Debug)]
pub(crate) struct Pool {
    // Fields are dropped in order: this tells the threads to end, and the next waits for them.
    inner: ThreadPool,
    _threads: Threads,
}

#[derive(Debug)]
struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        // A job's panic has gone to the caller of `run`.
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Pool {
    /// 0 stands for one thread for each processor.
    pub(crate) fn new(count: usize) -> Result<Self, Failure> {
        if count > MOST_THREADS {
            let message = format_args!("{count} threads are more than the limit of {MOST_THREADS}");
            return Err(Failure::new(NavbakeStatus::BadArgument, message));
        }
        let mut threads = Threads(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            threads.0.push(thread::Builder::new().name("navbake".into()).spawn(|| worker.run())?);
            Ok(())
        });
        let inner = builder.build().map_err(|error| {
            Failure::new(NavbakeStatus::BadArgument, format_args!("cannot start threads: {error}"))
        })?;
        Ok(Self { inner, _threads: threads })
    }

    /// The job runs on another thread, so it must not make a [`Failure`], whose message would stay
    /// there.
    pub(crate) fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.inner.install(job)
    }
}
