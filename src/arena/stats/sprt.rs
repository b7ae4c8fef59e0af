//! The generalised sequential probability ratio test, over pairs and in logistic Elo.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::elo::expected_score;
use super::tally::Pairs;

/// The share of a pair's points that each entry of [`Pairs`] stands for.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The count given to a result that has not been seen, since it is still possible.
const UNSEEN: f64 = 1e-3;

/// A test of H0, a gain of `elo0`, against H1, a gain of `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio. The test ends when it leaves the two bounds.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self> {
        ensure!(
            -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0,
            "ELO0 must be below ELO1, both within 1000 of 0"
        );
        let is_rate = |rate: f64| 0.0 < rate && rate < 0.5;
        ensure!(is_rate(alpha) && is_rate(beta), "the error rates must lie between 0 and 0.5");
        Ok(Self { elo0, elo1, alpha, beta })
    }

    pub fn state(self, pairs: Pairs) -> SprtState {
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let fit = |elo| log_likelihood(counts, expected_score(elo));
        let llr = if pairs == Pairs::default() { 0.0 } else { fit(self.elo1) - fit(self.elo0) };
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1));
        SprtState { test: self, llr, lower, upper, accepted }
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution that has this mean.
///
/// That distribution divides each observed share by `1 + tilt * (score - mean)`, where `tilt` is
/// the Lagrange multiplier. Its mean falls as `tilt` grows, so bisection finds it.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip(SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let tilt = low.midpoint(high);
        let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    let tilt = low.midpoint(high);
    -terms().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// The values come from maximising both likelihoods with SciPy's general optimiser.
    #[test]
    fn the_ratio_matches_a_direct_maximisation() {
        let cases = [
            ([3, 7, 20, 13, 7], 0.0, 20.0, 1.07026, None),
            ([120, 14, 310, 9, 101], -5.0, 10.0, -2.68115, None),
            ([1000, 2000, 4000, 2100, 1100], 0.0, 5.0, 3.59936, Some(Hypothesis::H1)),
        ];
        for (pairs, elo0, elo1, llr, accepted) in cases {
            let state = Sprt::new(elo0, elo1, 0.05, 0.05).unwrap().state(pairs);
            assert!((state.llr - llr).abs() < 1e-4, "{pairs:?} gives {}", state.llr);
            assert_eq!(state.accepted, accepted);
        }
    }

    #[test]
    fn a_few_lucky_pairs_decide_nothing() {
        let sprt = Sprt::new(0.0, 20.0, 0.05, 0.05).unwrap();
        for pairs in [[0; 5], [0, 0, 0, 0, 10], [10, 0, 0, 0, 0], [0, 0, 10, 0, 0]] {
            assert_eq!(sprt.state(pairs).accepted, None, "{pairs:?}");
        }
    }

    /// How often the test accepts H1 when the first engine is this much stronger. As in real
    /// games, draws are rare and the opening decides half of the pairs.
    fn acceptance_rate(sprt: Sprt, elo: f64) -> f64 {
        const RUNS: usize = 2000;
        let lead = expected_score(elo) - 0.5;
        let cumulative = [0.22, 0.25, 0.75, 0.78].map(|share| share - lead);
        let mut random = Random::new(1);
        let mut run = || {
            let mut pairs = Pairs::default();
            loop {
                let luck = random.bits() as f64 / u64::MAX as f64;
                pairs[cumulative.partition_point(|&share| share < luck)] += 1;
                if let Some(decision) = sprt.state(pairs).accepted {
                    return decision;
                }
            }
        };
        (0..RUNS).filter(|_| run() == Hypothesis::H1).count() as f64 / RUNS as f64
    }

    #[test]
    fn the_error_rates_are_as_promised() {
        let sprt = Sprt::new(0.0, 40.0, 0.05, 0.1).unwrap();
        let (alpha, beta) = (acceptance_rate(sprt, 0.0), 1.0 - acceptance_rate(sprt, 40.0));
        println!("alpha {alpha}, beta {beta}");
        assert!((0.035..0.06).contains(&alpha), "alpha is {alpha}");
        assert!((0.075..0.115).contains(&beta), "beta is {beta}");
    }
}
