//! Smart Game Format records, game type 4.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use super::game::{self, Game, Move};
use super::text::excerpt;
use crate::{Colour, Point, Size};

/// Editors open a variation at each branch, so a game needs no more levels than it has moves.
const MAX_NESTING: usize = 1000;
const MAX_GAMES: usize = 100_000;

/// Reads the size, the rule and the main line of every game.
pub fn parse(text: &str) -> Result<Vec<Game>> {
    let mut reader = Reader { rest: text, uncounted: text, line: 1 };
    reader.games().with_context(|| format!("line {}", reader.line()))
}

struct Reader<'a> {
    rest: &'a str,
    /// The text from where `line` was last brought up to date.
    uncounted: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    fn line(&mut self) -> usize {
        let passed = &self.uncounted[..self.uncounted.len() - self.rest.len()];
        (self.uncounted, self.line) = (self.rest, self.line + passed.matches('\n').count());
        self.line
    }

    fn games(&mut self) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        while self.skip_to_game() {
            ensure!(games.len() < MAX_GAMES, "more than the limit of {MAX_GAMES} games");
            games.push(self.game()?);
        }
        ensure!(!games.is_empty(), "there is no game");
        Ok(games)
    }

    /// Text between games means nothing.
    fn skip_to_game(&mut self) -> bool {
        while let Some((_, after)) = self.rest.split_once('(') {
            self.rest = after;
            if after.trim_start().starts_with(';') {
                return true;
            }
        }
        false
    }

    /// The main line takes the first branch everywhere, so it ends at the first closing bracket.
    fn game(&mut self) -> Result<Game> {
        let mut game = Game::new(Size::HOME, None, &[]);
        let (mut depth, mut in_main_line) = (1, true);
        while depth > 0 {
            if self.take('(') {
                depth += 1;
                ensure!(depth <= MAX_NESTING, "variations nest deeper than {MAX_NESTING} levels");
            } else if self.take(')') {
                (depth, in_main_line) = (depth - 1, false);
            } else if !self.take(';') {
                let name = self.name()?;
                while let Some(value) = self.value()? {
                    if in_main_line {
                        apply(&mut game, &name, value.trim(), self.line())?;
                    }
                }
            }
        }
        Ok(game)
    }

    fn take(&mut self, symbol: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn name(&mut self) -> Result<String> {
        self.rest = self.rest.trim_start();
        ensure!(!self.rest.is_empty(), "the file ends in the middle of a game");
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = &self.rest[..self.rest.len() - after.len()];
        let has_value = !name.is_empty() && after.trim_start().starts_with('[');
        ensure!(has_value, "expected a property such as B[hh] at {}", excerpt(self.rest));
        self.rest = after;
        Ok(name.to_ascii_uppercase())
    }

    /// Escapes stay as they are, since no value that matters has any.
    fn value(&mut self) -> Result<Option<&'a str>> {
        if !self.take('[') {
            return Ok(None);
        }
        let mut escaped = false;
        let end = self.rest.find(|character| {
            let closes = character == ']' && !escaped;
            escaped = character == '\\' && !escaped;
            closes
        });
        let (value, after) = self.rest.split_at(end.context("a [ is never closed")?);
        // In Shift-JIS, Big5 and GBK a character can end in the byte of a backslash.
        ensure!(!value.contains("\u{fffd}\\]"), "a value's end is unclear: save the file as UTF-8");
        self.rest = &after[1..];
        Ok(Some(value))
    }
}

fn apply(game: &mut Game, name: &str, value: &str, line: usize) -> Result<()> {
    match name {
        "GM" => ensure!(value == "4", "the game type is {}, and Gomoku's is 4", excerpt(value)),
        "SZ" => game.size = parse_size(value)?,
        "RU" => match value.parse() {
            Ok(rule) => game.rule = Some(rule),
            Err(_) => game.unknown_rule = (!value.is_empty()).then(|| excerpt(value)),
        },
        "B" => add_move(game, Colour::Black, value, line)?,
        "W" => add_move(game, Colour::White, value, line)?,
        "AB" | "AW" | "AE" => bail!("set-up stones ({name}) have no order: save them as moves"),
        _ => {}
    }
    Ok(())
}

