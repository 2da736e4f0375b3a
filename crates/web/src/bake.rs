//! Reading and baking level files, as the tool does.

use std::ops::ControlFlow;

use navbake::Progress;
use navbake::import::MemoryFiles;
use navbake_recipe::{Listener, Settings};
use wasm_bindgen::prelude::*;

use crate::nav::RawNav;

#[wasm_bindgen]
extern "C" {
    /// Its methods must not throw, which would skip Rust's destructors.
    #[wasm_bindgen(typescript_type = "{
        note(message: string): void;
        warning(message: string): void;
        progress(stage: string, done: number): boolean;
    }")]
    pub type RawListener;

    #[wasm_bindgen(method, js_name = note)]
    fn tell_note(this: &RawListener, message: &str);
    #[wasm_bindgen(method, js_name = warning)]
    fn tell_warning(this: &RawListener, message: &str);
    #[wasm_bindgen(method, js_name = progress)]
    fn goes_on(this: &RawListener, stage: &str, done: f32) -> bool;
}

impl Listener for RawListener {
    fn note(&self, message: &str) {
        self.tell_note(message);
    }

    fn warning(&self, message: &str) {
        self.tell_warning(message);
    }

    fn progress(&self, Progress { stage, done, .. }: Progress) -> ControlFlow<()> {
        if self.goes_on(stage.name(), done) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

pub fn read_settings(json: &str) -> Result<Settings, JsError> {
    let mut settings: Settings = serde_json::from_str(json)?;
    // There is only one, and the bytes are the same for any number.
    settings.threads = None;
    Ok(settings)
}

/// A level file and those that it may refer to. Settings and results are JSON.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawFiles(MemoryFiles);

#[wasm_bindgen]
impl RawFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0 = std::mem::take(&mut self.0).with_file(path, bytes);
    }

    pub fn inspect(&mut self, path: &str, settings: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&read_settings(settings)?.inspect(&mut self.0, path.as_ref())?)?)
    }

    pub fn import(
        &mut self,
        path: &str,
        settings: &str,
        listener: &RawListener,
    ) -> Result<String, JsError> {
        let imported = read_settings(settings)?.import(&mut self.0, path.as_ref())?;
        listener.imported(&imported, path);
        Ok(imported.level.to_json())
    }

    pub fn bake(
        &mut self,
        path: &str,
        settings: &str,
        listener: &RawListener,
    ) -> Result<RawNav, JsError> {
        Ok(read_settings(settings)?.bake_file(&mut self.0, path.as_ref(), listener)?.nav().into())
    }
}
