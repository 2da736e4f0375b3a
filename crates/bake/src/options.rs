//! What to bake, and how.

use navbake_level::Place;

use crate::{Error, Kernel, NetworkKind, TableKind};

/// The choices of a bake. The default is one agent of radius 0, with exact paths and the best
/// table that is reasonable to ship.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    agents: Vec<(String, f64)>,
    radius: f64,
    pub(crate) network: NetworkKind,
    pub(crate) table: Option<TableKind>,
    pub(crate) max_size: Option<u64>,
    pub(crate) threads: Option<usize>,
    pub(crate) kernel: Option<Kernel>,
    pub(crate) simplify: f64,
    pub(crate) flood_from: Option<Place>,
    pub(crate) spacing: Option<f64>,
}

impl Options {
    /// The most agents that one file can have.
    pub const MAX_AGENTS: usize = 64;
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 1024;

    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The radius of the one agent, which is named `default`. [`Options::with_agent`] overrides it.
    #[must_use]
    pub fn with_radius(mut self, radius: f64) -> Self {
        self.radius = radius;
        self
    }

    /// Adds a named size of agent. Queries are for the first, unless they ask for another.
    #[must_use]
    pub fn with_agent(mut self, name: impl Into<String>, radius: f64) -> Self {
        self.agents.push((name.into(), radius));
        self
    }

    /// The kind of path network.
    #[must_use]
    pub fn with_network(mut self, kind: NetworkKind) -> Self {
        self.network = kind;
        self
    }

    /// The kind of table, in place of the baker's own choice.
    #[must_use]
    pub fn with_table(mut self, kind: TableKind) -> Self {
        self.table = Some(kind);
        self
    }

    /// The most bytes that the file may have. By default that is 1 GiB, and the baker's own choice
    /// of table keeps the file under 256 MB.
    #[must_use]
    pub fn with_max_size(mut self, bytes: u64) -> Self {
        self.max_size = Some(bytes);
        self
    }

    /// Bakes on a pool of so many threads, not on the caller's rayon pool. The bytes are the same.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// The instruction set for a dense table, in place of the best. The bytes are the same.
    #[must_use]
    #[doc(hidden)]
    pub fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = Some(kernel);
        self
    }

    /// Straightens jagged borders, such as those of a scanned map, by moving them up to
    /// `tolerance` into the free space and never out of it.
    #[must_use]
    pub fn with_simplify(mut self, tolerance: f64) -> Self {
        self.simplify = tolerance;
        self
    }

    /// Grows a flood network from this place of the plan alone, not from one in every region.
    #[must_use]
    pub fn with_flood_from(mut self, seed: impl Into<Place>) -> Self {
        self.flood_from = Some(seed.into());
        self
    }

    /// The distance between a flood network's nodes. The default gives about 2,500 nodes, or
    /// fewer if they would be nearer to each other than half the agent's radius.
    #[must_use]
    pub fn with_spacing(mut self, spacing: f64) -> Self {
        self.spacing = Some(spacing);
        self
    }

    pub(crate) fn agents(&self) -> Vec<(String, f64)> {
        if self.agents.is_empty() {
            vec![("default".to_owned(), self.radius)]
        } else {
            self.agents.clone()
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let require = |holds: bool, problem: String| {
            if holds { Ok(()) } else { Err(Error::BadOption { problem }) }
        };
        let length = |value: f64| value >= 0.0 && value.is_finite();
        let agents = self.agents();
        require(
            agents.len() <= Self::MAX_AGENTS,
            format!("a file holds at most {} agents", Self::MAX_AGENTS),
        )?;
        for (index, (name, radius)) in agents.iter().enumerate() {
            require(!name.is_empty(), "an agent's name is empty".to_owned())?;
            require(
                length(*radius),
                format!("the radius of agent {name:?} is {radius}; it must be 0 or more"),
            )?;
            let repeated = agents[..index].iter().any(|(other, _)| other == name);
            require(!repeated, format!("two agents are named {name:?}; rename one"))?;
        }
        let (simplify, spacing) = (self.simplify, self.spacing.unwrap_or(1.0));
        require(
            length(simplify),
            format!("the simplifying tolerance is {simplify}; it must be 0 or more"),
        )?;
        require(
            length(spacing) && spacing > 0.0,
            format!("the spacing is {spacing}; it must be more than 0"),
        )?;
        let threads = (1..=Self::MAX_THREADS).contains(&self.threads.unwrap_or(1));
        require(threads, format!("the number of threads must be from 1 to {}", Self::MAX_THREADS))
    }
}
