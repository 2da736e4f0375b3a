//! The parts of a level that is still being put together, and so need not be valid yet.

use navbake::level::{
    Area, Door, Error, Floor, Frame, Ground, Level, LevelBuilder, Link, MAX_FLOORS, Marker, Scenery,
};

use super::shape::*;
use crate::status::{Failure, NavbakeStatus};

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub frame: Frame,
    has_heights: bool,
    floors: Vec<Floor>,
    scenery: Option<Scenery>,
    links: Vec<Link>,
    markers: Vec<Marker>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(NavbakeStatus::BadLevel, error)
    }
}

impl Draft {
    pub fn new(frame: Frame) -> Self {
        Self { frame, ..Self::default() }
    }

    pub fn of(level: &Level) -> Self {
        Self {
            frame: level.frame(),
            has_heights: level.has_heights(),
            floors: level.floors().to_vec(),
            scenery: level.scenery().cloned(),
            links: level.links().to_vec(),
            markers: level.markers().to_vec(),
        }
    }

    pub fn build(&self) -> Result<Level, Error> {
        let mut level = Level::builder().with_frame(self.frame).with_heights(self.has_heights);
        level = self.floors.iter().cloned().fold(level, LevelBuilder::with_floor);
        level = self.scenery.iter().cloned().fold(level, LevelBuilder::with_scenery);
        let bare = level.build()?;
        let (mut links, mut markers) = (self.links.clone(), self.markers.clone());
        if !bare.has_heights() {
            links.iter_mut().for_each(drop_heights);
            markers.iter_mut().for_each(|marker| marker.place.height = None);
        }
        level = links.into_iter().fold(bare.into_builder(), LevelBuilder::with_link);
        markers.into_iter().fold(level, LevelBuilder::with_marker).build()
    }

    pub fn scenery(&mut self) -> Result<&mut Scenery, Failure> {
        if !self.floors.is_empty() {
            return Err(not_both());
        }
        Ok(self.scenery.get_or_insert_with(|| Scenery::new([])))
    }

    /// Adds floors with no ground, up to this one.
    fn floor(&mut self, floor: u32) -> Result<&mut Floor, Failure> {
        let index = floor as usize;
        if self.scenery.is_some() {
            return Err(not_both());
        }
        if index >= MAX_FLOORS {
            let message = format_args!("`floor` must be less than {MAX_FLOORS}");
            return Err(Failure::new(NavbakeStatus::BadArgument, message));
        }
        let bare = Floor::new("", Ground::Flat { polygons: Vec::new(), height: 0.0 });
        self.floors.resize(self.floors.len().max(index + 1), bare);
        Ok(&mut self.floors[index])
    }

    pub fn add_ground(&mut self, floor: u32, more: Ground) -> Result<(), Failure> {
        match (&mut self.floor(floor)?.ground, more) {
            (Ground::Surface(triangles), Ground::Surface(more)) => triangles.extend(more),
            (Ground::Flat { polygons, height }, Ground::Flat { polygons: more, height: other })
                if *height == other =>
            {
                polygons.extend(more);
            }
            (ground, more) if matches!(&*ground, Ground::Flat { polygons, .. } if polygons.is_empty()) =>
            {
                *ground = more;
            }
            _ => {
                let fault = "has ground at another height or slope; give this a floor of its own";
                return Err(Failure::bad_argument("floor", fault));
            }
        }
        Ok(())
    }

    pub fn add(&mut self, shape: &Shape) -> Result<(), Failure> {
        let floor = shape.floor;
        match shape.kind {
            NAVBAKE_SHAPE_GROUND => self.add_ground(floor, ground(shape)?)?,
            NAVBAKE_SHAPE_SOLID => self.floor(floor)?.obstacles.push(shape.polygon()),
            NAVBAKE_SHAPE_SEE_THROUGH => self.floor(floor)?.see_through.push(shape.polygon()),
            NAVBAKE_SHAPE_WALL => self.floor(floor)?.walls.push(shape.line()),
            NAVBAKE_SHAPE_FENCE => self.floor(floor)?.fences.push(shape.line()),
            NAVBAKE_SHAPE_WAYPOINTS => self.floor(floor)?.waypoints.extend(shape.line()),
            NAVBAKE_SHAPE_AREA => {
                let area = Area::new(shape.name()?, shape.cost, vec![shape.polygon()]);
                let areas = &mut self.floor(floor)?.areas;
                // Only the last can grow, since the later of two areas wins.
                match areas
                    .last_mut()
                    .filter(|last| (&last.name, last.cost) == (&area.name, area.cost))
                {
                    Some(last) => last.polygons.extend(area.polygons),
                    None => areas.push(area),
                }
            }
            NAVBAKE_SHAPE_DOOR => {
                let door = Door::new(shape.name()?, vec![shape.polygon()]);
                let doors = &mut self.floor(floor)?.doors;
                match doors.last_mut().filter(|last| last.name == door.name) {
                    Some(last) => last.polygons.extend(door.polygons),
                    None => doors.push(door),
                }
            }
            NAVBAKE_SHAPE_LINK | NAVBAKE_SHAPE_ONE_WAY_LINK => self.links.push(shape.link()?),
            NAVBAKE_SHAPE_MARKER => self.markers.push(Marker::new(shape.name()?, shape.place()?)),
            NAVBAKE_SHAPE_SEEDS => self.scenery()?.seeds.extend(&shape.points),
            _ => return Err(Failure::bad_argument("kind", "is none of NAVBAKE_SHAPE_")),
        }
        Ok(())
    }
}

fn not_both() -> Failure {
    let message = "a level has either flat shapes or meshes; only links and markers go with both";
    Failure::new(NavbakeStatus::BadLevel, message)
}

fn ground(shape: &Shape) -> Result<Ground, Failure> {
    let height = shape.points.first().map_or(0.0, |point| point[2]);
    if shape.points.iter().all(|point| point[2] == height) {
        Ok(Ground::Flat { polygons: vec![shape.polygon()], height })
    } else if shape.has_holes() {
        Err(Failure::bad_argument("hole_count", "must be 0 for a ramp; put solids on it instead"))
    } else {
        Ok(Ground::ramp(&shape.points)?)
    }
}
