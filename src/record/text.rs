//! Text files as editors and other programs save them.

use std::borrow::Cow;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A character set, read from a name such as `gbk`, `big5` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static Encoding);

impl Charset {
    pub(super) const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);
    pub(super) const LATIN_1: Self = Self(&encoding_rs::WINDOWS_1252_INIT);

    /// A name that could be read as ASCII is not in UTF-16, whatever it says.
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        Encoding::for_label_no_replacement(name).map(|encoding| Self(encoding.output_encoding()))
    }

    /// The bytes, and whether the set had every character.
    pub(super) fn encode(self, text: &str) -> (Cow<'_, [u8]>, bool) {
        let (bytes, _, has_errors) = self.0.encode(text);
        (bytes, !has_errors)
    }
}

impl FromStr for Charset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name.as_bytes()).context("expected a character set such as gbk or shift_jis")
    }
}

pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub is_unicode: bool,
    pub has_errors: bool,
}

/// UTF-8 or UTF-16, as lines that end in LF. Moves are ASCII, so bytes of an unknown code page can
/// spoil only a name or a comment.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_as(bytes, Charset::UTF_8).text
}

/// A byte order mark overrules the character set.
pub(super) fn decode_as(bytes: &[u8], charset: Charset) -> Decoded<'_> {
    // Version 0.1 reads UTF-16 without a mark, so such files must go on opening.
    let encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => charset.0,
    };
    let (mut text, encoding, has_errors) = encoding.decode(bytes);
    // Files that were joined have marks in the middle, and DOS ends a file with Ctrl-Z.
    for (stray, replacement) in [("\u{feff}", ""), ("\u{1a}", ""), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(stray) {
            text = text.replace(stray, replacement).into();
        }
    }
    Decoded { text, is_unicode: encoding.output_encoding() == UTF_8, has_errors }
}

/// The lines that say something, numbered from 1, without comments (`#` or `//`) or margins.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| {
        let hash = line.find('#').filter(|&at| !is_broken_cell(&line[at..]));
        let comment = [hash, line.find("//")].into_iter().flatten().min();
        line[..comment.unwrap_or(line.len())].trim()
    });
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// A spreadsheet takes offsets such as `-1,2` for a formula, and saves its error in their place.
fn is_broken_cell(text: &str) -> bool {
    let errors = ["#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// The words of a line, whichever separator a program or a spreadsheet has put between them.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| matches!(c, ',' | ';') || c.is_whitespace())
        .filter(|field| !field.is_empty())
}

/// The numbers of a line that holds exactly so many, and nothing else.
pub(super) fn numbers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let numbers = fields(line).take(N + 1).map(|field| field.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The start of some text, quoted, for an error message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for text in ["h8\r\ni9 # 五\r", "\u{feff}h8\ni9 # 五\r\n"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes), "h8\ni9 # 五\n");
            }
        }
    }

    #[test]
    fn lines_keep_their_numbers() {
        let lines: Vec<_> = content_lines("# title\n\n  h8 // centre\ni9").collect();
        assert_eq!(lines, [(3, "h8"), (4, "i9")]);
    }
}
