//! What the search knows and expects of one position.

use super::Score;
use super::depth::Depth;
use super::table::Bound;
use crate::engine::eval::Evaluation;
use crate::game::Danger;

/// The scores that matter. A result at or beyond an end is only a bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score::NEGATIVE_INFINITE, beta: Score::INFINITE };

    /// Asks only whether the score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha.plus(1) }
    }

    /// As the opponent sees it.
    #[inline(always)]
    pub fn flip(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    #[inline(always)]
    pub fn bound(self, score: Score) -> Bound {
        match (score <= self.alpha, score >= self.beta) {
            (true, _) => Bound::Upper,
            (_, true) => Bound::Lower,
            _ => Bound::Exact,
        }
    }
}

/// What is expected of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeType {
    /// It lies on the principal variation, and needs an exact score.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will reach alpha.
    All,
}

impl NodeType {
    /// What is then expected after the first move.
    #[inline(always)]
    pub fn child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub window: Window,
    pub depth: Depth,
    pub node_type: NodeType,
    pub danger: Option<Danger>,
    pub evaluation: Evaluation,
    /// Its corrected score, or the table's where that knows better.
    pub estimate: Score,
    /// Whether the evaluation has risen since the mover's last turn.
    pub improving: bool,
    /// Whether its lines are still short enough to be extended.
    pub may_extend: bool,
    /// Extra depth for the first move.
    pub extension: Depth,
}

impl Node {
    /// A node with no threat to meet, of which only the evaluation is known.
    #[inline(always)]
    pub fn new(window: Window, depth: Depth, node_type: NodeType, evaluation: Evaluation) -> Self {
        Self {
            window,
            depth,
            node_type,
            danger: None,
            evaluation,
            estimate: evaluation.score,
            improving: true,
            may_extend: true,
            extension: Depth::ZERO,
        }
    }
}
