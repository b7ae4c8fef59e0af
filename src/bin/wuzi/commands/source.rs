//! The arguments that name a position: some moves, or a place in a record.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use wuzi::record::game::{self, Game};
use wuzi::record::moves;
use wuzi::referee::{self, Verdict};
use wuzi::{Point, Position, Rule, Size};

use super::arguments;

#[derive(clap::Args)]
pub struct Source {
    /// Moves such as h8i9j8, or a file: .psq, SGF or move lists [default: an empty board]
    position: Option<String>,
    /// freestyle, standard, renju, caro or caro-six [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board, from 5 to 22 [default: the record's, or 15]
    #[arg(long, value_parser = arguments::size)]
    size: Option<Size>,
    /// Which game of the file
    #[arg(long, value_name = "N", default_value = "1", requires = "position")]
    game: usize,
    /// Take only the first N moves [default: all, but for a record's game-ending move]
    #[arg(long, value_name = "N", requires = "position")]
    moves: Option<usize>,
}

impl Source {
    /// A position in which the game can go on.
    pub fn position(&self) -> Result<Position> {
        let (text, size) =
            (self.position.as_deref().unwrap_or(""), self.size.unwrap_or(Size::HOME));
        let path = Path::new(text);
        // No move list has a dot or a slash, so that is a file even if it cannot be found.
        if path.exists() || text.contains(['.', '/', '\\']) {
            let games = game::read(path, size)?;
            self.choose(&games, true).with_context(|| text.to_owned())
        } else {
            self.choose(&[Game::new(size, None, &moves::parse(text, size)?)], false)
        }
    }

    fn choose(&self, games: &[Game], is_record: bool) -> Result<Position> {
        let Some(game) = games.get(self.game.wrapping_sub(1)) else {
            bail!("there is no game {}: the last is {}", self.game, games.len());
        };
        ensure!(self.size.is_none_or(|size| size == game.size), "its board is {}", game.size);
        if let Some(name) = game.unknown_rule.as_ref().filter(|_| self.rule.is_none()) {
            bail!("its rule, {name}, is unknown: choose one with --rule");
        }
        let rule = self.rule.or(game.rule).unwrap_or_default();
        let mut points = game.points();
        match self.moves {
            Some(count) => {
                ensure!(count <= points.len(), "there are only {} moves", points.len());
                points.truncate(count);
            }
            None if is_record && is_over(rule, game.size, &points) => _ = points.pop(),
            None => {}
        }
        let mut position = Position::new(rule, game.size);
        for (&point, played) in points.iter().zip(&game.moves) {
            moves::play_on(&mut position, point).map_err(|error| match played.line {
                Some(line) => error.context(format!("line {line}")),
                None => error,
            })?;
        }
        Ok(position)
    }
}

/// Whether the last move ends the game.
fn is_over(rule: Rule, size: Size, points: &[Point]) -> bool {
    let verdict = || {
        let (&last, earlier) = points.split_last()?;
        Some(referee::judge(&Position::from_moves(rule, size, earlier).ok()?, last))
    };
    points.len() == size.area() || matches!(verdict(), Some(Verdict::Five | Verdict::Foul))
}
