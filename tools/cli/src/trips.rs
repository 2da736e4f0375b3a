//! The flags that say which paths to find.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use navbake_runtime::{NoPath, Path, Query};

use crate::nav_file::{End, NavFile};

#[derive(Args)]
pub struct Trips {
    /// The start: X,Y, or X,Y,Z on a level with floors, or a marker's name
    #[arg(long, value_name = "X,Y", requires = "to", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal, in the same way
    #[arg(long, value_name = "X,Y", requires = "from", allow_hyphen_values = true)]
    to: Option<String>,
    /// Many queries: a Moving AI .scen, or JSON Lines of {"from": [x, y], "to": [x, y]}
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pub queries: Option<PathBuf>,
    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    pub partial: bool,
}

impl Trips {
    pub fn ends(&self, file: &NavFile) -> Result<Vec<[End; 2]>> {
        match (&self.queries, &self.from, &self.to) {
            (Some(queries), ..) => file.queries(queries),
            (_, Some(from), Some(to)) => Ok(vec![[file.end(from)?, file.end(to)?]]),
            _ => Ok(Vec::new()),
        }
    }

    pub fn find<'q>(&self, query: &'q mut Query, ends: [End; 2]) -> Result<Path<'q>, NoPath> {
        let [from, to] = ends.map(|end| end.position);
        if self.partial { query.partial_path(from, to) } else { query.path(from, to) }
    }
}
