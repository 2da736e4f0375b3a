//! Many paths in one call.

use super::Call;
use crate::space::End;
use crate::{NoPath, Path, Position, Query, Scratch};

/// So many trips wait for memory together. More would push each other out of the nearest cache.
const GROUP: usize = 8;

impl Query<'_> {
    /// The [path](Query::path) for each start and goal, given to `found` in order with its index.
    ///
    /// The answers are those of a loop. The memory that several trips will need is asked for
    /// together, but whether that saves any time depends on the processor.
    ///
    /// ```
    /// # fn plan(query: &mut navbake_runtime::Query, kept: &mut [navbake_runtime::OwnedPath]) {
    /// let trips = [([1.0, 1.0], [9.0, 4.0]), ([2.0, 8.0], [7.0, 1.0])];
    /// query.paths(trips, |index, path| {
    ///     if let Ok(path) = path {
    ///         kept[index].copy_from(path);
    ///     }
    /// });
    /// # }
    /// ```
    pub fn paths<P: Into<Position>, Q: Into<Position>>(
        &mut self,
        trips: impl IntoIterator<Item = (P, Q)>,
        mut found: impl FnMut(usize, Result<Path<'_>, NoPath>),
    ) {
        let mut trips = trips.into_iter().map(|(from, to)| [from.into(), to.into()]).fuse();
        let mut done = 0;
        while let Some(first) = trips.next() {
            let mut group = [first; GROUP];
            let count =
                1 + group[1..].iter_mut().zip(&mut trips).map(|(slot, trip)| *slot = trip).count();
            self.group(&group, count, &mut |index, path| found(done + index, path));
            done += count;
        }
    }

    fn group(&mut self, trips: &[[Position; 2]; GROUP], count: usize, found: Found) {
        match self.call() {
            Ok(call) => call.group(trips, count, found),
            Err(error) => (0..count).for_each(|index| found(index, Err(error))),
        }
    }
}

type Found<'f> = &'f mut dyn FnMut(usize, Result<Path<'_>, NoPath>);

impl Call<'_> {
    fn group(mut self, trips: &[[Position; 2]; GROUP], count: usize, found: Found) {
        self.space.prefetch::<{ 2 * GROUP }>(&core::array::from_fn(|at| trips[at / 2][at % 2]));
        let mut placed = [Err::<[End; 2], _>(NoPath::Unreachable); GROUP];
        for (&[from, to], ends) in trips[..count].iter().zip(&mut placed) {
            *ends = self.start(from).and_then(|start| Ok([start, self.goal(to)?]));
        }
        let (space, Scratch { router, path, .. }) = (&self.space, self.scratch);
        let spots = |ends: [End; 2]| ends.map(|end| end.spot);
        let ahead = router.look_ahead(space, placed.map(|ends| ends.map(spots)));
        for (index, (ends, ahead)) in placed.into_iter().zip(ahead).take(count).enumerate() {
            let filled = ends.and_then(|ends| {
                let route = router.find_after(space, spots(ends), ahead?, self.budget)?;
                router.assemble(space, ends, route, true, path);
                Ok(Path(path))
            });
            found(index, filled);
        }
    }
}
