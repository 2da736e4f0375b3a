//! The stages of one agent's bake.

use navbake_level::Level;
use navbake_model::{AgentEntry, Catalog, Ground, Layer, Mesh, Scenery, Table};
use navbake_network::Link;

use crate::catalog::as_in_file;
use crate::choose::Budget;
use crate::nodes::{self, LinkEnds};
use crate::progress::Monitor;
use crate::terrain::Terrain;
use crate::{Error, Options, Stage, Warning};

/// All that is known before an agent's bake starts.
pub(crate) struct Job<'a> {
    pub agent: usize,
    pub level: &'a Level,
    pub options: &'a Options,
    pub catalog: &'a Catalog,
    pub terrain: &'a Terrain<'a>,
    pub scenery: &'a Scenery<'a>,
    pub monitor: &'a Monitor<'a>,
}

pub(crate) struct BakedLayer {
    pub layer: Layer<'static>,
    /// Why the table is of its kind.
    pub reason: String,
    pub warnings: Vec<Warning>,
}

impl<'a> Job<'a> {
    pub fn entry(&self) -> &AgentEntry {
        &self.catalog.agents[self.agent]
    }

    pub fn ground(&self, mesh: &'a Mesh) -> Ground<'a> {
        Ground { catalog: self.catalog, scenery: self.scenery, mesh }
    }

    pub fn mesh(&self) -> Result<Mesh<'static>, Error> {
        let AgentEntry { name, radius } = self.entry();

        let edges = self.monitor.run(self.agent, Stage::Expand, |_| {
            Ok(self.terrain.free_space(*radius, self.options.simplify))
        })?;
        self.monitor.run(self.agent, Stage::Navmesh, |_| {
            navbake_navmesh::build(&edges, self.terrain).map_err(|error| match error {
                navbake_navmesh::Error::Empty => {
                    Error::NoRoom { agent: name.clone(), radius: *radius }
                }
                _ => Error::internal(error),
            })
        })
    }

    pub fn layer(
        &self,
        mesh: Mesh<'static>,
        link_ends: &[LinkEnds],
        budget: Budget,
    ) -> Result<BakedLayer, Error> {
        let step = self.catalog.lattice.step();
        let prices: Vec<_> =
            [1.0].into_iter().chain(self.catalog.areas.iter().map(|area| area.cost)).collect();
        let links: Vec<_> = self
            .catalog
            .links
            .iter()
            .map(|link| Link { cost: link.cost / step, one_way: link.one_way })
            .collect();
        let usable: Vec<_> = link_ends.iter().map(|&[from, to]| Some([from?, to?])).collect();
        let mut warnings = Vec::new();

        let (network, wedges) = self.monitor.run(self.agent, Stage::Network, |progress| {
            let mut plan = nodes::plan(self, &mesh, &mut warnings)?.with_link_ends(&usable);
            let keep_wedges = budget.admit(plan.forecast())?;
            Ok(plan.build(&prices, &links, keep_wedges, progress)?)
        })?;
        let doors = self.terrain.doors(self.entry().radius).into();
        let mut layer = Layer { mesh, network, wedges: None, table: Table::None, doors };
        let reason = self.monitor.run(self.agent, Stage::Table, |progress| {
            budget.add_table(&mut layer, wedges, progress)
        })?;
        warnings.extend(self.missed_ground(&layer));
        Ok(BakedLayer { layer, reason, warnings })
    }

    fn missed_ground(&self, Layer { mesh, network, .. }: &Layer) -> Option<Warning> {
        let area = |&&cell: &&u32| mesh.area_of(cell as usize..cell as usize + 1) as u64;
        let middle = mesh.middle(*network.missed.iter().max_by_key(area)?);
        let at = self.catalog.lattice.to_plan(middle.at.as_dvec2());
        let height = self.ground(mesh).height(middle.cell, middle.at);
        let near = as_in_file(self.catalog, at, Some(height.into()));
        Some(Warning::NetworkMisses {
            cells: network.missed.len(),
            near,
            agent: self.entry().name.clone(),
        })
    }
}
