//! The flags that say what to take from an editor's file.

use clap::Args;
use navbake::import::{AreaSelector, Selector, UnknownCells, UpAxis};
use navbake_recipe::Settings;

use crate::values;

#[derive(Args)]
#[command(next_help_heading = "Reading the level (`navbake inspect LEVEL` lists its selectors)")]
pub struct ImportFlags {
    /// What is solid, as in layer:Walls [default: colliders, and names such as solid or walls]
    #[arg(long, value_name = "SELECTOR")]
    solid: Vec<Selector>,
    /// Solids that block walking but not sight, such as water
    #[arg(long, value_name = "SELECTOR")]
    see_through: Vec<Selector>,
    /// What is ground [default: the map's rectangle, or what is level in a 3D model]
    #[arg(long, value_name = "SELECTOR")]
    walkable: Vec<Selector>,
    /// Ground whose cost multiplies distance, as in class:Mud@3
    #[arg(long, value_name = "SELECTOR@COST")]
    area: Vec<AreaSelector>,
    /// Doors, which a game can close
    #[arg(long, value_name = "SELECTOR")]
    door: Vec<Selector>,
    /// Jumps, ladders and teleports
    #[arg(long, value_name = "SELECTOR")]
    link: Vec<Selector>,
    /// Named points
    #[arg(long, value_name = "SELECTOR")]
    marker: Vec<Selector>,
    /// A level or a world of an LDtk project, or a glTF scene
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    /// What the unknown cells of a ROS map are [default: blocked]
    #[arg(long, value_name = "blocked|free")]
    unknown: Option<UnknownCells>,
    /// The axis of a 3D model that is the height [default: y]
    #[arg(long, value_name = "y|z")]
    up: Option<UpAxis>,
    /// Faces of a 3D model that are never ground, but can be stepped over
    #[arg(long, value_name = "SELECTOR")]
    unwalkable: Vec<Selector>,
    /// Faces of a 3D model to leave out, such as grass
    #[arg(long, value_name = "SELECTOR")]
    ignore: Vec<Selector>,
    /// Drop a 3D model's ground that cannot be reached from here; can be repeated
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point_in_space, allow_hyphen_values = true)]
    seed: Vec<[f64; 3]>,
    /// Bridge a 3D model's cracks up to this wide [default: 0.01]
    #[arg(long, value_name = "DISTANCE", value_parser = values::length, allow_negative_numbers = true)]
    weld: Option<f64>,
    /// How far GeoJSON's default boundary lies outside its features
    #[arg(long, value_name = "METRES", value_parser = values::length, allow_negative_numbers = true)]
    padding: Option<f64>,
    /// Give SVG strokes their drawn width
    #[arg(long)]
    thick_strokes: bool,
    /// Measure an isometric or oblique Tiled map in the pixels of its picture
    #[arg(long)]
    screen_space: bool,
}

impl ImportFlags {
    pub fn apply(&self, settings: &mut Settings) {
        settings.solid = self.solid.clone();
        settings.see_through = self.see_through.clone();
        settings.walkable = self.walkable.clone();
        settings.area = self.area.clone();
        settings.door = self.door.clone();
        settings.link = self.link.clone();
        settings.marker = self.marker.clone();
        settings.part = self.part.clone();
        settings.unknown = self.unknown;
        settings.up = self.up;
        settings.unwalkable = self.unwalkable.clone();
        settings.ignore = self.ignore.clone();
        settings.seed = self.seed.clone();
        settings.weld = self.weld;
        settings.padding = self.padding;
        settings.thick_strokes = self.thick_strokes;
        settings.screen_space = self.screen_space;
    }
}
