//! Plain move lists: a game on each line, or one game with a move on each line.

use anyhow::{Context, Result, ensure};

use super::moves;
use crate::record::header::GameResult;
use crate::record::limits::{Collector, MAX_TURNS};
use crate::record::message::{self, Within};
use crate::record::text::{self, excerpt, fields};
use crate::record::tree::Record;
use crate::{Colour, Notation, Point};

pub fn parse(text: &str, notation: Notation, mut collector: Collector) -> Result<Vec<Record>> {
    let lines = text::content_lines(text);
    // A file of nothing but titles gets the error of its first line.
    let titles = lines.clone().position(|(_, line)| !is_title(line)).unwrap_or(0);
    let lines = lines.skip(titles);
    if let Some(game) = one_move_a_line(lines.clone(), notation) {
        return collector.push(game?).and_then(|()| collector.finish());
    }
    let (mut sound, mut faults) = (0, Vec::new());
    for (number, line) in lines {
        let mut outcome = game(line, notation).within(|| message::at_line(number));
        match &mut outcome {
            Ok(record) => {
                record.nodes().for_each(|node| record.set_file_line(node, number));
                sound += 1;
            }
            Err(error) => faults.push(message::Message::of(error)),
        }
        collector.push_outcome(outcome)?;
    }
    // Any text has a line or two that read as moves.
    ensure!(faults.len() <= sound, faults.swap_remove(0));
    collector.finish()
}

/// Whether a line above the moves is none of them, not even a mistyped one.
pub(super) fn is_title(line: &str) -> bool {
    let starts_as_moves = line.starts_with('#') || line.get(..2).is_some_and(moves::is_turns);
    let numbers = fields(line).filter(|word| word.parse::<i64>().is_ok()).count();
    let is_mostly_words =
        line.starts_with(char::is_alphabetic) || 2 * numbers < fields(line).count();
    let has_words = line.len() > "h10".len() && line.contains(char::is_alphabetic);
    has_words && is_mostly_words && !starts_as_moves && !fields(line).any(moves::is_turns)
}

/// One list in either notation, which may end in a result or a resignation.
pub fn game(line: &str, notation: Notation) -> Result<Record> {
    let (list, ending) = split_ending(line);
    let turns = if list.contains(char::is_alphabetic) {
        moves::parse_turns(list, notation)?
    } else {
        moves::parse(list, notation)?.into_iter().map(Some).collect()
    };
    let mut record = Record::from_turns(notation.size, None, &turns);
    record.header.result = ending.map(|ending| ending.result(turns.len()));
    Ok(record)
}

/// The game of a file in which every line is one move: a name, or the protocol's `x,y`.
fn one_move_a_line<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    notation: Notation,
) -> Option<Result<Record>> {
    let mut lines: Vec<_> = lines.take(MAX_TURNS + 1).collect();
    let ending = split_ending(lines.last()?.1);
    let ending = ending.1.filter(|_| fields(ending.0).next().is_none());
    lines.truncate(lines.len() - ending.iter().count());
    let is_name = |line| moves::parse_named_turns(line).is_ok_and(|turns| turns.len() == 1);
    let is_pair = |line| text::numbers::<2>(line).is_some();
    let single = lines.iter().filter(|(_, line)| is_name(line) || is_pair(line)).count();
    let has_longer =
        lines.iter().any(|(_, line)| game(line, notation).is_ok_and(|it| it.nodes().len() > 2));
    if has_longer || single < 2 || lines.len() > MAX_TURNS {
        return None;
    }
    // The protocol's points count from the corner, so a negative number shows offsets.
    let has_offsets = lines.iter().any(|(_, line)| is_pair(line) && line.contains('-'));
    let turn = |line: &str| -> Result<Option<Point>> {
        let not_a_point = || message::not_a_point(excerpt(line), notation.size);
        match text::numbers(line) {
            Some(_) if has_offsets => Ok(moves::parse(line, notation)?.pop()),
            Some([x, y]) => notation.size.point(x, y).map(Some).with_context(not_a_point),
            None => moves::parse_turns(line, notation)?.pop().with_context(not_a_point),
        }
    };
    let turns = lines.iter().map(|&(number, line)| turn(line).within(|| message::at_line(number)));
    Some(turns.collect::<Result<Vec<_>>>().map(|turns| {
        let mut record = Record::from_turns(notation.size, None, &turns);
        for (node, &(number, _)) in record.nodes().skip(1).zip(&lines) {
            record.set_file_line(node, number);
        }
        record.header.result = ending.map(|ending| ending.result(turns.len()));
        record
    }))
}

/// How a list says that the game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StatedResult {
    /// With the winner, as in `1-0`.
    Score(Option<Colour>),
    /// With the loser, if the list names one.
    Resignation(Option<Colour>),
}

impl StatedResult {
    pub fn of_word(word: &str) -> Option<Self> {
        match word.trim_matches(['(', ')', '.']).to_lowercase().as_str() {
            "1-0" | "1:0" => Some(Self::Score(Some(Colour::Black))),
            "0-1" | "0:1" => Some(Self::Score(Some(Colour::White))),
            "1/2-1/2" | "½-½" | "0.5-0.5" | "draw" => Some(Self::Score(None)),
            "resign" | "resigns" | "resigned" => Some(Self::Resignation(None)),
            _ => None,
        }
    }

    /// Unless the list says otherwise, it is the side to move that resigns.
    pub fn result(self, turns: usize) -> GameResult {
        match self {
            Self::Score(winner) => GameResult::new(winner),
            Self::Resignation(loser) => {
                GameResult::by_resignation(!loser.unwrap_or(Colour::BOTH[turns % 2]))
            }
        }
    }
}

/// Parts the moves from what follows them, as in `resign`, `white resigns` or `resign 1-0`.
fn split_ending(mut list: &str) -> (&str, Option<StatedResult>) {
    let mut ending = None;
    while let Some(word) = fields(list).next_back() {
        match (ending, StatedResult::of_word(word), word.parse().ok()) {
            (None, Some(found), _) => ending = Some(found),
            (Some(StatedResult::Score(Some(winner))), Some(StatedResult::Resignation(_)), _) => {
                ending = Some(StatedResult::Resignation(Some(!winner)));
            }
            (Some(StatedResult::Resignation(_)), _, Some(loser)) => {
                ending = Some(StatedResult::Resignation(Some(loser)));
            }
            _ => break,
        }
        list = list.rsplit_once(word).map_or("", |(before, _)| before);
    }
    (list, ending)
}
