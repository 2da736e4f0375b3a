//! Names for areas, doors, links and markers.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::Item;
use crate::{Error, Selector};

/// The word that a selector lends to what has no name of its own.
pub(super) fn label(selector: &Selector) -> &str {
    let label = match selector {
        Selector::All => "all",
        Selector::Colliders(_) => "colliders",
        Selector::Layer(name) => match name.rsplit_once('=') {
            Some((_, value)) if value.parse::<f64>().is_err() => value,
            _ => name,
        },
        Selector::Class(name) | Selector::Name(name) => name,
        Selector::Property(_, Some(value))
            if value.parse::<f64>().is_err() && value.parse::<bool>().is_err() =>
        {
            value
        }
        Selector::Property(key, _) => key,
    };
    if label.is_empty() { "unnamed" } else { label }
}

/// Hands out each name once.
#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    last_number: HashMap<String, usize>,
}

impl Names {
    /// The name if it is free, else the next free one of `name-2`, `name-3` and so on.
    pub fn take(&mut self, name: &str) -> String {
        if self.taken.insert(name.into()) {
            return name.into();
        }
        self.last_number.entry(name.into()).or_insert(1);
        self.numbered(name)
    }

    fn numbered(&mut self, label: &str) -> String {
        let number = self.last_number.entry(label.into()).or_default();
        loop {
            *number += 1;
            let name = format!("{label}-{number}");
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

/// Something that needs a name: its object, if it is one, and the selector that picked it.
pub(super) type Picked<'a, T> = (Option<&'a Item>, &'a Selector, T);

/// Objects keep their own names, which must differ. The rest take their selector's label,
/// numbered if several share it.
pub(super) fn assign<T>(
    path: &Path,
    kind: &str,
    picked: Vec<Picked<T>>,
) -> Result<Vec<(String, T)>, Error> {
    let (mut own, mut unnamed) = (HashMap::new(), HashMap::<_, usize>::new());
    for (item, selector, _) in &picked {
        match item.and_then(|item| Some((item.name.as_ref()?, &item.place))) {
            None => *unnamed.entry(label(selector)).or_default() += 1,
            Some((name, place)) => {
                if let Some(first) = own.insert(name.clone(), place) {
                    let message = format!(
                        "two {kind} are named {name:?} ({first}; {place}); give each its own name"
                    );
                    return Err(Error::invalid(path, message));
                }
            }
        }
    }
    let mut names = Names { taken: own.into_keys().collect(), ..Names::default() };
    let name = |(item, selector, value): Picked<T>| match item.and_then(|item| item.name.clone()) {
        Some(name) => (name, value),
        None if unnamed[label(selector)] == 1 => (names.take(label(selector)), value),
        None => (names.numbered(label(selector)), value),
    };
    Ok(picked.into_iter().map(name).collect())
}
