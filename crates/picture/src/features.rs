//! What stands on the ground: doors, blocks, links and markers.

use crate::ground::chains;
use crate::legend::Swatch;
use crate::options::Layer;
use crate::palette::{BLOCK, DOOR, INK, LINK, PAPER};
use crate::routes::Arc;
use crate::scope::Scope;
use crate::sheet::Sheet;
use crate::subject::Subject;
use crate::view::bounds;

/// More names of one kind would hide the level.
const MOST_LABELS: usize = 40;

pub(crate) fn draw(sheet: &mut Sheet, subject: &Subject, scope: &Scope) {
    if scope.shows(Layer::Doors) {
        doors(sheet, subject, scope);
    }
    blocks(sheet, subject, scope);
    if scope.shows(Layer::Links) {
        links(sheet, subject, scope);
    }
    if scope.shows(Layer::Markers) {
        markers(sheet, subject, scope);
    }
}

fn has_labels(scope: &Scope, count: usize) -> bool {
    scope.shows(Layer::Labels) && count <= MOST_LABELS
}

fn doors(sheet: &mut Sheet, subject: &Subject, scope: &Scope) {
    let nav = subject.nav;
    if nav.doors().len() == 0 {
        return;
    }
    // A door's outline includes the agent's radius, which would spill over the walls beside it.
    let outline: Vec<_> = nav
        .outline()
        .filter(|edge| scope.floors[edge.floor.index() as usize])
        .map(|edge| edge.ends)
        .collect();
    let free = sheet.ring_data(&chains(&outline));
    sheet.element(format_args!(
        r#"<clipPath id="free"><path d="{free}"/></clipPath><g clip-path="url(#free)">"#
    ));
    for door in nav.doors() {
        let edges = subject.agent.door_outline(door.id).filter(|ends| scope.holds(ends[0]));
        let edges: Vec<_> = edges.map(|ends| ends.map(|end| end.point)).collect();
        if edges.is_empty() {
            continue;
        }
        let is_open = subject.overlay.is_none_or(|overlay| overlay.is_door_open(door.id));
        let (swatch, text, look) = match is_open {
            true => (Swatch::Dashed, "door", r#"fill-opacity="0.25" stroke-dasharray="4 3""#),
            false => (Swatch::Fill, "closed door", ""),
        };
        sheet.rings(
            &chains(&edges),
            &format!(r#"fill="{DOOR}" stroke="{DOOR}" stroke-width="1.5" {look}"#),
        );
        sheet.explain(swatch, DOOR, text);
        let corners = bounds(edges.into_iter().flatten());
        if has_labels(scope, nav.doors().len()) && sheet.view.meets(corners) {
            let [a, b] = corners.map(|corner| sheet.view.pixel(corner));
            sheet.label_pixel([a[0].midpoint(b[0]), a[1].min(b[1]) + 6.0], DOOR, door.name);
        }
    }
    sheet.element("</g>");
}

fn blocks(sheet: &mut Sheet, subject: &Subject, scope: &Scope) {
    let clearance = 2.0 * f64::from(subject.agent.radius()) * sheet.view.pixels_per_unit();
    for (_, block) in subject.overlay.iter().flat_map(|overlay| overlay.obstacles()) {
        if scope.holds(navbake_runtime::Position::default().with_height(block.height())) {
            let band =
                format!(r#"stroke="{BLOCK}" stroke-opacity="0.25" stroke-width="{clearance:.1}""#);
            let radius = f64::from(block.radius()) * sheet.view.pixels_per_unit();
            for style in [band, format!(r#"fill="{BLOCK}" stroke="{BLOCK}""#)] {
                match *block.points() {
                    [centre] => sheet.dot(centre, radius, &style),
                    _ => sheet.rings(&[block.points()], &style),
                }
            }
            sheet.explain(Swatch::Fill, BLOCK, "block");
        }
    }
}

fn links(sheet: &mut Sheet, subject: &Subject, scope: &Scope) {
    let links = subject.nav.links();
    for link in links.clone().filter(|link| scope.holds(link.from) || scope.holds(link.to)) {
        let arc = Arc::new(sheet, link.from.point, link.to.point);
        let (opacity, text) = match subject.agent.can_use(link.id) {
            true => (1.0, "link"),
            false => (0.35, "link (faint if out of reach)"),
        };
        sheet.element(format_args!(r#"<g stroke="{LINK}" stroke-width="2" opacity="{opacity}">"#));
        sheet.element(format_args!(r#"<path d="{}" stroke-dasharray="6 5"/>"#, arc.data()));
        sheet.element(format_args!(r#"<path d="{}" fill="{LINK}"/>"#, arc.head()));
        if link.one_way {
            sheet.dot(link.from.point, 4.0, &format!(r#"fill="{PAPER}""#));
        } else {
            sheet.element(format_args!(r#"<path d="{}" fill="{LINK}"/>"#, arc.reversed().head()));
        }
        sheet.element("</g>");
        sheet.explain(Swatch::Dashed, LINK, text);
        if has_labels(scope, links.len()) && sheet.view.meets([link.from.point, link.to.point]) {
            sheet.label_pixel(arc.middle(), LINK, link.name);
        }
    }
}

fn markers(sheet: &mut Sheet, subject: &Subject, scope: &Scope) {
    let markers = subject.nav.markers();
    for marker in markers.clone().filter(|marker| scope.holds(marker.position)) {
        let at = marker.position.point;
        sheet.dot(at, 4.5, &format!(r#"fill="{INK}" stroke="{PAPER}" stroke-width="1.5""#));
        sheet.explain(Swatch::Dot, INK, "marker");
        if has_labels(scope, markers.len()) {
            sheet.label(at, INK, marker.name);
        }
    }
}
