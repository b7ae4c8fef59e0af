//! Who plays which game. A game's number alone decides it, so shards and resumed matches agree.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::conditions::Conditions;

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// From 1.
    pub number: usize,
    /// In each round, every pairing plays one opening with both colours.
    pub round: usize,
    /// The one that moves first after the opening, or opens under an opening rule, and then the other.
    pub engines: [usize; 2],
}

/// Games 1 and 2 are pair 0, and so on. A pair shares its engines and its opening.
pub fn pair_of(number: usize) -> usize {
    (number - 1) / 2
}

/// The games of one shard, in order.
pub fn games(conditions: &Conditions, shard: Shard) -> impl Iterator<Item = ScheduledGame> + use<> {
    let pairings = pairings(conditions.engines.len(), conditions.gauntlet);
    let numbers = (1..=conditions.games).filter(move |&number| shard.plays(number));
    numbers.map(move |number| game(&pairings, number))
}

fn game(pairings: &[[usize; 2]], number: usize) -> ScheduledGame {
    let pair = pair_of(number);
    let [first, second] = pairings[pair % pairings.len()];
    let engines = if number % 2 == 1 { [first, second] } else { [second, first] };
    ScheduledGame { number, round: pair / pairings.len(), engines }
}

/// The engines that meet.
pub fn pairings(engines: usize, gauntlet: bool) -> Vec<[usize; 2]> {
    let hosts = if gauntlet { 1 } else { engines };
    (0..hosts).flat_map(|host| (host + 1..engines).map(move |guest| [host, guest])).collect()
}

/// A fixed share of the pairs, such as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Which of how many shares this is, counted from 0.
    pub fn share(self) -> (u64, u64) {
        (self.number as u64 - 1, self.count as u64)
    }

    pub fn plays(self, game: usize) -> bool {
        pair_of(game) % self.count + 1 == self.number
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.parse().ok()?, count.parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        parse().context("expected a share such as 2/8, counted from 1")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_gives_every_pairing_both_colours() {
        let pairings = pairings(3, false);
        let games: Vec<_> = (1..=7).map(|number| game(&pairings, number)).collect();
        let engines: Vec<_> = games.iter().map(|game| game.engines).collect();
        assert_eq!(engines, [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1], [0, 1]]);
        assert_eq!([games[5].round, games[6].round], [0, 1]);
    }

    #[test]
    fn a_gauntlet_has_the_first_engine_in_every_game() {
        assert_eq!(pairings(4, true), [[0, 1], [0, 2], [0, 3]]);
    }

    #[test]
    fn shards_split_the_games_and_keep_pairs_together() {
        let games = |shard: &str| {
            let shard: Shard = shard.parse().unwrap();
            (1..=9).filter(|&game| shard.plays(game)).collect::<Vec<_>>()
        };
        assert_eq!(["1/3", "2/3", "3/3"].map(games), [vec![1, 2, 7, 8], vec![3, 4, 9], vec![5, 6]]);
        assert!(["0/3", "4/3", "3", "1/0"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
