//! Boards drawn as text, as Wuzi, RenLib, solvers' tests and puzzle books draw them.
//!
//! `grid` finds the boards, and `caption` reads the text around them.

mod caption;
mod grid;

use anyhow::Result;

use super::moves;
use crate::record::limits::Collector;
use crate::record::message;
use crate::record::text::fields;
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Notation, Point, Rows};
use caption::Caption;
use grid::{Grid, Part, Symbol};

/// The line on which the first board starts.
pub fn first_line(text: &str) -> Option<usize> {
    grid::parts(text).into_iter().find_map(|part| match part {
        Part::Board { line, .. } => Some(line),
        Part::Text(_) => None,
    })
}

/// A record for each board. Text belongs to the board below it, or at the end to the last.
pub fn parse(text: &str) -> Result<Vec<Record>> {
    let mut boards = Vec::new();
    // The lines above the next board, and what earlier ones have said of all that follow.
    let (mut above, mut heading) = (Vec::new(), Caption::default());
    for part in grid::parts(text) {
        match (part, boards.last_mut()) {
            (Part::Text(line), Some(Board { below, .. }))
                if above.is_empty() && follows_a_board(line) =>
            {
                below.push(line);
            }
            (Part::Text(line), _) => above.push(line),
            (Part::Board { grid, .. }, _) => {
                let caption = Caption::of(&above).or(heading);
                heading = Caption::of_heading(&above, heading);
                let above = std::mem::take(&mut above);
                boards.push(Board { grid, caption, above, below: Vec::new() });
            }
        }
    }
    let is_alone = boards.len() == 1;
    if let Some(last) = boards.last_mut() {
        last.caption = if is_alone { last.caption.or(Caption::of(&above)) } else { last.caption };
        last.below.extend(above);
    }
    let mut collector = Collector::default();
    for board in boards {
        collector.push_outcome(board.into_record())?;
    }
    collector.finish()
}

/// Whether a line is one that Wuzi or RenLib prints under its board.
fn follows_a_board(line: &str) -> bool {
    line.starts_with("Opening: ")
        || line.ends_with(") to play")
        || line.to_lowercase().contains("text board")
        || numbered_moves(line).is_some()
}

/// The moves of a line such as `3 G6  4 H5`.
fn numbered_moves(line: &str) -> Option<Vec<Point>> {
    let words: Vec<_> = fields(line).collect();
    let (pairs, []) = words.as_chunks() else { return None };
    let name = |[number, name]: &[&str; 2]| {
        number.trim_end_matches('.').parse::<usize>().ok()?;
        moves::parse_pos(name).ok()?.pop().filter(|_| name.len() <= 3)
    };
    pairs.iter().map(name).collect()
}

struct Board<'a> {
    grid: Result<Grid>,
    caption: Caption,
    above: Vec<&'a str>,
    below: Vec<&'a str>,
}

impl Board<'_> {
    fn into_record(self) -> Result<Record> {
        let grid = self.grid?;
        let status = self.below.iter().copied().filter(|line| line.ends_with(") to play"));
        let caption = Caption::of(&Vec::from_iter(status)).or(self.caption);
        let notation = Notation { rows: Rows::Bottom, size: grid.size };
        let listed = self.below.iter().filter_map(|line| numbered_moves(line)).flatten();
        let order: Vec<_> = listed.map(|named| notation.flip(named)).collect();

        let mut record = Record::new(grid.size, caption.rule);
        let is_game = grid.is_reached_by(&order);
        if is_game {
            record.add_line(NodeId::ROOT, Colour::Black, &order);
        } else {
            let black =
                caption.black.filter(|_| grid.has_letters()).or_else(|| grid.black(caption.mover));
            let black = black.unwrap_or_else(|| {
                // RenLib and Wuzi write capitals, and quintet small letters.
                let (symbol, letter) =
                    if grid.has_capitals { (Symbol::X, 'X') } else { (Symbol::O, 'o') };
                record.remarks.push(message::assumed_black(letter));
                symbol
            });
            let colour = |symbol| if symbol == black { Colour::Black } else { Colour::White };
            let stones = grid.stones.iter().map(|&(point, symbol)| (point, colour(symbol)));
            let mover = caption.mover.or(caption.mover_symbol.map(colour));
            let mover = mover.or(grid.last.map(|symbol| !colour(symbol)));
            record.set_stones(&Vec::from_iter(stones), mover, notation)?;
        }
        let is_read = |line: &&str| is_game && follows_a_board(line);
        let texts =
            self.above.iter().copied().chain(self.below.into_iter().filter(|it| !is_read(it)));
        texts.for_each(|line| record.notes_mut(NodeId::ROOT).add_comment(line));
        let title = self.above.last().filter(|line| !line.ends_with(':') && !line.contains('='));
        record.header.event = title.copied().unwrap_or_default().into();
        Ok(record)
    }
}
