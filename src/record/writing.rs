//! Writing records in a chosen format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::losses::Losses;
use super::renlib::Library;
use super::{Charset, Format, Record, limits, linear, pos, psq, sav, sgf};
use crate::{Notation, Rows, Size, files};

/// How to write.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// How a move list names its points.
    pub rows: Rows,
    /// The character set of a library's texts. The default is UTF-8, which SGF always gets.
    pub charset: Option<Charset>,
    /// Whether [`save`] may replace a file.
    pub overwrite: bool,
}

/// Records in some format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The bytes of one file, or of one for each game if the format holds no more.
    pub files: Vec<Vec<u8>>,
    /// What the format could not hold, as in `comments (3)`.
    pub dropped: Vec<String>,
}

/// Writes records to bytes. A game that the format cannot hold at all is dropped, and if that
/// leaves none, this fails.
pub fn write(records: &[Record], format: Format, options: &WriteOptions) -> Result<Written> {
    let (mut losses, mut games, mut refusals) = (Losses::default(), Vec::new(), Vec::new());
    let mut library = Library::new(records.len() > 1);
    for (record, number) in records.iter().zip(1..) {
        let written = check(record).and_then(|()| match format {
            Format::Lib => library.add(record, &mut losses).map(|()| Vec::new()),
            _ => write_game(record, format, options, &mut losses),
        });
        match written {
            Ok(bytes) => games.push(bytes),
            Err(error) => refusals.push(format!("game {number}: {error:#}")),
        }
    }
    let first_refusal = refusals.first().map_or("an empty collection", String::as_str);
    ensure!(!games.is_empty(), "{format} cannot hold {first_refusal}");
    let files = match format {
        Format::Lib => vec![library.finish(options.charset.unwrap_or(Charset::UTF_8), &mut losses)],
        Format::Sgf | Format::List => vec![games.concat()],
        _ => games,
    };
    limits::check_length(files[0].len(), format).context("the result could not be read back")?;
    let mut dropped = losses.describe();
    if !refusals.is_empty() {
        dropped.insert(0, format!("whole games ({}), such as {first_refusal}", refusals.len()));
    }
    Ok(Written { files, dropped })
}

fn check(record: &Record) -> Result<()> {
    let size = record.header.size;
    let mut points = record.nodes().filter_map(|node| record.played(node)?.point);
    ensure!(points.all(|point| size.contains(point)), "a move is off the {size} board");
    record.check_whole()
}

fn write_game(
    record: &Record,
    format: Format,
    options: &WriteOptions,
    losses: &mut Losses,
) -> Result<Vec<u8>> {
    let (header, size) = (&record.header, record.header.size);
    if format == Format::Sgf {
        losses.add_times(record);
        return Ok(sgf::write(record).into());
    }
    let points = linear::points(record, losses)?;
    let bytes = match format {
        Format::Psq => {
            // The result shares its line with the rule.
            losses.add("results", (header.result.is_some() && header.rule.is_none()).into());
            return Ok(psq::write_points(record, &points).into());
        }
        Format::Pos => pos::write(size, &points)?,
        Format::Sav => sav::write(size, &points)?.into(),
        Format::List => {
            ensure!(!points.is_empty(), "it has no moves");
            losses.add("board sizes", (size != Size::HOME).into());
            (Notation { rows: options.rows, size }.names(&points).concat() + "\n").into()
        }
        _ => bail!("the format is only read"),
    };
    losses.add_rule_and_players(header);
    losses.add_times(record);
    Ok(bytes)
}

/// Writes records to a file, whole or not at all, and returns what was [dropped](Written::dropped).
///
/// Where the format holds one game and there are more, `games.psq` becomes `games-1.psq` and so on.
pub fn save(
    path: &Path,
    records: &[Record],
    format: Format,
    options: &WriteOptions,
) -> Result<Vec<String>> {
    let written = write(records, format, options).with_context(|| path.display().to_string())?;
    let paths = numbered(path, written.files.len());
    for path in &paths {
        ensure!(options.overwrite || !path.exists(), "{} exists already", path.display());
    }
    for (path, bytes) in paths.iter().zip(written.files) {
        if options.overwrite { files::write(path, bytes)? } else { files::write_new(path, bytes)? }
    }
    Ok(written.dropped)
}

fn numbered(path: &Path, count: usize) -> Vec<PathBuf> {
    if count == 1 {
        return vec![path.into()];
    }
    let width = count.to_string().len();
    let with_number = |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:0width$}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        path.with_file_name(name)
    };
    (1..=count).map(with_number).collect()
}
