//! Records of what each output was baked from. Contents are compared, not dates, so a checkout or
//! a save that changes nothing costs no bake.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::output::save;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A hash of a file's bytes. Another compiler may hash otherwise, which only costs a bake.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.is_file().then(|| File::open(path).ok())??;
        let (mut file, mut hasher) =
            (BufReader::with_capacity(1 << 16, file), DefaultHasher::new());
        loop {
            let bytes = file.fill_buf().ok()?;
            let length = bytes.len();
            if length == 0 {
                return Some(Self(hasher.finish()));
            }
            hasher.write(bytes);
            file.consume(length);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Stamp {
    version: String,
    options: Vec<String>,
    /// From the manifest's folder, the level first.
    inputs: Vec<(PathBuf, Fingerprint)>,
    output: Fingerprint,
}

impl Stamp {
    pub fn new(
        options: &[String],
        inputs: Vec<(PathBuf, Fingerprint)>,
        output: Fingerprint,
    ) -> Self {
        Self { version: VERSION.into(), options: options.into(), inputs, output }
    }
}

/// The stamps of a manifest, in the folder `.navbake` beside it.
pub struct Stamps {
    root: PathBuf,
}

impl Stamps {
    pub fn beside(manifest: &Path) -> Self {
        Self { root: manifest.parent().unwrap_or(Path::new("")).into() }
    }

    pub fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root).unwrap_or(path).into()
    }

    pub fn inputs(&self, stamp: &Stamp) -> impl Iterator<Item = PathBuf> {
        stamp.inputs.iter().map(|(input, _)| self.root.join(input))
    }

    /// Whether baking would only write the same file again.
    pub fn holds(&self, stamp: &Stamp, level: &Path, options: &[String], target: &Path) -> bool {
        let is_same =
            |(input, print): &(PathBuf, _)| Fingerprint::of(&self.root.join(input)) == Some(*print);
        stamp.version == VERSION
            && stamp.options == options
            && self.inputs(stamp).next().as_deref() == Some(level)
            && stamp.inputs.iter().all(is_same)
            && Fingerprint::of(target) == Some(stamp.output)
    }

    pub fn read(&self, target: &Path) -> Option<Stamp> {
        serde_json::from_slice(&fs::read(self.file(target)).ok()?).ok()
    }

    pub fn write(&self, target: &Path, stamp: &Stamp) -> Result<()> {
        let folder = self.folder();
        fs::create_dir_all(&folder)
            .with_context(|| format!("{}: cannot be made a folder", folder.display()))?;
        if !folder.join(".gitignore").exists() {
            save(&folder.join(".gitignore"), |file| file.write_all(b"*\n"))?;
        }
        save(&self.file(target), |file| Ok(serde_json::to_writer(file, stamp)?))
    }

    fn folder(&self) -> PathBuf {
        self.root.join(".navbake")
    }

    fn file(&self, target: &Path) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        self.relative(target).hash(&mut hasher);
        self.folder().join(format!("{:016x}.json", hasher.finish()))
    }
}
