//! Baking an engine's triangles, whose second coordinate is the height unless `up` is `z`.

use navbake::import::UpAxis;
use navbake::level::{Frame, Level, Object, Role, Scenery};
use wasm_bindgen::prelude::*;

use crate::bake::{RawListener, read_settings};
use crate::nav::RawNav;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawMeshes(Vec<Object>);

#[wasm_bindgen]
impl RawMeshes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Nine numbers for each triangle.
    pub fn add(
        &mut self,
        triangles: &[f64],
        name: String,
        role: &str,
        cost: Option<f64>,
        is_see_through: bool,
    ) -> Result<(), JsError> {
        let role = match (role, cost) {
            ("area", Some(cost)) => Role::Area { cost },
            ("area", None) => return Err(JsError::new("an area needs a `cost`")),
            (_, Some(_)) => return Err(JsError::new("only an area has a `cost`")),
            ("ordinary", _) => Role::Ordinary,
            ("unwalkable", _) => Role::Unwalkable,
            ("solid", _) => Role::Solid,
            ("door", _) => Role::Door,
            _ => {
                return Err(JsError::new(
                    "`role` must be ordinary, unwalkable, solid, door or area",
                ));
            }
        };
        let object = Object::new(triangles.as_chunks().0.as_chunks().0.iter().copied());
        self.0.push(object.with_name(name).with_role(role).with_see_through(is_see_through));
        Ok(())
    }

    pub fn bake(&mut self, settings: &str, listener: &RawListener) -> Result<RawNav, JsError> {
        let settings = read_settings(settings)?;
        let is_y_up = settings.up.unwrap_or_default() == UpAxis::Y;
        let frame = if is_y_up { Frame::Model } else { Frame::Plan };
        let objects = self.0.drain(..).map(|it| if is_y_up { it.y_up_to_plan() } else { it });
        let scenery = Scenery::new(objects).with_weld(settings.weld.unwrap_or(Scenery::WELD));
        let seeds = settings.seed.iter().map(|&seed| frame.to_plan(seed));
        let scenery = seeds.fold(scenery, Scenery::with_seed);
        let level = Level::builder().with_frame(frame).with_scenery(scenery).build()?;
        Ok(settings.bake_level(&level, "meshes", listener)?.nav().into())
    }
}
