//! What a picture is of.

use navbake_runtime::{AgentInfo, Nav, Overlay};

/// A level as one agent has it.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The level's name, for the title.
    pub name: &'a str,
    /// The level.
    pub nav: &'a Nav<'a>,
    /// One of its agents.
    pub agent: AgentInfo<'a>,
    /// Its doors and obstacles, if any have changed.
    pub overlay: Option<&'a Overlay>,
}
