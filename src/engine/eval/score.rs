//! Scores, and the one place that converts win distances.

use std::fmt;
use std::ops::Neg;

/// The worth of a position to the mover: an estimate, or a proved win or loss.
///
/// It prints as `35`, as `+M7` for a win in seven plies, or as `-M6` for a loss in six.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    /// Even chances, or a draw.
    pub const DRAW: Self = Self(0);
    /// This many points of an estimate multiply the odds of winning by e.
    pub(crate) const PER_LOGIT: i32 = 200;
    pub(crate) const INFINITE: Self = Self(Self::FIVE + 1);
    pub(crate) const NEGATIVE_INFINITE: Self = Self(-Self::FIVE - 1);

    const FIVE: i32 = 30_000;
    const SLOWEST_WIN: i32 = Self::FIVE - 1000;
    const MAX_ESTIMATE: i32 = 2000;

    /// An estimate, clamped so that it can never pass for a proof.
    #[inline]
    pub(crate) fn estimate(points: i32) -> Self {
        Self(points.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    #[inline]
    pub(crate) fn win_in(plies: usize) -> Self {
        Self(Self::FIVE - plies as i32)
    }

    #[inline]
    pub(crate) fn loss_in(plies: usize) -> Self {
        -Self::win_in(plies)
    }

    /// The score of a proof of this length. A score counts to the five, which comes a ply after a
    /// forced foul.
    #[inline]
    pub(crate) fn proved_win(plies: usize) -> Self {
        Self::win_in(plies | 1)
    }

    /// The same for the side that loses.
    #[inline]
    pub(crate) fn proved_loss(plies: usize) -> Self {
        Self::loss_in(plies.next_multiple_of(2))
    }

    /// The score as a number. Estimates lie within 2,000 of zero, and proofs beyond 29,000.
    #[inline]
    pub fn points(self) -> i32 {
        self.0
    }

    /// Whether the mover has a proved win.
    #[inline]
    pub fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    /// Whether the opponent has a proved win.
    #[inline]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// For a proved win or loss, the most plies until the five, that move included.
    pub fn plies_to_five(self) -> Option<usize> {
        self.is_proof().then(|| (Self::FIVE - self.0.abs()).max(0) as usize)
    }

    /// The mover's expected result, from 0 for a loss to 1 for a win.
    pub fn win_rate(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(Self::PER_LOGIT)).exp())
    }

    #[inline]
    pub(crate) fn is_proof(self) -> bool {
        self.0.abs() >= Self::SLOWEST_WIN
    }

    #[inline]
    pub(crate) fn plus(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }

    #[inline]
    pub(crate) fn minus(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }

    /// Packs the score with its win distance counted from the node at `ply`, not from the root.
    #[inline]
    pub(crate) fn pack(self, ply: usize) -> i16 {
        self.nearer_by(ply as i32).0 as i16
    }

    #[inline]
    pub(crate) fn unpack(packed: i16, ply: usize) -> Self {
        Self(packed.into()).nearer_by(-(ply as i32))
    }

    #[inline]
    fn nearer_by(self, plies: i32) -> Self {
        if self.is_proof() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_five() {
            Some(plies) if self.is_win() => format!("+M{plies}"),
            Some(plies) => format!("-M{plies}"),
            None => self.0.to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_win_keeps_its_distance_from_the_node() {
        assert_eq!(Score::unpack(Score::win_in(9).pack(4), 6), Score::win_in(11));
        assert_eq!(Score::unpack(Score::loss_in(8).pack(4), 2), Score::loss_in(6));
        assert_eq!(Score::unpack(Score::estimate(35).pack(4), 2), Score::estimate(35));
    }

    #[test]
    fn scores_print_as_managers_expect() {
        let scores = [Score::win_in(7), Score::loss_in(6), Score::estimate(-35)];
        assert_eq!(scores.map(|score| score.to_string()), ["+M7", "-M6", "-35"]);
    }

    #[test]
    fn no_estimate_is_a_proof() {
        assert!(!Score::estimate(i32::MAX).is_proof() && !Score::estimate(i32::MIN).is_proof());
    }
}
