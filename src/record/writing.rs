//! Writing records in a chosen format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::format::Format;
use super::formats::renlib::Library;
use super::formats::{pos, psq, sav, sgf};
use super::losses::Losses;
use super::message::{self, Message, Within};
use super::text::Charset;
use super::tree::Record;
use super::{limits, linear};
use crate::{Notation, Rows, Size, files};

/// How to write.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// How a move list names its points. The default is from the bottom.
    pub rows: Rows,
    /// The character set of names and comments. The default is UTF-8.
    pub charset: Option<Charset>,
    /// Whether [`save`] may replace a file.
    pub overwrite: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self { rows: Rows::Bottom, charset: None, overwrite: false }
    }
}

/// Records in some format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The bytes of one file, or of one for each game if the format holds no more.
    pub files: Vec<Vec<u8>>,
    /// What the format could not hold, as in `comments (3)`.
    pub dropped: Vec<Message>,
}

/// Writes records to bytes. A game that the format cannot hold at all is dropped, and if that
/// leaves none, this fails. It also fails rather than damage any text.
pub fn write(records: &[Record], format: Format, options: &WriteOptions) -> Result<Written> {
    let charset = options.charset.unwrap_or(Charset::UTF_8);
    let (mut losses, mut games, mut refusals) = (Losses::default(), Vec::new(), Vec::new());
    let mut library = Library::new(records.len() > 1);
    for (record, number) in records.iter().zip(1..) {
        // A damaged game goes back as it came, so that its owner can still mend it.
        if let Some(source) = record.damaged_sgf().filter(|_| format == Format::Sgf) {
            games.push([source, b"\n"].concat());
            continue;
        }
        let written = check(record).and_then(|()| match format {
            Format::Lib => library.add(record, &mut losses).map(|()| Game::Bytes(Vec::new())),
            _ => write_game(record, format, options, &mut losses),
        });
        match written {
            Ok(Game::Bytes(bytes)) => games.push(bytes),
            Ok(Game::Text(text)) => {
                record.check_texts([text.as_str()])?;
                games.push(charset.encode(&text)?.into());
            }
            Err(error) => refusals.push((number, Message::of(&error))),
        }
        if format == Format::Lib {
            record.check_texts(record.all_notes().flat_map(|notes| notes.board_texts()))?;
        }
    }
    if games.is_empty() {
        let (number, cause) = refusals.into_iter().next().with_context(message::no_game)?;
        let cause = if records.len() > 1 { message::in_game(number).because(cause) } else { cause };
        bail!(message::cannot_hold(format).because(cause));
    }
    let files = match format {
        Format::Lib => vec![library.finish(charset, &mut losses)?],
        Format::Sgf | Format::List => vec![games.concat()],
        _ => games,
    };
    // What we could not open again is not written.
    limits::check_length(files[0].len(), format).within(|| message::cannot_hold(format))?;
    let mut dropped = losses.describe();
    if let Some((number, cause)) = refusals.first() {
        dropped.insert(0, message::lost_games(refusals.len(), number).because(cause.clone()));
    }
    Ok(Written { files, dropped })
}

/// One game, whose text is still to be encoded.
enum Game {
    Text(String),
    Bytes(Vec<u8>),
}

fn check(record: &Record) -> Result<()> {
    let size = record.header.size;
    let mut points = record.walk().filter_map(|node| record.played(node)?.point);
    if let Some(point) = points.find(|&point| !size.contains(point)) {
        bail!(message::off_the_board(point, size));
    }
    record.check_whole()
}

fn write_game(
    record: &Record,
    format: Format,
    options: &WriteOptions,
    losses: &mut Losses,
) -> Result<Game> {
    let (header, size) = (&record.header, record.header.size);
    if format == Format::Sgf {
        losses.add_times(record);
        return Ok(Game::Text(sgf::write_in(record, options.charset.unwrap_or(Charset::UTF_8))));
    }
    let game = match format {
        Format::Psq => {
            let points = linear::points(record, losses)?;
            return Ok(Game::Text(psq::write_for_people(record, &points)));
        }
        Format::Pos => Game::Bytes(pos::write(size, &linear::points(record, losses)?)?),
        Format::Sav => Game::Text(sav::write(size, &linear::points(record, losses)?)?),
        Format::List => {
            let turns = linear::turns(record, losses)?;
            ensure!(!turns.is_empty(), message::no_moves());
            losses.add(message::lost_sizes, (size != Size::HOME).into());
            Game::Text(Notation { rows: options.rows, size }.list(&turns) + "\n")
        }
        _ => bail!(message::only_read()),
    };
    losses.add(message::lost_rules, header.rule.iter().count());
    losses.add_players_and_result(header);
    losses.add_times(record);
    Ok(game)
}

/// Writes records to a file, whole or not at all, and returns what was [dropped](Written::dropped).
///
/// Where the format holds one game and there are more, `games.psq` becomes `games-1.psq` and so on.
pub fn save(
    path: &Path,
    records: &[Record],
    format: Format,
    options: &WriteOptions,
) -> Result<Vec<Message>> {
    let written = write(records, format, options)
        .with_context(|| format!("cannot write {}", path.display()))?;
    save_files(path, written.files.into_iter().map(Ok), options.overwrite)?;
    Ok(written.dropped)
}

/// Writes one file, or numbered ones. Unless it may overwrite, none is made if one exists.
pub fn save_files(
    path: &Path,
    contents: impl ExactSizeIterator<Item = Result<Vec<u8>>>,
    may_overwrite: bool,
) -> Result<()> {
    let paths = numbered(path, contents.len());
    for path in &paths {
        ensure!(may_overwrite || !path.exists(), message::exists(path.display()));
    }
    for (path, bytes) in paths.iter().zip(contents) {
        if may_overwrite { files::write(path, bytes?)? } else { files::write_new(path, bytes?)? }
    }
    Ok(())
}

/// The names that [`save`] gives to this many files.
pub fn numbered(path: &Path, count: usize) -> Vec<PathBuf> {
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
