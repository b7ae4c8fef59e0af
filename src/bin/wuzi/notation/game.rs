//! A game as record files hold it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use wuzi::{Colour, Point, Rule, Size};

use super::{psq, sgf, text};

/// What .psq and SGF have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub size: Size,
    /// Not every record names its rule.
    pub rule: Option<Rule>,
    /// Black's name, then white's.
    pub players: [String; 2],
    /// Black first, the opening included.
    pub moves: Vec<Move>,
    /// How many of the moves were given to the players.
    pub opening: usize,
    /// How the game ended, if it has.
    pub end: Option<End>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub point: Point,
    pub time: Duration,
    pub comment: String,
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self { point, time: Duration::ZERO, comment: String::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct End {
    pub winner: Option<Colour>,
    pub by_forfeit: bool,
    pub comment: String,
}

impl Game {
    /// Bare moves between nameless players.
    pub fn new(size: Size, rule: Option<Rule>, points: &[Point]) -> Self {
        let moves = points.iter().copied().map(Move::from).collect();
        Self { size, rule, players: Default::default(), moves, opening: 0, end: None }
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map(|played| played.point).collect()
    }
}

/// The colour that plays the move with this index, from 0.
pub fn colour_of(index: usize) -> Colour {
    Colour::BOTH[index % 2]
}

/// Reads the size, rule and moves of the games in a .psq or SGF file, whatever its name.
pub fn read(path: &Path) -> Result<Vec<Game>> {
    parse(&text::read(path)?).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<Vec<Game>> {
    match text::content_lines(text).next() {
        Some((_, first)) if first.starts_with('(') => sgf::parse(text),
        Some(_) => Ok(vec![psq::parse(text)?]),
        None => bail!("the file is empty"),
    }
}
