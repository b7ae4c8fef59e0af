//! How a position ends under best play.

use crate::study::review::{outlook, title};
use crate::{Colour, Score};

/// Longer than any game, for ranking a result whose length is not known.
const UNKNOWN_PLIES: u16 = 999;

/// For the side to move, with the most plies until the five. Only an imported one may lack that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Option<u16>),
    Draw,
    Loss(Option<u16>),
}

impl Outcome {
    /// What a score proves, if anything.
    pub fn of(score: Score) -> Option<Self> {
        let plies = Some(score.plies_to_five()? as u16);
        Some(if score.is_win() { Self::Win(plies) } else { Self::Loss(plies) })
    }

    /// As a score, by which outcomes rank among each other and among estimates.
    pub fn score(self) -> Score {
        let plies = self.plies().unwrap_or(UNKNOWN_PLIES).min(UNKNOWN_PLIES).into();
        match self {
            Self::Win(_) => Score::win_in(plies),
            Self::Draw => Score::DRAW,
            Self::Loss(_) => Score::loss_in(plies),
        }
    }

    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => plies,
            Self::Draw => None,
        }
    }

    pub fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Self::Loss(_))
    }

    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    /// In words, as in `Black wins in 4`.
    pub fn outlook(self, mover: Colour) -> String {
        match self {
            Self::Draw => "draw".into(),
            Self::Win(None) => format!("{} wins", title(mover)),
            Self::Loss(None) => format!("{} wins", title(!mover)),
            _ => outlook(self.score(), mover),
        }
    }

    /// The outcome of the move that leads to this one, for its player.
    pub fn before(self) -> Self {
        self.turned(1)
    }

    /// The reverse of [`Self::before`].
    pub fn after(self) -> Self {
        self.turned(-1)
    }

    fn turned(self, more: i16) -> Self {
        let plies = self.plies().map(|plies| plies.saturating_add_signed(more));
        match self {
            Self::Win(_) => Self::Loss(plies),
            Self::Draw => Self::Draw,
            Self::Loss(_) => Self::Win(plies),
        }
    }

    /// Whether this is the same result with a closer bound on its length.
    pub(crate) fn is_shorter_than(self, other: Self) -> bool {
        let plies = |outcome: Self| outcome.plies().unwrap_or(u16::MAX);
        self.name() == other.name() && plies(self) < plies(other)
    }
}
