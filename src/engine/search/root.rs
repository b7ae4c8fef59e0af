//! The moves at the root, and what the search has learnt of them so far.

use super::Score;
use super::effort::Effort;
use super::quiescence::VcfResult;
use crate::game::{Board, Danger, Point, PointSet, Threat, Win};

/// A root move, and its score when it was last searched.
#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub point: Point,
    pub score: Score,
}

impl From<Win> for RootMove {
    fn from(win: Win) -> Self {
        Self { point: win.point, score: Score::win_in(win.plies) }
    }
}

pub(super) struct Root {
    pub iteration: u32,
    /// The length of the longest line in this iteration.
    pub deepest_ply: usize,
    /// All that may be played.
    pub legal: PointSet,
    /// Those of them that meet the opponent's threat, if there is one.
    pub likely: PointSet,
    pub danger: Option<Danger>,
    /// Those of them that are proved to lose.
    pub lost: PointSet,
    /// The best few, best first.
    pub best_moves: Vec<RootMove>,
    /// The best of the search that is under way.
    pub leader: Option<RootMove>,
    pub vcf: VcfResult,
    pub effort: Effort,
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
            deepest_ply: 0,
            legal,
            likely,
            danger,
            lost: PointSet::EMPTY,
            best_moves: Vec::new(),
            leader: None,
            vcf: VcfResult::Unfinished,
            effort: Effort::NONE,
        }
    }

    /// The legal moves, less those that are known to lose if that leaves any.
    pub fn sensible_moves(&self) -> PointSet {
        if self.likely.is_empty() { self.legal } else { self.likely }
    }

    /// Without a limit, chains of threats would extend one another for ever.
    #[inline(always)]
    pub fn may_extend(&self, ply: usize) -> bool {
        ply < 2 * self.iteration as usize + 4
    }

    pub fn has_move(&self) -> bool {
        self.leader.is_some() || !self.best_moves.is_empty()
    }

    /// Takes in the score of a move that was searched to the end.
    pub fn note(&mut self, point: Point, score: Score, alpha: Score) {
        if score > alpha {
            self.leader = Some(RootMove { point, score });
        }
        if score.is_loss() {
            self.lost.insert(point);
        }
    }

    pub fn has_one_way(&self) -> bool {
        (self.likely - self.lost).iter().count() == 1
    }

    /// Puts a choice at this place among the lines, where the ones before it stay.
    pub fn promote(&mut self, root_move: RootMove, place: usize, lines: usize) {
        self.best_moves.retain(|other| other.point != root_move.point);
        // Those behind it have older estimates, which must not outrank it if the search ends now.
        for later in &mut self.best_moves[place..] {
            if !later.score.is_proof() && !root_move.score.is_proof() {
                later.score = later.score.min(root_move.score);
            }
        }
        self.best_moves.insert(place, root_move);
        self.best_moves.truncate(lines);
    }

    /// Drops the runners-up that have been refuted since they got their scores.
    pub fn drop_refuted(&mut self) {
        let best = self.best_moves[0].point;
        self.best_moves.retain(|&RootMove { point, score }| {
            point == best || score.is_loss() || !self.lost.contains(point)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{points, position};

    #[test]
    fn an_old_score_neither_outranks_a_new_one_nor_outlives_a_refutation() {
        let mut root = Root::new(&mut Board::new(&position(Rule::Freestyle, "h8")), &[]);
        let moves = points("g7g8g9");
        let root_move = |place: usize, score| RootMove { point: moves[place], score };
        root.best_moves = (0..3).map(|place| root_move(place, Score::estimate(100))).collect();

        root.note(moves[0], Score::loss_in(8), Score::DRAW);
        root.promote(root_move(1, Score::estimate(30)), 0, 3);
        root.drop_refuted();
        let left =
            root.best_moves.iter().map(|root_move| (root_move.point, root_move.score.points()));
        assert_eq!(Vec::from_iter(left), [(moves[1], 30), (moves[2], 30)]);
    }
}
