//! Move lists in pos notation (`h8i9`) and in offset notation (`0,0, 1,1`).

use anyhow::{Context, Result, bail, ensure};

use super::text::{self, excerpt};
use crate::referee::{self, Verdict};
use crate::{Point, Position, Rule, Size};

const MAX_LISTS: usize = 200_000;
const MAX_MOVES: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// Reads a move list in either notation. Only pos notation has letters.
pub fn parse(text: &str, size: Size) -> Result<Vec<Point>> {
    if text.contains(char::is_alphabetic) { parse_pos(text) } else { parse_offsets(text, size) }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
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
    let mut position = Position::new(rule, size);
    moves.iter().try_for_each(|&point| play_on(&mut position, point))?;
    Ok(position)
}

/// Plays the next move. Fails unless it is legal and the game can go on.
pub fn play_on(position: &mut Position, point: Point) -> Result<()> {
    let number = position.moves().len() + 1;
    match referee::judge(position, point) {
        Verdict::Five => bail!("move {number}: {point} makes five and ends the game"),
        Verdict::Foul => bail!("move {number}: {point} is forbidden to black"),
        _ => position.play(point).with_context(|| format!("move {number}"))?,
    }
    ensure!(number < position.size().area(), "the board is full");
    Ok(())
}

/// Makes something of the move list on each line, and of the line's number.
pub fn move_lists<T>(
    text: &str,
    size: Size,
    make: impl Fn(&[Point], usize) -> Result<T>,
) -> Result<Vec<T>> {
    let mut made = Vec::new();
    for (number, line) in text::content_lines(text) {
        ensure!(made.len() < MAX_LISTS, "more than the limit of {MAX_LISTS} openings");
        let points = parse(line, size).with_context(|| format!("line {number}"))?;
        // A spreadsheet saves an empty row as separators alone.
        if !points.is_empty() {
            made.push(make(&points, number).with_context(|| format!("line {number}"))?);
        }
    }
    ensure!(!made.is_empty(), "there are no openings in it");
    Ok(made)
}

pub fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_name_the_same_points() {
        let size = Size::square(20).unwrap();
        for text in ["s8q7", "S8 Q7", " s8,\tq7; ", "8,-3, 6,-4", "8,-3,6,-4,", "+8 , -3  6 , −4"]
        {
            let moves = parse(text, size).unwrap();
            assert_eq!(to_pos(&moves), "s8q7", "{text}");
            assert_eq!(to_offsets(&moves, size), "8,-3, 6,-4");
        }
    }

    #[test]
    fn doubtful_lists_are_refused() {
        for text in ["h", "h8i", "h1 0", "h8 0,0", "h123", "é8", "0,0, 1", "8,0", "0.5,1", "1-1"] {
            assert!(parse(text, Size::HOME).is_err(), "{text}");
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
