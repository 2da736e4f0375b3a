//! The fixed-point scale of a table.

/// Every stored distance is below this, so that a query can add several without wrapping.
const LIMIT: u32 = 1 << 30;

/// The largest power of two that keeps `longest`, plus `rounding` units, below 2^30 units.
pub(crate) fn scale_for(longest: f64, rounding: u32) -> f64 {
    if longest == 0.0 {
        return 1.0;
    }
    // The extra unit absorbs the error of the sums that gave `longest`.
    let most = (f64::from(LIMIT - rounding - 1) / longest).min(1e300);
    let mantissa = (1 << (f64::MANTISSA_DIGITS - 1)) - 1;
    f64::from_bits(most.to_bits() & !mantissa)
}
