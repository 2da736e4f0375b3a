//! The check that named markers can reach each other.

use navbake::Baked;
use navbake::level::Level;
use navbake_notation::unknown_name;

/// Finds a misspelt name before the bake, which may be long.
pub fn check_names(level: &Level, names: &[String]) -> Result<(), String> {
    let known = || level.markers().iter().map(|marker| marker.name.as_str());
    match names.iter().find(|name| known().all(|known| known != *name)) {
        Some(name) => Err(format!("--reachable: {}", unknown_name("marker", name, known()))),
        None => Ok(()),
    }
}

pub fn check(baked: &Baked, names: &[String]) -> Result<(), String> {
    let Some(hub) = names.first() else { return Ok(()) };
    let nav = baked.nav();
    let at = |name: &str| nav.marker(name).ok_or_else(|| format!("no marker is named {name:?}"));
    for agent in nav.agents() {
        let (mut query, agent) = (nav.query().with_agent(agent.id()), agent.name());
        for name in names {
            if query.locate(at(name)?).is_none() {
                return Err(format!(
                    "marker {name:?} is off the mesh for agent {agent:?}; move it onto walkable ground"
                ));
            }
            // Ways to and from one marker join all of them, even over one-way links.
            for [from, to] in [[hub, name], [name, hub]] {
                if !query.is_reachable(at(from)?, at(to)?).map_err(|why| why.to_string())? {
                    return Err(format!(
                        "agent {agent:?} cannot get from marker {from:?} to marker {to:?}; \
                         bake without --reachable, and `navbake draw` shows where the way is cut"
                    ));
                }
            }
        }
    }
    Ok(())
}
