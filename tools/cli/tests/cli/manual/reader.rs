//! A reader who saves each file that a page shows, and types each command.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::page::{Block, Page, repository};

/// Files that a command finds without being told their names.
const FOUND_BY_COMMAND: [(&str, &str); 4] = [
    ("navbake.toml", "navbake build"),
    ("Makefile", "make"),
    ("build.ninja", "ninja"),
    ("src/main.rs", "cargo run"),
];

pub struct Reader {
    /// It holds the repository as `navbake`, and a copy of `docs/levels`.
    home: TempDir,
    folder: PathBuf,
    /// Whether it also runs Cargo, Make and Ninja.
    builds: bool,
}

impl Reader {
    pub fn new(builds: bool) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("docs/levels");
        fs::create_dir_all(&folder).unwrap();
        for level in fs::read_dir(repository().join("docs/levels")).unwrap().map(Result::unwrap) {
            if level.path().is_file() {
                fs::copy(level.path(), folder.join(level.file_name())).unwrap();
            }
        }
        std::os::unix::fs::symlink(repository(), home.path().join("navbake")).unwrap();
        Self { home, folder, builds }
    }

    pub fn follow(&mut self, page: &Page) -> Result<(), String> {
        let is_from_nothing = page.name == "README.md" || page.name.starts_with("docs/guide-");
        self.folder = self.home.path().join(if is_from_nothing { "" } else { "docs/levels" });
        let blocks = page.blocks();
        let done = blocks.iter().enumerate().try_for_each(|(at, block)| match block {
            Block { language: "sh", code, .. } => {
                code.lines().try_for_each(|line| self.type_in(line, ""))
            }
            Block { language: "console", code, .. } => {
                format!("\n{code}").split("\n$ ").skip(1).try_for_each(|session| {
                    let (line, shown) = session.split_once('\n').unwrap_or((session, ""));
                    self.type_in(line, shown)
                })
            }
            Block { file: Some(name), code, .. } if *name != "build.rs" => {
                self.save(name, code, &blocks[at + 1..])
            }
            // Rust is tested as doctests, and a block with no language is a diagram.
            Block { language: "rust" | "text" | "", .. } => Ok(()),
            Block { code, .. } => Err(format!("nothing tests this block:\n{code}")),
        });
        done.map_err(|fault| format!("{}: {fault}", page.name))
    }

    fn save(&self, name: &str, code: &str, later: &[Block]) -> Result<(), String> {
        let (path, text) = (self.folder.join(name), format!("{code}\n"));
        let sample = fs::read_to_string(repository().join("docs/levels").join(name));
        if sample.is_ok_and(|sample| sample != text) {
            return Err(format!("{name} differs from the sample of that name"));
        }
        let user = FOUND_BY_COMMAND.iter().find(|it| it.0 == name).map_or(name, |it| it.1);
        if !later.iter().any(|block| block.code.contains(user)) {
            return Err(format!("nothing reads {name}"));
        }
        fs::write(path, text).map_err(|error| error.to_string())
    }

    fn type_in(&mut self, line: &str, shown: &str) -> Result<(), String> {
        let line = line.replace("cargo run --release -- demo", "navbake demo");
        let words: Vec<_> = line.split(" #").next().unwrap().split_whitespace().collect();
        match words[..] {
            ["cd", folder] => self.folder.push(folder),
            ["cargo", "run"] | ["cargo", "add", ..] | ["make" | "ninja", ..] if !self.builds => {}
            ["cargo", "run"] => {
                fs::copy(repository().join("Cargo.lock"), self.folder.join("Cargo.lock")).unwrap();
                self.run(&line, shown)?;
            }
            ["cargo", "new" | "add", ..] => self.run(&line, shown)?,
            _ if words.contains(&"cargo") => check_targets(&words)?,
            _ => self.run(&line, shown)?,
        }
        Ok(())
    }

    /// Runs a command. It must print the lines that are shown, where `...` stands for the rest of a
    /// line, and must fail only if they are an error.
    fn run(&self, line: &str, shown: &str) -> Result<(), String> {
        let tool = Path::new(env!("CARGO_BIN_EXE_navbake")).parent().unwrap();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {line}")])
            .current_dir(&self.folder)
            .env("PATH", format!("{}:{}", tool.display(), env::var("PATH").unwrap()))
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("guides"))
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut lines = printed.lines();
        let is_as_shown = shown.lines().filter(|&it| it != "...").all(|shown| {
            lines.any(|it| shown.strip_suffix("...").map_or(it == shown, |cut| it.starts_with(cut)))
        });
        if is_as_shown && output.status.success() != shown.starts_with("error") {
            return Ok(());
        }
        Err(format!("`{line}` printed:\n{printed}"))
    }
}

/// The project's own Cargo commands take minutes, and CI builds all their targets. So this checks
/// only that the example or the benchmark which one names is there.
fn check_targets(words: &[&str]) -> Result<(), String> {
    let crates = fs::read_dir(repository().join("crates")).unwrap().map(|it| it.unwrap().path());
    let others = ["benches", "benches/peers", "tests"].map(|it| repository().join(it));
    let packages: Vec<_> = crates.chain(others).collect();
    for (flag, folder) in [("--example", "examples"), ("--bench", "benches")] {
        let Some(&[_, name]) = words.windows(2).find(|pair| pair[0] == flag) else { continue };
        let mut paths = packages.iter().map(|package| package.join(folder).join(name));
        if !paths.any(|path| path.exists() || path.with_extension("rs").exists()) {
            return Err(format!("there is no target `{name}`"));
        }
    }
    Ok(())
}
