//! A score, and the difference in rating that it implies.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Pairs;

/// 95% of a normal distribution lies within this many deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;

/// One engine's results.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins: the games by their half points.
    games: [u64; 3],
    pairs: Pairs,
    /// The half points of each game whose partner is unplayed or does not count, by pair.
    singles: BTreeMap<usize, usize>,
}

/// A tally as it is reported. An Elo figure is absent where it is unknown or infinite.
#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub pairs: Pairs,
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
}

/// The expected score of a player who is this much stronger.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

impl Tally {
    pub fn add(&mut self, pair: usize, half_points: usize) {
        self.games[half_points] += 1;
        match self.singles.remove(&pair) {
            Some(partner) => self.pairs[partner + half_points] += 1,
            None => _ = self.singles.insert(pair, half_points),
        }
    }

    pub fn pairs(&self) -> Pairs {
        self.pairs
    }

    pub fn rating(&self) -> Rating {
        let [losses, draws, wins] = self.games;
        let games = (losses + draws + wins) as f64;
        let score = (wins as f64 + draws as f64 / 2.0) / games;
        // Samples that are all alike say nothing about the spread.
        let margin =
            Some(Z_95 * self.squared_deviations(score).sqrt() / games).filter(|&m| m > 0.0);
        Rating {
            wins,
            losses,
            draws,
            pairs: self.pairs,
            elo: elo(score),
            elo_low: margin.and_then(|margin| elo(score - margin)),
            elo_high: margin.and_then(|margin| elo(score + margin)),
        }
    }

    /// The sum, over pairs and single games, of the squared distance from the expected points.
    fn squared_deviations(&self, score: f64) -> f64 {
        let square =
            |half_points: usize, games: f64| (half_points as f64 / 2.0 - games * score).powi(2);
        let pairs = (0..).zip(self.pairs).map(|(half, count)| count as f64 * square(half, 2.0));
        pairs.chain(self.singles.values().map(|&half| square(half, 1.0))).sum()
    }
}
