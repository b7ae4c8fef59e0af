//! The principal-variation search.

use std::collections::VecDeque;

use super::Score;
use super::depth::Depth;
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry};
use super::worker::{MAX_PLY, Worker};
use crate::eval::{Evaluation, Evaluator};
use crate::game::{Board, Danger, Point, PointSet, Threat};
use crate::simd::InstructionSet;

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
    fn flip(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    #[inline(always)]
    fn bound(self, score: Score) -> Bound {
        match (score <= self.alpha, score >= self.beta) {
            (true, _) => Bound::AtMost,
            (_, true) => Bound::AtLeast,
            _ => Bound::Exact,
        }
    }
}

/// What is expected of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It lies on the best line, and needs an exact score.
    Principal,
    /// One move will reach beta.
    Cut,
    /// No move will reach alpha.
    All,
}

impl Kind {
    /// What is then expected after the first move.
    #[inline(always)]
    fn child(self) -> Self {
        match self {
            Self::Principal => Self::Principal,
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
    pub kind: Kind,
    pub danger: Option<Danger>,
    pub evaluation: Evaluation,
    /// Its score, or the table's where that knows better.
    pub estimate: Score,
    /// Whether the evaluation has risen since the mover's last turn.
    pub improving: bool,
    /// Extra depth for the first move.
    pub extension: Depth,
}

/// The score of a position that needs no search.
#[inline(always)]
pub(super) fn verdict(board: &mut Board) -> Option<Score> {
    if let Some(win) = board.static_win() {
        return Some(Score::win_in(board.ply() + win.plies));
    }
    (board.plies_left() < 2).then_some(Score::DRAW)
}

/// How many of the moves tried before a cut-off lose history for it.
const MAX_DEBITS: usize = 16;

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// The score of the position below the root, if it lies within the window; else a bound.
    #[inline(always)]
    pub(super) fn search(&mut self, window: Window, depth: Depth, kind: Kind) -> Score {
        self.set.run(
            #[inline(always)]
            || self.search_node(window, depth, kind),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, window: Window, depth: Depth, kind: Kind) -> Score {
        let ply = self.board.ply();

        // 1. Positions that are decided, or that leave no choice.
        if let Some(score) = verdict(&mut self.board) {
            return score;
        }
        if self.must_stop() || ply + 1 >= MAX_PLY {
            return Score::DRAW;
        }
        if self.board.strongest(!self.board.mover()) == Threat::Five {
            return self.block_four(window, depth, kind);
        }
        // No win from here is quicker than a winning four.
        if Score::win_in(ply + 3) <= window.alpha {
            return window.alpha;
        }

        // 2. What the table knows.
        let entry = self.table.probe(self.board.key(), ply);
        if let Some(entry) = entry.filter(|entry| self.settles(entry, window, depth, kind)) {
            return entry.score;
        }
        let evaluation = match entry {
            Some(entry) => entry.evaluation,
            None => self.evaluate(),
        };
        self.evaluations[ply] = evaluation.score;
        if depth <= Depth::ZERO {
            return self.search_leaf(window, evaluation);
        }

        // 3. Positions so good or so bad that the evaluation will do.
        let defences = self.board.defences();
        let mut node = Node {
            window,
            depth,
            kind,
            danger: defences.map(|(danger, _)| danger),
            evaluation,
            estimate: entry.map_or(evaluation.score, |entry| entry.estimate()),
            improving: ply < 2 || evaluation.score > self.evaluations[ply - 2],
            extension: Depth::ZERO,
        };
        if self.is_far_ahead(&node) {
            return self.score_far_ahead(&node);
        }
        if self.is_far_behind(&node) {
            return self.search_leaf(window, evaluation);
        }

        // 4. The moves to try, and how far to trust the table's.
        let (likely, spare) = match defences {
            Some((_, defences)) => (defences, PointSet::EMPTY),
            None => (self.board.candidates(), self.spare_moves()),
        };
        let first = entry.and_then(|entry| entry.best).filter(|&point| self.board.is_empty(point));
        match entry.zip(first) {
            None => node.depth = self.depth_without_table_move(&node),
            Some((entry, first)) => {
                if let Some(score) = self.test_singular(&mut node, &entry, first, likely) {
                    return score;
                }
            }
        }

        // 5. The moves themselves.
        let adjusted = Node { depth: self.depth_for_moves(&node), ..node };
        let (score, best) = self.search_moves(&adjusted, Picker::new(first, likely, spare));
        self.remember(&node, score, best);
        score
    }

    /// A four leaves nothing to judge, so its block costs no depth.
    #[inline(always)]
    fn block_four(&mut self, mut window: Window, depth: Depth, kind: Kind) -> Score {
        let ply = self.board.ply();
        self.evaluations[ply] = -self.evaluations[ply - 1];
        let depth = if depth > Depth::ZERO { depth + self.block_refund() } else { depth };
        let mut best = Score::loss_in(ply + 2);
        for block in self.board.blocks().into_iter().flatten() {
            if best < window.beta && !self.board.is_foul(block, self.board.mover()) {
                window.alpha = window.alpha.max(best);
                self.descend(block);
                best = best.max(-self.search(window.flip(), depth, kind.child()));
                self.board.undo();
            }
        }
        best
    }

    /// At the horizon, the mover stands on the evaluation unless a run of fours wins.
    #[inline(always)]
    fn search_leaf(&mut self, window: Window, evaluation: Evaluation) -> Score {
        let ply = self.board.ply();
        let mut entry = Entry {
            score: evaluation.score,
            bound: Bound::AtLeast,
            depth: Depth::ZERO,
            evaluation,
            best: None,
        };
        if evaluation.score < window.beta {
            entry.bound = Bound::Exact;
            if let Some(win) = self.win_by_fours() {
                (entry.score, entry.best) = (Score::win_in(ply + win.plies), Some(win.point));
            }
        }
        self.table.store(self.board.key(), ply, entry);
        entry.score
    }

    /// Tries the picker's moves, and returns the score with the move that earned it.
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &Node, picker: Picker) -> (Score, Option<Point>) {
        self.set.run(
            #[inline(always)]
            || self.try_moves(*node, picker),
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, mut node: Node, mut picker: Picker) -> (Score, Option<Point>) {
        let ply = self.board.ply();
        let (mut best_score, mut best) = (Score::NEGATIVE_INFINITE, None);
        let mut tried = [Point::default(); MAX_DEBITS];
        let mut count = 0;
        let (team, mut waiting) = (self.team_for(&node), VecDeque::new());

        loop {
            let all_lose = best_score.is_loss();
            let pick = match team {
                Some(team) => self.pick_unclaimed(team, &node, &mut picker, &mut waiting, all_lose),
                None => self.pick(&mut picker, all_lose),
            };
            // This guard is what makes a loss a proof.
            let Some(pick) = pick.filter(|&pick| all_lose || !self.is_too_late(&node, pick)) else {
                break;
            };
            let _claim = team.map(|team| team.claim(self.board.key_after(pick.point)));
            let score = self.search_move(&node, pick);
            if self.stopped {
                return (Score::DRAW, None);
            }
            if ply == 0 {
                self.note_root_move(pick.point, score, node.window.alpha);
            }
            if score > best_score {
                best_score = score;
                // Among moves that fail low, only the longest resistance is worth remembering.
                best = (score > node.window.alpha || score.is_loss()).then_some(pick.point);
            }
            if score >= node.window.beta || self.is_win_enough(&node, score) {
                let tried = &tried[..count.min(MAX_DEBITS)];
                self.history.learn(&self.board, pick.point, tried, node.depth, &self.parameters);
                break;
            }
            if score > node.window.alpha {
                node.window.alpha = score;
                node.depth = self.depth_after_improvement(&node);
            }
            tried[count % MAX_DEBITS] = pick.point;
            count += 1;
        }

        if best_score == Score::NEGATIVE_INFINITE {
            best_score =
                node.danger.map_or(Score::DRAW, |danger| Score::loss_in(ply + danger.plies()));
        }
        (best_score, best)
    }

    /// The first move gets the whole window. A later one must first show, in a reduced search
    /// with no window, that it may be better.
    #[inline(always)]
    pub(super) fn search_move(&mut self, node: &Node, pick: Pick) -> Score {
        let mut depth = self.depth_after_move(node, pick);
        let reduction = self.reduction(node, pick);
        let (alpha, is_principal) = (node.window.alpha, node.kind == Kind::Principal);
        let scout = Window::above(alpha).flip();

        self.descend(pick.point);
        let mut score = None;
        if reduction > Depth::ZERO {
            let reduced = -self.search(scout, depth - reduction, Kind::Cut);
            depth = depth + self.surprise(reduced, alpha);
            score = Some(reduced);
        }
        if self.may_be_best(node, score) && (pick.rank > 0 || !is_principal) {
            let kind = if is_principal { Kind::Cut } else { node.kind.child() };
            score = Some(-self.search(scout, depth, kind));
        }
        if is_principal && self.may_be_best(node, score) {
            score = Some(-self.search(node.window.flip(), depth, Kind::Principal));
        }
        self.board.undo();
        score.expect("every move is searched at least once")
    }

    /// Whether a move with this score so far needs a closer look.
    #[inline(always)]
    fn may_be_best(&self, node: &Node, score: Option<Score>) -> bool {
        score.is_none_or(|score| score > node.window.alpha && !self.is_win_enough(node, score))
    }

    #[inline(always)]
    pub(super) fn remember(&self, node: &Node, score: Score, best: Option<Point>) {
        if !self.stopped {
            let (bound, depth) = (node.window.bound(score), node.depth);
            let entry = Entry { score, bound, depth, evaluation: node.evaluation, best };
            self.table.store(self.board.key(), self.board.ply(), entry);
        }
    }
}
