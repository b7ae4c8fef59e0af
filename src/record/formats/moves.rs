//! Moves in pos notation (`h8i9`) and in offset notation (`0,0, 1,1`).

use anyhow::{Context, Result, bail, ensure};

use crate::record::limits::MAX_TURNS;
use crate::record::message::{self, Within};
use crate::record::replay;
use crate::record::text::{self, excerpt};
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Notation, Point, Position, Rows, Rule, Size};

/// Reads stones in either notation. Only pos notation has letters.
pub fn parse(text: &str, notation: Notation) -> Result<Vec<Point>> {
    if text.contains(char::is_alphabetic) {
        parse_names(text, notation)
    } else {
        parse_offsets(text, notation.size)
    }
}

/// Reads pos notation with either kind of rows.
pub(super) fn parse_names(text: &str, notation: Notation) -> Result<Vec<Point>> {
    Ok(parse_pos(text)?.into_iter().map(|named| notation.flip(named)).collect())
}

/// The same with passes, which are `pass` or `--`.
pub(super) fn parse_turns(text: &str, notation: Notation) -> Result<Vec<Option<Point>>> {
    let turns = parse_named_turns(text)?.into_iter();
    Ok(turns.map(|turn| turn.map(|named| notation.flip(named))).collect())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '_')
}

/// Reads pos notation, with or without separators between the moves.
pub fn parse_pos(text: &str) -> Result<Vec<Point>> {
    let stones = parse_named_turns(text)?.into_iter().collect::<Option<_>>();
    stones.with_context(|| message::not_a_move(excerpt("pass")))
}

/// Reads stones and passes. Each point is the one that displays as its name.
pub(in crate::record) fn parse_named_turns(text: &str) -> Result<Vec<Option<Point>>> {
    let mut turns = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        ensure!(turns.len() < MAX_TURNS, message::too_many_moves());
        let (turn, length) =
            first_turn(rest).with_context(|| message::not_a_move(excerpt(rest)))?;
        turns.push(turn);
        rest = rest[length..].trim_start_matches(is_separator);
    }
    Ok(turns)
}

/// The turn that a text starts with, and the length of its name.
fn first_turn(text: &str) -> Option<(Option<Point>, usize)> {
    let starts =
        |word: &&str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    if let Some(pass) = ["pass", "--"].into_iter().find(starts) {
        return Some((None, pass.len()));
    }
    let length = 1 + text.get(1..)?.bytes().take_while(u8::is_ascii_digit).count();
    Some((Some(text[..length].parse().ok().filter(|_| length <= 3)?), length))
}

/// Whether a word is one or more turns.
pub(super) fn is_turns(word: &str) -> bool {
    first_turn(word).is_some() && parse_named_turns(word).is_ok()
}

