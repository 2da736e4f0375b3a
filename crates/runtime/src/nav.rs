//! A loaded file, and what it says of the level as a whole.

use alloc::sync::Arc;
use alloc::vec::Vec;

use navbake_geometry::exact::round;
use navbake_geometry::{DVec2, IVec2, Lattice};
use navbake_model::{Catalog, Site};

use crate::{Frame, LoadError, NavId, NetworkKind, Position, Snapshot};

/// A baked level. It never changes, and can be shared between threads. A clone costs next
/// to nothing.
#[derive(Clone)]
pub struct Nav<'a> {
    pub(crate) snapshot: Arc<Snapshot<'a>>,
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

impl<'a> From<Snapshot<'a>> for Nav<'a> {
    fn from(snapshot: Snapshot<'a>) -> Self {
        let steps_per_unit = 1.0 / snapshot.contents.catalog.lattice.step();
        Self { snapshot: Arc::new(snapshot), steps_per_unit }
    }
}

impl<'a> Snapshot<'a> {
    /// What a `Nav` shares with its clones.
    pub fn of<'n>(nav: &'n Nav<'a>) -> &'n Self {
        &nav.snapshot
    }

    /// The same, to change. The `Nav` first gets a copy if it has clones.
    pub fn of_mut<'n>(nav: &'n mut Nav<'a>) -> &'n mut Self {
        Arc::make_mut(&mut nav.snapshot)
    }
}

impl Nav<'static> {
    /// Checks a file and copies it, so that the bytes need not be kept.
    pub fn copy_from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        navbake_format::read_owned(bytes)
            .map(|(contents, file)| Snapshot::new(contents, file).into())
    }
}

impl<'a> Nav<'a> {
    /// Checks a file and uses it in place. Bytes that do not start on a multiple of 8 are copied
    /// once, as far as their alignment demands.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, LoadError> {
        navbake_format::read(bytes).map(|(contents, file)| Snapshot::new(contents, file).into())
    }

    /// Tells it from every other bake, and from every other state of a world that is edited.
    #[inline]
    pub fn id(&self) -> NavId {
        self.snapshot.id
    }

    /// Whether the two share their memory, as a clone does with its original.
    #[inline]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.snapshot, &other.snapshot)
    }

    /// The width of its tiles, unless it is all one.
    pub fn tile_size(&self) -> Option<f64> {
        let catalog = self.catalog();
        catalog.tiling.map(|tiling| f64::from(tiling.width()) * catalog.lattice.step())
    }

    /// The file's format version.
    pub fn format_version(&self) -> u32 {
        self.snapshot.file.version
    }

    /// The file's size in bytes, or 0 for a world that has been edited.
    pub fn size(&self) -> u64 {
        self.snapshot.file.length
    }

    /// The level as a `.nav` file, in the present format. For a world that has been edited, ask the
    /// world, which alone knows its edits.
    pub fn to_bytes(&self) -> Vec<u8> {
        navbake_format::Encoded::new(&self.snapshot.contents).to_vec()
    }

    /// A checksum of the whole file, which tells one bake from another.
    pub fn checksum(&self) -> u32 {
        self.snapshot.file.checksum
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
        let (Position { point: [x, y], height, .. }, origin) = (position.into(), self.origin());
        let plan =
            [f64::from(x) + origin[0], f64::from(y) + origin[1], height.map_or(0.0, f64::from)];
        self.frame().to_level(plan)
    }

    #[inline]
    pub(crate) fn catalog(&self) -> &Catalog {
        &self.snapshot.contents.catalog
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
