//! The check that named markers can reach each other.

use anyhow::{Context, Result, bail, ensure};
use navbake::Baked;
use navbake::level::Level;
use navbake_runtime::Nav;

use crate::failure::unknown_name;

/// Finds a misspelt name before the bake, which may be long.
pub fn check_names(level: &Level, names: &[String]) -> Result<()> {
    let known = || level.markers().iter().map(|marker| marker.name.as_str());
    match names.iter().find(|name| known().all(|known| known != *name)) {
        Some(name) => bail!("--reachable: {}", unknown_name("marker", name, known())),
        None => Ok(()),
    }
}

pub fn check(baked: &Baked, names: &[String]) -> Result<()> {
    let Some(hub) = names.first() else { return Ok(()) };
    let bytes = baked.to_bytes();
    let nav = Nav::from_bytes(&bytes)?;
    let at = |name: &str| nav.marker(name).with_context(|| format!("no marker is named {name:?}"));
    for agent in nav.agents() {
        let (mut query, agent) = (nav.query().with_agent(agent.id()), agent.name());
        for name in names {
            ensure!(
                query.locate(at(name)?).is_some(),
                "marker {name:?} is off the mesh for agent {agent:?}; move it onto walkable ground"
            );
            // Ways to and from one marker join all of them, even over one-way links.
            for [from, to] in [[hub, name], [name, hub]] {
                ensure!(
                    query.is_reachable(at(from)?, at(to)?)?,
                    "agent {agent:?} cannot get from marker {from:?} to marker {to:?}; \
                     bake without --reachable, and `navbake draw` shows where the way is cut"
                );
            }
        }
    }
    Ok(())
}
