//! The words for moves that stand out.

use std::fmt;

use crate::Score;

/// The falls in win rate that earn each word, worst first. They are Lichess's.
const FALLS: [(f64, Label); 3] =
    [(0.15, Label::Blunder), (0.10, Label::Mistake), (0.05, Label::Inaccuracy)];
/// A move that keeps this win rate may well be a slower win that was not proved.
const STILL_WINNING: f64 = 0.9;
/// An only move is better than every other by this much win rate.
const ONLY_MOVE_LEAD: f64 = 0.25;

/// What stands out about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Label {
    /// The win rate falls by 5 points or more.
    Inaccuracy,
    /// It falls by 10.
    Mistake,
    /// It falls by 15.
    Blunder,
    /// A proved win is let go, without losing by force.
    MissedWin,
    /// Every other move is far worse.
    OnlyMove,
}

impl Label {
    pub(crate) const ALL: [Self; 5] =
        [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin, Self::OnlyMove];

    /// For a move with this score, where the best of the others has `alternative`.
    pub(super) fn of(played: Score, alternative: Score) -> Option<Self> {
        let gain = played.win_rate() - alternative.win_rate();
        if gain >= ONLY_MOVE_LEAD {
            Some(Self::OnlyMove)
        } else if alternative.is_win() && !played.is_loss() {
            (played.win_rate() < STILL_WINNING).then_some(Self::MissedWin)
        } else {
            FALLS.iter().find(|&&(fall, _)| -gain >= fall).map(|&(_, label)| label)
        }
    }

    /// Whether another move was better.
    pub fn is_fault(self) -> bool {
        self != Self::OnlyMove
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::OnlyMove => "only move",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(percent: f64) -> Score {
        let logit = (percent / (100.0 - percent)).ln();
        Score::estimate((logit * f64::from(Score::PER_LOGIT)) as i32)
    }

    #[test]
    fn a_label_follows_the_fall_in_win_rate() {
        let labels = [46.0, 44.0, 39.0, 34.0, 80.0].map(|after| Label::of(rate(after), rate(50.0)));
        let expected = [Label::Inaccuracy, Label::Mistake, Label::Blunder, Label::OnlyMove];
        assert_eq!((labels[0], &labels[1..]), (None, &expected.map(Some)[..]));
    }

    #[test]
    fn neither_a_slower_win_nor_a_quicker_loss_is_a_mistake() {
        let (win, loss) = (Score::win_in, Score::loss_in);
        assert_eq!(Label::of(win(31), win(1)), None);
        assert_eq!(Label::of(rate(93.0), win(9)), None);
        assert_eq!(Label::of(loss(2), loss(30)), None);
        assert_eq!(Label::of(rate(70.0), win(9)), Some(Label::MissedWin));
        assert_eq!(Label::of(loss(4), win(9)), Some(Label::Blunder));
    }
}
