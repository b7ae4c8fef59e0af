//! Writing records in a chosen format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::losses::Losses;
use super::{Format, Record, linear, psq, sgf};
use crate::{Notation, Rows, Size, files};

/// How to write.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// How a move list names its points.
    pub rows: Rows,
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
    for (record, number) in records.iter().zip(1..) {
        match write_game(record, format, options, &mut losses) {
            Ok(bytes) => games.push(bytes),
            Err(error) => refusals.push(format!("game {number}: {error:#}")),
        }
    }
    let first_refusal = refusals.first().map_or("an empty collection", String::as_str);
    ensure!(!games.is_empty(), "{format} cannot hold {first_refusal}");
    let mut dropped = losses.describe();
    if !refusals.is_empty() {
        dropped.insert(0, format!("whole games ({}), such as {first_refusal}", refusals.len()));
    }
    let files = if format == Format::Psq { games } else { vec![games.concat()] };
    Ok(Written { files, dropped })
}

fn write_game(
    record: &Record,
    format: Format,
    options: &WriteOptions,
    losses: &mut Losses,
) -> Result<Vec<u8>> {
    let (header, size) = (&record.header, record.header.size);
    let mut points = record.nodes().filter_map(|node| record.played(node)?.point);
    ensure!(points.all(|point| size.contains(point)), "a move is off the {size} board");
    Ok(match format {
        Format::Sgf => {
            losses.add_times(record);
            sgf::write(record).into()
        }
        Format::Psq => psq::write_points(record, &linear::points(record, losses)?).into(),
        Format::List => {
            let points = linear::points(record, losses)?;
            ensure!(!points.is_empty(), "it has no moves");
            losses.add("board sizes", (size != Size::HOME).into());
            losses.add_rule_and_players(header);
            losses.add_times(record);
            (Notation { rows: options.rows, size }.names(&points).concat() + "\n").into()
        }
    })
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
