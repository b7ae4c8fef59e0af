//! Files of positions: on each line a league and the moves, as in `renju15 h8i9`. Any
//! other records give the ends of their main lines.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::file::{self, MAX_POSITIONS};
use crate::game::League;
use crate::record::{Record, moves, text};
use crate::{Position, Rows};

/// Our own sets, from Wuzi's games in every league.
pub const MIDDLE_GAMES: &str = include_str!("middle_games.txt");
pub const OPENINGS: &str = include_str!("openings.txt");
pub const WINS: &str = include_str!("wins.txt");

/// The positions of a file, or without one, of our `own` set.
pub fn read(path: Option<&Path>, own: &str) -> Result<Vec<Position>> {
    let Some(path) = path else { return parse(own) };
    let from_record = |record: &Record| {
        let game = record.replay(&record.main_line(), Rows::Bottom)?.before_the_end()?;
        Ok(vec![game.position().clone()])
    };
    file::read(path, None, parse, from_record)
}

/// A number after the moves, such as the length of a win, is a remark.
fn parse(text: &str) -> Result<Vec<Position>> {
    let parse_line = |line: &str| {
        let mut words: Vec<_> = line.split_whitespace().collect();
        let League { rule, size } = words.remove(0).parse()?;
        words.pop_if(|word| word.parse::<u32>().is_ok());
        moves::open_position(rule, size, &moves::parse_pos(&words.join(" "))?)
    };
    let fits = text::content_lines(text).count() <= MAX_POSITIONS;
    ensure!(fits, "more than the limit of {MAX_POSITIONS} positions");
    let positions: Vec<_> = text::content_lines(text)
        .map(|(number, line)| parse_line(line).with_context(|| format!("line {number}")))
        .collect::<Result<_>>()?;
    ensure!(!positions.is_empty(), "it holds no position");
    Ok(positions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_remarks_change_nothing_and_errors_name_the_line() {
        assert_eq!(
            parse("# wins\n\nRENJU15\tH8 I9  47\n").unwrap(),
            parse("renju15 h8i9").unwrap()
        );
        let error = parse("caro20 t20\nrenju h8").unwrap_err();
        assert_eq!(format!("{error:#}"), "line 2: \"renju\" is not a league such as renju15");
    }

    #[test]
    fn too_many_are_refused() {
        let error = parse(&"caro5\n".repeat(200_001)).unwrap_err();
        assert_eq!(error.to_string(), "more than the limit of 200000 positions");
    }
}
