//! Notices when the files of a build change. It polls, since a build has few files, and polling
//! also works on network drives and with editors that save by renaming.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(200);

/// A file's date and size, if it exists.
type State = Option<(SystemTime, u64)>;

/// Files, as they were when the build first met them.
#[derive(Default)]
pub struct Watched(Mutex<HashMap<PathBuf, State>>);

impl Watched {
    pub fn add(&self, path: &Path) {
        self.files().entry(path.into()).or_insert_with(|| state(path));
    }

    pub fn has_changed(&self, path: &Path) -> bool {
        self.files().get(path) != Some(&state(path))
    }

    /// Returns once a file has changed and all have come to rest.
    pub fn wait(&self) {
        let (paths, first): (Vec<_>, Vec<_>) = self.files().drain().unzip();
        let (mut before, mut has_changed) = (first, false);
        loop {
            sleep(INTERVAL);
            let now: Vec<_> = paths.iter().map(|path| state(path)).collect();
            if now == before && has_changed {
                return;
            }
            has_changed |= now != before;
            before = now;
        }
    }

    fn files(&self) -> MutexGuard<'_, HashMap<PathBuf, State>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

fn state(path: &Path) -> State {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}
