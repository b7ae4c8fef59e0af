//! Opening a file of any format.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::limits::{self, MAX_FILE_MIB};
use super::{
    Charset, Format, Record, detect, moves, numbered, pos, psq, puzzles, rec, renlib, rif, sav,
    sgf, text,
};
use crate::{Notation, Rows, Size, files};

/// What a file may leave unsaid.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board, where the file gives none. The default is 15x15.
    pub size: Option<Size>,
    /// How move lists name their points, and how the user wants them named.
    pub rows: Option<Rows>,
    /// The character set of names and comments, in place of the one that the file declares.
    pub charset: Option<Charset>,
}

impl ReadOptions {
    fn notation(&self, format: Format) -> Notation {
        Notation { rows: self.rows.unwrap_or(format.rows()), size: self.size.unwrap_or(Size::HOME) }
    }
}

/// The records of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// At least one.
    pub records: Vec<Record>,
    /// The file's format.
    pub format: Format,
    /// How to name points: as the options say, or else as the format's programs do.
    pub rows: Rows,
    /// Whether names and comments may be garbled, for want of the right character set.
    pub has_doubtful_text: bool,
}

/// Reads a file of any format, or standard input for `-`. An error names the file.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Collection> {
    let bytes = if path == Path::new("-") {
        files::read_stream(io::stdin().lock(), "standard input", MAX_FILE_MIB)?
    } else {
        files::read(path, MAX_FILE_MIB)?
    };
    parse_named(&bytes, Format::of_path(path), options).with_context(|| path.display().to_string())
}

/// The records of a file, or `None` if it holds only lists, which the caller reads its own way.
#[cfg(feature = "arena")]
pub(crate) fn read_unless_list(
    bytes: &[u8],
    path: &Path,
    size: Option<Size>,
) -> Result<Option<Collection>> {
    let format = detect::format(bytes, Format::of_path(path));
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
    let format = detect::format(bytes, named);
    // A .pos file has no signature, and its bytes may look like the start of any text.
    parse_as(bytes, format, options).or_else(|error| {
        let is_meant = named == Some(Format::Pos) && format == Format::List;
        parse_as(bytes, Format::Pos, options).map_err(|pos| if is_meant { pos } else { error })
    })
}

/// Reads the bytes of a file as one format, whatever they look like.
pub fn parse_as(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Collection> {
    limits::check_length(bytes.len(), format)?;
    let (charset, notation) = (options.charset.unwrap_or(Charset::UTF_8), options.notation(format));
    let (records, has_doubtful_text) = match format {
        Format::Sgf => sgf::parse(bytes, options)?,
        Format::Rif => rif::parse(bytes, options.charset)?,
        Format::Lib => renlib::parse(bytes, charset).map(|(tree, doubt)| (vec![tree], doubt))?,
        Format::Pos => (vec![pos::parse(bytes)?], false),
        _ => {
            let decoded = text::decode_as(bytes, charset);
            (parse_text(&decoded.text, format, options)?, decoded.has_errors)
        }
    };
    Ok(Collection { records, format, rows: notation.rows, has_doubtful_text })
}

fn parse_text(text: &str, format: Format, options: &ReadOptions) -> Result<Vec<Record>> {
    ensure!(text::content_lines(text).next().is_some(), "the file is empty");
    let notation = options.notation(format);
    match format {
        Format::Psq => Ok(vec![psq::parse(text)?]),
        Format::Sav => Ok(vec![sav::parse(text)?]),
        Format::Rec => Ok(vec![rec::parse(text, options.size)?]),
        Format::Puzzles => puzzles::parse(text),
        Format::PlayOk => numbered::parse(text, Notation { rows: format.rows(), ..notation }),
        Format::Numbered => numbered::parse(text, notation),
        _ => moves::records(text, notation),
    }
}

/// Reads one list of moves, as a user types or pastes it. It may be empty.
pub fn parse_moves(text: &str, options: &ReadOptions) -> Result<Collection> {
    if numbered::is_start(text) {
        return parse_as(text.as_bytes(), Format::Numbered, options);
    }
    let (format, notation) = (Format::List, options.notation(Format::List));
    let records = vec![Record::from_points(notation.size, None, &moves::parse(text, notation)?)];
    Ok(Collection { records, format, rows: notation.rows, has_doubtful_text: false })
}

/// Whether a text could be moves and not the name of a file. Only move numbers have dots.
pub fn looks_like_moves(text: &str) -> bool {
    numbered::is_start(text) || !text.contains(['.', '/', '\\'])
}
