//! What the solver can be asked, and what it answers.

use super::Proof;
use crate::game::Point;

/// The moves by which a win may come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// VCF: every move is a four.
    Fours,
    /// VCT: every move is a four, or leaves a VCF that the defender must meet.
    Threats,
    /// Quiet moves too. Only this kind looks for a loss or a draw.
    #[default]
    Any,
}

/// What to find out about a position.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// The kind of win.
    pub by: Kind,
    /// Whether to go on until no shorter win of that kind is left.
    pub shortest: bool,
    /// Whether to find every first move that wins.
    pub all: bool,
    /// Whether to look only for the opponent's win of that kind, which is the mover's loss. This
    /// tells whether the move that led to the position wins. It does not go with `all`.
    pub for_opponent: bool,
}

/// What is proved for the mover.
#[derive(Clone, Debug, Default)]
pub enum Answer {
    /// The mover wins against every defence.
    Win(Proof),
    /// Every move loses.
    Loss(Proof),
    /// Neither side can force a win.
    Draw,
    /// The mover, or [its opponent](Question::for_opponent), has no win of the kind asked for.
    NoWin,
    /// The limits were reached first.
    #[default]
    Unknown,
}

impl Answer {
    /// The proof of a win or a loss.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Win(proof) | Self::Loss(proof) => Some(proof),
            _ => None,
        }
    }
}

/// All that the solver found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// What is proved.
    pub answer: Answer,
    /// Whether the winner is proved to have no shorter win of the kind.
    pub is_shortest: bool,
    /// Whether the mover is proved to have no VCF.
    pub fours_ruled_out: bool,
    /// The first moves, if they were [asked for](Question::all).
    pub first_moves: Option<FirstMoves>,
    /// The number of moves made on the board.
    pub nodes: u64,
    /// The length of the longest line that was looked at.
    pub depth: usize,
}

/// The first moves that win or still might, row by row. All others are proved not to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FirstMoves {
    /// Those that are proved to win.
    pub winning: Vec<Point>,
    /// Those that the limits left open.
    pub undecided: Vec<Point>,
}
