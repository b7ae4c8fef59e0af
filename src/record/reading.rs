//! Opening a file of any format.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use super::limits::MAX_FILE_MIB;
use super::{Charset, Format, Record, moves, psq, sgf, text};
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

impl Collection {
    /// Records that were read as this format.
    pub fn new(records: Vec<Record>, format: Format, options: &ReadOptions) -> Self {
        Self { records, format, rows: options.notation(format).rows, has_doubtful_text: false }
    }
}

/// Reads a file of any format, or standard input for `-`. An error names the file.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Collection> {
    let bytes = if path == Path::new("-") {
        files::read_stream(io::stdin().lock(), "standard input", MAX_FILE_MIB)?
    } else {
        files::read(path, MAX_FILE_MIB)?
    };
    parse(&bytes, options).with_context(|| path.display().to_string())
}

/// Reads the bytes of a file, whose format they show.
pub fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Collection> {
    let text = text::decode(bytes);
    let first = text::content_lines(&text).next().context("the file is empty")?.1;
    if first.to_ascii_lowercase().starts_with("piskvorky") {
        Ok(Collection::new(vec![psq::parse(&text)?], Format::Psq, options))
    } else if text::content_lines(&text).any(|(_, line)| line.starts_with('(')) {
        let (records, has_doubtful_text) = sgf::parse(bytes, options)?;
        Ok(Collection { has_doubtful_text, ..Collection::new(records, Format::Sgf, options) })
    } else {
        let records = moves::records(&text, options.notation(Format::List))?;
        Ok(Collection::new(records, Format::List, options))
    }
}

/// Reads one list of moves, as a user types it. It may be empty.
pub fn parse_moves(text: &str, options: &ReadOptions) -> Result<Collection> {
    let notation = options.notation(Format::List);
    let record = Record::from_points(notation.size, None, &moves::parse(text, notation)?);
    Ok(Collection::new(vec![record], Format::List, options))
}
