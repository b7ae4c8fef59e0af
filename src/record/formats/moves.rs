//! Move lists in pos notation (`h8i9`) and in offset notation (`0,0, 1,1`).

use anyhow::{Context, Result, bail, ensure};

use crate::record::limits::Shelf;
use crate::record::text::{self, excerpt};
use crate::record::{NodeId, Record, replay};
use crate::{Colour, Notation, Point, Position, Rows, Rule, Size};

const MAX_MOVES: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// Reads a move list in either notation. Only pos notation has letters.
pub fn parse(text: &str, notation: Notation) -> Result<Vec<Point>> {
    if text.contains(char::is_alphabetic) {
        parse_names(text, notation)
    } else {
        parse_offsets(text, notation.size)
    }
}

/// Reads pos notation with either kind of rows.
pub(crate) fn parse_names(text: &str, notation: Notation) -> Result<Vec<Point>> {
    Ok(parse_pos(text)?.into_iter().map(|named| notation.flip(named)).collect())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '_')
}

/// Reads pos notation, with or without separators between the moves.
pub fn parse_pos(text: &str) -> Result<Vec<Point>> {
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let after_letter = rest.strip_prefix(|c: char| c.is_ascii_alphabetic());
        let after_move = after_letter.map(|s| s.trim_start_matches(|c: char| c.is_ascii_digit()));
        let length = rest.len() - after_move.unwrap_or(rest).len();
        ensure!((2..=3).contains(&length), "expected a move such as h8 at {}", excerpt(rest));
        ensure!(moves.len() < MAX_MOVES, "more moves than any board has points");
        moves.push(rest[..length].parse()?);
        rest = rest[length..].trim_start_matches(is_separator);
    }
    Ok(moves)
}

fn parse_offsets(text: &str, size: Size) -> Result<Vec<Point>> {
    let number = |word: &str| {
        let offset = word.replace('\u{2212}', "-").parse::<i16>();
        offset.ok().with_context(|| format!("{} is not an offset", excerpt(word)))
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let numbers = words.take(2 * MAX_MOVES + 1).map(number).collect::<Result<Vec<_>>>()?;
    ensure!(numbers.len() <= 2 * MAX_MOVES, "more moves than any board has points");
    let (pairs, []) = numbers.as_chunks() else {
        bail!("offsets come in pairs, but there are {} numbers", numbers.len());
    };
    let centre = size.centre();
    let point = |&[dx, dy]: &[i16; 2]| {
        size.point(centre.x() as i64 + i64::from(dx), centre.y() as i64 + i64::from(dy))
            .with_context(|| {
                format!("the offset {dx},{dy} from the centre is off the {size} board")
            })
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
            ending.map_or(Ok(()), |ending| Err(replay::game_over(ending, point, notation)))
        });
        played.with_context(|| format!("move {number}"))?;
    }
    Ok(game.position().clone())
}

/// Hands over the move list on each line, with the line's number.
pub(crate) fn each_list(
    text: &str,
    notation: Notation,
    mut take: impl FnMut(&[Point], usize) -> Result<()>,
) -> Result<()> {
    for (number, line) in text::content_lines(text) {
        // A spreadsheet saves an empty row as separators alone.
        let taken = parse(line, notation)
            .and_then(|points| if points.is_empty() { Ok(()) } else { take(&points, number) });
        taken.with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

/// A record for the move list on each line.
pub(crate) fn records(text: &str, notation: Notation) -> Result<Vec<Record>> {
    let mut shelf = Shelf::default();
    each_list(text, notation, |points, line| {
        let mut record = Record::from_points(notation.size, None, points);
        record.nodes().for_each(|node| record.set_file_line(node, line));
        shelf.push(record)
    })?;
    shelf.finish()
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
            let points = parse_names(names[colour], notation)
                .with_context(|| format!("{colour}'s stones"))?;
            stones.extend(points.into_iter().map(|point| (point, colour)));
        }
        self.set_stones(&stones, mover, notation)
    }

    /// The notation is the one in which the stones were named, for errors to quote.
    pub(crate) fn set_stones(
        &mut self,
        stones: &[(Point, Colour)],
        mover: Option<Colour>,
        notation: Notation,
    ) -> Result<()> {
        let size = self.header.size;
        for (index, &(point, _)) in stones.iter().enumerate() {
            ensure!(size.contains(point), "{} is off the {size} board", notation.name(point));
            let is_new = stones[..index].iter().all(|&(other, _)| other != point);
            ensure!(is_new, "{} is named twice", notation.name(point));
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
