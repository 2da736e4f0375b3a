//! The names of what a file holds.

use navbake_runtime::Nav;

/// Says that a name is unknown, and which names are not.
pub fn unknown_name<'a>(
    kind: &str,
    name: &str,
    known: impl ExactSizeIterator<Item = &'a str>,
) -> String {
    const MOST_LISTED: usize = 30;
    let count = known.len();
    let mut listed: Vec<_> = known.take(MOST_LISTED).map(|name| format!("{name:?}")).collect();
    if count > MOST_LISTED {
        listed.push(format!("and {} more", count - MOST_LISTED));
    }
    let known = if count == 0 { format!("no {kind}s") } else { listed.join(", ") };
    format!("no {kind} is named {name:?}; the file has {known}")
}

/// The floors' names. One that has none goes by its number, from 1.
pub fn floor_names(nav: &Nav) -> Vec<String> {
    let name = |(number, name): (u32, &str)| {
        if name.is_empty() { number.to_string() } else { name.into() }
    };
    (1..).zip(nav.floors().map(|floor| floor.name)).map(name).collect()
}
