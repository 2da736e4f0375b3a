//! A setting's value in any format, on its way to the parser of its flag.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged, expecting = "a setting must be text, a number, a boolean, a list or a map")]
pub enum Value {
    Null,
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Map(Entries),
}

/// A map in its own order, since the first agent is the default.
pub struct Entries(pub Vec<(String, Value)>);

type Parser<T> = fn(&str) -> Result<T, String>;

impl Value {
    /// The text of a flag with this value. A list of numbers is a point.
    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::List(items) if self.is_point() => {
                Ok(items.iter().map(Self::text).collect::<Result<Vec<_>, _>>()?.join(","))
            }
            _ => Err("give text or a number".into()),
        }
    }

    fn is_point(&self) -> bool {
        let is_number = |item: &Self| matches!(item, Self::Number(_));
        matches!(self, Self::List(items) if items.len() > 1 && items.iter().all(is_number))
    }

    pub fn word<T>(&self, parse: Parser<T>) -> Result<T, String> {
        parse(&self.text()?)
    }

    pub fn one<T>(&self, parse: Parser<T>) -> Result<Option<T>, String> {
        self.word(parse).map(Some)
    }

    /// A list, or a single value in its place.
    pub fn many<T>(&self, parse: Parser<T>) -> Result<Vec<T>, String> {
        match self {
            Self::List(items) if !self.is_point() => {
                items.iter().map(|it| it.word(parse)).collect()
            }
            single => Ok(vec![single.word(parse)?]),
        }
    }

    pub fn switch(&self) -> Result<bool, String> {
        match *self {
            Self::Boolean(is_set) => Ok(is_set),
            _ => Err("give true or false".into()),
        }
    }
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map of settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
