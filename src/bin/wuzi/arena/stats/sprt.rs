//! The generalised sequential probability ratio test, over pairs and in logistic Elo.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Pairs;
use super::elo::expected_score;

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
pub enum Decision {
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
    pub accepted: Option<Decision>,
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
            (llr <= lower).then_some(Decision::H0).or((llr >= upper).then_some(Decision::H1));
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
