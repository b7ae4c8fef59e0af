//! Opening a file of any format.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::detect;
use super::format::Format;
use super::formats::{
    contest, diagram, hex, link, list, numbered, pos, psq, puzzles, rec, renju_offline, renlib,
    rif, sav, sgf, xml,
};
use super::limits::{self, Collector, MAX_FILE_MIB};
use super::message::{self, Within};
use super::text::{self, Charset};
use super::tree::Record;
use crate::{Notation, Rows, Size, files};

/// What a file may leave unsaid.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board, where the file gives none. The default is 15x15.
    pub size: Option<Size>,
    /// How move lists name their points, and how the user wants them named. The default is from
    /// the bottom.
    pub rows: Option<Rows>,
    /// The character set, in place of the one that the file declares. The default is UTF-8.
    pub charset: Option<Charset>,
}

impl ReadOptions {
    pub(super) fn notation(&self) -> Notation {
        Notation { rows: self.rows.unwrap_or(Rows::Bottom), size: self.size.unwrap_or(Size::HOME) }
    }
}

/// The records of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// At least one. A game that could not be read is among them, and fails when it is used.
    pub records: Vec<Record>,
    /// The file's format.
    pub format: Format,
    /// How to name points: as the options say, or else from the bottom.
    pub rows: Rows,
    /// Whether some record fails [`Record::check_text`].
    pub has_doubtful_text: bool,
}

impl Collection {
    fn new(records: Vec<Record>, format: Format, options: &ReadOptions) -> Self {
        let has_doubtful_text = records.iter().any(|record| record.check_text().is_err());
        Self { records, format, rows: options.notation().rows, has_doubtful_text }
    }
}

/// Reads a file of any format, or standard input for `-`. An error names the file.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Collection> {
    let bytes = read_bytes(path)?;
    parse_named(&bytes, Format::of_path(path), options).with_context(|| path.display().to_string())
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        files::read_stream(io::stdin().lock(), "standard input", MAX_FILE_MIB)
    } else {
        files::read(path, MAX_FILE_MIB)
    }
}

/// The records of a file, or `None` if it holds only lists, which the caller reads its own way.
#[cfg(feature = "arena")]
pub(crate) fn read_unless_list(
    bytes: &[u8],
    path: &Path,
    size: Option<Size>,
) -> Result<Option<Collection>> {
    let format = detect::format(bytes, Format::of_path(path), None);
    let options = ReadOptions { size, ..ReadOptions::default() };
    (format != Format::List).then(|| parse_as(bytes, format, &options)).transpose()
}

/// Reads the bytes of a file, whose format they show.
pub fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Collection> {
    parse_named(bytes, None, options)
}

/// The same, with the format that the name of the file suggests.
pub(crate) fn parse_named(
    bytes: &[u8],
    named: Option<Format>,
    options: &ReadOptions,
) -> Result<Collection> {
    let format = detect::format(bytes, named, options.charset);
    // A .pos file has no signature, and its bytes may look like the start of any text.
    parse_as(bytes, format, options).or_else(|error| {
        let is_meant = named == Some(Format::Pos) && format == Format::List;
        parse_as(bytes, Format::Pos, options).map_err(|pos| if is_meant { pos } else { error })
    })
}

/// Reads the bytes of a file as one format, whatever they look like.
pub fn parse_as(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Collection> {
    limits::check_length(bytes.len(), format)?;
    let records = match format {
        Format::Sgf => {
            sgf::parse(bytes, options.charset, options.notation().size, Collector::default())?
        }
        Format::Lib => vec![renlib::parse(bytes, options.charset.unwrap_or(Charset::UTF_8))?],
        Format::Pos => vec![pos::parse(bytes)?],
        _ => {
            let charset = options.charset.or_else(|| xml::declared_charset(bytes));
            let decoded = charset.unwrap_or(Charset::UTF_8).decode(bytes);
            let mut records = parse_text(&decoded.text, format, options);
            // A diagram in another character set cannot even be recognised.
            if let (Some(charset), Format::List | Format::Sav) = (decoded.invalid_in, format) {
                records = records.within(|| message::invalid_text(charset));
            }
            let mut records = records?;
            records.iter_mut().for_each(|record| record.invalid_in = decoded.invalid_in);
            records
        }
    };
    Ok(Collection::new(records, format, options))
}

fn parse_text(text: &str, format: Format, options: &ReadOptions) -> Result<Vec<Record>> {
    let is_empty = format != Format::Link && text::content_lines(text).next().is_none();
    ensure!(!is_empty, message::empty_file());
    let notation = options.notation();
    match format {
        Format::Psq => Ok(vec![psq::parse(text)?]),
        Format::Sav => Ok(vec![sav::parse(text)?]),
        Format::Rec => Ok(vec![rec::parse(text, options.size)?]),
        Format::Rif => rif::parse(text),
        Format::RenjuOffline => renju_offline::parse(text),
        Format::Puzzles => puzzles::parse(text),
        Format::Contest => contest::parse(text),
        Format::Diagram => diagram::parse(text),
        Format::Hex => hex::parse(text),
        Format::Link => link::parse(text, notation.size),
        Format::PlayOk => numbered::parse(text, Notation { rows: format.rows(), ..notation }),
        Format::Numbered => numbered::parse(text, notation),
        _ => list::parse(text, notation, Collector::default()),
    }
}

/// Reads what a user types or pastes: moves, which may be none, a link, or any other text record.
pub fn parse_moves(text: &str, options: &ReadOptions) -> Result<Collection> {
    match detect::text_format(text) {
        Format::List => {
            Ok(Collection::new(vec![list::game(text, options.notation())?], Format::List, options))
        }
        format => parse_as(text.as_bytes(), format, &ReadOptions { charset: None, ..*options }),
    }
}

/// Whether a text could be a record itself, and not the name of a file.
pub fn looks_like_moves(text: &str) -> bool {
    let is_record = !matches!(detect::text_format(text), Format::List | Format::Sav);
    is_record || !text.contains(['.', '/', '\\'])
}
