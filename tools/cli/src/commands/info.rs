//! `navbake info`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use navbake_notation::Coordinates;
use navbake_notation::floor_names;
use navbake_notation::numbers::widen;
use serde::Serialize;

use crate::nav_file::NavFile;
use crate::output::Output;
use crate::summary::Summary;

/// Show what a .nav file holds, with the names of its agents, doors and so on
#[derive(Args)]
#[command(after_help = "Examples:
  navbake info town.nav
  navbake info town.nav --json")]
pub struct Info {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    file: &'a NavFile,
    #[serde(flatten)]
    summary: Summary,
    network: &'static str,
    floors: Vec<Floor>,
    areas: Vec<Area<'a>>,
    doors: Vec<Door<'a>>,
    links: Vec<Link<'a>>,
    markers: Vec<Marker<'a>>,
}

#[derive(Serialize)]
struct Floor {
    name: String,
    height: f64,
    slopes: bool,
}

#[derive(Serialize)]
struct Area<'a> {
    name: &'a str,
    cost: f64,
}

#[derive(Serialize)]
struct Door<'a> {
    name: &'a str,
}

#[derive(Serialize)]
struct Link<'a> {
    name: &'a str,
    from: Coordinates,
    to: Coordinates,
    cost: f64,
    one_way: bool,
}

#[derive(Serialize)]
struct Marker<'a> {
    name: &'a str,
    at: Coordinates,
}

impl Info {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = &NavFile::open(&self.file)?;
        let nav = &file.nav;
        let floors = nav.floors().zip(floor_names(nav)).filter(|_| nav.has_heights());
        let floors =
            floors.map(|(it, name)| Floor { name, height: widen(it.height), slopes: it.slopes });
        let links = nav.links().map(|link| Link {
            name: link.name,
            from: file.coordinates(link.from),
            to: file.coordinates(link.to),
            cost: widen(link.cost),
            one_way: link.one_way,
        });
        let markers =
            nav.markers().map(|it| Marker { name: it.name, at: file.coordinates(it.position) });
        output.result(&Report {
            file,
            summary: Summary::of_nav(&file.path, nav),
            network: nav.network().name(),
            floors: floors.collect(),
            areas: nav
                .areas()
                .map(|area| Area { name: area.name, cost: widen(area.cost) })
                .collect(),
            doors: nav.doors().map(|door| Door { name: door.name }).collect(),
            links: links.collect(),
            markers: markers.collect(),
        })
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n  network  {}", self.summary, self.network)?;
        for Floor { name, height, slopes } in &self.floors {
            let rests = if *slopes { "slopes up from" } else { "at" };
            write!(f, "\n  floor    {name}, {rests} height {height}")?;
        }
        for Area { name, cost } in &self.areas {
            write!(f, "\n  area     {name}, cost {cost}")?;
        }
        for Door { name } in &self.doors {
            write!(f, "\n  door     {name}")?;
        }
        for Link { name, from, to, cost, one_way } in &self.links {
            let [from, to] = [from, to].map(|&end| self.file.brief(end));
            let way = if *one_way { "one way" } else { "both ways" };
            write!(f, "\n  link     {name}, from {from} to {to}, {way}, cost {cost}")?;
        }
        for Marker { name, at } in &self.markers {
            write!(f, "\n  marker   {name}, at {}", self.file.brief(*at))?;
        }
        Ok(())
    }
}
