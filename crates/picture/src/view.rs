//! Where the plan lies on the page.

/// A point of the plan.
pub type Spot = [f32; 2];
/// A point of the page.
pub type Pixel = [f64; 2];

const MARGIN: f64 = 16.0;

/// Maps the plan to the page.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub(crate) size: Pixel,
    centre: [f64; 2],
    scale: [f64; 2],
}

impl View {
    /// Fits a box into a page of this width, which is no higher than it is wide.
    pub(crate) fn new([low, high]: [Spot; 2], width: u32, is_y_down: bool) -> Self {
        let [low, high] = [low, high].map(|corner| corner.map(f64::from));
        let [across, up] = [0, 1].map(|axis| high[axis] - low[axis]);
        let scale =
            (f64::from(width) - 2.0 * MARGIN) / across.max(up).max(f64::MIN_POSITIVE.sqrt());
        Self {
            size: [width.into(), (up * scale + 2.0 * MARGIN).ceil()],
            centre: [0, 1].map(|axis| low[axis].midpoint(high[axis])),
            scale: [scale, if is_y_down { scale } else { -scale }],
        }
    }

    /// Where a point of the plan is drawn.
    pub fn pixel(&self, spot: Spot) -> Pixel {
        // Viewers draw nothing of a shape that reaches too far.
        const FARTHEST: f64 = 1e6;
        let offset = |axis: usize| (f64::from(spot[axis]) - self.centre[axis]) * self.scale[axis];
        [0, 1].map(|axis| self.size[axis] / 2.0 + offset(axis).clamp(-FARTHEST, FARTHEST))
    }

    /// The scale.
    pub fn pixels_per_unit(&self) -> f64 {
        self.scale[0]
    }

    /// Whether the box round some points meets the page.
    pub fn meets(&self, spots: impl IntoIterator<Item = Spot>) -> bool {
        let [a, b] = bounds(spots).map(|corner| self.pixel(corner));
        (0..2).all(|axis| a[axis].max(b[axis]) >= 0.0 && a[axis].min(b[axis]) <= self.size[axis])
    }
}

/// The lowest and the highest corner of the box round some points.
pub fn bounds(spots: impl IntoIterator<Item = Spot>) -> [Spot; 2] {
    spots.into_iter().fold([[f32::MAX; 2], [f32::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}
