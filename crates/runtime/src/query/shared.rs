//! Many agents with one goal.

use navbake_index::Detail;

use crate::route::Backwards;
use crate::{NoPath, Path, Position, Query};

/// A goal that many agents head for, and the one search that serves them all.
///
/// The first [`Query::path_to_shared`] finds the cost from every corner to the goal. Each start then
/// needs only the corners that it sees. The search is made again when the goal, the level or the
/// overlay has changed. Keep one for each goal and size of agent. Among areas, and on a wide open
/// level with no index, each start gets a search of its own instead.
///
/// ```
/// use navbake_runtime::SharedGoal;
///
/// # let level = navbake::level::Level::from_json(r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]],
/// #     "obstacles": [[[8,2],[12,2],[12,7],[8,7]]]}"#)?;
/// # let nav = navbake::bake(&level, &navbake::Options::new().with_index(false))?.nav();
/// let (mut query, mut keep) = (nav.query(), SharedGoal::new([18.0, 5.0]));
/// for y in 1..10 {
///     assert!(query.path_to_shared([2.0, y as f32], &mut keep)?.length() > 16.0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SharedGoal {
    goal: Position,
    search: Backwards,
}

impl SharedGoal {
    /// A goal that nobody has asked the way to yet.
    pub fn new(goal: impl Into<Position>) -> Self {
        Self { goal: goal.into(), search: Backwards::default() }
    }

    /// Where it is.
    pub fn position(&self) -> Position {
        self.goal
    }

    /// Moves it, and keeps its memory.
    pub fn set_position(&mut self, goal: impl Into<Position>) {
        self.goal = goal.into();
    }
}

impl Query<'_> {
    /// As [`Query::path`], but by a search that other starts share. With a
    /// [budget](Query::with_budget), each call does a part of that search until it is complete.
    pub fn path_to_shared(
        &mut self,
        from: impl Into<Position>,
        goal: &mut SharedGoal,
    ) -> Result<Path<'_>, NoPath> {
        let mut call = self.call()?;
        let ends = call.ends(from.into(), goal.goal)?;
        let (space, router, spots) =
            (&call.space, &mut call.scratch.router, ends.map(|end| end.spot));
        // A table has shared all the work already.
        let found = if space.overlay.is_none() && space.index.is_some_and(|index| index.has_table())
        {
            router.find(space, spots, Detail::AllNodes, call.budget)?
        } else {
            router.find_shared(space, spots, &mut goal.search, call.budget)?
        };
        router.assemble(space, ends, found, true, &mut call.scratch.path);
        Ok(Path(&call.scratch.path))
    }
}
