//! GeoJSON footprints.

use std::path::Path;
use std::slice;

use geojson::{GeometryValue, Position};
use navbake_level::{Frame, Point, Polygon};
use serde::Deserialize;
use serde_json::Value;

use crate::reader::{Reader, parse_json};
use crate::scene::{Defaults, Geometry, Item, Scene, Shape, bounds, property_tags};
use crate::{Error, Options, Selector};

/// The default boundary's least distance from the features, in metres.
const LEAST_PADDING: f64 = 10.0;

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    reader: &mut Reader,
) -> Result<Scene, Error> {
    let root: Value = parse_json(path, bytes)?;
    let features = root["features"].as_array().map_or(slice::from_ref(&root), Vec::as_slice);
    let fault = |index: usize, why| Error::invalid(path, format!("features[{index}]: {why}"));
    let mut outlines = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        // Each geometry is parsed alone, so that an error can name its feature.
        let outline = shapes(feature.get("geometry").unwrap_or(feature));
        outlines.push(outline.map_err(|why| fault(index, why))?);
    }
    let projection = projection(&root, &outlines);
    for (index, shapes) in outlines.iter().enumerate().filter(|_| projection.is_none()) {
        shapes.iter().try_for_each(check_degrees).map_err(|why| fault(index, why))?;
    }
    let frame = match projection {
        Some(name) => {
            reader.notes.push(format!("coordinates and lengths are in the units of {name}"));
            Frame::Plan
        }
        None => centred_frame(path, &outlines, reader),
    };
    let to_plan = |[a, b]: Point| {
        let [x, y, _] = frame.to_plan([a, b, 0.0]);
        [x, y]
    };
    let mut scene = Scene::new(frame, Vec::new(), Vec::new(), Defaults::All);
    let mut points = Vec::new();
    for (index, (feature, shapes)) in features.iter().zip(outlines).enumerate() {
        let shapes: Vec<_> = shapes.into_iter().map(|shape| shape.mapped(to_plan)).collect();
        points.extend(shapes.iter().flat_map(Shape::points));
        let item = item(feature, index, shapes);
        item.check(path)?;
        match &item.geometry {
            Geometry::Shapes(shapes) if is_boundary(&item) => {
                scene.ground.extend(shapes.iter().cloned().filter_map(Shape::into_region));
                reader.notes.push(format!("{} is the boundary", item.place));
                scene.items.push(item);
            }
            _ => scene.items.push(Item { tags: [item.tags, vec![Selector::All]].concat(), ..item }),
        }
    }
    if scene.ground.is_empty()
        && options.walkables.is_empty()
        && let Some([low, high]) = bounds(points)
    {
        let padding =
            options.padding.unwrap_or(((high - low).max_element() / 10.0).max(LEAST_PADDING));
        scene.ground.push(Polygon::rectangle((low - padding).into(), (high + padding).into()));
        reader.notes.push(format!(
            "the boundary is a box {padding:.1} outside the features; --padding or --walkable changes it"
        ));
    }
    Ok(scene)
}

/// The name of a projected system in the `crs` member, which GIS tools still write.
fn projection<'a>(root: &'a Value, outlines: &[Vec<Shape>]) -> Option<&'a str> {
    let name = root["crs"]["properties"]["name"].as_str()?;
    let mut values = outlines.iter().flatten().flat_map(Shape::points).flatten();
    let is_projected = match name.rsplit([':', '/']).next()?.parse::<u32>().ok()? {
        84 | 4326 => false,
        2000..=3799 | 3857 | 20_000..=32_767 | 900_913 => true,
        // The other codes mix both kinds. A projection puts its origin far outside its region.
        _ => values.any(|value| value.abs() > 360.0),
    };
    is_projected.then_some(name)
}

fn check_degrees(shape: &Shape) -> Result<(), String> {
    let holes = if let Shape::Polygon(polygon) = shape { &polygon.holes[..] } else { &[] };
    let mut points = shape.points().iter().chain(holes.iter().flatten());
    points.find(|[x, y]| x.abs() > 360.0 || y.abs() >= 90.0).map_or(Ok(()), |[x, y]| {
        Err(format!(
            "[{x}, {y}] is not [longitude, latitude]; check the order, or name a projection in `crs`"
        ))
    })
}

