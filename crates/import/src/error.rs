//! Why a file is refused.

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};

use crate::{Offer, Selector};

/// What is wrong, in which file. The message is complete: it includes any underlying cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum Error {
    /// A file cannot be read. `wanted_by` is the file that refers to it.
    #[error("{}: cannot be read{}: {cause}", path.display(), referrer(wanted_by.as_deref()))]
    #[non_exhaustive]
    Read { path: PathBuf, wanted_by: Option<PathBuf>, cause: std::io::Error },
    /// The file breaks its format's rules. The message starts with the place, where there is one.
    #[error("{}: {message}", path.display())]
    #[non_exhaustive]
    Invalid { path: PathBuf, message: String },
    /// The format, a feature of it, or an option given for it is not supported.
    #[error("{}: {message}", path.display())]
    #[non_exhaustive]
    Unsupported { path: PathBuf, message: String },
    /// The file passes a documented limit.
    #[error("{}: more than {limit} {what}, which is the limit; bake it in parts", path.display())]
    #[non_exhaustive]
    TooLarge { path: PathBuf, what: &'static str, limit: usize },
    /// A selector matches nothing.
    #[error("{}: {} matches nothing. {}", path.display(), selector.quoted(), listing(offers))]
    #[non_exhaustive]
    NoMatch { path: PathBuf, selector: Selector, offers: Vec<Offer> },
    /// No solids were selected, and no convention fits.
    #[error("{}: say what is solid with --solid SELECTOR. {}", path.display(), listing(offers))]
    #[non_exhaustive]
    NoSolids { path: PathBuf, offers: Vec<Offer> },
    /// What the file describes is not a valid level.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Level { path: PathBuf, cause: navbake_level::Error },
}

impl Error {
    /// The file at fault, which may be one that the level refers to.
    pub fn path(&self) -> &Path {
        match self {
            Self::Read { path, .. }
            | Self::Invalid { path, .. }
            | Self::Unsupported { path, .. }
            | Self::TooLarge { path, .. }
            | Self::NoMatch { path, .. }
            | Self::NoSolids { path, .. }
            | Self::Level { path, .. } => path,
        }
    }

    pub(crate) fn invalid(path: &Path, message: impl Display) -> Self {
        Self::Invalid { path: path.into(), message: message.to_string() }
    }

    pub(crate) fn unsupported(path: &Path, message: impl Display) -> Self {
        Self::Unsupported { path: path.into(), message: message.to_string() }
    }

    pub(crate) fn level(path: &Path, cause: navbake_level::Error) -> Self {
        Self::Level { path: path.into(), cause }
    }

    /// Refuses a count that is over its limit.
    pub(crate) fn limit(
        path: &Path,
        what: &'static str,
        found: usize,
        limit: usize,
    ) -> Result<(), Self> {
        if found > limit { Err(Self::TooLarge { path: path.into(), what, limit }) } else { Ok(()) }
    }
}

fn referrer(path: Option<&Path>) -> String {
    path.map(|path| format!(" ({} refers to it)", path.display())).unwrap_or_default()
}

fn listing(offers: &[Offer]) -> String {
    const SHOWN: usize = 60;
    if offers.is_empty() {
        return "The file has nothing to select".into();
    }
    let mut text = String::from("The file has:");
    for offer in offers.iter().take(SHOWN) {
        let _ = write!(text, "\n  {offer}");
    }
    if offers.len() > SHOWN {
        let _ =
            write!(text, "\n  and {} more, which `navbake inspect` lists", offers.len() - SHOWN);
    }
    text
}
