//! What is known of one position. Every point is in the asker's orientation.

use std::cmp::Reverse;
use std::ops::AddAssign;

use super::Outcome;
use crate::record::GameResult;
use crate::study::review::outlook;
use crate::{Colour, Point, Score};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    pub knowledge: Knowledge,
    pub comment: String,
    /// Those of the moves among them.
    pub labels: Vec<(Point, String)>,
    /// The games that reached it.
    pub tally: Tally,
    /// The most played first, and then the best.
    pub moves: Vec<KnownMove>,
    /// As many of the games as were asked for.
    pub games: Vec<ListedGame>,
}

impl Overview {
    pub fn label(&self, point: Point) -> Option<&str> {
        self.labels.iter().find(|(at, _)| *at == point).map(|(_, text)| text.as_str())
    }

    pub(crate) fn sort(&mut self) {
        self.moves.sort_by_key(|it| Reverse((it.tally.games(), it.knowledge.rank())));
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KnownMove {
    /// The move, and then those that are its mirror images in this position.
    pub points: Vec<Point>,
    /// For the side that plays it.
    pub knowledge: Knowledge,
    /// The games in which it was played here.
    pub tally: Tally,
}

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knowledge {
    /// By Wuzi.
    pub proved: Option<Outcome>,
    /// On the word of a file or a person.
    pub imported: Option<Outcome>,
    pub estimate: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub score: Score,
    pub depth: u32,
    /// An imported estimate has none.
    pub nodes: u64,
}

impl Knowledge {
    /// A proof overrules what was imported.
    pub fn outcome(&self) -> Option<Outcome> {
        self.proved.or(self.imported)
    }

    pub fn score(&self) -> Option<Score> {
        self.outcome().map(Outcome::score).or(self.estimate.map(|estimate| estimate.score))
    }

    /// In words, as in `Black 62%`.
    pub fn outlook(&self, mover: Colour) -> Option<String> {
        let estimate = || self.estimate.map(|estimate| outlook(estimate.score, mover));
        self.outcome().map(|outcome| outcome.outlook(mover)).or_else(estimate)
    }

    /// The same of the move that leads here, for its player.
    pub(crate) fn before(self) -> Self {
        let turned = |it: Estimate| Estimate { score: -it.score, depth: it.depth + 1, ..it };
        Self {
            proved: self.proved.map(Outcome::before),
            imported: self.imported.map(Outcome::before),
            estimate: self.estimate.map(turned),
        }
    }

    /// A move of which nothing is known comes just before those that lose.
    fn rank(&self) -> Score {
        self.score().unwrap_or(Score::estimate(i32::MIN))
    }
}

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Black's, then white's.
    pub wins: [u64; 2],
    pub draws: u64,
    /// Those whose record has no result.
    pub unfinished: u64,
}

impl Tally {
    pub(crate) fn of(result: Option<&GameResult>, games: u64) -> Self {
        let mut tally = Self::default();
        match result.map(|result| result.winner) {
            Some(Some(winner)) => tally.wins[winner] = games,
            Some(None) => tally.draws = games,
            None => tally.unfinished = games,
        }
        tally
    }

    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unfinished
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins = Colour::BOTH.map(|colour| self.wins[colour] + other.wins[colour]);
        self.draws += other.draws;
        self.unfinished += other.unfinished;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedGame {
    /// Its number in the book, or its place among the records.
    pub id: u32,
    pub players: [String; 2],
    pub event: String,
    pub date: String,
    pub result: Option<GameResult>,
    /// The move that was played in the position.
    pub next: Option<Point>,
}

/// Which games count.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFilter<'a> {
    /// A whole name, or else some words of one, in any case. Without any, every game counts.
    pub player: &'a str,
    /// How many of them to list.
    pub listed: usize,
}

impl GameFilter<'_> {
    /// Those of the names that are meant, if only some are.
    pub(crate) fn choose<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<Vec<&'a str>> {
        let wanted = Some(self.player.trim().to_lowercase()).filter(|it| !it.is_empty())?;
        let has_words = |name: &&str| {
            let name = name.to_lowercase();
            wanted.split_whitespace().all(|word| name.contains(word))
        };
        let (whole, partial): (Vec<_>, _) =
            names.filter(has_words).partition(|name| name.to_lowercase() == wanted);
        Some(if whole.is_empty() { partial } else { whole })
    }
}
