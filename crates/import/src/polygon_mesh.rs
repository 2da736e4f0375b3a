//! Polyanya `.mesh` files, versions 2 and 3.

use std::{collections::HashMap, path::Path, str::FromStr};

use navbake_level::{Floor, Ground, Level, MAX_COORDINATE, Point, Polygon};

use crate::{Error, reader::numbered_lines};

pub(crate) fn read(path: &Path, text: &str) -> Result<Level, Error> {
    let words = numbered_lines(text)
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
    let mut parser = Parser { words, line: 1 };
    let floor = parser
        .floor()
        .map_err(|message| Error::invalid(path, format!("line {}: {message}", parser.line)))?;
    Level::builder().with_floor(floor).build().map_err(|cause| Error::level(path, cause))
}

struct Parser<I> {
    words: I,
    line: usize,
}

struct Face {
    ring: Vec<Point>,
    /// Whether the edge that ends at each point can be crossed.
    open: Vec<bool>,
}

// Nothing is reserved from a declared count: memory grows only with the words that are there.
impl<'a, I: Iterator<Item = (usize, &'a str)>> Parser<I> {
    fn floor(&mut self) -> Result<Floor, String> {
        if !self.next::<String>("the word `mesh`")?.eq_ignore_ascii_case("mesh") {
            return Err("a Polyanya mesh starts with the word `mesh`".into());
        }
        let version: usize = self.next("the version")?;
        if !matches!(version, 2 | 3) {
            return Err(format!("version {version} is not supported; 2 and 3 are"));
        }
        let vertex_count: usize = self.next("the number of vertices")?;
        let face_count: usize = self.next("the number of faces")?;
        let (mut vertices, mut faces) = (Vec::new(), Vec::new());
        for _ in 0..vertex_count {
            vertices.push([self.coordinate()?, self.coordinate()?]);
            if version == 2 {
                for _ in 0..self.next::<usize>("the number of faces at a vertex")? {
                    self.next::<i64>("the index of a face")?;
                }
            }
        }
        for _ in 0..face_count {
            let walkable = version == 2 || self.next::<u8>("0 or 1 for a face's walkability")? != 0;
            let face = self.face(&vertices, version - 2)?;
            faces.extend(walkable.then_some(face));
        }
        if let Some((line, _)) = self.words.next() {
            self.line = line;
            return Err(format!("there is more after the {face_count} faces that were declared"));
        }
        let walls = walls(&faces);
        let polygons = faces.into_iter().map(|face| Polygon::from(face.ring)).collect();
        let mut floor = Floor::new("", Ground::Flat { polygons, height: 0.0 });
        floor.walls = walls;
        Ok(floor)
    }

    fn face(&mut self, vertices: &[Point], first_index: usize) -> Result<Face, String> {
        let sides: usize = self.next("the number of a face's vertices")?;
        if sides < 3 {
            return Err(format!("a face needs at least 3 vertices, but this has {sides}"));
        }
        let mut face = Face { ring: Vec::new(), open: Vec::new() };
        for _ in 0..sides {
            let index: usize = self.next("the index of a vertex")?;
            let vertex = vertices.get(index.wrapping_sub(first_index));
            face.ring.push(*vertex.ok_or_else(|| format!("there is no vertex {index}"))?);
        }
        for _ in 0..sides {
            face.open.push(self.next::<i64>("the index of a neighbour")? >= first_index as i64);
        }
        Ok(face)
    }

    fn coordinate(&mut self) -> Result<f64, String> {
        match self.next::<f64>("a coordinate")? {
            // Adding zero turns -0 into 0, so that equal points have equal bits.
            value if value.abs() <= MAX_COORDINATE => Ok(value + 0.0),
            value => Err(format!("{value:e} is not a number within ±{MAX_COORDINATE:e}")),
        }
    }

    fn next<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let (line, word) =
            self.words.next().ok_or_else(|| format!("the file ends where {what} should be"))?;
        self.line = line;
        word.parse().map_err(|_| format!("expected {what}, but found `{word:.40}`"))
    }
}

/// The edges that two walkable faces share but that cannot be crossed.
fn walls(faces: &[Face]) -> Vec<Vec<Point>> {
    let mut seen = HashMap::new();
    let mut walls = Vec::new();
    for Face { ring, open } in faces {
        for (index, (&to, &open)) in ring.iter().zip(open).enumerate() {
            let from = ring[(index + ring.len() - 1) % ring.len()];
            let mut edge = [from, to].map(|point| point.map(f64::to_bits));
            edge.sort_unstable();
            if seen.insert(edge, open).is_some_and(|other| !(open && other)) {
                walls.push(vec![from, to]);
            }
        }
    }
    walls
}
