//! The ten levels at which Wuzi plays people, in the terminal and on the page.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::Style;
use crate::game::opening_rules::{Action, Opening};
use crate::random::{Random, scramble};
use crate::referee::{Verdict, judge, judge_for};
use crate::{Colour, Engine, Limits, Position, Report};

/// The strength and the blunder chance of each level. Even the weakest search meets nearly every
/// three, so a beginner needs the blunders to win.
const LEVELS: [(u8, u8); 10] =
    [(0, 50), (11, 15), (22, 0), (33, 0), (44, 0), (55, 0), (66, 0), (77, 0), (88, 0), (100, 0)];

/// A level from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const HIGHEST: Self = Self(LEVELS.len() as u8);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::HIGHEST.0).contains(&number).then_some(Self(number))
    }

    /// The player at this level. The same seed gives the same choices.
    pub fn opponent(self, seed: Option<u64>) -> Opponent {
        let (strength, blunder_chance) = LEVELS[usize::from(self.0) - 1];
        Opponent { style: Style { strength, variety: seed }, blunder_chance }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().ok().and_then(Self::new).context("a level is from 1 to 10")
    }
}

/// A [`Style`] that may also overlook the other side's last stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Opponent {
    pub(crate) style: Style,
    /// The percentage of moves that are chosen without seeing that stone.
    pub(crate) blunder_chance: u8,
}

impl Opponent {
    /// As [`Style::think`]. A five that either side can make is never overlooked.
    pub fn think(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
    ) -> Option<Report> {
        self.with_engine(engine, |engine| {
            let blunder = self.misread(position).and_then(|seen| {
                let excluded = [&limits.excluded, &position.moves()[seen.moves().len()..]].concat();
                self.style.think(engine, &seen, &Limits { excluded, ..limits.clone() }, |_| {})
            });
            blunder
                .filter(|report| judge(position, report.best_move()) == Verdict::Legal)
                .or_else(|| self.style.think(engine, position, limits, |_| {}))
        })
    }

    /// As [`Style::decide`].
    pub fn decide(self, engine: &mut Engine, opening: &Opening, limits: &Limits) -> Vec<Action> {
        self.with_engine(engine, |engine| self.style.decide(engine, opening, limits))
    }

    /// What a hint or an analysis has left in the hash table would lift a low level.
    fn with_engine<T>(self, engine: &mut Engine, work: impl FnOnce(&mut Engine) -> T) -> T {
        let is_weak = self.style.strength < Style::FULL_STRENGTH;
        if is_weak { work(&mut Engine::new()) } else { work(engine) }
    }

    /// The position without its last stone, if this is a move at which to blunder.
    fn misread(self, position: &Position) -> Option<Position> {
        let &last = position.moves().last()?;
        let seed = scramble(self.style.variety.unwrap_or(0)) ^ position.moves().len() as u64;
        let makes_five = |point| {
            Colour::BOTH.iter().any(|&colour| judge_for(position, point, colour) == Verdict::Five)
        };
        if Random::new(seed).below(100) >= self.blunder_chance.into()
            || position.empty_points().any(makes_five)
        {
            return None;
        }
        let mut seen = position.clone();
        seen.take_back(last).ok()?;
        seen.set_mover(position.mover());
        Some(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::game::testing::{points, position};

    fn misreadings(level: u8, moves: &str) -> Vec<Position> {
        let (level, position) = (Level::new(level).unwrap(), position(Rule::Freestyle, moves));
        (0..200).filter_map(|seed| level.opponent(Some(seed)).misread(&position)).collect()
    }

    #[test]
    fn the_two_lowest_levels_overlook_a_three_at_their_rates() {
        let [first, second, third] = [1, 2, 3].map(|level| misreadings(level, "h8a1i8a3j8"));
        assert!((80..120).contains(&first.len()) && (15..45).contains(&second.len()));
        assert!(third.is_empty());
        assert_eq!((first[0].moves(), first[0].mover()), (&points("h8a1i8a3")[..], Colour::White));
    }

    #[test]
    fn no_level_overlooks_a_four() {
        assert!(misreadings(1, "h8g8i8a1j8a3k8").is_empty());
    }

    #[test]
    fn the_highest_level_is_the_engine_at_its_best() {
        assert_eq!(Level::HIGHEST.opponent(None), Opponent::default());
        assert_eq!([0, 11].map(Level::new), [None, None]);
    }
}
