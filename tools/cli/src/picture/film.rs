//! A crowd's run, played over and over. A viewer that cannot play it shows the tracks and the end.

use std::fmt::Write;

use navbake_crowd::Crowd;
use navbake_notation::numbers::significant;
use navbake_picture::Sheet;
use navbake_picture::Spot;
use navbake_picture::Swatch;
use navbake_picture::palette::{BLOCK, DOOR, LINK, NETWORK, OTHER_PATH, PATH};

/// A browser cannot play more agents, or more points in all, with any ease.
const MOST_AGENTS: usize = 2000;
const MOST_POINTS: u32 = 200_000;
const MOST_FRAMES: u32 = 1000;
/// A longer run is played faster, to fit into so many seconds.
const LONGEST: f64 = 120.0;
const COLOURS: [&str; 6] = [NETWORK, DOOR, LINK, PATH, BLOCK, OTHER_PATH];

/// Some of a crowd's positions.
pub struct Film {
    agents: usize,
    ticks: u32,
    rate: f32,
    /// Ticks between frames.
    interval: u32,
    tracks: Vec<Vec<Spot>>,
}

impl Film {
    pub fn new(agents: usize, ticks: u32, rate: f32) -> Self {
        let shown = agents.min(MOST_AGENTS);
        let interval = ticks.div_ceil((MOST_POINTS / shown.max(1) as u32).min(MOST_FRAMES)).max(1);
        Self { agents, ticks, rate, interval, tracks: vec![Vec::new(); shown] }
    }

    /// Keeps the crowd as it is at a tick, if that is one of the frames.
    pub fn shoot(&mut self, tick: u32, crowd: &Crowd) {
        if tick.is_multiple_of(self.interval) || tick == self.ticks {
            for (track, agent) in self.tracks.iter_mut().zip(crowd.agents()) {
                track.push(agent.position().point);
            }
        }
    }

    pub fn draw(&self, sheet: &mut Sheet, radius: f32) {
        for track in &self.tracks {
            let style = format!(r#"stroke="{}" stroke-opacity="0.25""#, colour(track));
            sheet.lines([track.iter().copied()], &style);
        }
        let disc = (f64::from(radius) * sheet.view.pixels_per_unit()).max(1.5);
        let seconds = f64::from(self.ticks) / f64::from(self.rate);
        for track in &self.tracks {
            let ([x, y], fill) = (sheet.view.pixel(track[track.len() - 1]), colour(track));
            let motion = motion(sheet, track, seconds.clamp(0.1, LONGEST));
            sheet.element(format_args!(
                r#"<circle r="{disc:.1}" fill="{fill}" transform="translate({x:.1} {y:.1})">{motion}</circle>"#
            ));
        }
        let shown = match self.tracks.len() {
            all if all == self.agents => format!("{all} agents"),
            some => format!("the first {some} of {} agents", self.agents),
        };
        let seconds = significant(seconds, 3);
        sheet.explain(
            Swatch::Dot,
            NETWORK,
            format!("{shown} for {seconds} s, coloured by direction"),
        );
    }
}

fn motion(sheet: &Sheet, track: &[Spot], seconds: f64) -> String {
    let mut values = String::new();
    for [x, y] in track.iter().map(|&spot| sheet.view.pixel(spot)) {
        let _ = write!(values, "{x:.1} {y:.1};");
    }
    values.pop();
    format!(
        r#"<animateTransform attributeName="transform" type="translate" values="{values}" dur="{seconds:.1}s" repeatCount="indefinite"/>"#
    )
}

/// Those who go the same way have the same colour, which shows the lanes that they form.
fn colour(track: &[Spot]) -> &'static str {
    let [x, y] = [0, 1].map(|axis| track[track.len() - 1][axis] - track[0][axis]);
    let directions =
        [[1.0, 0.0], [0.5, 0.87], [-0.5, 0.87], [-1.0, 0.0], [-0.5, -0.87], [0.5, -0.87]];
    let along = |way: &usize| directions[*way][0] * x + directions[*way][1] * y;
    COLOURS[(0..COLOURS.len()).max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(0)]
}
