//! The text of a setting, as a flag has it. An error says what to give instead.

use navbake::level::Body;

/// `X,Y` or `X,Y,Z`, perhaps with spaces and in brackets, as it may have been copied from JSON.
pub fn point(text: &str) -> Result<Vec<f64>, String> {
    let bare = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    let numbers: Result<Vec<f64>, _> = bare.split(',').map(|part| part.trim().parse()).collect();
    match numbers {
        Ok(all) if matches!(all.len(), 2 | 3) && all.iter().all(|value| value.is_finite()) => {
            Ok(all)
        }
        _ => Err(format!(
            "{text:?} is not a point: give X,Y or X,Y,Z in finite numbers, as in -3.5,2"
        )),
    }
}

/// A finite number that is 0 or more.
pub fn length(text: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or_else(|| "give a number that is 0 or more, as in 0.5".into())
}

/// `NAME=RADIUS`, perhaps followed by more measures, as in `ogre=0.9,height=3`.
pub fn agent(text: &str) -> Result<(String, Body), String> {
    const FORM: &str = "give NAME=RADIUS, as in ogre=1.5 or ogre=0.9,height=3,climb=0.7";
    let (mut rest, mut body) = (text, Body::default());
    // From the end, since a name may hold a comma.
    while let Some((before, last)) =
        rest.rsplit_once(',').filter(|(before, _)| before.contains('='))
    {
        let (key, value) = last.split_once('=').ok_or(FORM)?;
        measure(&mut body, key)?.get_or_insert(length(value)?);
        rest = before;
    }
    let (name, radius) = rest.rsplit_once('=').ok_or(FORM)?;
    body.radius = length(radius)?;
    Ok((name.trim().into(), body))
}

pub(crate) fn measure<'a>(body: &'a mut Body, key: &str) -> Result<&'a mut Option<f64>, String> {
    Ok(match key.trim().to_ascii_lowercase().replace('_', "-").as_str() {
        "height" => &mut body.height,
        "climb" => &mut body.climb,
        "max-slope" => &mut body.max_slope,
        "crouch" => &mut body.crouch,
        "steep" => &mut body.steep,
        "jump" => &mut body.jump,
        "drop" => &mut body.drop,
        _ => {
            return Err(format!(
                "{key:?} is not height, climb, max-slope, crouch, steep, jump or drop"
            ));
        }
    })
}

/// `NUMBER` or `NUMBER@COST`.
pub fn costed(text: &str) -> Result<(f64, Option<f64>), String> {
    let (number, cost) =
        text.split_once('@').map_or((text, None), |(number, cost)| (number, Some(cost)));
    Ok((length(number)?, cost.map(length).transpose()?))
}

/// `X,Y,Z`.
pub fn point_in_space(text: &str) -> Result<[f64; 3], String> {
    point(text)?.try_into().map_err(|_| "give three coordinates, as in 2,0,5".into())
}

/// `K/N`: one of some parts, counting from 1.
pub fn shard(text: &str) -> Result<[u32; 2], String> {
    let number = |text: &str| text.trim().parse().ok();
    let parts = text.split_once('/').and_then(|(k, n)| Some([number(k)?, number(n)?]));
    let parts = parts.filter(|&[k, n]| (1..=n).contains(&k));
    parts.ok_or_else(|| "expected K/N with K from 1 to N, as in 2/8".into())
}

/// A number of bytes, perhaps with a unit.
pub fn size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[number.len()..].trim_end_matches('b') {
        "" => Some(1_u64),
        "k" => Some(1_000),
        "m" => Some(1_000_000),
        "g" => Some(1_000_000_000),
        "ki" => Some(1 << 10),
        "mi" => Some(1 << 20),
        "gi" => Some(1 << 30),
        _ => None,
    };
    let bytes =
        length(number).ok().zip(unit).map(|(number, unit)| (number * unit as f64).round() as u64);
    bytes.ok_or_else(|| {
        "give bytes, or a number with kB, MB, GB, KiB, MiB or GiB, as in 64MB".into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_decimal_and_binary_units() {
        let sizes = ["1000", "1e6", "2kB", "1.5 MB", "1GiB", "3m"].map(|text| size(text).unwrap());
        assert_eq!(sizes, [1000, 1_000_000, 2000, 1_500_000, 1 << 30, 3_000_000]);
        assert!(["", "MB", "-1", "1 parsec", "inf"].iter().all(|text| size(text).is_err()));
    }

    #[test]
    fn an_agent_may_have_measures_after_its_radius() {
        let ogre = Body::new(0.9).with_height(3.0).with_max_slope(50.0);
        assert_eq!(agent("big, slow=0.9, height=3,max-slope=50"), Ok(("big, slow".into(), ogre)));
        assert!(["ogre", "ogre=1,3", "ogre=1,weight=3"].iter().all(|text| agent(text).is_err()));
    }
}
