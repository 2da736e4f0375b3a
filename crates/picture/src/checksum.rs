//! A checksum inside a text file, which tells whether it has been edited since the tool wrote it.

/// Put this in a comment or an attribute, before any text of the user's, and then call [`fill_in`].
pub const BLANK: &str = "navbake-crc32-00000000";
const DIGITS: usize = 8;

/// Writes the text's checksum over its first [`BLANK`].
pub fn fill_in(mut text: String) -> String {
    if let Some(at) = digits_start(&text) {
        let digits = digits(&text, at);
        text.replace_range(at..at + DIGITS, &digits);
    }
    text
}

/// Whether the text holds a checksum, and the right one.
pub fn is_intact(text: &str) -> bool {
    let is_right = |at| text.get(at..at + DIGITS).is_some_and(|found| found == digits(text, at));
    digits_start(text).is_some_and(is_right)
}

fn digits_start(text: &str) -> Option<usize> {
    let label = &BLANK[..BLANK.len() - DIGITS];
    Some(text.find(label)? + label.len())
}

fn digits(text: &str, at: usize) -> String {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&text.as_bytes()[..at]);
    hasher.update(&text.as_bytes()[at + DIGITS..]);
    format!("{:08x}", hasher.finalize())
}
