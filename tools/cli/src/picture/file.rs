//! Telling the tool's own pictures from users' drawings.

use std::io::{self, Read};

use anyhow::Result;
use navbake_picture::Sheet;
use navbake_picture::checksum;

use crate::output_file::{Kind, OutputFile, read_text};

/// Far more than the limits on what is drawn allow.
const MOST_BYTES: u64 = 1 << 30;

/// An SVG file.
pub struct Picture;

impl OutputFile<Picture> {
    pub fn save(&self, sheet: &Sheet) -> Result<()> {
        self.write(|file| file.write_all(sheet.to_svg().as_bytes()))
    }
}

impl Kind for Picture {
    const DESCRIPTION: &str = "an unedited picture that navbake drew";

    fn is_replaceable(&self, file: &mut dyn Read) -> io::Result<bool> {
        let start = read_text(file, 4)?;
        if start != "<svg" {
            return Ok(false);
        }
        let text = start + &read_text(file, MOST_BYTES)?;
        Ok(checksum::is_intact(&text) || is_from_first_release(&text))
    }
}

/// Pictures of release 0.1.0 have no checksum, so they are known by their fixed frame, and by the
/// few forms of the lines inside it. A drawing program that saves one changes both.
fn is_from_first_release(text: &str) -> bool {
    const FRAME: [(&str, &str); 6] = [
        (
            r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#,
            r#"" font-family="Helvetica, Arial, sans-serif" font-size="13">"#,
        ),
        ("<title>", "</title>"),
        (r#"<clipPath id="page"><rect width=""#, "</clipPath>"),
        (r#"<rect width=""#, r#""/>"#),
        (r#"<rect width=""#, r#""/>"#),
        (r#"<g clip-path="url(#page)" fill="none""#, r#"stroke-linecap="round">"#),
    ];
    const ELEMENTS: [&str; 7] =
        [r#"<clipPath id="free">"#, "<path d=", "<circle cx=", "<text x=", "<g ", "<g>", "</g>"];
    let Some(body) = text.strip_suffix("</g>\n</svg>\n") else { return false };
    let mut lines = body.lines();
    let mut is_next = |(start, end): (&str, &str)| {
        lines.next().is_some_and(|line| line.starts_with(start) && line.ends_with(end))
    };
    FRAME.into_iter().all(&mut is_next)
        && lines.all(|line| ELEMENTS.iter().any(|start| line.starts_with(start)))
}
