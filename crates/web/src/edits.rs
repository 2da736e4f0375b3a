//! Building, digging and saving.

use navbake_world::{Edit, Error, World};
use wasm_bindgen::prelude::*;

use crate::nav::{Current, RawNav};

#[wasm_bindgen]
impl RawNav {
    /// Each is a line of an edit script.
    pub fn edit(&self, lines: Vec<String>) -> Result<(), JsError> {
        let frame = self.0.borrow().nav.frame();
        let edits = lines.iter().map(|line| Edit::from_json(line, frame));
        let edits: Vec<_> = edits.collect::<Result<_, _>>()?;
        self.change_world(|world| world.edit_all(edits))
    }

    pub fn reindex(&self) -> Result<(), JsError> {
        self.change_world(World::reindex)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Current { nav, world, .. } = &*self.0.borrow();
        world.as_ref().map_or_else(|| nav.to_bytes(), World::to_bytes)
    }
}

impl RawNav {
    fn change_world(
        &self,
        change: impl FnOnce(&mut World) -> Result<(), Error>,
    ) -> Result<(), JsError> {
        let Current { nav, overlay, world } = &mut *self.0.borrow_mut();
        let world = match world {
            Some(world) => world,
            None => world.insert(World::from_nav(nav)?),
        };
        // Even an edit that is refused leaves the world, which from now on has the snapshots.
        let changed = change(world);
        *nav = world.nav().clone();
        overlay.iter_mut().for_each(|overlay| overlay.follow(nav));
        Ok(changed?)
    }
}
