//! `navbake around`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use navbake_notation::Coordinates;
use navbake_notation::numbers::{significant, widen};
use navbake_picture::Surroundings;
use navbake_runtime::{MovementRange, NoPath, Position, Sight, View};
use serde::Serialize;

use crate::nav_file::NavFile;
use crate::output::Output;
use crate::output_file::Claims;
use crate::picture::{self, Picture};
use crate::query_setup::{QueryFlags, QuerySetup};
use crate::values;

/// Find the ground within a walking cost of a point, the nearest wall, and what the point sees
#[derive(Args)]
#[command(after_help = r#"Examples:
  navbake around town.nav --from 2,5 --within 8
  navbake around town.nav --from spawn --within 30 --close gate --svg range.svg
  navbake around town.nav --from guard --within 6 --sight 15 --json"#)]
pub struct Around {
    /// The baked file
    #[arg(value_name = "FILE.nav")]
    file: PathBuf,
    /// The point: X,Y, or X,Y,Z on a level with floors, or a marker's name
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: String,
    /// The most that a walk may cost; on ordinary ground that is its length
    #[arg(long, value_name = "COST", value_parser = values::length, allow_negative_numbers = true)]
    within: f64,
    /// How far the point sees [default: without limit]
    #[arg(long, value_name = "DISTANCE", value_parser = values::length, allow_negative_numbers = true)]
    sight: Option<f64>,
    #[command(flatten)]
    setup: QueryFlags,
    /// Also draw the range, the view and the nearest wall
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    file: &'a NavFile,
    status: &'static str,
    /// Where the point is once it has been snapped.
    from: Coordinates,
    area: f64,
    outline: Vec<Vec<Coordinates>>,
    wall_distance: Option<f64>,
    wall_point: Option<Coordinates>,
    view_area: f64,
    view: Vec<Coordinates>,
}

impl Around {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let file = NavFile::open(&self.file)?;
        let (setup, from) = (self.setup.in_file(&file)?, file.end(&self.from)?);
        let claim = |target: &PathBuf| Claims::reading([&self.file]).claim(target, Picture);
        let target = self.svg.as_ref().map(claim).transpose()?;
        let found = self.ask(&setup, from.position).map_err(|error| match error {
            NoPath::StartOffMesh => file.error(format!(
                "--from {} is off the mesh, not on walkable ground; --snap DISTANCE lets it move",
                self.from
            )),
            other => file.error(other),
        })?;
        if let Some(target) = target {
            let mut sheet = picture::backdrop(&setup)?;
            found.draw(&mut sheet, self.within);
            target.save(&sheet)?;
            if target.is_standard_output() {
                return Ok(());
            }
        }
        output.result(&Report::new(&file, file.echo(found.from, from), &found))
    }

    fn ask(&self, setup: &QuerySetup, from: Position) -> Result<Surroundings, NoPath> {
        let (mut query, mut range, mut view) = (setup.query(), MovementRange::new(), View::new());
        query.range(from, self.within as f32, &mut range)?;
        let sight = Sight::new().with_range(self.sight.map_or(f32::INFINITY, |it| it as f32));
        query.view(from, sight, &mut view)?;
        let wall = query.nearest_wall(from, f32::INFINITY)?;
        Ok(Surroundings {
            from: query.locate(from).ok_or(NoPath::StartOffMesh)?,
            range,
            view,
            wall,
        })
    }
}

impl<'a> Report<'a> {
    fn new(file: &'a NavFile, from: Coordinates, found: &Surroundings) -> Self {
        let at_its_height = |point| file.coordinates(found.from.moved_to(point));
        let outline = found.range.rings().map(|ring| {
            let position = |(index, &point)| {
                Position::new(point).with_height(ring.heights.get(index).copied())
            };
            ring.points
                .iter()
                .enumerate()
                .map(|it: (usize, _)| file.coordinates(position(it)))
                .collect()
        });
        Self {
            file,
            status: "complete",
            from,
            area: significant(found.range.area(), 7),
            outline: outline.collect(),
            wall_distance: found.wall.map(|wall| widen(wall.distance)),
            wall_point: found.wall.map(|wall| at_its_height(wall.nearest)),
            view_area: significant(found.view.area(), 7),
            view: found.view.points().iter().copied().map(at_its_height).collect(),
        }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rings = if self.outline.len() == 1 { "ring" } else { "rings" };
        writeln!(f, "around {}", self.file.brief(self.from))?;
        writeln!(
            f,
            "  range: area {}, in {} {rings}",
            significant(self.area, 5),
            self.outline.len()
        )?;
        write!(f, "  view: area {}", significant(self.view_area, 5))?;
        self.wall_distance.zip(self.wall_point).map_or(Ok(()), |(distance, point)| {
            write!(
                f,
                "\n  nearest wall: {} away, at {}",
                significant(distance, 5),
                self.file.brief(point)
            )
        })
    }
}
