//! Wavefront OBJ.

use std::path::Path;

use glam::DVec3;
use navbake_level::{Ground, MAX_COORDINATE};

use super::{Triangle, frame};
use crate::reader::{decode, numbered_lines};
use crate::scene::{Defaults, Geometry, Item, Scene};
use crate::{Error, MAX_TRIANGLES, Options, Selector};

/// The faces since the object, group or material last changed.
#[derive(Default)]
struct Run {
    object: String,
    group: String,
    material: String,
    line: usize,
    faces: Vec<Triangle>,
}

impl Run {
    fn finish(&mut self, items: &mut Vec<Item>) {
        if self.faces.is_empty() {
            return;
        }
        let mut tags = vec![Selector::All];
        let groups = self.group.split_whitespace().chain([self.group.as_str()]);
        tags.extend(
            groups.filter(|name| !name.is_empty()).map(|name| Selector::Layer(name.into())),
        );
        tags.extend((!self.material.is_empty()).then(|| Selector::Class(self.material.clone())));
        let name = if self.object.is_empty() { &self.group } else { &self.object };
        let faces = Geometry::Faces(std::mem::take(&mut self.faces));
        items.push(
            Item::new(format!("the faces from line {}", self.line), tags, faces).named(Some(name)),
        );
    }
}

pub(crate) fn read(path: &Path, bytes: &[u8], options: &Options) -> Result<Scene, Error> {
    let frame = frame(options.up_axis);
    let (mut vertices, mut items, mut run, mut count) = (Vec::new(), Vec::new(), Run::default(), 0);
    let (text, mut statement) = (decode(bytes), String::new());
    for (number, line) in numbered_lines(&text) {
        let line = line.split('#').next().unwrap_or(line);
        if let Some(start) = line.strip_suffix('\\') {
            statement.extend([start, " "]);
            continue;
        }
        statement.push_str(line);
        let fault = |why| Error::invalid(path, format!("line {number}: {why}"));
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((&statement, ""));
        let keyword = keyword.to_ascii_lowercase();
        match keyword.as_str() {
            "v" => vertices.push(frame.to_plan(vertex(rest).map_err(fault)?)),
            "f" => {
                let triangles = face(rest, &vertices).map_err(fault)?;
                count += triangles.len();
                Error::limit(path, "triangles", count, MAX_TRIANGLES)?;
                run.line = if run.faces.is_empty() { number } else { run.line };
                run.faces.extend(triangles);
            }
            "o" | "g" | "usemtl" => {
                run.finish(&mut items);
                *match keyword.as_str() {
                    "o" => &mut run.object,
                    "g" => &mut run.group,
                    _ => &mut run.material,
                } = rest.trim().into();
            }
            "surf" => {
                return Err(fault("free-form surfaces are not supported; export polygons".into()));
            }
            _ => {}
        }
        statement.clear();
    }
    run.finish(&mut items);
    Ok(Scene::new(frame, items, Vec::new(), Defaults::Surface))
}

fn vertex(text: &str) -> Result<[f64; 3], String> {
    let mut words = text.split_whitespace();
    let mut next = || {
        let word = words.next().ok_or("a vertex needs three coordinates")?;
        let value = word.parse().ok().filter(|value: &f64| value.abs() <= MAX_COORDINATE);
        value.ok_or_else(|| format!("`{word:.40}` is not a number within ±{MAX_COORDINATE:e}"))
    };
    Ok([next()?, next()?, next()?])
}

fn face(text: &str, vertices: &[[f64; 3]]) -> Result<Vec<Triangle>, String> {
    let corner = |word: &str| {
        let index = word.split('/').next().and_then(|index| index.parse::<isize>().ok());
        // Negative indices count back from the latest vertex.
        let index = index.and_then(|index| match index {
            1.. => Some(index.unsigned_abs() - 1),
            _ => vertices.len().checked_add_signed(index),
        });
        let vertex = index.and_then(|index| vertices.get(index)).copied();
        vertex.ok_or_else(|| {
            format!("`{word:.40}` is not one of the {} vertices so far", vertices.len())
        })
    };
    let ring = text.split_whitespace().map(corner).collect::<Result<Vec<_>, _>>()?;
    match ring[..] {
        [] | [_] | [_, _] => Err("a face needs at least three vertices".into()),
        [a, b, c] => Ok(vec![[a, b, c]]),
        // A fan would spill out of a concave face, but serves for one that stands upright.
        _ => Ok(match Ground::ramp(&ring) {
            Ok(Ground::Surface(triangles)) => {
                triangles.into_iter().map(wound_like(&ring)).collect()
            }
            _ => ring[1..].windows(2).map(|pair| [ring[0], pair[0], pair[1]]).collect(),
        }),
    }
}

fn wound_like(ring: &[[f64; 3]]) -> impl Fn(Triangle) -> Triangle {
    let is_anticlockwise = |ring: &[[f64; 3]]| {
        let arm = |point: [f64; 3]| (DVec3::from(point) - DVec3::from(ring[0])).truncate();
        ring.windows(2).map(|pair| arm(pair[0]).perp_dot(arm(pair[1]))).sum::<f64>() > 0.0
    };
    let wanted = is_anticlockwise(ring);
    move |[a, b, c]| if is_anticlockwise(&[a, b, c]) == wanted { [a, b, c] } else { [a, c, b] }
}
