//! How deeply the games are searched.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// One game in this many is a deep one.
const DEEP_GAMES: u64 = 16;

/// The nodes for each move. It reads as `160,2000`, or as one number for all games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nodes {
    pub usual: u64,
    pub deep: u64,
}

impl Nodes {
    pub fn all(nodes: u64) -> Self {
        Self { usual: nodes, deep: nodes }
    }

    /// For the game with this number in its league. The first is deep, so that every set has one.
    pub(super) fn of_game(self, number: u64) -> u64 {
        if number.is_multiple_of(DEEP_GAMES) { self.deep } else { self.usual }
    }
}

impl FromStr for Nodes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (usual, deep) = text.split_once(',').unwrap_or((text, text));
        let (usual, deep) = (usual.trim().parse().ok().zip(deep.trim().parse().ok()))
            .context("give one number, or two as in 160,2000")?;
        ensure!(usual > 0, "a move needs at least one node");
        ensure!(usual <= deep, "the second number is for the deep games, so it cannot be less");
        Ok(Self { usual, deep })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_number_is_for_all_games_and_a_second_for_the_deep_ones() {
        assert_eq!("5000".parse::<Nodes>().unwrap(), Nodes { usual: 5000, deep: 5000 });
        assert_eq!("160, 2000".parse::<Nodes>().unwrap(), Nodes { usual: 160, deep: 2000 });
        for wrong in ["", "0", "0,2000", "160,", "1,2,3", "2000,160"] {
            assert!(wrong.parse::<Nodes>().is_err(), "{wrong}");
        }
    }
}
