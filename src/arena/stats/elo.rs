//! A score, and the difference in rating that it implies.

use serde::Serialize;

use super::tally::{Pairs, SampleGroup, Samples, Tally};

/// Fewer samples than this say too little about the spread.
pub const MIN_SAMPLES: u64 = 5;

/// 95% of Student's distribution lies within this many deviations of its mean.
pub fn student_95(freedom: f64) -> f64 {
    distrs::StudentsT::ppf(0.975, freedom)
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
    /// The wins, losses and draws are of all games. Elo and its interval leave out repeats.
    pub fn rating(&self) -> Rating {
        let [losses, draws, wins] = self.games;
        let samples = self.samples();
        let score = samples.points() / samples.games();
        let [elo_low, elo_high] = interval(&samples).map_or([None; 2], |ends| ends.map(elo));
        Rating { wins, losses, draws, pairs: self.pairs, elo: elo(score), elo_low, elo_high }
    }
}

/// Where the true score lies. Samples that are all alike do not tell.
fn interval(samples: &Samples) -> Option<[f64; 2]> {
    let (count, score) = (samples.count() as f64, samples.points() / samples.games());
    let squares = |group: SampleGroup| group.count * (group.points - group.games * score).powi(2);
    let variance = samples.groups().map(squares).sum::<f64>() * count / (count - 1.0);
    let margin = student_95(count - 1.0) * variance.sqrt() / samples.games();
    (samples.count() >= MIN_SAMPLES && variance > 0.0).then_some([score - margin, score + margin])
}

#[cfg(test)]
mod tests {
    use super::super::tally::Fingerprint;
    use super::*;

    fn tally(pairs: Pairs) -> Tally {
        let mut tally = Tally::default();
        let results = (0..).zip(pairs).flat_map(|(half, count)| vec![half; count as usize]);
        for (pair, half_points) in results.enumerate() {
            tally.add(pair, Fingerprint(2 * pair as u64), half_points / 2);
            tally.add(pair, Fingerprint(2 * pair as u64 + 1), half_points - half_points / 2);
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
        (0..100).for_each(|pair| {
            tally.add(pair, Fingerprint(pair as u64), if pair < 60 { 2 } else { 0 })
        });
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
