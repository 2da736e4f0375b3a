//! glTF 2.0 and GLB.

use std::path::Path;

use glam::{DMat4, DQuat, DVec3};
use navbake_level::{Frame, MAX_COORDINATE};

use super::gltf_buffers::{self, Buffers};
use super::gltf_schema::{Document, Node, Primitive, entry};
use super::{Triangle, frame};
use crate::reader::{Reader, parse_json};
use crate::scene::{Defaults, Geometry, Item, Scene, property_tags};
use crate::{Error, MAX_DEPTH, MAX_TRIANGLES, Options, Selector};

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    reader: &mut Reader,
) -> Result<Scene, Error> {
    let (json, binary) = gltf_buffers::split(bytes).map_err(|why| Error::invalid(path, why))?;
    let document: Document = parse_json(path, json)?;
    if let Some(name) =
        document.extensions_required.iter().find(|name| name.ends_with("_compression"))
    {
        let message = format!("{name} is not supported; export without compression");
        return Err(Error::unsupported(path, message));
    }
    let scenes = document.scenes.iter().enumerate();
    let parts: Vec<_> =
        scenes.map(|(i, s)| s.name.clone().unwrap_or_else(|| i.to_string())).collect();
    let chosen = match &options.part {
        None => document.scene,
        Some(part) => parts.iter().position(|name| name == part).ok_or_else(|| {
            Error::invalid(
                path,
                format!("there is no part {part:?}; --part takes {}", parts.join(", ")),
            )
        })?,
    };
    let scene =
        entry(&document.scenes, "scenes", chosen).map_err(|why| Error::invalid(path, why))?;
    let mut walk = Walk {
        path,
        document: &document,
        buffers: Buffers::load(path, &document, binary, reader)?,
        frame: frame(options.up_axis),
        visited: vec![false; document.nodes.len()],
        triangles: 0,
        items: Vec::new(),
    };
    for &root in &scene.nodes {
        walk.node(root, DMat4::IDENTITY, &[], 0)?;
    }
    Ok(Scene { parts, ..Scene::new(walk.frame, walk.items, Vec::new(), Defaults::Surface) })
}

struct Walk<'a> {
    path: &'a Path,
    document: &'a Document,
    buffers: Buffers<'a>,
    frame: Frame,
    visited: Vec<bool>,
    triangles: usize,
    items: Vec<Item>,
}

impl Walk<'_> {
    fn node(
        &mut self,
        index: usize,
        outer: DMat4,
        layers: &[Selector],
        depth: usize,
    ) -> Result<(), Error> {
        let (path, document) = (self.path, self.document);
        let node =
            entry(&document.nodes, "nodes", index).map_err(|why| Error::invalid(path, why))?;
        let place = format!(
            "nodes[{index}]{}",
            node.name.as_ref().map_or(String::new(), |n| format!(" ({n:?})"))
        );
        let fault = |why: String| Error::invalid(path, format!("{place}: {why}"));
        Error::limit(path, "nested nodes", depth, MAX_DEPTH)?;
        if std::mem::replace(&mut self.visited[index], true) {
            return Err(fault("it is its own ancestor, or has two parents".into()));
        }
        if node.extensions.get("EXT_mesh_gpu_instancing").is_some() {
            return Err(fault(
                "EXT_mesh_gpu_instancing is not supported; export without it".into(),
            ));
        }
        let to_world = outer * transform(node);
        let mut tags = layers.to_vec();
        for (key, value) in node.extras.as_object().into_iter().flatten() {
            property_tags(key, value, &mut tags);
        }
        let item =
            |tags, geometry| Item::new(place.clone(), tags, geometry).named(node.name.as_deref());
        if let Some(mesh) = node.mesh {
            for primitive in &entry(&document.meshes, "meshes", mesh).map_err(fault)?.primitives {
                let faces = self.faces(primitive, to_world).map_err(fault)?;
                self.triangles += faces.len().max(1);
                Error::limit(path, "triangles", self.triangles, MAX_TRIANGLES)?;
                let material =
                    primitive.material.and_then(|m| document.materials.get(m)?.name.clone());
                let own = material.map(Selector::Class).into_iter().chain([Selector::All]);
                self.items.push(item(own.chain(tags.clone()).collect(), Geometry::Faces(faces)));
            }
        } else if node.children.is_empty() {
            let at = self.frame.to_plan(to_world.w_axis.truncate().into());
            self.items.push(item(tags, Geometry::Empty(at)));
        }
        let layers: Vec<_> =
            layers.iter().cloned().chain(node.name.clone().map(Selector::Layer)).collect();
        node.children.iter().try_for_each(|&child| self.node(child, to_world, &layers, depth + 1))
    }

    fn faces(&self, primitive: &Primitive, to_world: DMat4) -> Result<Vec<Triangle>, String> {
        let Some(position) = primitive.attributes.position else { return Ok(Vec::new()) };
        let positions = self.buffers.numbers(self.document, position, 3)?;
        let indices =
            primitive.indices.map(|i| self.buffers.numbers(self.document, i, 1)).transpose()?;
        let corners = indices.as_ref().map_or(positions.count, |indices| indices.count);
        let (count, corners_of): (_, fn(usize) -> [usize; 3]) = match primitive.mode.unwrap_or(4) {
            4 => (corners / 3, |n| [3 * n, 3 * n + 1, 3 * n + 2]),
            5 => (corners.saturating_sub(2), |n| [n, n + 1 + n % 2, n + 2 - n % 2]),
            6 => (corners.saturating_sub(2), |n| [0, n + 1, n + 2]),
            _ => return Ok(Vec::new()),
        };
        let point = |corner: usize| {
            let index = indices.as_ref().map_or(corner, |indices| indices.get(corner, 0) as usize);
            if index >= positions.count {
                return Err(format!("there is no vertex {index}"));
            }
            let local = DVec3::from([0, 1, 2].map(|axis| positions.get(index, axis)));
            let world = (to_world * local.extend(1.0)).truncate();
            if !world.abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
                return Err(format!("vertex {index} is not within ±{MAX_COORDINATE:e}"));
            }
            Ok(self.frame.to_plan(world.into()))
        };
        // One past the limit is enough for the caller to refuse.
        let faces = (0..count.min(MAX_TRIANGLES + 1)).map(corners_of);
        // glTF winds a mirrored node's faces the other way.
        let is_mirrored = to_world.determinant() < 0.0;
        let faces = faces.map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        faces.map(|[a, b, c]| Ok([point(a)?, point(b)?, point(c)?])).collect()
    }
}

fn transform(node: &Node) -> DMat4 {
    if let Some(matrix) = &node.matrix {
        return DMat4::from_cols_array(matrix);
    }
    // Exporters round quaternions to a few digits.
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |q| DQuat::from_array(q).normalize());
    DMat4::from_scale_rotation_translation(
        node.scale.unwrap_or([1.0; 3]).into(),
        rotation,
        node.translation.into(),
    )
}
