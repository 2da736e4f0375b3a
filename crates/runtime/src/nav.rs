//! A loaded file, and what it says of the level as a whole.

use navbake_format::File;
use navbake_geometry::exact::round;
use navbake_geometry::{DVec2, IVec2, Lattice};
use navbake_model::{Catalog, Site};

use crate::{Frame, LoadError, NetworkKind, Position, Query, Scratch};

/// A baked level. It never changes, and can be shared between threads.
#[derive(Clone)]
pub struct Nav<'a> {
    pub(crate) file: File<'a>,
    /// The cost of each area, as cells number them.
    pub(crate) prices: alloc::vec::Vec<f64>,
    pub(crate) steps_per_unit: f64,
}

impl core::fmt::Debug for Nav<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Nav")
            .field("size", &self.size())
            .field("checksum", &self.checksum())
            .finish_non_exhaustive()
    }
}

impl Nav<'static> {
    /// Checks a file and copies it, so that the bytes need not be kept.
    pub fn copy_from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        navbake_format::read_owned(bytes).map(Self::new)
    }
}

impl<'a> Nav<'a> {
    /// Checks a file and uses it in place. Bytes that do not start on a multiple of 8 are copied
    /// once, as far as their alignment demands.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, LoadError> {
        navbake_format::read(bytes).map(Self::new)
    }

    fn new(file: File<'a>) -> Self {
        let catalog = &file.model.catalog;
        let prices = [1.0].into_iter().chain(catalog.areas.iter().map(|area| area.cost)).collect();
        Self { steps_per_unit: 1.0 / catalog.lattice.step(), prices, file }
    }

    /// A query with working memory of its own. Keep it, and ask it many things.
    pub fn query(&self) -> Query<'_> {
        Query::new(self, None)
    }

    /// A query that borrows its working memory. It costs nothing to make, so a game can make one
    /// whenever it needs one, and change its overlay in between.
    #[inline]
    pub fn query_in<'q>(&'q self, scratch: &'q mut Scratch) -> Query<'q> {
        Query::new(self, Some(scratch))
    }

    /// The file's format version.
    pub fn format_version(&self) -> u32 {
        self.file.version
    }

    /// The file's size in bytes.
    pub fn size(&self) -> u64 {
        self.file.length
    }

    /// A checksum of the whole file, which tells one bake from another.
    pub fn checksum(&self) -> u32 {
        self.file.checksum
    }

    /// The kind of its path networks.
    pub fn network(&self) -> NetworkKind {
        self.catalog().network
    }

    /// The level file's coordinate system.
    pub fn frame(&self) -> Frame {
        self.catalog().frame
    }

    /// Whether the level's points have heights.
    pub fn has_heights(&self) -> bool {
        self.catalog().has_heights
    }

    /// The point of the plan that positions are relative to. It is zero unless the level lies more
    /// than 32 times its own size from there.
    pub fn origin(&self) -> [f64; 2] {
        self.catalog().lattice.origin()
    }

    /// The finest detail that the file holds: about a ten-millionth of the level's size.
    pub fn resolution(&self) -> f32 {
        self.catalog().lattice.step() as f32
    }

    /// The position of a point that has the level file's own two or three coordinates. It is `None`
    /// for any other number of them, and for two if the file is a 3D model.
    pub fn to_local(&self, coordinates: &[f64]) -> Option<Position> {
        let (point, has_height) = match *coordinates {
            [a, b] if self.frame() != Frame::Model => ([a, b, 0.0], false),
            [a, b, c] => ([a, b, c], true),
            _ => return None,
        };
        let [x, y, height] = self.frame().to_plan(point);
        Some(self.site(Site { at: [x, y], height: has_height.then_some(height) }))
    }

    /// A position in the level file's own coordinates. On a level with no heights the third is 0.
    pub fn to_level(&self, position: impl Into<Position>) -> [f64; 3] {
        let (Position { point: [x, y], height }, origin) = (position.into(), self.origin());
        let plan =
            [f64::from(x) + origin[0], f64::from(y) + origin[1], height.map_or(0.0, f64::from)];
        self.frame().to_level(plan)
    }

    #[inline]
    pub(crate) fn catalog(&self) -> &Catalog {
        &self.file.model.catalog
    }

    pub(crate) fn site(&self, Site { at, height }: Site) -> Position {
        let point = (DVec2::from(at) - DVec2::from(self.origin())).as_vec2();
        Position::new(point).with_height(height.map(|height| height as f32))
    }

    /// A lattice point as the game sees it.
    #[inline]
    pub(crate) fn point(&self, at: IVec2) -> [f32; 2] {
        (at.as_vec2() * self.resolution()).into()
    }

    /// A length or a cost as the game sees it.
    #[inline]
    pub(crate) fn units(&self, steps: f64) -> f32 {
        (steps * self.catalog().lattice.step()) as f32
    }

    #[inline]
    pub(crate) fn steps(&self, [x, y]: [f32; 2]) -> DVec2 {
        DVec2::new(x.into(), y.into()) * self.steps_per_unit
    }

    /// The lattice point of a position, unless that is not finite. One beyond the horizon is pulled
    /// in along the line to it from `anchor`.
    #[inline]
    pub(crate) fn lattice_point(&self, position: Position, anchor: IVec2) -> Option<IVec2> {
        let steps = self.steps(position.point);
        if !steps.is_finite() || position.height.is_some_and(|height| !height.is_finite()) {
            return None;
        }
        let way = steps - anchor.as_dvec2();
        let excess = way.abs().max_element() / f64::from(Lattice::HORIZON / 2);
        Some(round(if excess > 1.0 { anchor.as_dvec2() + way / excess } else { steps }))
    }
}
