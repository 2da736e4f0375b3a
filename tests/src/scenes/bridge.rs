//! A level with floors: a bridge over a road.

use fastrand::Rng;
use navbake_level::Level;
use serde_json::json;

use super::{Scene, rectangle, turned_box};
use crate::Point;

/// Name, least and greatest corner, and the heights of the west and east side.
type Floor = (&'static str, [f64; 2], [f64; 2], [f64; 2]);

const FLOORS: [Floor; 8] = [
    ("west", [0.0, 0.0], [10.0, 20.0], [0.0, 0.0]),
    ("east", [30.0, 0.0], [40.0, 20.0], [0.0, 0.0]),
    ("road", [17.0, 0.0], [23.0, 20.0], [0.0, 0.0]),
    ("deck", [16.0, 8.0], [24.0, 12.0], [3.0, 3.0]),
    ("up", [10.0, 8.0], [16.0, 12.0], [0.0, 3.0]),
    ("down", [24.0, 8.0], [30.0, 12.0], [3.0, 0.0]),
    ("west lane", [10.0, 0.0], [17.0, 3.0], [0.0, 0.0]),
    ("east lane", [23.0, 17.0], [30.0, 20.0], [0.0, 0.0]),
];

/// What no floor covers, as rectangles.
const VOIDS: [([f64; 2], [f64; 2]); 4] = [
    ([10.0, 3.0], [17.0, 8.0]),
    ([10.0, 12.0], [17.0, 20.0]),
    ([23.0, 0.0], [30.0, 8.0]),
    ([23.0, 12.0], [30.0, 17.0]),
];

/// Two yards, joined both by a bridge with ramps and by a road that runs under it.
#[derive(Clone, Debug)]
pub struct Bridge {
    /// The obstacles of the yards, the road and the deck, in the order of `FLOORS`.
    obstacles: [Vec<Vec<Point>>; 4],
}

impl Bridge {
    /// Boxes stand in the yards, one on the deck, and one on the road right under it.
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut boxes = |count: usize, min: [f64; 2], max: [f64; 2], size: f64| {
            let room = Scene { boundary: rectangle(min, max), ..Scene::default() };
            let one = |_| {
                let centre = room.any_point(rng);
                turned_box(rng, centre, Point::new(size, size / 2.0))
            };
            (0..count).map(one).collect()
        };
        let obstacles = [
            boxes(3, [2.0, 2.0], [8.0, 18.0], 3.0),
            boxes(3, [32.0, 2.0], [38.0, 18.0], 3.0),
            boxes(1, [18.5, 9.0], [21.5, 11.0], 2.0),
            boxes(1, [18.0, 9.0], [22.0, 11.0], 1.5),
        ];
        Self { obstacles }
    }

    /// The level as JSON.
    pub fn to_json(&self) -> String {
        let floors = FLOORS.iter().enumerate().map(|(index, &(name, min, max, [west, east]))| {
            let ring = rectangle(min, max);
            if west == east {
                let obstacles = self.obstacles.get(index).map_or(&[][..], Vec::as_slice);
                json!({"name": name, "height": west, "boundary": ring, "obstacles": obstacles})
            } else {
                let lift = |p: &Point| [p.x, p.y, if p.x == min[0] { west } else { east }];
                json!({"name": name, "boundary": ring.iter().map(lift).collect::<Vec<_>>()})
            }
        });
        json!({"floors": floors.collect::<Vec<_>>()}).to_string()
    }

    /// The level as the baker takes it.
    pub fn level(&self) -> Level {
        Level::from_json(&self.to_json()).expect("a valid level")
    }

    /// Two flat levels that cover this one between them: the first goes under the bridge, and the
    /// second over it. No straight walk needs both.
    pub fn sheets(&self) -> [Scene; 2] {
        let under = [([14.0, 8.0], [17.0, 12.0]), ([23.0, 8.0], [26.0, 12.0])];
        let over = [([17.0, 6.0], [23.0, 8.0]), ([17.0, 12.0], [23.0, 14.0])];
        [(under, 2), (over, 3)].map(|(cuts, own)| {
            let mut scene = Scene::open(40.0, 20.0);
            scene
                .obstacles
                .extend(VOIDS.iter().chain(&cuts).map(|&(min, max)| rectangle(min, max)));
            scene
                .obstacles
                .extend([0, 1, own].iter().flat_map(|&floor| self.obstacles[floor].clone()));
            scene
        })
    }

    /// The height of the ground at a walkable point of one of the [`sheets`](Self::sheets).
    pub fn height(sheet: usize, point: Point) -> f64 {
        let on_road = sheet == 0 && (17.0..=23.0).contains(&point.x);
        if on_road || !(8.0..=12.0).contains(&point.y) {
            return 0.0;
        }
        ((10.0 - (point.x - 20.0).abs()) / 2.0).clamp(0.0, 3.0)
    }
}
