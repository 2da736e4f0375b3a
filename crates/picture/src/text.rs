//! Text in SVG.

/// About how many pixels wide a text is.
pub(crate) fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter < '\u{2e80}' { 6.8 } else { 13.0 }).sum()
}

/// A user's text as the content of an element.
pub(crate) fn escape(text: &str) -> String {
    // XML has no way to write these.
    let is_banned = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_banned, "\u{fffd}")
}
