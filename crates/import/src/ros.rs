//! ROS occupancy maps: a YAML file and the image that it names.

use std::path::Path;

use glam::{DAffine2, DVec2};
use navbake_level::Level;
use yaml_rust2::{Event, Yaml, YamlLoader, parser::Parser};

use crate::mask::{self, UNKNOWN_GREY};
use crate::reader::{Reader, beside, decode};
use crate::{Error, Options, UnknownCells, outline, scene::rotation};

/// A map's YAML has a few dozen.
const MAX_YAML_EVENTS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

struct Metadata {
    image: String,
    resolution: f64,
    origin: [f64; 2],
    /// `None` for the NaN that map_saver writes when the map had no orientation.
    yaw: Option<f64>,
    negate: bool,
    occupied: f64,
    free: f64,
    mode: Mode,
}

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    reader: &mut Reader,
) -> Result<Level, Error> {
    let map = Metadata::parse(&decode(bytes)).map_err(|why| Error::invalid(path, why))?;
    let image = beside(path, &map.image);
    if Path::new(&map.image).has_root() && !image.exists() {
        let why = format!(
            "`image` is {}, which does not exist; if the map was moved, give the path from this file",
            map.image
        );
        return Err(Error::invalid(path, why));
    }
    let mut greys = 0_usize;
    let grid = mask::occupancy(&image, &reader.referenced(path, &image)?, |grey, alpha| {
        let is_free = map.is_free(grey, alpha);
        greys += usize::from(grey == UNKNOWN_GREY && is_free == Some(true));
        is_free.unwrap_or(options.unknown_cells == UnknownCells::Free)
    })?;
    if greys > 0 && options.unknown_cells != UnknownCells::Free {
        let message = format!(
            "free_thresh {} makes {greys} cells of the usual unknown grey (205) free; \
             set it to 0.196 to keep them unknown",
            map.free
        );
        reader.warn(path, message);
    }
    // The origin is the pose of the image's bottom left corner.
    let ([x, y], yaw) = (map.origin, map.yaw.unwrap_or(0.0));
    if map.yaw.is_none() {
        reader.warn(path, "the origin's yaw is not a number, and is taken as 0");
    }
    let pose = DAffine2::from_translation(DVec2::new(x, y)) * rotation(yaw.to_degrees());
    let floor = outline::floor(path, &grid, |[column, row]| {
        pose.transform_point2(DVec2::new(column, grid.height as f64 - row) * map.resolution).into()
    })?;
    Level::builder().with_floor(floor).build().map_err(|cause| Error::level(path, cause))
}

impl Metadata {
    fn parse(text: &str) -> Result<Self, String> {
        let yaml = document(text)?;
        let wrong = |key: &str, wanted: &str| format!("a ROS map's `{key}` must be {wanted}");
        let image = yaml["image"].as_str().ok_or_else(|| wrong("image", "the name of a file"))?;
        let resolution = number(&yaml["resolution"]).filter(|metres| *metres > 0.0);
        let is_nan = |value: &Yaml| {
            matches!(value, Yaml::Real(text) | Yaml::String(text)
                if text.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan"))
        };
        let pose = match yaml["origin"].as_vec().map(Vec::as_slice) {
            Some([x, y, yaw]) if number(yaw).is_some() || is_nan(yaw) => {
                number(x).zip(number(y)).map(|(x, y)| ([x, y], number(yaw)))
            }
            _ => None,
        };
        let (origin, yaw) = pose.ok_or_else(|| wrong("origin", "three numbers: [x, y, yaw]"))?;
        let threshold = |key: &str, default| match &yaml[key] {
            Yaml::BadValue => Ok(default),
            value => number(value)
                .filter(|share| (0.0..=1.0).contains(share))
                .ok_or_else(|| wrong(key, "from 0 to 1")),
        };
        let negate = match &yaml["negate"] {
            Yaml::BadValue => false,
            value => (value.as_bool().or_else(|| number(value).map(|number| number != 0.0)))
                .ok_or_else(|| wrong("negate", "0 or 1"))?,
        };
        let mode = match yaml["mode"].as_str().map(str::to_ascii_lowercase).as_deref() {
            None | Some("trinary") => Mode::Trinary,
            Some("scale") => Mode::Scale,
            Some("raw") => Mode::Raw,
            _ => return Err(wrong("mode", "trinary, scale or raw")),
        };
        Ok(Self {
            image: image.into(),
            resolution: resolution.ok_or_else(|| wrong("resolution", "a number above 0"))?,
            origin,
            yaw,
            negate,
            occupied: threshold("occupied_thresh", 0.65)?,
            free: threshold("free_thresh", 0.196)?,
            mode,
        })
    }

    /// `None` if the cell is unknown.
    fn is_free(&self, grey: f64, alpha: u8) -> Option<bool> {
        if self.mode == Mode::Raw {
            return (grey <= 100.0).then_some(grey == 0.0 || grey / 100.0 < self.free);
        }
        match if self.negate { grey / 255.0 } else { (255.0 - grey) / 255.0 } {
            _ if alpha < u8::MAX => None,
            occupancy if occupancy > self.occupied => Some(false),
            occupancy if occupancy < self.free || occupancy == 0.0 => Some(true),
            _ => (self.mode == Mode::Scale).then_some(false),
        }
    }
}

fn document(text: &str) -> Result<Yaml, String> {
    // OpenCV starts its files with a line that is not YAML.
    let text = text.strip_prefix("%YAML:1.0").unwrap_or(text);
    // The loader copies aliases and recurses, so a first pass bounds its work.
    let mut parser = Parser::new_from_str(text);
    for _ in 0..MAX_YAML_EVENTS {
        match parser.next_token().map_err(|error| error.to_string())? {
            (Event::Alias(_), at) => {
                return Err(format!("line {}: aliases are not supported", at.line()));
            }
            (Event::StreamEnd, _) => {
                let documents =
                    YamlLoader::load_from_str(text).map_err(|error| error.to_string())?;
                return documents.into_iter().next().ok_or_else(|| "the file is empty".into());
            }
            _ => {}
        }
    }
    Err("this has too many values to be a ROS map's YAML".into())
}

fn number(value: &Yaml) -> Option<f64> {
    let number = match value {
        Yaml::Integer(whole) => Some(*whole as f64),
        Yaml::Real(text) | Yaml::String(text) => text.parse().ok(),
        _ => None,
    };
    number.filter(|number| number.is_finite())
}