fn centred_frame(path: &Path, outlines: &[Vec<Shape>], reader: &mut Reader) -> Frame {
    let mut points = outlines.iter().flatten().flat_map(Shape::points).peekable();
    let first = points.peek().map_or(0.0, |point| point[0]);
    // Measured from one of the points, a level that lies across the date line is not split.
    let wrap = |degrees: f64| degrees - 360.0 * (degrees / 360.0).round();
    let [low, high] = bounds(points.map(|&[x, y]| [wrap(x - first), y])).unwrap_or_default();
    let scale = |latitude: f64| libm::cos(latitude.to_radians());
    let centre = low.midpoint(high);
    let error = [low.y, high.y].map(|y| (scale(centre.y) / scale(y) - 1.0).abs());
    if error[0].max(error[1]) > 0.01 {
        reader.warn(path, "the features span so much latitude that lengths are over 1% off");
    }
    Frame::Geographic { longitude: wrap(first + centre.x), latitude: centre.y }
}

fn item(feature: &Value, index: usize, shapes: Vec<Shape>) -> Item {
    let mut tags = Vec::new();
    for (key, value) in feature["properties"].as_object().into_iter().flatten() {
        property_tags(key, value, &mut tags);
    }
    let mut item = Item::new(format!("features[{index}]"), tags, Geometry::Shapes(shapes));
    item.id = match &feature["id"] {
        Value::Null => None,
        id => Some(id.as_str().map_or_else(|| id.to_string(), String::from)),
    };
    let name = item.property(&["name"]).map(String::from);
    item.named(name.as_deref())
}

fn is_boundary(item: &Item) -> bool {
    let says =
        |key, word| item.property(&[key]).is_some_and(|value| value.eq_ignore_ascii_case(word));
    says("boundary", "true") || says("name", "boundary") || says("role", "boundary")
}

fn shapes(geometry: &Value) -> Result<Vec<Shape>, String> {
    let mut shapes = Vec::new();
    // GeoJSON allows a feature to have no geometry, or an empty one.
    if !geometry.is_null() && !geometry["coordinates"].as_array().is_some_and(Vec::is_empty) {
        let geometry = geojson::Geometry::deserialize(geometry).map_err(|why| why.to_string())?;
        collect(&geometry.value, &mut shapes)?;
    }
    Ok(shapes)
}

fn collect(geometry: &GeometryValue, shapes: &mut Vec<Shape>) -> Result<(), String> {
    let line = |positions: &[Position], least: usize| -> Result<Vec<Point>, String> {
        if positions.len() < least {
            return Err(format!("a {} needs at least {least} positions", geometry.type_name()));
        }
        positions.iter().map(position).collect()
    };
    let (mut points, mut lines, mut polygons): (&[_], &[_], &[_]) = Default::default();
    match geometry {
        GeometryValue::Point { coordinates } => points = slice::from_ref(coordinates),
        GeometryValue::MultiPoint { coordinates } => points = coordinates,
        GeometryValue::LineString { coordinates } => lines = slice::from_ref(coordinates),
        GeometryValue::MultiLineString { coordinates } => lines = coordinates,
        GeometryValue::Polygon { coordinates } => polygons = slice::from_ref(coordinates),
        GeometryValue::MultiPolygon { coordinates } => polygons = coordinates,
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.iter().try_for_each(|part| collect(&part.value, shapes));
        }
    }
    for point in points {
        shapes.push(Shape::Point(position(point)?));
    }
    for positions in lines.iter().filter(|positions| !positions.is_empty()) {
        shapes.push(Shape::Line(line(positions, 2)?));
    }
    for (outer, holes) in polygons.iter().filter_map(|rings| rings.split_first()) {
        let holes = holes.iter().map(|hole| line(hole, 3)).collect::<Result<_, _>>()?;
        shapes.push(Shape::Polygon(Polygon { outer: line(outer, 3)?, holes }));
    }
    Ok(())
}

fn position(position: &Position) -> Result<Point, String> {
    Ok(*position.as_slice().first_chunk().ok_or("a position is not two numbers")?)
}
