//! Text files as editors and other programs save them.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Over a million openings, or ten thousand commented games.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// Reads a file in UTF-8 or UTF-16. Its lines come back ending in LF, with no byte order mark.
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{} is larger than the limit of {} MiB",
        path.display(),
        MAX_FILE_BYTES >> 20
    );
    Ok(decode(&bytes))
}

/// Writes a file whole or not at all, so that a kill or a full disk leaves the old one intact.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    // Machines that share a folder can share process ids too, so the name is random.
    let draft = path.with_extension(format!("{:x}.part", RandomState::new().hash_one(path)));
    let written = File::create_new(&draft).and_then(|mut file| {
        file.write_all(contents.as_ref())?;
        file.sync_all()
    });
    let result = written.and_then(|()| fs::rename(&draft, path));
    if result.is_err() {
        let _ = fs::remove_file(&draft);
    }
    result.with_context(|| format!("cannot write {}", path.display()))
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
        let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
        line[..comment.unwrap_or(line.len())].trim()
    });
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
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
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(read(file.path()).unwrap_err().to_string().contains("limit of 32 MiB"));
    }
}
