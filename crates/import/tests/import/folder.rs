//! Level files in a temporary folder.

use std::path::PathBuf;

use navbake_import::{Error, Imported, Options, load};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }
}

pub fn try_import(
    name: &str,
    content: impl AsRef<[u8]>,
    options: &Options,
) -> Result<Imported, Error> {
    load(Folder::new().write(name, content), options)
}

#[track_caller]
pub fn import(name: &str, content: impl AsRef<[u8]>, options: &Options) -> Imported {
    try_import(name, content, options).unwrap()
}

#[track_caller]
pub fn assert_refused(name: &str, content: impl AsRef<[u8]>, options: &Options, cause: &str) {
    let message = try_import(name, content, options).unwrap_err().to_string();
    assert!(message.contains(name) && message.contains(cause), "{message}");
}

pub fn solid(selector: &str) -> Options {
    Options::new().with_solid(selector.parse().unwrap())
}
