//! The arguments that name a position or some games: moves, a diagram, or a place in a file.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use wuzi::record::{self, Branch, Charset, ChosenLine, Collection, ReadOptions, Record, Replay};
use wuzi::{Colour, Game, Notation, Rows, Rule, Size};

use super::arguments;

#[derive(clap::Args)]
pub struct Source {
    /// Moves such as h8i9j8, a link, a record file, or - for standard input [default: an empty board]
    position: Option<String>,
    #[command(flatten)]
    pub selection: Selection,
    /// Black's stones in a diagram, in any order
    #[arg(long, value_name = "POINTS", conflicts_with = "position")]
    black: Option<String>,
    /// White's stones in a diagram, in any order
    #[arg(long, value_name = "POINTS", conflicts_with = "position")]
    white: Option<String>,
    /// black or white [default: whose turn it is; in a diagram black, unless it has more stones]
    #[arg(long, value_name = "COLOUR")]
    to_move: Option<Colour>,
}

/// What a file may leave unsaid.
#[derive(clap::Args)]
pub struct Reading {
    /// freestyle, standard, renju, caro or caro-six [default: the record's, or freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The side of the board, from 5 to 22 [default: the record's, or 15]
    #[arg(long, value_parser = arguments::size)]
    size: Option<Size>,
    /// Where row 1 is, top or bottom [default: bottom]
    #[arg(long, env = "WUZI_ROWS")]
    rows: Option<Rows>,
    /// The character set of the input, such as gbk [default: what the file declares, or UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.size, options.rows, options.charset) = (self.size, self.rows, self.encoding);
        options
    }
}

/// How to read a file, and which part of it to take.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    reading: Reading,
    /// Which game of the file
    #[arg(long, value_name = "N", requires = "position")]
    game: Option<usize>,
    /// Which line of a tree: its moves, as in h8h9i9, or a choice at each fork, as in 2,1
    #[arg(long, value_name = "LINE", requires = "position")]
    branch: Option<Branch>,
    /// Take only the first N moves
    #[arg(long, value_name = "N", requires = "position")]
    moves: Option<usize>,
}

impl Source {
    /// The collection's first game where it can go on, and how to name its points. A file's is
    /// taken before its last move, if that ended it.
    pub fn first_game(&self, collection: &Collection) -> Result<(Game, Notation)> {
        let (record, rows) = (&collection.records[0], collection.rows);
        note_other_lines(record);
        let game = record.replay(&record.main_line(), rows).and_then(|replay| {
            replay.remarks.iter().for_each(|remark| note(remark));
            let moves = replay.game.moves().len();
            let game = self.go_on_from(replay)?;
            if game.moves().len() < moves {
                note("the game is over, so this is the position before its last move");
            }
            Ok(game)
        });
        Ok((with_name(game, self.text())?, Notation { rows, size: record.header.size }))
    }

    /// A replayed game at the point where it is to go on.
    pub fn go_on_from(&self, replay: Replay) -> Result<Game> {
        let text = self.text();
        let is_whole_record =
            (is_file(text) || text.contains('/')) && self.selection.moves.is_none();
        let mut game = if is_whole_record { replay.before_the_end() } else { replay.unfinished() }?;
        if self.to_move == Some(!game.mover()) {
            game.pass()?;
        }
        Ok(game)
    }

    /// Every game, or else the one that `--game` or the `default` names. Each ends at the position
    /// that was asked for.
    pub fn collection(&self, default: Option<usize>) -> Result<Collection> {
        self.take_from(self.selection.read_whole(self.text())?, default)
    }

    /// The same, from records that have been read.
    pub fn take_from(
        &self,
        mut collection: Collection,
        default: Option<usize>,
    ) -> Result<Collection> {
        self.selection.cut(&mut collection, self.text(), default, End::Position)?;
        if self.position.is_none() {
            let stones = [&self.black, &self.white].map(|list| list.as_deref().unwrap_or(""));
            collection.records[0].set_diagram(stones, self.to_move, collection.rows)?;
        }
        Ok(collection)
    }

