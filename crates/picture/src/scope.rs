//! The options as they apply to one level.

use std::ops::RangeInclusive;

use navbake_notation::{floor_names, unknown_name};
use navbake_runtime::Position;

use crate::error::Error;
use crate::options::{Layer, Options};
use crate::subject::Subject;
use crate::view::{Spot, bounds};

pub(crate) struct Scope<'a> {
    options: &'a Options,
    pub bounds: [Spot; 2],
    /// Whether each floor is drawn.
    pub floors: Vec<bool>,
    heights: Option<RangeInclusive<f32>>,
}

impl<'a> Scope<'a> {
    pub fn new(subject: &Subject, options: &'a Options) -> Result<Self, Error> {
        let (nav, picked) = (subject.nav, &options.floors);
        let names = floor_names(nav);
        if let Some(name) = picked.iter().find(|name| !names.contains(name)) {
            let known = names.iter().map(String::as_str);
            return Err(Error::UnknownFloor(unknown_name("floor", name, known)));
        }
        let floors: Vec<_> =
            names.iter().map(|name| picked.is_empty() || picked.contains(name)).collect();
        let outline = nav.outline().filter(|edge| floors[edge.floor.index() as usize]);
        let [low, high] = match &options.view[..] {
            [] => bounds(outline.flat_map(|edge| edge.ends)),
            corners => view_bounds(corners)?,
        };
        if low >= high {
            return Err(Error::EmptyFloor);
        }

        // Nodes, links and markers know only their height, not their floor.
        let cells = subject.agent.cells().filter(|cell| floors[cell.floor().index() as usize]);
        let heights = (!picked.is_empty()).then(|| {
            let heights = cells.flat_map(|cell| cell.vertices()).filter_map(|vertex| vertex.height);
            let [[low, _], [high, _]] = bounds(heights.map(|height| [height; 2]));
            let slack = 1e3 * nav.resolution();
            low - slack..=high + slack
        });
        Ok(Self { options, bounds: [low, high], floors, heights })
    }

    pub fn shows(&self, layer: Layer) -> bool {
        let Options { show, hide, .. } = self.options;
        (show.is_empty() || show.contains(&layer)) && !hide.contains(&layer)
    }

    /// Whether a position is as high as the floors that are drawn.
    pub fn holds(&self, position: Position) -> bool {
        self.heights
            .as_ref()
            .zip(position.height)
            .is_none_or(|(range, height)| range.contains(&height))
    }
}

fn view_bounds(corners: &[Spot]) -> Result<[Spot; 2], Error> {
    let [low, high] = bounds(corners.iter().copied());
    let has_area = (0..2).all(|axis| (high[axis] - low[axis]).is_normal());
    if has_area { Ok([low, high]) } else { Err(Error::EmptyView) }
}
