//! The answer to one path query, as it is printed.

use std::fmt::{self, Display};

use anyhow::Result;
use navbake_notation::Coordinates;
use navbake_notation::numbers::{significant, widen};
use navbake_runtime::{Cause, NoPath, Parting, Path};
use serde::Serialize;

use crate::nav_file::{End, NavFile};

#[derive(Serialize)]
pub struct Answer<'a> {
    #[serde(skip)]
    file: &'a NavFile,
    status: &'static str,
    /// Which end is off the mesh.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<&'static str>,
    #[serde(flatten)]
    found: Option<Found<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parted_by: Option<PartedBy>,
}

/// Where the two sides of an unreachable goal come nearest.
#[derive(Serialize)]
struct PartedBy {
    cause: &'static str,
    #[serde(skip)]
    words: &'static str,
    from: Coordinates,
    to: Coordinates,
}

#[derive(Serialize)]
struct Found<'a> {
    length: f64,
    cost: f64,
    points: Vec<Coordinates>,
    links: Vec<&'a str>,
}

impl<'a> Answer<'a> {
    pub fn new(file: &'a NavFile, ends: [End; 2], path: Result<Path, NoPath>) -> Result<Self> {
        let (status, end) = match path {
            Ok(path) if path.is_partial() => ("partial", None),
            Ok(_) => ("complete", None),
            Err(NoPath::Unreachable) => ("unreachable", None),
            Err(NoPath::StartOffMesh) => ("off_mesh", Some("start")),
            Err(NoPath::GoalOffMesh) => ("off_mesh", Some("goal")),
            Err(NoPath::NotLoaded) => ("not_loaded", None),
            Err(other) => return Err(file.error(other)),
        };
        Ok(Self {
            file,
            status,
            end,
            found: path.ok().map(|path| Found::new(file, ends, path)),
            parted_by: None,
        })
    }

    pub fn with_parting(self, parting: Option<Parting>) -> Self {
        let parted_by = parting.map(|parting| {
            let (cause, words) = match parting.cause {
                Cause::Width => ("width", "the way lacks the width for the agent's radius"),
                Cause::Headroom => ("headroom", "there is too little headroom"),
                Cause::Step => ("step", "the step is too high"),
                Cause::Slope => ("slope", "the slope is too steep"),
                _ => ("wall_or_gap", "a wall or a gap parts them"),
            };
            let [from, to] = [parting.from, parting.to].map(|end| self.file.coordinates(end));
            PartedBy { cause, words, from, to }
        });
        Self { parted_by, ..self }
    }

    /// The text, for a command that has none of the flags which that recommends.
    pub fn without_advice(&self) -> String {
        let text = self.to_string();
        text.split_once("; --").filter(|_| self.found.is_none()).map_or(&*text, |it| it.0).into()
    }
}

impl<'a> Found<'a> {
    fn new(file: &'a NavFile, [from, to]: [End; 2], path: Path) -> Self {
        let last = path.points().len() - 1;
        let points = path.positions().enumerate().map(|(index, position)| match index {
            0 => file.echo(position, from),
            _ if index == last => file.echo(position, to),
            _ => file.coordinates(position),
        });
        let links = path.links().filter_map(|link| file.nav.link_info(link));
        Self {
            length: widen(path.length()),
            cost: widen(path.cost()),
            points: points.collect(),
            links: links.map(|link| link.name).collect(),
        }
    }
}

impl Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.status)?;
        let Some(Found { length, cost, points, links }) = &self.found else {
            return match self.end {
                Some(end) => {
                    write!(f, "the {end} is not on walkable ground; --snap DISTANCE lets it move")
                }
                None if self.status == "not_loaded" => {
                    write!(f, "the way needs tiles that the file lacks; join its shards")
                }
                None => {
                    write!(f, "there is no way; --partial goes as near as it can")?;
                    self.parted_by.iter().try_for_each(|PartedBy { words, from, to, .. }| {
                        let [from, to] = [from, to].map(|&end| self.file.brief(end));
                        write!(
                            f,
                            "\n  the two sides come nearest at {from} and {to}, where {words}"
                        )
                    })
                }
            };
        };
        let [length, cost] = [length, cost].map(|&value| significant(value, 6));
        write!(f, "length {length}")?;
        if cost != length {
            write!(f, ", cost {cost}")?;
        }
        links.iter().try_for_each(|link| write!(f, ", by link {link}"))?;
        write!(f, "\n ")?;
        points.iter().try_for_each(|&point| write!(f, " {}", self.file.brief(point)))
    }
}
