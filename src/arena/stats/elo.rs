//! A score, and the difference in rating that it implies.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Pairs;

/// Fewer samples than this say too little about the spread.
const MIN_SAMPLES: u64 = 5;

/// 95% of Student's distribution lies within this many deviations of its mean. The series is
/// Cornish and Fisher's, which is within 0.001 from four degrees of freedom.
fn student_95(freedom: f64) -> f64 {
    let terms = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    terms.iter().rev().fold(0.0, |sum, term| sum / freedom + term)
}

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
        let margin = self.margin(score).map(|points| points / games);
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

    /// Half the width of the interval, in points. Samples that are all alike give none.
    fn margin(&self, score: f64) -> Option<f64> {
        let samples = self.pairs.iter().sum::<u64>() + self.singles.len() as u64;
        let freedom = samples as f64 - 1.0;
        let variance = self.squared_deviations(score) * samples as f64 / freedom;
        (samples >= MIN_SAMPLES && variance > 0.0).then(|| student_95(freedom) * variance.sqrt())
    }

    /// The sum, over pairs and single games, of the squared distance from the expected points.
    fn squared_deviations(&self, score: f64) -> f64 {
        let square =
            |half_points: usize, games: f64| (half_points as f64 / 2.0 - games * score).powi(2);
        let pairs = (0..).zip(self.pairs).map(|(half, count)| count as f64 * square(half, 2.0));
        pairs.chain(self.singles.values().map(|&half| square(half, 1.0))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: Pairs) -> Tally {
        let mut tally = Tally::default();
        let results = (0..).zip(pairs).flat_map(|(half, count)| vec![half; count as usize]);
        for (pair, half_points) in results.enumerate() {
            tally.add(pair, half_points / 2);
            tally.add(pair, half_points - half_points / 2);
        }
        tally
    }

    fn figures(tally: &Tally) -> [Option<f64>; 3] {
        let Rating { elo, elo_low, elo_high, .. } = tally.rating();
        [elo, elo_low, elo_high].map(|elo| elo.map(|elo| (elo * 100.0).round() / 100.0))
    }

    /// The values are SciPy's t interval for the mean of the pairs' scores.
    #[test]
    fn the_interval_is_over_pairs() {
        assert_eq!(figures(&tally([3, 7, 20, 13, 7])), [48.96, -4.18, 104.5].map(Some));
        assert_eq!(figures(&tally([2, 0, 40, 0, 58])), [219.87, 169.83, 279.62].map(Some));
    }

    /// 60 wins in 100 give 0.6 +- 1.984 * sqrt(0.6 * 0.4 / 99).
    #[test]
    fn games_without_a_partner_are_samples_of_their_own() {
        let mut tally = Tally::default();
        (0..100).for_each(|pair| tally.add(pair, if pair < 60 { 2 } else { 0 }));
        assert_eq!(figures(&tally), [70.44, 1.6, 145.29].map(Some));
    }

    #[test]
    fn what_is_unknown_or_infinite_is_absent() {
        assert_eq!(figures(&Tally::default()), [None; 3]);
        assert_eq!(figures(&tally([0, 0, 0, 0, 5])), [None; 3]);
        assert_eq!(figures(&tally([0, 0, 5, 0, 0])), [Some(0.0), None, None]);
        assert_eq!(figures(&tally([0, 2, 0, 2, 0])), [Some(0.0), None, None]);
        assert!(matches!(figures(&tally([0, 0, 1, 0, 4])), [Some(_), Some(_), None]));
    }
}
