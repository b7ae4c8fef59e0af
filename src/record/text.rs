//! Text files as editors and other programs save them.

use std::path::Path;

use anyhow::Result;

use crate::files;

/// Over a million openings, or ten thousand commented games.
const MAX_FILE_MIB: u64 = 32;

/// Reads a file in UTF-8 or UTF-16. Its lines come back ending in LF, with no byte order mark.
pub fn read(path: &Path) -> Result<String> {
    Ok(decode(&files::read(path, MAX_FILE_MIB)?))
}

/// Moves are ASCII, so bytes of an unknown code page can spoil only a name or a comment.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // Files that were joined have marks in the middle, and DOS ends a file with Ctrl-Z.
    text.replace(['\u{feff}', '\u{1a}'], "").replace("\r\n", "\n").replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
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

    #[test]
    fn a_huge_file_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len((MAX_FILE_MIB << 20) + 1).unwrap();
        assert!(read(file.path()).unwrap_err().to_string().contains("limit of 32 MiB"));
    }
}
