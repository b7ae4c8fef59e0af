//! The arguments that name a position or some games: moves, a diagram, or a place in a file.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use wuzi::record::{self, Branch, Charset, Collection, ReadOptions, Record, Replay, WriteOptions};
use wuzi::{Colour, Game, Notation, Rows, Rule, Size};

use super::arguments;

#[derive(clap::Args)]
pub struct Source {
    /// Moves such as h8i9j8, a record file, or - for standard input [default: an empty board]
    position: Option<String>,
    #[command(flatten)]
    selection: Selection,
    /// Black's stones in a diagram, in any order
    #[arg(long, value_name = "POINTS", conflicts_with = "position")]
    black: Option<String>,
    /// White's stones in a diagram, in any order
    #[arg(long, value_name = "POINTS", conflicts_with = "position")]
    white: Option<String>,
    /// black or white [default: whose turn it is; in a diagram black, unless it has more stones]
    #[arg(long, value_name = "COLOUR", value_parser = arguments::colour)]
    to_move: Option<Colour>,
}

/// How to read a file, and which part of it to take.
#[derive(clap::Args)]
pub struct Selection {
    /// freestyle, standard, renju, caro or caro-six [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board, from 5 to 22 [default: the record's, or 15]
    #[arg(long, value_parser = arguments::size)]
    size: Option<Size>,
    /// Where row 1 is, top or bottom [default: as in the program that the record comes from]
    #[arg(long, env = "WUZI_ROWS")]
    rows: Option<Rows>,
    /// The character set of names and comments, such as gbk [default: what the file declares]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
    /// Which game of the file
    #[arg(long, value_name = "N", requires = "position")]
    game: Option<usize>,
    /// Which line of a tree: at each fork the branch's number or its move, as in 2,1 or i9,j10
    #[arg(long, value_name = "CHOICES", requires = "position")]
    branch: Option<Branch>,
    /// Take only the first N moves
    #[arg(long, value_name = "N", requires = "position")]
    moves: Option<usize>,
}

impl Source {
    /// A game that can go on, and how to name its points. A file's is taken before its last move,
    /// if that ended it.
    pub fn game(&self) -> Result<(Game, Notation)> {
        self.first_game(&self.collection(Some(1))?)
    }

    /// The same from a collection that has been read.
    pub fn first_game(&self, collection: &Collection) -> Result<(Game, Notation)> {
        let (record, rows) = (&collection.records[0], collection.rows);
        note_other_lines(record);
        let game = record.replay(&record.main_line(), rows).and_then(|replay| {
            replay.remarks.iter().for_each(|remark| note(remark));
            self.go_on_from(replay)
        });
        Ok((with_name(game, self.text())?, Notation { rows, size: record.header.size }))
    }

    /// A replayed game at the point where it is to go on.
    pub fn go_on_from(&self, replay: Replay) -> Result<Game> {
        let is_whole_record = is_file(self.text()) && self.selection.moves.is_none();
        let mut game = if is_whole_record { replay.before_the_end() } else { replay.unfinished() }?;
        if self.to_move == Some(!game.mover()) {
            game.pass()?;
        }
        Ok(game)
    }

    pub fn write_options(&self) -> WriteOptions {
        self.selection.write_options()
    }

    /// Every game, or else the one that `--game` or the `default` names. With `--branch` or
    /// `--moves`, each is cut down to that line.
    pub fn collection(&self, default: Option<usize>) -> Result<Collection> {
        let mut collection = self.selection.read(self.text(), default)?;
        if self.position.is_none() {
            let stones = [&self.black, &self.white].map(|list| list.as_deref().unwrap_or(""));
            collection.records[0].set_diagram(stones, self.to_move, collection.rows)?;
        }
        Ok(collection)
    }

    fn text(&self) -> &str {
        self.position.as_deref().unwrap_or("")
    }
}

impl Selection {
    /// Reads a file or some moves: every game, or the one that `--game` or the default names.
    pub fn read(&self, text: &str, default_game: Option<usize>) -> Result<Collection> {
        let mut options = ReadOptions::default();
        (options.size, options.rows, options.charset) = (self.size, self.rows, self.encoding);
        let mut collection = if is_file(text) {
            record::read(Path::new(text), &options)?
        } else {
            record::parse_moves(text, &options)?
        };
        with_name(self.choose(&mut collection, self.game.or(default_game)), text)?;
        Ok(collection)
    }

    /// A list is read from the top unless the user says otherwise, so it is written so too.
    pub fn write_options(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        (options.rows, options.charset) = (self.rows.unwrap_or_default(), self.encoding);
        options
    }

    fn choose(&self, collection: &mut Collection, game: Option<usize>) -> Result<()> {
        let (records, rows) = (&mut collection.records, collection.rows);
        if let Some(number) = game {
            let last = records.len();
            ensure!((1..=last).contains(&number), "there is no game {number}: the last is {last}");
            *records = vec![records.swap_remove(number - 1)];
        }
        if let [record] = &mut records[..] {
            return self.trim(record, rows);
        }
        records.iter_mut().zip(1..).try_for_each(|(record, number)| {
            self.trim(record, rows).with_context(|| format!("game {number}"))
        })
    }

    fn trim(&self, record: &mut Record, rows: Rows) -> Result<()> {
        let size = record.header.size;
        ensure!(self.size.is_none_or(|wanted| wanted == size), "its board is {size}");
        record.header.rule = self.rule.or(record.header.rule);
        if self.branch.is_some() || self.moves.is_some() {
            let line = record.line(&self.branch.clone().unwrap_or_default(), rows)?;
            let line =
                self.moves.map_or(Ok(&line[..]), |count| record.first_moves(&line, count))?;
            *record = record.extract(line);
        }
        Ok(())
    }
}

/// What cannot be moves is a file even if it cannot be found.
fn is_file(text: &str) -> bool {
    text == "-" || Path::new(text).exists() || !record::looks_like_moves(text)
}

pub fn with_name<T>(result: Result<T>, text: &str) -> Result<T> {
    if is_file(text) { result.with_context(|| text.to_owned()) } else { result }
}

/// Says so if the main line is not the record's only one.
pub fn note_other_lines(record: &Record) {
    if record.line_count() > 1 {
        note(&format!("this is the first of {} lines: see --branch", record.line_count()));
    }
}

/// Tells the user something, without disturbing the output.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
