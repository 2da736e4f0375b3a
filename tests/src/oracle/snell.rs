//! Snell's law: the cheapest way across parallel bands.

/// The least cost of crossing `bands`, each a width and a cost, while moving `sideways` along them.
pub fn cost_across_bands(bands: &[(f64, f64)], sideways: f64) -> f64 {
    // Cost times the sine of the angle is the same in every band: find it by bisection.
    let cosine = |invariant: f64, cost: f64| (1.0 - (invariant / cost).powi(2)).sqrt();
    let drift = |invariant: f64| -> f64 {
        bands.iter().map(|&(width, cost)| width * invariant / cost / cosine(invariant, cost)).sum()
    };
    let (mut low, mut high) = (0.0, bands.iter().map(|band| band.1).fold(f64::INFINITY, f64::min));
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        *(if drift(middle) < sideways.abs() { &mut low } else { &mut high }) = middle;
    }
    bands.iter().map(|&(width, cost)| cost * width / cosine(low, cost)).sum()
}
