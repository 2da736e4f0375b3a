//! The rule that tells Make or Ninja which files a bake read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub fn rule(target: &Path, inputs: &[PathBuf]) -> Result<String> {
    let mut rule = escape(target)? + ":";
    for input in inputs {
        rule += " ";
        rule += &escape(input)?;
    }
    Ok(rule + "\n")
}

fn escape(path: &Path) -> Result<String> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    let text = text.with_context(|| {
        format!("{path:?}: a depfile can name only files whose names are printable text; rename it")
    })?;
    let mut escaped = String::new();
    for (index, letter) in text.char_indices() {
        let is_drive = cfg!(windows) && index == 1;
        match letter {
            ' ' => {
                // Backslashes stand for themselves, except before a space.
                let run = escaped.len() - escaped.trim_end_matches('\\').len();
                escaped += &"\\".repeat(run + 1);
            }
            '#' => escaped.push('\\'),
            ':' if !is_drive => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(letter);
    }
    Ok(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_single_words() {
        let inputs = ["my map#1.tmx".into(), r"$a\ b:c.tsx".into()];
        let rule = rule(Path::new("out.nav"), &inputs).unwrap();
        assert_eq!(rule, "out.nav: my\\ map\\#1.tmx $$a\\\\\\ b\\:c.tsx\n");
    }

    #[test]
    fn a_line_break_in_a_name_is_refused() {
        assert!(rule(Path::new("out.nav"), &["a\nb".into()]).is_err());
    }
}
