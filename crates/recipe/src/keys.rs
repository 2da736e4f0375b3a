//! Reads settings from a map of keys.

use std::fmt::Display;
use std::str::FromStr;

use navbake::level::Body;
use navbake::{NetworkKind, TableKind};
use serde::{Deserialize, Deserializer, de};

use crate::parse;
use crate::settings::Settings;
use crate::value::{Entries, Value};

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut settings = Self::default();
        for (key, value) in given(&Entries::deserialize(deserializer)?) {
            let refuse = |problem| de::Error::custom(format_args!("`{key}`: {problem}"));
            settings.set(&snake_case(key), value).map_err(refuse)?;
        }
        Ok(settings)
    }
}

impl Settings {
    /// Every key.
    pub const KEYS: &[&str] = &[
        "radius",
        "agents",
        "height",
        "climb",
        "max_slope",
        "jump",
        "drop",
        "crouch",
        "steep",
        "network",
        "table",
        "max_size",
        "simplify",
        "flood_from",
        "spacing",
        "no_index",
        "editable",
        "shard",
        "tile_size",
        "resolution",
        "threads",
        "reachable",
        "solid",
        "see_through",
        "walkable",
        "area",
        "door",
        "link",
        "marker",
        "part",
        "unknown",
        "up",
        "unwalkable",
        "ignore",
        "seed",
        "weld",
        "padding",
        "thick_strokes",
        "screen_space",
    ];

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match key {
            "radius" => self.radius = value.one(parse::length)?,
            "agents" | "agent" => self.agents = agents(value)?,
            "height" => self.height = value.one(parse::length)?,
            "climb" => self.climb = value.one(parse::length)?,
            "max_slope" => self.max_slope = value.one(parse::length)?,
            "jump" => self.jump = value.one(parse::length)?,
            "drop" => self.drop = value.one(parse::length)?,
            "crouch" => self.crouch = value.one(parse::costed)?,
            "steep" => self.steep = value.one(parse::costed)?,
            "network" => self.network = value.word(network)?,
            "table" => self.table = value.word(table)?,
            "max_size" => self.max_size = value.one(parse::size)?,
            "simplify" => self.simplify = value.one(parse::length)?,
            "flood_from" => self.flood_from = value.one(parse::point)?,
            "spacing" => self.spacing = value.one(parse::length)?,
            "no_index" => self.no_index = value.switch()?,
            "editable" => self.editable = value.switch()?,
            "shard" => self.shard = value.one(parse::shard)?,
            "tile_size" => self.tile_size = value.one(parse::length)?,
            "resolution" => self.resolution = value.one(parse::length)?,
            "threads" => self.threads = value.one(from_text)?,
            "reachable" => self.reachable = value.many(from_text)?,
            "solid" => self.solid = value.many(from_text)?,
            "see_through" => self.see_through = value.many(from_text)?,
            "walkable" => self.walkable = value.many(from_text)?,
            "area" => self.area = value.many(from_text)?,
            "door" => self.door = value.many(from_text)?,
            "link" => self.link = value.many(from_text)?,
            "marker" => self.marker = value.many(from_text)?,
            "part" => self.part = value.one(from_text)?,
            "unknown" => self.unknown = value.one(from_text)?,
            "up" => self.up = value.one(from_text)?,
            "unwalkable" => self.unwalkable = value.many(from_text)?,
            "ignore" => self.ignore = value.many(from_text)?,
            "seed" => self.seed = value.many(parse::point_in_space)?,
            "weld" => self.weld = value.one(parse::length)?,
            "padding" => self.padding = value.one(parse::length)?,
            "thick_strokes" => self.thick_strokes = value.switch()?,
            "screen_space" => self.screen_space = value.switch()?,
            _ => return Err(format!("is not a setting; they are {}", Self::KEYS.join(", "))),
        }
        Ok(())
    }
}

fn given(Entries(entries): &Entries) -> impl Iterator<Item = &(String, Value)> {
    entries.iter().filter(|(_, value)| !matches!(value, Value::Null))
}

fn snake_case(key: &str) -> String {
    let mut result = String::new();
    for letter in key.chars() {
        result.extend(letter.is_ascii_uppercase().then_some('_'));
        result.push(if letter == '-' { '_' } else { letter.to_ascii_lowercase() });
    }
    result
}

fn from_text<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn agents(value: &Value) -> Result<Vec<(String, Body)>, String> {
    let Value::Map(Entries(named)) = value else { return value.many(parse::agent) };
    let agent = |(name, value): &(String, Value)| match body(value) {
        Ok(body) => Ok((name.clone(), body)),
        Err(problem) => Err(format!("agent {name:?}: {problem}")),
    };
    named.iter().map(agent).collect()
}

fn body(value: &Value) -> Result<Body, String> {
    let Value::Map(measures) = value else { return value.word(parse::length).map(Body::new) };
    let (mut radius, mut body) = (None, Body::default());
    for (key, value) in given(measures) {
        let key = snake_case(key);
        *if key == "radius" { &mut radius } else { parse::measure(&mut body, &key)? } =
            value.one(parse::length)?;
    }
    body.radius = radius.ok_or("give it a radius")?;
    Ok(body)
}

fn network(text: &str) -> Result<NetworkKind, String> {
    choice(text, NetworkKind::ALL.iter().map(|&kind| (kind.name(), kind)).collect())
}

fn table(text: &str) -> Result<Option<TableKind>, String> {
    let kinds = TableKind::ALL.iter().map(|&kind| (kind.name(), Some(kind)));
    choice(text, [("auto", None)].into_iter().chain(kinds).collect())
}

fn choice<T: Copy>(text: &str, choices: Vec<(&str, T)>) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    found.map(|choice| choice.1).ok_or_else(|| format!("{text:?} is not one of {}", names()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Result<Settings, String> {
        serde_json::from_str(json).map_err(|error| error.to_string())
    }

    #[test]
    fn a_key_has_three_spellings_and_a_value_may_be_its_flags_text() {
        let plain =
            read(r#"{"max_slope": 30, "seed": [[1, 2, 3]], "solid": ["layer:A"]}"#).unwrap();
        assert_eq!((plain.max_slope, &plain.seed[..]), (Some(30.0), &[[1.0, 2.0, 3.0]][..]));
        for other in [
            r#"{"max-slope": "30", "seed": "1,2,3", "solid": "layer:A", "radius": null}"#,
            r#"{"maxSlope": 30.0, "seed": [1, 2, 3], "solid": "layer:A", "table": "Auto"}"#,
        ] {
            assert_eq!(read(other).unwrap(), plain);
        }
    }

    #[test]
    fn agents_keep_their_order_in_a_map() {
        let map = read(r#"{"agents": {"rat": 0.2, "ogre": {"radius": 0.9, "maxSlope": 50}}}"#);
        assert_eq!(
            map.unwrap(),
            read(r#"{"agent": ["rat=0.2", "ogre=0.9,max-slope=50"]}"#).unwrap()
        );
    }

    #[test]
    fn an_error_names_its_key() {
        for key in Settings::KEYS {
            let error = read(&format!(r#"{{"{key}": [[[]]]}}"#)).unwrap_err();
            assert!(error.starts_with(&format!("`{key}`: give ")), "{error}");
        }
        assert!(read(r#"{"radios": 1}"#).unwrap_err().starts_with("`radios`: is not a setting"));
    }
}
