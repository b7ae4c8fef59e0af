//! Splits the input into lines, in bounded memory.

use std::io::{BufRead, Read};

/// The longest line, in bytes. Windows' longest path fits twice over.
pub const MAX_LINE: usize = 1 << 16;

pub struct InputLine {
    /// Without its line ending.
    pub raw: String,
    /// The line was longer than [`MAX_LINE`], and this is only its beginning.
    pub is_cut: bool,
}

impl InputLine {
    /// Without the space around it.
    pub fn text(&self) -> &str {
        self.raw.trim()
    }
}

/// The lines of `input`. A failed read counts as its end.
pub fn read(mut input: impl BufRead) -> impl Iterator<Item = InputLine> {
    std::iter::from_fn(move || next_line(&mut input))
        .inspect(|line| log::debug!("> {:.200}", line.text()))
        .fuse()
}

fn next_line(input: &mut impl BufRead) -> Option<InputLine> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    let is_cut = *bytes.last()? != b'\n' && bytes.len() > MAX_LINE;
    if is_cut {
        input.skip_until(b'\n').ok()?;
    }
    // Piskvork sends paths in the Windows code page, and PowerShell starts with a byte order mark.
    let text = String::from_utf8_lossy(&bytes);
    let raw = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).into();
    Some(InputLine { raw, is_cut })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(input: &[u8]) -> Vec<String> {
        read(input).map(|line| line.raw).collect()
    }

    #[test]
    fn any_line_ending_and_encoding_is_read() {
        let input = b"\xef\xbb\xbfone\r\n\r\n  two \nthr\xe9e";
        assert_eq!(texts(input), ["one", "", "  two ", "thr\u{fffd}e"]);
    }

    #[test]
    fn only_a_line_past_the_limit_is_cut() {
        for (length, is_cut) in [(MAX_LINE, false), (MAX_LINE + 1, true), (MAX_LINE * 3, true)] {
            let input = "x".repeat(length) + "\nnext\n";
            let lines: Vec<InputLine> = read(input.as_bytes()).collect();
            assert_eq!((lines.len(), lines[0].is_cut), (2, is_cut));
            assert_eq!(lines[1].text(), "next");
        }
    }
}
