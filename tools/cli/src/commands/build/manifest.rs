//! Reads `navbake.toml`. Its keys become the flags of `bake`, so the two cannot drift apart.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Arg, Args, Command, FromArgMatches};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::entry::Entry;
use crate::output_file::identity::Places;
use crate::recipe::Recipe;

const MOST_BYTES: u64 = 16 << 20;

type Keys = BTreeMap<Spanned<String>, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(default)]
    defaults: Keys,
    #[serde(default)]
    level: Vec<Spanned<Keys>>,
}

pub fn read(path: &Path) -> Result<Vec<Entry>> {
    let name = path.display();
    let unreadable =
        || format!("{name}: cannot be read (`navbake build --help` shows how to write one)");
    let file = fs::metadata(path).with_context(unreadable)?;
    ensure!(file.is_file() && file.len() <= MOST_BYTES, "{name}: is not a file of at most 16 MiB");
    let text = fs::read_to_string(path)
        .with_context(|| format!("{name}: cannot be read as UTF-8 text"))?;
    let manifest: Manifest = toml::from_str(&text).with_context(|| name.to_string())?;
    ensure!(!manifest.level.is_empty(), "{name}: has no levels; add a [[level]] with a `file`");

    let command =
        Recipe::augment_args(Command::new("level").no_binary_name(true).disable_help_flag(true));
    let reader = Reader { path, text: &text, command };
    let entries = manifest.level.iter().map(|level| reader.entry(level, &manifest.defaults));
    let entries: Vec<_> = entries.collect::<Result<_>>()?;
    check_targets(path, &entries, |index| reader.place(manifest.level[index].span().start))?;
    Ok(entries)
}

/// Refuses an output that is also another output, a level or the manifest, by any spelling.
fn check_targets(path: &Path, entries: &[Entry], place: impl Fn(usize) -> String) -> Result<()> {
    let (mut inputs, mut targets) = (Places::default(), Places::default());
    inputs.insert(path, ());
    entries.iter().for_each(|entry| inputs.insert(&entry.recipe.level, ()));
    for (index, entry) in entries.iter().enumerate() {
        let target = entry.recipe.target();
        let name = target.display();
        ensure!(
            inputs.get(&target).is_none(),
            "{}: {name} is an input of this build; give the level another `output`",
            place(index)
        );
        ensure!(
            targets.get(&target).is_none(),
            "{}: two levels would write {name}; give each its own `output`",
            place(index)
        );
        targets.insert(&target, ());
    }
    Ok(())
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    command: Command,
}

impl Reader<'_> {
    fn place(&self, offset: usize) -> String {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("{}: line {line}", self.path.display())
    }

    fn entry(&self, level: &Spanned<Keys>, defaults: &Keys) -> Result<Entry> {
        let (place, own) = (|| self.place(level.span().start), level.get_ref());
        let is_overridden =
            |key: &str| own.keys().any(|other| setting(other.get_ref()) == setting(key));
        let inherited = defaults.iter().filter(|(key, _)| !is_overridden(key.get_ref()));
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let (mut options, mut file, mut output) = (Vec::new(), None, None);
        for (key, value) in inherited.chain(own) {
            let place = || format!("{}: `{key}`", self.place(key.span().start));
            let as_path = || {
                Ok::<_, anyhow::Error>(
                    folder
                        .join(value.as_str().context("give a path in quotes").with_context(place)?),
                )
            };
            match key.get_ref().as_str() {
                "file" => file = Some(as_path()?),
                "output" => output = Some(as_path()?),
                name => options.extend(self.flags(name, value).with_context(place)?),
            }
        }
        let file = file.with_context(|| format!("{}: this level has no `file`", place()))?;
        let words = options.iter().map(OsString::from).chain(["--".into(), file.into()]);
        let matches = self.command.clone().try_get_matches_from(words);
        let recipe = matches.and_then(|matches| Recipe::from_arg_matches(&matches));
        let mut recipe = recipe.map_err(|error| anyhow!("{}: {}", place(), cause(&error)))?;
        recipe.output = output;
        Ok(Entry { recipe, options })
    }

    fn flags(&self, key: &str, value: &Value) -> Result<Vec<String>> {
        let name = key.replace('_', "-");
        let known = || self.command.get_arguments().filter_map(Arg::get_long);
        if known().all(|known| known != name) {
            bail!("is not a key; the keys are file, {}", known().collect::<Vec<_>>().join(", "));
        }
        let values = match value {
            Value::Boolean(is_set) => {
                return Ok(Vec::from_iter(is_set.then(|| format!("--{name}"))));
            }
            Value::Array(items) if name == "flood-from" || (name == "seed" && is_point(items)) => {
                vec![point(items)?]
            }
            Value::Array(items) => items.iter().map(word_or_point).collect::<Result<_>>()?,
            // A table would lose the order of agents, of whom the first is the default.
            Value::Table(_) => bail!(r#"give a list, as in agent = ["rat=2", "ogre=14"]"#),
            single => vec![word(single)?],
        };
        Ok(values.into_iter().map(|value| format!("--{name}={value}")).collect())
    }
}

/// What a key sets: a level's `agent` replaces a default `radius`, and the reverse.
fn setting(key: &str) -> String {
    if key == "radius" { "agent".into() } else { key.replace('_', "-") }
}

fn is_point(items: &[Value]) -> bool {
    matches!(items.first(), Some(Value::Integer(_) | Value::Float(_)))
}

fn point(coordinates: &[Value]) -> Result<String> {
    Ok(coordinates.iter().map(word).collect::<Result<Vec<_>>>()?.join(","))
}

fn word_or_point(value: &Value) -> Result<String> {
    match value {
        Value::Array(items) if is_point(items) => point(items),
        _ => word(value),
    }
}

fn word(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => bail!("give text or a number, not a value of type {}", other.type_str()),
    }
}

/// A parser's message, without its advice on the command line.
fn cause(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
    lines.map(str::trim).collect::<Vec<_>>().join(" ")
}