    pub fn text(&self) -> &str {
        self.position.as_deref().unwrap_or("")
    }
}

/// Where a chosen line ends, unless `--moves` says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Where the moves of `--branch` end, where a link has its board, or where a puzzle starts.
    Position,
    /// At the end of the tree.
    Line,
}

impl Selection {
    /// Keeps only the chosen part of what `text` names: of every game, or of the one that `--game`
    /// or the default names.
    pub fn cut(
        &self,
        collection: &mut Collection,
        text: &str,
        default_game: Option<usize>,
        end: End,
    ) -> Result<()> {
        let (records, rows) = (&mut collection.records, collection.rows);
        if self.game.is_none() && default_game.is_some() && records.len() > 1 {
            note(&format!("this is game 1 of {}: see --game", records.len()));
        }
        if let Some(index) = with_name(index_of(self.game.or(default_game), records), text)? {
            *records = vec![records.swap_remove(index)];
        }
        let is_alone = records.len() == 1;
        for (record, number) in records.iter_mut().zip(1..) {
            let is_shown = end == End::Position && record.shown_moves().is_some();
            let is_cut = self.branch.is_some() || self.moves.is_some() || is_shown;
            // A damaged game fails when it is used.
            if record.check_whole().is_ok() {
                let line = self.line(record, rows, end);
                let line = if is_alone { line } else { line.context(format!("game {number}")) };
                let line = with_name(line, text)?;
                if is_cut {
                    *record = line.extract(record);
                }
            }
        }
        Ok(())
    }

    /// Reads a file or some moves, and leaves nothing out.
    pub fn read_whole(&self, text: &str) -> Result<Collection> {
        self.with_rule(self.read_as_it_is(text)?, text)
    }

    /// The same, without `--rule`.
    pub fn read_as_it_is(&self, text: &str) -> Result<Collection> {
        let options = self.reading.options();
        if is_file(text) {
            record::read(Path::new(text), &options)
        } else {
            record::parse_moves(text, &options)
        }
    }

    /// Gives the chosen games the rule of `--rule`.
    pub fn with_rule(&self, mut collection: Collection, text: &str) -> Result<Collection> {
        let indices = with_name(self.games(&collection), text)?;
        for record in &mut collection.records[indices] {
            record.header.rule = self.reading.rule.or(record.header.rule);
        }
        Ok(collection)
    }

    /// The places of the chosen games in their collection.
    pub fn games(&self, collection: &Collection) -> Result<Range<usize>> {
        let index = index_of(self.game, &collection.records)?;
        Ok(index.map_or(0..collection.records.len(), |index| index..index + 1))
    }

    /// The chosen line of a record.
    pub fn line(&self, record: &Record, rows: Rows, end: End) -> Result<ChosenLine> {
        record.check_whole()?;
        let size = record.header.size;
        ensure!(self.reading.size.is_none_or(|wanted| wanted == size), "its board is {size}");
        let mut line = record.choose_line(&self.branch.clone().unwrap_or_default(), rows)?;
        let shown = line.given_moves.or(record.shown_moves()).filter(|_| end == End::Position);
        if let Some(count) = self.moves.or(shown) {
            line.nodes.truncate(record.first_moves(&line.nodes, count)?.len());
        }
        Ok(line)
    }

    /// The rule and the size, where they were given.
    pub fn league(&self) -> (Option<Rule>, Option<Size>) {
        (self.reading.rule, self.reading.size)
    }

    pub fn encoding(&self) -> Option<Charset> {
        self.reading.encoding
    }

    pub fn has_branch(&self) -> bool {
        self.branch.is_some()
    }
}

fn index_of(game: Option<usize>, records: &[Record]) -> Result<Option<usize>> {
    let (Some(number), last) = (game, records.len()) else { return Ok(None) };
    ensure!((1..=last).contains(&number), "there is no game {number}: the last is {last}");
    Ok(Some(number - 1))
}

/// What cannot be moves is a file even if it cannot be found.
pub fn is_file(text: &str) -> bool {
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
