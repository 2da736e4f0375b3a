//! Reading the manual's Markdown.

use std::fs;
use std::path::{Path, PathBuf};

/// The pages for other languages and engines. The scripts in `.ci` run their code.
const BINDINGS: [&str; 6] = ["bevy", "c", "csharp", "playground", "python", "web"];

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

pub struct Page {
    /// Its path from the repository's root.
    pub name: String,
    pub text: String,
}

pub struct Block<'a> {
    pub language: &'a str,
    pub code: &'a str,
    /// The file that it shows, if the text before it ends as in "Save this as `room.json`:".
    pub file: Option<&'a str>,
}

impl Page {
    pub fn read(name: &str) -> Self {
        let text = fs::read_to_string(repository().join(name)).unwrap();
        Self { name: name.into(), text }
    }

    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(repository().join("docs")).unwrap();
        let docs = docs.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
        let top = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(String::from);
        docs.chain(top).filter(|name| name.ends_with(".md")).map(|name| Self::read(&name)).collect()
    }

    pub fn is_for_a_binding(&self) -> bool {
        BINDINGS.iter().any(|binding| self.name == format!("docs/{binding}.md"))
    }

    pub fn blocks(&self) -> Vec<Block<'_>> {
        let parts: Vec<_> = self.text.split("\n```").collect();
        let blocks = parts.as_chunks().0.iter().map(|[before, block]| {
            let (info, code) = block.split_once('\n').unwrap();
            let named = before.trim_end().strip_suffix("`:").and_then(|it| it.rsplit('`').next());
            let file = named.filter(|name| name.contains('.') || *name == "Makefile");
            Block { language: info.split(',').next().unwrap(), code, file }
        });
        blocks.collect()
    }

    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("\n```").step_by(2)
    }

    /// The targets of its links within the repository.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let targets = self.prose().flat_map(|text| text.split("](").skip(1));
        targets.filter_map(|rest| rest.split(')').next()).filter(|target| !target.contains("://"))
    }

    /// Whether a heading has this anchor, as GitHub makes them.
    pub fn has_anchor(&self, anchor: &str) -> bool {
        let is_kept = |letter: &char| letter.is_alphanumeric() || "-_ ".contains(*letter);
        let mut headings = self.prose().flat_map(str::lines).filter(|line| line.starts_with('#'));
        headings.any(|heading| {
            let kept: String = heading.chars().filter(is_kept).collect();
            kept.trim().to_lowercase().replace(' ', "-") == anchor
        })
    }
}