fn parse_size(value: &str) -> Result<Size> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    let side = |side: &str| {
        side.trim().parse().ok().with_context(|| format!("{} is not a size", excerpt(value)))
    };
    Size::new(side(width)?, side(height)?)
}

fn add_move(game: &mut Game, colour: Colour, value: &str, line: usize) -> Result<()> {
    ensure!(game.moves.len() < game.size.area(), "more moves than the board has points");
    ensure!(colour == game::colour_of(game.moves.len()), "{colour} moves out of turn");
    let coordinate = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let point = match *value.as_bytes() {
        [x, y] => game.size.point(coordinate(x), coordinate(y)),
        _ => None,
    };
    let size = game.size;
    let point =
        point.with_context(|| format!("{} is no point of the {size} board", excerpt(value)))?;
    game.moves.push(Move::new(point, Some(line)));
    Ok(())
}

/// Writes one game.
pub fn write(game: &Game) -> String {
    let mut text = String::from("(;FF[4]GM[4]CA[UTF-8]");
    let (width, height) = (game.size.width(), game.size.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    property(&mut text, "SZ", &size);
    property(&mut text, "RU", &game.rule.map(|rule| rule.to_string()).unwrap_or_default());
    property(&mut text, "PB", &game.players[Colour::Black]);
    property(&mut text, "PW", &game.players[Colour::White]);
    if let Some(end) = &game.end {
        let how = if end.by_forfeit { "F" } else { "" };
        let result = end.winner.map_or("0".into(), |winner| format!("{}+{how}", letter(winner)));
        property(&mut text, "RE", &result);
        property(&mut text, "GC", &end.comment);
    }
    for (index, played) in game.moves.iter().enumerate() {
        text += "\n;";
        property(&mut text, letter(game::colour_of(index)), &coordinates(played.point));
        property(&mut text, "C", &played.comment);
    }
    text + ")\n"
}

fn letter(colour: Colour) -> &'static str {
    ["B", "W"][colour]
}

fn coordinates(point: Point) -> String {
    [point.x(), point.y()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

/// Appends a property, unless its value is empty.
fn property(text: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        let _ = write!(text, "{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::record::moves::{parse_pos, to_pos};

    fn main_lines(text: &str) -> Result<Vec<String>, String> {
        let games = parse(text).map_err(|error| format!("{error:#}"))?;
        Ok(games.iter().map(|game| to_pos(&game.points())).collect())
    }

    #[test]
    fn names_and_comments_stay_text() {
        let mut game = Game::new(Size::HOME, Some(Rule::Renju), &parse_pos("h8a2").unwrap());
        game.players = ["x];B[aa".into(), "back\\".into()];
        game.moves[0].comment = "\\])(;W[bb]".into();
        let text = write(&game);
        assert!(text.contains(r"PB[x\];B[aa]PW[back\\]"), "{text}");
        assert_eq!(main_lines(&text).unwrap(), ["h8a2"]);
        assert_eq!(parse(&text).unwrap()[0].rule, game.rule);
    }

    #[test]
    fn only_main_lines_are_read() {
        let text = "# two (short) games\n(;SZ[15];B[hh](;W[ii];B[aa])(;W[jj]))\n( ; b [CD] )";
        assert_eq!(main_lines(text).unwrap(), ["h8i9a1", "c4"]);
    }

    #[test]
    fn errors_name_the_line() {
        let cases = [
            ("(;B[hh]\n;B[ii])", "line 2: black moves out of turn"),
            ("(;SZ[9]\n\n;B[jj])", "line 3: \"jj\" is no point of the 9x9 board"),
            ("(;GM[1];B[hh])", "line 1: the game type is \"1\", and Gomoku's is 4"),
            ("(;C[\u{fffd}\\];B[hh])", "line 1: a value's end is unclear: save the file as UTF-8"),
            ("(;B[hh]C[open", "line 1: a [ is never closed"),
            ("(;B[hh]\n", "line 2: the file ends in the middle of a game"),
            (&"(;".repeat(1_000_000), "line 1: variations nest deeper than 1000 levels"),
        ];
        for (text, message) in cases {
            assert_eq!(main_lines(text).unwrap_err(), message);
        }
    }
}
