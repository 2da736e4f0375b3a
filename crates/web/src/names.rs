//! Ids from the names that JavaScript uses. An edit may renumber ids, so none is kept there.

use navbake_notation::unknown_name;
use navbake_runtime::{AgentId, AgentInfo, AreaId, DoorId, LinkId, Nav, Position};
use wasm_bindgen::JsError;

fn found<'a, T>(
    id: Option<T>,
    kind: &str,
    name: &str,
    known: impl ExactSizeIterator<Item = &'a str>,
) -> Result<T, JsError> {
    id.ok_or_else(|| JsError::new(&unknown_name(kind, name, known)))
}

pub fn agent(nav: &Nav, name: &str) -> Result<AgentId, JsError> {
    found(nav.agent(name), "agent", name, nav.agents().map(AgentInfo::name))
}

pub fn area(nav: &Nav, name: &str) -> Result<AreaId, JsError> {
    found(nav.area(name), "area", name, nav.areas().map(|area| area.name))
}

pub fn door(nav: &Nav, name: &str) -> Result<DoorId, JsError> {
    found(nav.door(name), "door", name, nav.doors().map(|door| door.name))
}

pub fn link(nav: &Nav, name: &str) -> Result<LinkId, JsError> {
    found(nav.link(name), "link", name, nav.links().map(|link| link.name))
}

pub fn marker(nav: &Nav, name: &str) -> Result<Position, JsError> {
    found(nav.marker(name), "marker", name, nav.markers().map(|marker| marker.name))
}
