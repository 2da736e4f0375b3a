//! A level as it is now, which its queries and crowds share.

use std::cell::RefCell;
use std::rc::Rc;

use navbake_runtime::{Nav, Overlay};
use wasm_bindgen::prelude::*;

pub struct Current {
    pub nav: Nav<'static>,
    /// None until something changes.
    pub overlay: Option<Overlay>,
    /// None until the first edit.
    #[cfg(feature = "full")]
    pub world: Option<navbake_world::World>,
}

#[wasm_bindgen]
pub struct RawNav(pub(crate) Rc<RefCell<Current>>);

impl From<Nav<'static>> for RawNav {
    fn from(nav: Nav<'static>) -> Self {
        Self(Rc::new(RefCell::new(Current {
            nav,
            overlay: None,
            #[cfg(feature = "full")]
            world: None,
        })))
    }
}

#[wasm_bindgen]
pub fn load(bytes: &[u8]) -> Result<RawNav, JsError> {
    Ok(Nav::copy_from_bytes(bytes)?.into())
}
