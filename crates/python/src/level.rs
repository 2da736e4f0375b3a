//! A level that Python threads share, ask and change.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use navbake_runtime::{AgentId, LoadError, Nav, Overlay, Query, Scratch};
use navbake_world::{Error, World};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::threads::{detached, lock, shared_pool};

pub struct Level {
    /// It is locked only for moments, so a query never waits for an edit.
    now: Mutex<State>,
    /// It is made for the first edit, and stays locked through each.
    world: Mutex<Option<World>>,
    /// A file of an earlier format, whose answers could change if it were written in today's.
    old_file: Option<Arc<[u8]>>,
}

/// A level at one moment.
#[derive(Clone)]
pub struct State {
    pub nav: Nav<'static>,
    pub overlay: Arc<Overlay>,
}

/// All that a query needs.
#[derive(Clone)]
pub struct Snapshot {
    /// The level's name, for pictures.
    pub name: Arc<str>,
    pub state: State,
    pub agent: AgentId,
    pub snap: Option<f32>,
}

impl Level {
    pub fn new(nav: Nav<'static>) -> Self {
        let overlay = Arc::new(Overlay::new(&nav));
        Self { now: Mutex::new(State { nav, overlay }), world: Mutex::new(None), old_file: None }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let nav = Nav::copy_from_bytes(bytes)?;
        let old_file = (nav.format_version() < navbake_format::VERSION).then(|| bytes.into());
        Ok(Self { old_file, ..Self::new(nav) })
    }

    pub fn state(&self) -> State {
        lock(&self.now).clone()
    }

    pub fn change_overlay<T>(
        &self,
        change: impl FnOnce(&Nav, &mut Overlay) -> PyResult<T>,
    ) -> PyResult<T> {
        let State { nav, overlay } = &mut *lock(&self.now);
        change(nav, Arc::make_mut(overlay))
    }

    /// Works on the world, and shows queries the result.
    pub fn with_world<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let pool = shared_pool(py)?;
        detached(py, || {
            let mut held = lock(&self.world);
            let open = || World::from_nav(&self.state().nav).map_err(refusal);
            let world = match &mut *held {
                Some(world) => world,
                none => none.insert(pool.install(open)?),
            };
            let result = pool.install(|| work(world)).map_err(refusal)?;
            self.show(world.nav());
            Ok(result)
        })
    }

    fn show(&self, nav: &Nav<'static>) {
        let now = &mut *lock(&self.now);
        now.nav = nav.clone();
        if !now.overlay.belongs_to(nav) {
            Arc::make_mut(&mut now.overlay).follow(nav);
        }
    }

    /// A level that changes apart from this one.
    pub fn fork(&self) -> Self {
        let world = lock(&self.world);
        Self {
            now: Mutex::new(self.state()),
            world: Mutex::new(world.clone()),
            old_file: self.old_file.clone(),
        }
    }

    /// The bytes of its `.nav` file, edits included.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (world, State { nav, .. }) = (lock(&self.world), self.state());
        match &*world {
            Some(world) => world.to_bytes(),
            None => self.old_file.as_deref().map_or_else(|| nav.to_bytes(), Vec::from),
        }
    }
}

fn refusal(error: Error) -> PyErr {
    match error {
        Error::NotEditable => {
            invalid("the level was not baked to be edited; bake it again with editable=True")
        }
        other => invalid(other),
    }
}

impl Snapshot {
    pub fn nav(&self) -> &Nav<'static> {
        &self.state.nav
    }

    pub fn ask<T>(&self, question: impl FnOnce(&mut Query) -> T) -> T {
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        SCRATCH.with_borrow_mut(|scratch| {
            let query = self.nav().query_in(scratch).with_agent(self.agent);
            let query = query.with_overlay(&self.state.overlay);
            question(&mut self.snap.into_iter().fold(query, Query::with_snap))
        })
    }
}
