//! What is solid when the user does not say.

use super::{Defaults, index::Index};
use crate::Selector;

const SOLID: &[&str] = &[
    "solid",
    "wall",
    "collision",
    "collider",
    "collide",
    "collidable",
    "obstacle",
    "blocked",
    "blocking",
    "blocker",
    "impassable",
    "unwalkable",
];
/// Words that leave a name's meaning as it is. "Wall shadows" and "no collision" have others.
const NEUTRAL: &[&str] = &[
    "is", "has", "layer", "level", "tile", "object", "map", "grid", "shape", "box", "boxe",
    "static",
];
const WALKABLE: &[&str] = &["walkable", "passable"];

pub(super) fn solids(index: &Index, defaults: Defaults) -> Vec<Selector> {
    let mut found: Vec<_> = match defaults {
        Defaults::Surface => return Vec::new(),
        Defaults::All => Vec::new(),
        _ => index.tags().filter(|tag| is_conventional(tag)).cloned().collect(),
    };
    // A layer that has a value called "walls" has other values, such as ladders, that are not.
    let with_values: Vec<_> = (found.iter())
        .filter_map(|tag| match tag {
            Selector::Layer(name) => Some(Selector::Layer(name.split_once('=')?.0.into())),
            _ => None,
        })
        .collect();
    found.retain(|tag| !with_values.contains(tag));
    if found.is_empty() && defaults != Defaults::Conventions {
        found.extend(index.tags().find(|tag| **tag == Selector::All).cloned());
    }
    found
}

fn is_conventional(tag: &Selector) -> bool {
    match tag {
        Selector::Colliders(layer) => layer.is_none(),
        Selector::Layer(name) => means(name.rsplit('=').next().unwrap_or(name), SOLID),
        Selector::Class(name) | Selector::Name(name) => means(name, SOLID),
        Selector::Property(key, Some(value)) => match truth(value) {
            Some(true) => means(key, SOLID),
            Some(false) => means(key, WALKABLE),
            None => false,
        },
        _ => false,
    }
}

pub(super) fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Whether a name holds one of these words, or its plural, and otherwise only neutral ones.
fn means(name: &str, meanings: &[&str]) -> bool {
    let mut spaced = String::new();
    let mut after_lowercase = false;
    for letter in name.chars() {
        if letter.is_uppercase() && after_lowercase {
            spaced.push(' ');
        }
        after_lowercase = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let among = |word: &str, list: &[&str]| {
        list.contains(&word) || word.strip_suffix('s').is_some_and(|stem| list.contains(&stem))
    };
    spaced.split_whitespace().any(|word| among(word, meanings))
        && spaced.split_whitespace().all(|word| among(word, meanings) || among(word, NEUTRAL))
}
