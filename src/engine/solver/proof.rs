//! A forced win, with every defence.

use std::iter::successors;
use std::sync::Arc;

use crate::game::Point;

/// How the game is won from some position. Positions that are reached in several ways share one.
#[derive(Clone, Debug, Default)]
pub struct Proof {
    plies: usize,
    branches: Vec<Branch>,
    otherwise: Option<Branch>,
}

/// A move, and how the game is won after it.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The move.
    pub point: Point,
    /// It has no moves if the game is over.
    pub proof: Arc<Proof>,
}

impl Proof {
    pub(super) fn new(mut branches: Vec<Branch>, otherwise: Option<Branch>) -> Self {
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.proof.plies));
        let longest = branches.iter().chain(&otherwise).map(|branch| branch.proof.plies + 1).max();
        Self { plies: longest.unwrap_or(0), branches, otherwise }
    }

    /// The same, with a shorter proof of the position after these moves, unless it has one.
    pub(super) fn with(&self, moves: &[Point], shorter: Self) -> Self {
        let Some((&first, rest)) = moves.split_first() else {
            return if shorter.plies < self.plies { shorter } else { self.clone() };
        };
        let mut branches = self.branches.clone();
        if let Some(branch) = branches.iter_mut().find(|branch| branch.point == first) {
            branch.proof = branch.proof.with(rest, shorter).into();
        }
        Self::new(branches, self.otherwise.clone())
    }

    /// The most moves until the five, that one included. A four that Black can block only by a
    /// foul ends the game with that foul.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The winner's move, or else each move of the loser that meets the threat, longest first.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// One of the loser's other moves, which all lose to the same fours as this one. It is left
    /// out where they merely ignore a four that has a block.
    pub fn otherwise(&self) -> Option<&Branch> {
        self.otherwise.as_ref()
    }

    /// The branch that lasts longest.
    pub fn main_branch(&self) -> Option<&Branch> {
        let mut branches = self.branches.iter().chain(&self.otherwise);
        branches.find(|branch| branch.proof.plies + 1 == self.plies)
    }

    /// The game with the longest defence, in [`Proof::plies`] moves.
    pub fn line(&self) -> Vec<Point> {
        let branches = successors(self.main_branch(), |branch| branch.proof.main_branch());
        branches.map(|branch| branch.point).collect()
    }
}
