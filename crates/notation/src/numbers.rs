//! Numbers as they are printed.

/// The `f64` that prints as this `f32` does: 0.4, not 0.4000000059604645.
pub fn widen(value: f32) -> f64 {
    let wide = f64::from(value);
    if value.fract() == 0.0 {
        return wide + 0.0;
    }
    (6..=9)
        .map(|digits| significant(wide, digits))
        .find(|&short| short as f32 == value)
        .unwrap_or(wide)
}

/// Rounds to so many decimal places.
pub fn round(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals.max(0));
    let rounded = (value * scale).round() / scale;
    // Adding zero turns -0 into 0.
    if rounded.is_finite() { rounded + 0.0 } else { value }
}

/// Rounds the fraction away beyond so many significant digits.
pub fn significant(value: f64, digits: i32) -> f64 {
    if value.is_normal() {
        round(value, digits - 1 - value.abs().log10().floor() as i32)
    } else {
        value
    }
}

/// A file's size for people.
pub fn size(bytes: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|&(unit, _)| bytes as f64 >= unit) {
        Some((unit, name)) => format!("{:.1} {name}", bytes as f64 / unit),
        None => format!("{bytes} bytes"),
    }
}

/// A time for people.
pub fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

/// A point as the command line takes it.
pub fn point(coordinates: impl IntoIterator<Item = f64>) -> String {
    coordinates.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_widened_number_is_short_and_narrows_to_the_same() {
        assert_eq!([0.4, -16.6491, 0.0, 3e-9].map(widen), [0.4, -16.6491, 0.0, 3e-9]);
        let mut random = fastrand::Rng::with_seed(1);
        let values = (0..10_000).map(|_| f32::from_bits(random.u32(..)));
        for value in values.filter(|value| value.is_finite()) {
            assert_eq!(widen(value) as f32, value);
        }
    }
}
