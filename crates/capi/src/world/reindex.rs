//! Building a new index for a world that has been edited.

use std::mem::{MaybeUninit, replace};
use std::time::Duration;

use navbake_world::{NewIndex, Reindex, SlicedReindex, World};

use crate::NavbakeWorld;
use crate::arguments::{amount, create, require};
use crate::pool::Pool;
use crate::status::{Failure, NavbakeStatus, guard};

/// The work of indexing one state of a world. It may go to another thread while the world is used.
#[derive(Debug)]
pub struct NavbakeReindex {
    stage: Stage,
    threads: usize,
}

#[derive(Debug)]
enum Stage {
    Begun(Box<Reindex>),
    InSlices(SlicedReindex),
    Done(Box<NewIndex>),
    Failed,
}

/// No slice is longer, so that no deadline overflows.
const LONGEST_SLICE: Duration = Duration::from_secs(3600);

impl Stage {
    fn after_slice(self, budget: Duration) -> Result<Self, Failure> {
        let mut slices = match self {
            Self::Begun(work) => work.in_slices()?,
            Self::InSlices(slices) => slices,
            Self::Done(_) => return Ok(self),
            Self::Failed => return Err(Failure::bad_argument("reindex", "has failed before")),
        };
        Ok(match slices.run_for(budget).transpose()? {
            Some(index) => Self::Done(Box::new(index)),
            None => Self::InSlices(slices),
        })
    }
}

/// Builds a new index and swaps it in, here and now. That takes about as long as a bake.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_reindex(world: Option<&mut NavbakeWorld>) -> NavbakeStatus {
    guard(|| {
        require!(world);
        world.change(World::reindex)
    })
}

/// Makes the work of indexing the world as it is now. This itself costs next to nothing.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_begin_reindex(
    world: Option<&NavbakeWorld>,
    reindex: Option<&mut MaybeUninit<Option<Box<NavbakeReindex>>>>,
) -> NavbakeStatus {
    create("reindex", reindex, || {
        require!(world);
        let stage = Stage::Begun(Box::new(world.inner.begin_reindex()));
        Ok(NavbakeReindex { stage, threads: world.threads })
    })
}

/// Frees the work, and cancels it if it is not done.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_reindex_free(reindex: Option<Box<NavbakeReindex>>) {
    drop(reindex);
}

/// Does all the work that is left. Call it on a thread that can wait.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_reindex_run(reindex: Option<&mut NavbakeReindex>) -> NavbakeStatus {
    guard(|| {
        require!(reindex);
        while !matches!(reindex.stage, Stage::Done(_)) {
            reindex.stage = match replace(&mut reindex.stage, Stage::Failed) {
                // On the world's own threads, edits would have to wait for it.
                Stage::Begun(work) => {
                    Stage::Done(Box::new(Pool::new(reindex.threads)?.run(|| work.run())?))
                }
                stage => stage.after_slice(LONGEST_SLICE)?,
            };
        }
        Ok(())
    })
}

/// Works for at most so many seconds, for a game with no core to spare. Call it in each frame until
/// it is done.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_reindex_run_for(
    reindex: Option<&mut NavbakeReindex>,
    seconds: f64,
    is_done: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(reindex, is_done);
        let seconds = amount("seconds", seconds)?.min(LONGEST_SLICE.as_secs_f32());
        let stage = replace(&mut reindex.stage, Stage::Failed);
        reindex.stage = stage.after_slice(Duration::from_secs_f32(seconds))?;
        is_done.write(matches!(reindex.stage, Stage::Done(_)));
        Ok(())
    })
}

/// Swaps a finished index in, unless the world has changed since it was begun. In a lockstep game
/// every machine must swap at the same tick.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_swap_index(
    world: Option<&mut NavbakeWorld>,
    reindex: Option<&NavbakeReindex>,
    is_swapped: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(world, reindex, is_swapped);
        let Stage::Done(index) = &reindex.stage else {
            return Err(Failure::bad_argument("reindex", "is not done"));
        };
        is_swapped.write(world.inner.swap_index(NewIndex::clone(index)));
        Ok(())
    })
}
