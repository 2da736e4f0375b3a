//! The picture of `navbake draw`.

use navbake_picture::{Layer, Options, Subject, of_level, routes};
use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::RawQuery;

#[wasm_bindgen]
impl RawQuery {
    /// `ends` has a start and a goal for each path.
    pub fn draw(
        &mut self,
        name: &str,
        ends: &[f64],
        hide: Vec<String>,
        width: Option<u32>,
    ) -> Result<String, JsError> {
        let mut options = Options::default();
        options.hide = hide.iter().map(|name| layer(name)).collect::<Result<_, _>>()?;
        options.width = width;
        self.ask(|query| {
            let (nav, agent, overlay) = (query.nav(), query.agent(), query.overlay());
            let mut sheet = of_level(&Subject { name, nav, agent, overlay }, &options)?;
            routes::draw(&mut sheet, query, points::read_all(nav, ends)?.as_chunks().0, false);
            Ok(sheet.to_svg())
        })
    }
}

fn layer(name: &str) -> Result<Layer, JsError> {
    Layer::ALL.iter().copied().find(|layer| layer.name() == name).ok_or_else(|| {
        let names: Vec<_> = Layer::ALL.iter().map(|layer| layer.name()).collect();
        JsError::new(&format!("{name:?} is not a layer; they are {}", names.join(", ")))
    })
}
