//! The `scenery` key of level JSON.

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Error, Object, Role, Scenery, Triangle};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with `objects`")]
pub(super) struct SceneryKeys {
    objects: Vec<ObjectKeys>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    picked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    weld: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_slope: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    seeds: Vec<[f64; 3]>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with `triangles`")]
struct ObjectKeys {
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(deserialize_with = "role_in_any_case")]
    role: RoleName,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    see_through: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    triangles: Option<Vec<Triangle>>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    cuboid: Option<[[f64; 3]; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heightfield: Option<HeightfieldKeys>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with `origin`, `spacing` and `rows`")]
struct HeightfieldKeys {
    origin: [f64; 2],
    spacing: f64,
    rows: Vec<Vec<Option<f64>>>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum RoleName {
    #[default]
    Ordinary,
    Unwalkable,
    Solid,
    Door,
    Area,
}

fn role_in_any_case<'de, D: Deserializer<'de>>(json: D) -> Result<RoleName, D::Error> {
    RoleName::deserialize(String::deserialize(json)?.to_lowercase().into_deserializer())
}

impl SceneryKeys {
    pub fn of(scenery: &Scenery) -> Self {
        Self {
            objects: scenery.objects.iter().map(ObjectKeys::of).collect(),
            picked: scenery.is_picked,
            weld: Some(scenery.weld),
            max_slope: scenery.max_slope,
            seeds: scenery.seeds.clone(),
        }
    }

    pub fn read(self) -> Result<Scenery, Error> {
        let objects = self.objects.into_iter().enumerate().map(|(index, keys)| {
            keys.read().map_err(|why| Error::shape(format!("scenery.objects[{index}]"), why))
        });
        Ok(Scenery {
            objects: objects.collect::<Result<_, _>>()?,
            is_picked: self.picked,
            weld: self.weld.unwrap_or(Scenery::WELD),
            max_slope: self.max_slope,
            seeds: self.seeds,
        })
    }
}

impl ObjectKeys {
    fn of(object: &Object) -> Self {
        let (role, cost) = match object.role {
            Role::Ordinary => (RoleName::Ordinary, None),
            Role::Unwalkable => (RoleName::Unwalkable, None),
            Role::Solid => (RoleName::Solid, None),
            Role::Door => (RoleName::Door, None),
            Role::Area { cost } => (RoleName::Area, Some(cost)),
        };
        let triangles = Some(object.triangles.to_vec());
        Self {
            name: object.name.clone(),
            role,
            cost,
            triangles,
            see_through: object.is_see_through,
            ..Self::default()
        }
    }

    fn read(self) -> Result<Object, &'static str> {
        let role = match (self.role, self.cost) {
            (RoleName::Area, Some(cost)) => Role::Area { cost },
            (RoleName::Area, None) => return Err("an area needs a `cost`"),
            (_, Some(_)) => return Err("only an object whose `role` is \"area\" has a `cost`"),
            (RoleName::Ordinary, None) => Role::Ordinary,
            (RoleName::Unwalkable, None) => Role::Unwalkable,
            (RoleName::Solid, None) => Role::Solid,
            (RoleName::Door, None) => Role::Door,
        };
        let object = match (self.triangles, self.cuboid, self.heightfield) {
            (Some(triangles), None, None) => Object::new(triangles),
            (None, Some([one, other]), None) => Object::cuboid(one, other),
            (None, None, Some(heightfield)) => heightfield.read()?,
            _ => return Err("give one of `triangles`, `box` and `heightfield`"),
        };
        Ok(object.with_name(self.name).with_role(role).with_see_through(self.see_through))
    }
}

impl HeightfieldKeys {
    fn read(self) -> Result<Object, &'static str> {
        let columns = self.rows.first().map_or(0, Vec::len);
        if columns < 2 || self.rows.len() < 2 || self.rows.iter().any(|row| row.len() != columns) {
            return Err("a heightfield needs two or more rows of one length, two or more");
        }
        let heights = self.rows.iter().flatten().map(|height| height.unwrap_or(f64::NAN));
        Ok(Object::heightfield(self.origin, self.spacing, columns, &heights.collect::<Vec<_>>()))
    }
}
