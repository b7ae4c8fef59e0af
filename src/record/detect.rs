//! Telling a file's format from its content.

use super::format::Format;
use super::formats::{contest, diagram, hex, link, numbered, pos, psq, rec, renlib, sav};
use super::text::{self, Charset};

/// A text shows its format within its first lines, even under a title.
const HEAD_BYTES: usize = 1 << 20;

/// `named` is the format that the file's name claims. It counts only for the two formats that have
/// no signature. What looks like nothing else is a move list.
pub fn format(bytes: &[u8], named: Option<Format>, charset: Option<Charset>) -> Format {
    let is_bare_library = named == Some(Format::Lib) && bytes.first() == Some(&renlib::CENTRE);
    if bytes.starts_with(renlib::SIGNATURE) || is_bare_library {
        return Format::Lib;
    }
    let head = charset.unwrap_or(Charset::UTF_8).decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let as_text = text_format(&head.text);
    // No byte of a .pos comes twice, which of all texts only a short list may also manage.
    let may_be_pos = named == Some(Format::Pos) || !matches!(as_text, Format::List | Format::Hex);
    if may_be_pos && pos::parse(bytes).is_ok() { Format::Pos } else { as_text }
}

pub fn text_format(head: &str) -> Format {
    let signed = text::lines(head).find_map(|(number, line)| Some((number, signature(line)?)));
    let drawn = diagram::first_line(head).map(|number| (number, Format::Diagram));
    let starts_as_sav = || text::content_lines(head).take(1).any(|(_, line)| sav::is_start(line));
    match signed.into_iter().chain(drawn).min_by_key(|&(number, _)| number) {
        Some((_, Format::Rif)) if head.to_ascii_lowercase().contains("<board") => {
            Format::RenjuOffline
        }
        Some((_, format)) => format,
        None if link::has_only_links(head) => Format::Link,
        None if rec::is_rec(head) => Format::Rec,
        None if starts_as_sav() => Format::Sav,
        None if hex::has_only_codes(head) => Format::Hex,
        None => Format::List,
    }
}

fn signature(line: &str) -> Option<Format> {
    let line = text::without_comment(line);
    let opens_sgf = line.strip_prefix('(').is_some_and(|rest| {
        rest.is_empty() || rest.trim_start().starts_with(';') || rest.contains('[')
    });
    match line.as_bytes() {
        _ if psq::is_header(line) => Some(Format::Psq),
        [b'<', ..] => Some(Format::Rif),
        _ if contest::is_start(line) => Some(Format::Contest),
        [b'{', ..] => Some(Format::Puzzles),
        _ if numbered::tag(line).is_some() => Some(Format::PlayOk),
        _ if numbered::is_start(line) => Some(Format::Numbered),
        _ if opens_sgf || line.contains("(;") => Some(Format::Sgf),
        _ if hex::is_bdt(line) => Some(Format::Hex),
        _ => None,
    }
}
