//! A game as record files hold it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{moves, psq, sgf, text};
use crate::{Colour, Point, Rule, Size};

/// What .psq and SGF have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub size: Size,
    /// Not every record names its rule.
    pub rule: Option<Rule>,
    /// What it names instead, if that is no rule of ours.
    pub unknown_rule: Option<String>,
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
    /// Its line in the file that it was read from.
    pub line: Option<usize>,
}

impl Move {
    pub fn new(point: Point, line: Option<usize>) -> Self {
        Self { point, time: Duration::ZERO, comment: String::new(), line }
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
        let moves = points.iter().map(|&point| Move::new(point, None)).collect();
        let players = Default::default();
        Self { size, rule, unknown_rule: None, players, moves, opening: 0, end: None }
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map(|played| played.point).collect()
    }
}

/// The colour that plays the move with this index, from 0.
pub fn colour_of(index: usize) -> Colour {
    Colour::BOTH[index % 2]
}

/// Reads the size, rule and moves of the games in a file, whatever its name: .psq, SGF, or a
/// move list to a line. Move lists are taken to be on a board of this size.
pub fn read(path: &Path, size: Size) -> Result<Vec<Game>> {
    parse(&text::read(path)?, size).with_context(|| path.display().to_string())
}

fn parse(text: &str, size: Size) -> Result<Vec<Game>> {
    let first = text::content_lines(text).next().context("the file is empty")?.1;
    if first.to_ascii_lowercase().starts_with("piskvorky") {
        Ok(vec![psq::parse(text)?])
    } else if text::content_lines(text).any(|(_, line)| line.starts_with('(')) {
        sgf::parse(text)
    } else {
        moves::move_lists(text, size, |points, line| {
            let moves = points.iter().map(|&point| Move::new(point, Some(line))).collect();
            Ok(Game { moves, ..Game::new(size, None, &[]) })
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const SAMPLES: [&str; 3] = [
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,12\nblack\nwhite\n-1\n1,Renju\n",
        "(;SZ[15]RU[4]C[a\\]b];B[hh](;W[ii];B[aa])(;W[jj]))",
        "# mine\nh8i9j10\n0,0, -1,2\n",
    ];

    #[test]
    fn a_damaged_file_is_refused_or_survives_being_saved() {
        let splinters =
            ["", "五", "\0", "\n", "-9223372036854775808", "(", ")", "[", "]", "\\", ",", "z", "5"];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let mut bytes = SAMPLES.choose(&mut random).unwrap().as_bytes().to_vec();
            for _ in 0..random.random_range(1..4) {
                let start = random.random_range(0..bytes.len());
                let end = bytes.len().min(start + random.random_range(0..3));
                bytes.splice(start..end, splinters.choose(&mut random).unwrap().bytes());
            }
            let games = parse(&text::decode(&bytes), Size::HOME).unwrap_or_default();
            for game in
                games.iter().filter(|game| game.points().iter().all(|&p| game.size.contains(p)))
            {
                let read = &parse(&sgf::write(game), Size::HOME).unwrap()[0];
                assert_eq!((read.size, read.rule), (game.size, game.rule));
                assert_eq!(read.points(), game.points());
                accepted += 1;
            }
        }
        assert!(accepted > 1000, "only {accepted} were read");
    }
}
