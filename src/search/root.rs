//! The moves at the root, and what the search has learnt of them so far.

use super::Score;
use super::fours::Fours;
use crate::game::{Board, Danger, Point, PointSet, Threat, Win};

/// A root move, and its score when it was last searched.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub point: Point,
    pub score: Score,
}

impl From<Win> for Choice {
    fn from(win: Win) -> Self {
        Self { point: win.point, score: Score::win_in(win.plies) }
    }
}

pub(super) struct Root {
    pub iteration: u32,
    /// All that may be played.
    pub legal: PointSet,
    /// Those of them that meet the opponent's threat, if there is one.
    pub likely: PointSet,
    pub danger: Option<Danger>,
    /// Those of them that are proved to lose.
    pub lost: PointSet,
    /// The best few, best first.
    pub choices: Vec<Choice>,
    /// The best of the search that is under way.
    pub leader: Option<Choice>,
    pub fours: Fours,
}

impl Root {
    pub fn new(board: &mut Board, excluded: &[Point]) -> Self {
        let (us, them) = (board.mover(), !board.mover());
        let unforbidden: PointSet =
            board.empty_points().iter().filter(|&point| !board.is_foul(point, us)).collect();
        let allowed = unforbidden - excluded.iter().copied().collect();
        let legal = if allowed.is_empty() { unforbidden } else { allowed };

        let (danger, likely) = if board.strongest(them) == Threat::Five {
            let blocks = board.blocks().into_iter().flatten().collect();
            (None, board.points_with(them, Threat::Five) | blocks)
        } else {
            let defences = board.defences();
            (defences.map(|(danger, _)| danger), defences.map_or(legal, |(_, defences)| defences))
        };
        let likely = (likely | board.points_with(us, Threat::Five)) & legal;
        Self {
            iteration: 0,
            legal,
            likely,
            danger,
            lost: PointSet::EMPTY,
            choices: Vec::new(),
            leader: None,
            fours: Fours::Unfinished,
        }
    }

    /// The legal moves, less those that are known to lose if that leaves any.
    pub fn sensible_moves(&self) -> PointSet {
        if self.likely.is_empty() { self.legal } else { self.likely }
    }

    pub fn has_move(&self) -> bool {
        self.leader.is_some() || !self.choices.is_empty()
    }

    /// Takes in the score of a move that was searched to the end.
    pub fn note(&mut self, point: Point, score: Score, alpha: Score) {
        if score > alpha {
            self.leader = Some(Choice { point, score });
        }
        if score.is_loss() {
            self.lost.insert(point);
        }
    }

    pub fn has_one_way(&self) -> bool {
        (self.likely - self.lost).iter().count() == 1
    }

    /// Puts a choice at this place among the lines, where the ones before it stay.
    pub fn promote(&mut self, choice: Choice, place: usize, lines: usize) {
        self.choices.retain(|other| other.point != choice.point);
        self.choices.insert(place, choice);
        self.choices.truncate(lines);
    }
}
