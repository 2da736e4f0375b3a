//! From a level file to a baked level.

use std::ops::ControlFlow;
use std::path::Path;

use navbake::import::{self, Imported, Inspection, Resolver};
use navbake::level::Level;
use navbake::{Baked, Progress};

use crate::error::Error;
use crate::reachable;
use crate::settings::Settings;

/// Whoever wants to hear how a bake is going. `()` hears nothing.
pub trait Listener: Sync {
    /// A choice that was made for the user, such as what is solid.
    fn note(&self, _message: &str) {}
    /// Something that the user probably did not intend.
    fn warning(&self, _message: &str) {}
    /// Hears the notes and warnings of the import of the level `name`.
    fn imported(&self, imported: &Imported, name: &str) {
        imported.notes.iter().for_each(|note| self.note(&format!("{name}: {note}")));
        imported.warnings.iter().for_each(|warning| self.warning(warning));
    }
    /// Called from the baking threads, one at a time. `Break` cancels the bake.
    fn progress(&self, _progress: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Listener for () {}

impl Settings {
    /// Lists a file's parts and selectors, as `navbake inspect` does.
    pub fn inspect(&self, files: &mut dyn Resolver, path: &Path) -> Result<Inspection, Error> {
        Ok(import::inspect_from(files, path, &self.import_options())?)
    }

    /// Reads a level, and the files that it refers to.
    pub fn import(&self, files: &mut dyn Resolver, path: &Path) -> Result<Imported, Error> {
        Ok(import::load_from(files, path, &self.import_options())?)
    }

    /// Reads a level and bakes it, as `navbake bake` does.
    pub fn bake_file(
        &self,
        files: &mut dyn Resolver,
        path: &Path,
        listener: &dyn Listener,
    ) -> Result<Baked, Error> {
        self.bake_imported(&self.import(files, path)?, &path.display().to_string(), listener)
    }

    /// Passes on what the import noticed, and bakes its level. Messages start with `name`.
    pub fn bake_imported(
        &self,
        imported: &Imported,
        name: &str,
        listener: &dyn Listener,
    ) -> Result<Baked, Error> {
        listener.imported(imported, name);
        self.bake_level(&imported.level, name, listener)
    }

    /// Bakes a level, and checks the result. Messages start with `name`.
    pub fn bake_level(
        &self,
        level: &Level,
        name: &str,
        listener: &dyn Listener,
    ) -> Result<Baked, Error> {
        let unreachable = |problem| Error::Unreachable { name: name.into(), problem };
        reachable::check_names(level, &self.reachable).map_err(unreachable)?;
        let options = self.bake_options(level)?;
        let baked = navbake::bake_with_progress(level, &options, |news| listener.progress(news));
        let baked = baked.map_err(|error| match error {
            navbake::Error::BadOption { problem, .. } => Error::Usage(problem),
            cause => Error::Bake { name: name.into(), cause },
        })?;
        for warning in baked.warnings() {
            listener.warning(&format!("{name}: {warning}"));
        }
        reachable::check(&baked, &self.reachable).map_err(unreachable)?;
        Ok(baked)
    }
}
