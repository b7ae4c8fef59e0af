//! Character sets, and the lines and words of text files.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use encoding_rs::Encoding;

use super::message;
use crate::Size;

/// A character set, read from a name such as `gbk`, `big5` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static Encoding);

impl Charset {
    pub(super) const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);

    /// The set that a file names in ASCII, which therefore cannot be UTF-16.
    pub(super) fn declared(name: &[u8]) -> Option<Self> {
        Encoding::for_label(name).filter(|encoding| encoding.is_ascii_compatible()).map(Self)
    }

    /// The set that a byte order mark declares.
    pub(super) fn of_mark(bytes: &[u8]) -> Option<Self> {
        Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding))
    }

    /// A whole file, whose byte order mark overrules this set.
    pub(super) fn decode(self, bytes: &[u8]) -> Decoded<'_> {
        let (text, encoding, has_errors) = self.0.decode(bytes);
        Decoded::new(text, has_errors.then_some(Self(encoding)))
    }

    /// A part of a file.
    pub(super) fn decode_part(self, bytes: &[u8]) -> Decoded<'_> {
        let (text, has_errors) = self.0.decode_without_bom_handling(bytes);
        Decoded::new(text, has_errors.then_some(self))
    }

    /// A text in this set or else in UTF-8. Fails unless every byte is valid there.
    pub(crate) fn decode_strictly(charset: Option<Self>, bytes: &[u8]) -> Result<Cow<'_, str>> {
        let decoded = charset.unwrap_or(Self::UTF_8).decode_part(bytes);
        decoded.invalid_in.map_or(Ok(decoded.text), |set| Err(message::invalid_text(set).into()))
    }

    /// Fails if the set lacks one of the characters.
    pub(super) fn encode(self, text: &str) -> Result<Cow<'_, [u8]>> {
        ensure!(self.0.is_ascii_compatible(), message::unwritable_charset(self));
        let (bytes, _, has_errors) = self.0.encode(text);
        let is_missing = |character: &char| self.0.encode(&character.to_string()).2;
        if has_errors && let Some(character) = text.chars().find(is_missing) {
            bail!(message::missing_character(self, character));
        }
        Ok(bytes)
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl FromStr for Charset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let encoding = Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).with_context(message::unknown_charset)
    }
}

/// Text whose lines end in LF.
pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The character set, if some bytes were not valid in it. U+FFFD then stands for them.
    pub invalid_in: Option<Charset>,
}

impl<'a> Decoded<'a> {
    fn new(mut text: Cow<'a, str>, invalid_in: Option<Charset>) -> Self {
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        Self { text, invalid_in }
    }
}

/// A file in UTF-8, or as its byte order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Charset::UTF_8.decode(bytes).text
}

/// Every line, numbered from 1 and without its margins.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Files that were joined have byte order marks in the middle, and DOS ends one with Ctrl-Z.
    let is_margin = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
    (1..).zip(text.lines().map(move |line| line.trim_matches(is_margin)))
}

/// The lines that say something, without their comments (`#` or `//`).
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = lines(text).map(|(number, line)| (number, without_comment(line)));
    // A spreadsheet saves an empty row as separators alone.
    lines.filter(|(_, line)| fields(line).next().is_some())
}

pub(super) fn without_comment(line: &str) -> &str {
    let hash = line.find('#').filter(|&at| !is_broken_cell(&line[at..]));
    let comment = [hash, line.find("//")].into_iter().flatten().min();
    line[..comment.unwrap_or(line.len())].trim_end()
}

/// A spreadsheet takes offsets such as `-1,2` for a formula, and saves its error in their place.
fn is_broken_cell(text: &str) -> bool {
    let errors = ["#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// The words of a line, whichever separator a program or a spreadsheet has put between them.
pub(super) fn fields(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| matches!(c, ',' | ';' | '"') || c.is_whitespace())
        .filter(|field| !field.is_empty())
}

/// The numbers of a line that holds exactly so many, and nothing else.
pub(super) fn numbers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let numbers = fields(line).take(N + 1).map(|field| field.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Reads a board's side, or its two sides with this separator between them.
pub(super) fn size(text: &str, separator: char) -> Result<Size> {
    let (width, height) = text.split_once(separator).unwrap_or((text, text));
    let side =
        |side: &str| side.trim().parse().ok().with_context(|| message::not_a_size(excerpt(text)));
    board(side(width)?, side(height)?)
}

/// [`Size::new`], with an error that can be translated.
pub(super) fn board(width: usize, height: usize) -> Result<Size> {
    Size::new(width, height).ok().with_context(|| {
        message::size_out_of_range(Size::MIN_SIDE, Size::MAX_SIDE, format!("{width}x{height}"))
    })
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
    fn a_byte_order_mark_decides_and_every_line_ending_is_alike() {
        let text = "\u{feff}h8\ri9 # 五\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes), "h8\ni9 # 五\n");
        }
    }

    #[test]
    fn lines_keep_their_numbers() {
        let lines: Vec<_> = content_lines("# title\n;;\n  h8 // centre\ni9\n\u{1a}").collect();
        assert_eq!(lines, [(3, "h8"), (4, "i9")]);
    }
}
