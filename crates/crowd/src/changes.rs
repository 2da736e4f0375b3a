//! Noticing what has changed in the level.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};
use navbake_runtime::{AgentId, Change, Nav, Overlay, Query, Scratch, Stamp};
use serde::{Deserialize, Serialize};

/// With more changes at once, testing each against each agent is no quicker than planning again.
const MOST: usize = 64;

/// A query on the level as it is now.
#[inline]
pub(crate) fn query_of<'q>(
    nav: &'q Nav,
    overlay: Option<&'q Overlay>,
    scratch: &'q mut Scratch,
) -> Query<'q> {
    overlay.into_iter().fold(nav.query_in(scratch), Query::with_overlay)
}

/// A change to the level. Boxes are a least and a greatest corner, for one baked size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Edit {
    Closed(AgentId, [Vec2; 2]),
    Opened(AgentId, [Vec2; 2]),
    /// The origin has moved by this much.
    Shifted(Vec2),
    Anything,
}

/// The level as the crowd last saw it, for each baked size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    stamps: Vec<Stamp>,
    origin: [f64; 2],
}

impl Watch {
    /// Adds what has changed since the last call to a list.
    pub fn catch_up(&mut self, query: &mut Query, edits: &mut Vec<Edit>) {
        let sizes = query.nav().agents().len();
        for size in 0..self.stamps.len() {
            query.set_agent(AgentId::from_index(size as u32));
            if size < sizes && query.stamp() == self.stamps[size] {
                continue;
            }
            match query.changes_since(self.stamps[size]).filter(|_| sizes == self.stamps.len()) {
                Some(changes) => {
                    edits.extend(changes.filter_map(|it| edit(query.agent().id(), it)))
                }
                None => {
                    let by =
                        (DVec2::from(query.nav().origin()) - DVec2::from(self.origin)).as_vec2();
                    edits.extend((size == 0 && by != Vec2::ZERO).then_some(Edit::Shifted(by)));
                    edits.push(Edit::Anything);
                }
            }
        }
        // Boxes on the two sides of a shift are in different coordinates.
        let is_shift = |edit: &Edit| matches!(edit, Edit::Shifted(_));
        let is_box = |edit: &Edit| !is_shift(edit);
        if edits.len() > MOST || (edits.iter().any(is_shift) && edits.iter().any(is_box)) {
            edits.retain(is_shift);
            edits.push(Edit::Anything);
        }
        self.origin = query.nav().origin();
        self.stamps.clear();
        for size in 0..sizes {
            query.set_agent(AgentId::from_index(size as u32));
            self.stamps.push(query.stamp());
        }
    }
}

fn edit(size: AgentId, change: Change) -> Option<Edit> {
    match change {
        Change::Closed(corners) => Some(Edit::Closed(size, corners.map(Vec2::from))),
        Change::Opened(corners) => Some(Edit::Opened(size, corners.map(Vec2::from))),
        Change::Shifted(by) => (size.index() == 0).then(|| Edit::Shifted(by.into())),
        _ => Some(Edit::Anything),
    }
}
