//! The text of flags' values.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use navbake_recipe::parse;
pub use navbake_recipe::parse::{agent, costed, length, point_in_space, shard, size};

/// Two or three of the level file's own coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Point(pub Vec<f64>);

/// A polygon's points.
#[derive(Clone, Debug, PartialEq)]
pub struct Ring(pub Vec<Point>);

pub fn point(text: &str) -> Result<Point, String> {
    parse::point(text).map(Point)
}

/// Points with spaces between them.
pub fn ring(text: &str) -> Result<Ring, String> {
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let points: Vec<_> = tight.split_whitespace().map(point).collect::<Result<_, _>>()?;
    if points.len() < 2 {
        return Err(r#"give a polygon's points in one pair of quotes, as in "0,0 2,0 2,2""#.into());
    }
    Ok(Ring(points))
}

/// One of a library's kinds, by the library's own name for it.
pub fn named<T: Copy + Send + Sync + 'static>(
    kinds: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let kinds: Vec<T> = kinds.into_iter().collect();
    PossibleValuesParser::new(kinds.iter().copied().map(name)).try_map(move |text| {
        kinds.iter().copied().find(|&kind| name(kind).eq_ignore_ascii_case(&text)).ok_or("unknown")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_may_have_spaces_and_brackets() {
        assert_eq!(point("[-3.5, 2]"), Ok(Point(vec![-3.5, 2.0])));
        assert_eq!(ring("0, 0  2 ,0 2,2"), ring("0,0 2,0 2,2"));
        assert!(["1", "1,2,3,4", "nan,1", "1;2"].iter().all(|text| point(text).is_err()));
    }
}
