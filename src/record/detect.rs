//! Telling a file's format from its content.

use super::{Format, numbered, pos, psq, rec, renlib, sav, text};

/// A text shows its format within its first lines, even under a title.
const HEAD_BYTES: usize = 1 << 20;

/// `named` is the format that the file's name claims. It counts only for the two formats that have
/// no signature. What looks like nothing else is a move list.
pub fn format(bytes: &[u8], named: Option<Format>) -> Format {
    let is_bare_library = named == Some(Format::Lib) && bytes.first() == Some(&renlib::CENTRE);
    if bytes.starts_with(renlib::SIGNATURE) || is_bare_library {
        return Format::Lib;
    }
    let as_text = text_format(bytes);
    // No byte of a .pos comes twice, which of all texts only a short move list may also manage.
    let may_be_pos = named == Some(Format::Pos) || as_text != Format::List;
    if may_be_pos && pos::parse(bytes).is_ok() { Format::Pos } else { as_text }
}

fn text_format(bytes: &[u8]) -> Format {
    let head = text::decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
    match text::content_lines(&head).find_map(|(_, line)| signature(line)) {
        Some(format) => format,
        None if rec::is_rec(&head) => Format::Rec,
        None if text::content_lines(&head).take(1).any(|(_, line)| sav::is_start(line)) => {
            Format::Sav
        }
        None => Format::List,
    }
}

fn signature(line: &str) -> Option<Format> {
    match line.as_bytes() {
        _ if psq::is_header(line) => Some(Format::Psq),
        [b'<', ..] => Some(Format::Rif),
        [b'{', ..] => Some(Format::Puzzles),
        _ if numbered::tag(line).is_some() => Some(Format::PlayOk),
        _ if numbered::is_start(line) => Some(Format::Numbered),
        _ if line.starts_with('(') || line.contains("(;") => Some(Format::Sgf),
        _ => None,
    }
}
