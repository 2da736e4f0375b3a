//! Every choice between a level file and a `.nav`.

use navbake::import::{AreaSelector, Selector, UnknownCells, UpAxis};
use navbake::level::Body;
use navbake::{NetworkKind, TableKind};

/// The flags of `navbake bake`, which are also the keys of `navbake.toml`.
///
/// It deserializes from a map of those keys, spelt as `max_slope`, `max-slope` or `maxSlope`. A
/// value is the flag's text, or a number, a boolean or a list where that is natural. Null leaves the
/// default. `agents`, or `agent`, is a list such as `["rat=0.2", "ogre=0.9,height=3"]`, or a map
/// such as `{"rat": 0.2, "ogre": {"radius": 0.9, "height": 3}}`. An error names its key.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The one agent's radius. The default is 0.
    pub radius: Option<f64>,
    /// Named agents, in place of `radius`. Queries are for the first, unless they ask for another.
    pub agents: Vec<(String, Body)>,
    /// The headroom that an agent needs in a 3D model.
    pub height: Option<f64>,
    /// The highest step that it takes.
    pub climb: Option<f64>,
    /// The steepest ground that it walks on, in degrees.
    pub max_slope: Option<f64>,
    /// The widest gap that it jumps.
    pub jump: Option<f64>,
    /// The highest ledge that it drops from.
    pub drop: Option<f64>,
    /// The height that it crouches to, and the cost of that.
    pub crouch: Option<(f64, Option<f64>)>,
    /// The slope above which ground is the area `steep`, and its cost.
    pub steep: Option<(f64, Option<f64>)>,
    /// The kind of path network.
    pub network: NetworkKind,
    /// The kind of table, in place of the baker's own choice.
    pub table: Option<TableKind>,
    /// The most bytes that the file may have.
    pub max_size: Option<u64>,
    /// How far jagged borders may be straightened.
    pub simplify: Option<f64>,
    /// Where a flood network grows from, in the level file's coordinates.
    pub flood_from: Option<Vec<f64>>,
    /// The distance between a flood network's nodes.
    pub spacing: Option<f64>,
    /// Whether to build no index.
    pub no_index: bool,
    /// Whether to keep the level's shapes in the file.
    pub editable: bool,
    /// The only part to bake, counting from 1, and the number of parts.
    pub shard: Option<[u32; 2]>,
    /// The width of a tile.
    pub tile_size: Option<f64>,
    /// The finest detail to keep.
    pub resolution: Option<f64>,
    /// How many threads to use.
    pub threads: Option<usize>,
    /// Markers that must all reach each other, or the bake fails.
    pub reachable: Vec<String>,
    /// What is solid.
    pub solid: Vec<Selector>,
    /// Solids that block walking but not sight.
    pub see_through: Vec<Selector>,
    /// What is ground.
    pub walkable: Vec<Selector>,
    /// Ground whose cost multiplies distance.
    pub area: Vec<AreaSelector>,
    /// Doors.
    pub door: Vec<Selector>,
    /// Jumps, ladders and teleports.
    pub link: Vec<Selector>,
    /// Named points.
    pub marker: Vec<Selector>,
    /// A level or a world of an LDtk project, or a glTF scene.
    pub part: Option<String>,
    /// What the unknown cells of a ROS map are.
    pub unknown: Option<UnknownCells>,
    /// The axis of a 3D model that is the height.
    pub up: Option<UpAxis>,
    /// Faces of a 3D model that are never ground.
    pub unwalkable: Vec<Selector>,
    /// Faces of a 3D model to leave out.
    pub ignore: Vec<Selector>,
    /// Points of a 3D model from which all its ground must be reachable.
    pub seed: Vec<[f64; 3]>,
    /// The widest crack of a 3D model to bridge.
    pub weld: Option<f64>,
    /// How far GeoJSON's default boundary lies outside its features.
    pub padding: Option<f64>,
    /// Whether SVG strokes have their drawn width.
    pub thick_strokes: bool,
    /// Whether an isometric Tiled map is measured in the pixels of its picture.
    pub screen_space: bool,
}