fn parse_offsets(text: &str, size: Size) -> Result<Vec<Point>> {
    let number = |word: &str| {
        let offset = word.replace('\u{2212}', "-").parse::<i16>();
        offset.ok().with_context(|| message::not_an_offset(excerpt(word)))
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let numbers = words.take(MAX_TURNS + 1).map(number).collect::<Result<Vec<_>>>()?;
    ensure!(numbers.len() <= MAX_TURNS, message::too_many_moves());
    let (pairs, []) = numbers.as_chunks() else { bail!(message::odd_offsets(numbers.len())) };
    let centre = size.centre();
    let point = |&[dx, dy]: &[i16; 2]| {
        size.point(centre.x() as i64 + i64::from(dx), centre.y() as i64 + i64::from(dy))
            .with_context(|| message::offset_off_the_board(format!("{dx},{dy}"), size))
    };
    pairs.iter().map(point).collect()
}

/// Writes pos notation.
pub fn to_pos(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect()
}

/// Writes offset notation, as Piskvork and Gomocup keep their openings.
pub fn to_offsets(moves: &[Point], size: Size) -> String {
    let centre = size.centre();
    let offset = |point: &Point| {
        format!("{},{}", point.x() as i64 - centre.x() as i64, point.y() as i64 - centre.y() as i64)
    };
    moves.iter().map(offset).collect::<Vec<_>>().join(", ")
}

/// The position after these moves. Fails unless each is legal and the game can go on.
pub fn open_position(rule: Rule, size: Size, moves: &[Point]) -> Result<Position> {
    let notation = Notation { rows: Rows::Top, size };
    let mut game = replay::to_the_full_board(Position::new(rule, size));
    for (&point, number) in moves.iter().zip(1..) {
        let played = replay::play(&mut game, point, notation).and_then(|ending| {
            ending.map_or(Ok(()), |ending| Err(replay::game_over(ending, point, notation).into()))
        });
        played.within(|| message::at_move(number))?;
    }
    Ok(game.position().clone())
}

/// Hands over the stones on each line, with the line's number. Any other line is an error.
pub fn each_list(
    text: &str,
    notation: Notation,
    mut take: impl FnMut(&[Point], usize) -> Result<()>,
) -> Result<()> {
    text::content_lines(text).try_for_each(|(number, line)| {
        let taken = parse(line, notation).and_then(|points| take(&points, number));
        taken.within(|| message::at_line(number))
    })
}

impl Record {
    /// Starts the record from a diagram, given as the names of black's stones and of white's.
    /// Fails if a point is named twice or is off the board.
    pub fn set_diagram(
        &mut self,
        names: [&str; 2],
        mover: Option<Colour>,
        rows: Rows,
    ) -> Result<()> {
        let (notation, mut stones) = (Notation { rows, size: self.header.size }, Vec::new());
        for colour in Colour::BOTH {
            let points = parse_names(names[colour], notation).within(|| message::in_stones(colour));
            stones.extend(points?.into_iter().map(|point| (point, colour)));
        }
        self.set_stones(&stones, mover, notation)
    }

    /// The notation is the one in which the stones were named, for errors to quote.
    pub(super) fn set_stones(
        &mut self,
        stones: &[(Point, Colour)],
        mover: Option<Colour>,
        notation: Notation,
    ) -> Result<()> {
        let size = self.header.size;
        for (index, &(point, _)) in stones.iter().enumerate() {
            ensure!(size.contains(point), message::off_the_board(notation.name(point), size));
            let is_new = stones[..index].iter().all(|&(other, _)| other != point);
            ensure!(is_new, message::named_twice(notation.name(point)));
        }
        let notes = self.notes_mut(NodeId::ROOT);
        notes.setup = stones.iter().map(|&(point, colour)| (point, Some(colour))).collect();
        notes.mover = mover;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_name_the_same_points() {
        let size = Size::square(20).unwrap();
        for text in ["s8q7", "S8 Q7", " s8,\tq7; ", "8,-3, 6,-4", "8,-3,6,-4,", "+8 , -3  6 , −4"]
        {
            let moves = parse(text, Notation { rows: Rows::Top, size }).unwrap();
            assert_eq!(to_pos(&moves), "s8q7", "{text}");
            assert_eq!(to_offsets(&moves, size), "8,-3, 6,-4");
        }
    }

    #[test]
    fn doubtful_lists_are_refused() {
        for text in ["h", "h8i", "h1 0", "h8 0,0", "h123", "é8", "0,0, 1", "8,0", "0.5,1", "1-1"] {
            assert!(parse(text, Notation { rows: Rows::Top, size: Size::HOME }).is_err(), "{text}");
        }
    }

    #[test]
    fn a_position_must_be_legal_and_unfinished() {
        let cases = [
            ("h8h8", "move 2: h8 is occupied"),
            ("p1", "move 1: p1 is off the 15x15 board"),
            ("a1a2b1b2c1c2d1d2e1", "move 9: e1 makes five and ends the game"),
            ("f8a1i8a3h7a5h9a7h8", "move 9: h8 is forbidden to black"),
        ];
        for (text, message) in cases {
            let error = open_position(Rule::Renju, Size::HOME, &parse_pos(text).unwrap());
            assert_eq!(format!("{:#}", error.unwrap_err()), message);
        }
    }
}
