//! An agent's run, played over and over. A viewer that cannot play it shows the whole track.

use navbake_notation::numbers::significant;
use navbake_picture::Sheet;
use navbake_picture::Swatch;
use navbake_picture::palette::{BLOCK, NETWORK, OTHER_PATH, PAPER, PATH};
use navbake_runtime::Position;

use crate::run::{Run, gap};

/// Only the start of a longer run is played, since XML parsers refuse very long attributes.
const MOST_BENDS: usize = 4000;
/// The share of each loop in which the agent moves. It rests for the remainder.
const MOVING: f64 = 0.92;
const PIXELS_A_SECOND: f64 = 220.0;

/// Draws the track, the resources, which vanish in their turn, and an agent of this radius.
pub fn draw(sheet: &mut Sheet, run: &Run, resources: &[Position], radius: f32) {
    let legs = |by_link: bool| {
        let legs = run.bends.windows(2).filter(move |leg| leg[1].1 == by_link);
        legs.map(|leg| [leg[0].0.point, leg[1].0.point])
    };
    let faint = format!(r#"stroke="{PATH}" stroke-width="1.5" stroke-opacity="0.45""#);
    sheet.lines(legs(false), &faint);
    sheet.lines(legs(true), &format!(r#"{faint} stroke-dasharray="2 5""#));
    sheet.explain(Swatch::Bold, PATH, format!("track of length {}", significant(run.distance, 4)));

    let played = &run.bends[..run.bends.len().min(MOST_BENDS)];
    let length: f64 = played.windows(2).map(|leg| gap(leg[0].0, leg[1].0)).sum();
    let scale = sheet.view.pixels_per_unit();
    let seconds = (length * scale / PIXELS_A_SECOND).clamp(2.0, 120.0);
    let looped = format!(r#"dur="{seconds:.1}s" repeatCount="indefinite""#);
    let moving = format!(r#"keyTimes="0;{MOVING};1" calcMode="linear" {looped}"#);
    let pixels: Vec<_> = played.iter().map(|bend| sheet.view.pixel(bend.0.point)).collect();
    // From the start, where a viewer that plays nothing leaves the agent.
    let [x, y] = pixels[0];
    let offsets = pixels.iter().map(|pixel| format!("L{:.1} {:.1}", pixel[0] - x, pixel[1] - y));
    let data = format!("M0 0{}", offsets.collect::<String>());
    let at_start = format!(r#"transform="translate({x:.1} {y:.1})""#);
    let trail = length * scale + 1.0;
    sheet.element(format_args!(
        r#"<path d="{data}" {at_start} stroke="{PATH}" stroke-width="2.5" stroke-dasharray="{trail:.0} {trail:.0}"><animate attributeName="stroke-dashoffset" values="{trail:.0};0;0" {moving}/></path>"#
    ));

    draw_resources(sheet, run, resources, length, &looped);
    let disc = (f64::from(radius) * scale).max(5.0);
    sheet.element(format_args!(
        r#"<g {at_start}><circle r="{disc:.1}" fill="{NETWORK}" stroke="{PAPER}" stroke-width="1.5"><animateMotion path="{data}" keyPoints="0;1;1" {moving}/></circle></g>"#
    ));
    sheet.explain(Swatch::Dot, NETWORK, "agent");
}

fn draw_resources(sheet: &mut Sheet, run: &Run, resources: &[Position], length: f64, looped: &str) {
    for &(index, distance) in &run.collected {
        let [x, y] = sheet.view.pixel(resources[index].point);
        let when = (MOVING * distance / length.max(f64::MIN_POSITIVE)).min(1.0);
        sheet.element(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{OTHER_PATH}" stroke="{PAPER}" stroke-width="1.5"><animate attributeName="opacity" values="1;0" keyTimes="0;{when:.4}" calcMode="discrete" {looped}/></circle>"#
        ));
        sheet.explain(Swatch::Dot, OTHER_PATH, "resource");
    }
    for &index in &run.unreachable {
        let style = format!(r#"fill="{BLOCK}" stroke="{PAPER}" stroke-width="1.5""#);
        sheet.dot(resources[index].point, 5.0, &style);
        sheet.explain(Swatch::Dot, BLOCK, "unreachable resource");
    }
}
