//! Lists the cells, tiles and entities of an LDtk layer.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use serde_json::Value;

use super::schema::{Definitions, Entity, Layer};
use crate::Selector;
use crate::scene::{Geometry, Grid, Item, Shape, property_tags};

type Cells = Vec<[i32; 2]>;

pub(super) fn items(
    layer: &Layer,
    defs: &Definitions,
    origin: DVec2,
    level_size: DVec2,
    place: &str,
) -> Result<Vec<Item>, String> {
    if layer.grid_size <= 0.0 {
        return Err("it needs a `__gridSize` above 0".into());
    }
    let offset = DVec2::new(
        layer.total_offset_x.unwrap_or(layer.px_offset_x),
        layer.total_offset_y.unwrap_or(layer.px_offset_y),
    );
    let to_plan = DAffine2::from_translation(origin + offset)
        * DAffine2::from_scale(DVec2::splat(layer.grid_size));
    // The last cells may overhang the level, and must not reach into the next.
    let grid = Grid { to_plan, end: (level_size - offset) / layer.grid_size };

    // The tiles that rules paint on an IntGrid are decoration.
    let groups = if layer.kind == "IntGrid" { values(layer, defs)? } else { tiles(layer, defs) };
    let groups = groups.into_iter();
    let mut items: Vec<_> = groups
        .map(|(tags, cells)| Item::new(place.into(), tags, Geometry::Cells(grid, cells)))
        .collect();
    items
        .extend(layer.entity_instances.iter().map(|instance| entity(instance, defs, &grid, place)));
    for item in &mut items {
        item.tags.extend([Selector::All, Selector::Layer(layer.identifier.clone())]);
    }
    Ok(items)
}

fn values(layer: &Layer, defs: &Definitions) -> Result<Vec<(Vec<Selector>, Cells)>, String> {
    let (found, count) =
        (layer.int_grid_csv.len() as u64, u64::from(layer.columns) * u64::from(layer.rows));
    if found != 0 && found != count {
        return Err(format!("it has {found} cells, but its size needs {count}"));
    }
    let old = layer.int_grid.iter().flatten().filter(|_| found == 0);
    let old = old.map(|cell| (cell.coord_id, i64::from(cell.v) + 1));
    let mut by_value: BTreeMap<_, Cells> = BTreeMap::new();
    for (index, value) in (0..).zip(layer.int_grid_csv.iter().copied()).chain(old) {
        if u64::from(index) >= count {
            return Err(format!("cell {index} is outside it"));
        }
        if value > 0 {
            let cell = [index % layer.columns, index / layer.columns];
            by_value.entry(value).or_default().push(cell.map(u32::cast_signed));
        }
    }
    let definition = defs.layers.iter().find(|definition| definition.uid == layer.layer_def_uid);
    let tags = |value: i64| {
        let mut names = vec![value.to_string()];
        if let Some(definition) = definition
            && let Some((_, own)) = (1..)
                .zip(&definition.int_grid_values)
                .find(|(order, own)| own.value.unwrap_or(*order) == value)
        {
            let groups = definition.int_grid_values_groups.iter();
            let groups = groups.filter(|group| Some(group.uid) == own.group_uid);
            names.extend(own.identifier.clone());
            names.extend(groups.filter_map(|group| group.identifier.clone()));
        }
        names.iter().map(|name| Selector::Layer(format!("{}={name}", layer.identifier))).collect()
    };
    Ok(by_value.into_iter().map(|(value, cells)| (tags(value), cells)).collect())
}

fn tiles(layer: &Layer, defs: &Definitions) -> Vec<(Vec<Selector>, Cells)> {
    let mut by_id: BTreeMap<_, Cells> = BTreeMap::new();
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        by_id
            .entry(tile.t)
            .or_default()
            .push(tile.px.map(|px| (px / layer.grid_size).round() as i32));
    }
    let tileset = defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
    let tags = |id: Option<i64>| {
        let tags = tileset.into_iter().flat_map(|tileset| &tileset.enum_tags);
        let own = tags.filter(|tag| id.is_some_and(|id| tag.tile_ids.contains(&id)));
        own.map(|tag| Selector::Class(tag.enum_value_id.clone())).collect()
    };
    by_id.into_iter().map(|(id, cells)| (tags(id), cells)).collect()
}

fn entity(entity: &Entity, defs: &Definitions, grid: &Grid, place: &str) -> Item {
    let unknown = Default::default();
    let definition = defs.entities.iter().find(|d| d.uid == entity.def_uid).unwrap_or(&unknown);
    let size = DVec2::new(
        entity.width.unwrap_or(definition.width),
        entity.height.unwrap_or(definition.height),
    );
    let pivot = DVec2::from(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
    let corner = grid.to_plan.translation + DVec2::from(entity.px) - pivot * size;

    let classes = std::iter::once(&entity.identifier).chain(&definition.tags);
    let mut tags: Vec<_> = classes.cloned().map(Selector::Class).collect();
    for field in &entity.field_instances {
        property_tags(&field.identifier, &plain(&field.value, grid), &mut tags);
    }
    let place = format!("{place}, {} at {},{}", entity.identifier, entity.px[0], entity.px[1]);
    let item = Item::new(place, tags, Geometry::Shapes(vec![Shape::rectangle(corner, size)]));
    let name = item.property(&["name"]).map(String::from);
    Item { id: entity.iid.clone(), ..item.named(name.as_deref()) }
}

/// A field's value, with a reference as the entity's iid and a point as `x,y` in the plan.
fn plain(value: &Value, grid: &Grid) -> Value {
    match (value, value["cx"].as_f64().zip(value["cy"].as_f64())) {
        (_, Some((column, row))) => {
            let [x, y] = grid.point([column + 0.5, row + 0.5]);
            format!("{x},{y}").into()
        }
        (Value::Object(_), _) => value["entityIid"].clone(),
        (Value::Array(values), _) => values.iter().map(|value| plain(value, grid)).collect(),
        _ => value.clone(),
    }
}
