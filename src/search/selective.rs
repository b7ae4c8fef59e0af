//! Each decision to search a position less deeply, or more.

use super::Score;
use super::depth::Depth;
use super::node::{Kind, Node, Window};
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::eval::{Evaluation, Evaluator, RATING_PER_LOGIT};
use crate::game::{Point, PointSet, Threat};
use crate::simd::InstructionSet;

/// The base-two logarithm in 64ths, by straight lines between the powers of two.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2();
    (whole as i32 - 1) * 64 + ((number.max(1) * 64) >> whole)
}

impl Node {
    /// How much sharper than usual the position is, or if negative, how much calmer.
    #[inline(always)]
    fn sharpness(&self) -> i32 {
        i32::from(self.evaluation.doubt) - i32::from(Evaluation::USUAL_DOUBT)
    }

    /// A margin that grows by this many 64ths for each step of sharpness.
    #[inline(always)]
    fn widen(&self, margin: i32, per_step: i32) -> i32 {
        (margin * (64 + self.sharpness() * per_step).max(8) / 64).max(0)
    }
}

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// Whether the table's score can stand for this search.
    #[inline(always)]
    pub(super) fn settles(&self, entry: &Entry, window: Window, depth: Depth, kind: Kind) -> bool {
        let is_beyond = entry.is_at_least(window.beta) || entry.is_at_most(window.alpha);
        let settles = if entry.is_proof() {
            // Unless we are looking for a quicker one.
            if entry.score.is_win() {
                entry.score > window.alpha
            } else {
                entry.score < window.beta
            }
        } else if depth <= Depth::ZERO {
            is_beyond || entry.bound == Bound::Exact
        } else {
            is_beyond && entry.depth >= depth && kind != Kind::Principal
        };
        settles && self.parameters.selective
    }

    /// Reverse futility: so far above beta, that some move will hold it.
    #[inline(always)]
    pub(super) fn is_far_ahead(&self, node: &Node) -> bool {
        let tuned = &self.parameters;
        let margin = tuned.futility_margin + node.depth.times(tuned.futility_per_ply)
            - i32::from(node.improving) * tuned.futility_improving
            + i32::from(node.danger.is_some()) * tuned.futility_danger;
        tuned.selective
            && node.kind != Kind::Principal
            && !node.window.beta.is_loss()
            && node.estimate.minus(node.widen(margin, tuned.futility_doubt)) >= node.window.beta
    }

    /// An estimate that no search has checked is trusted only part of the way beyond beta.
    #[inline(always)]
    pub(super) fn score_far_ahead(&self, node: &Node) -> Score {
        let lead = node.estimate.points() - node.window.beta.points();
        node.window.beta.plus(lead * self.parameters.futility_trust / 64)
    }

    /// Razoring: so far below alpha, so near the horizon, that only a win by fours would help.
    #[inline(always)]
    pub(super) fn is_far_behind(&self, node: &Node) -> bool {
        let tuned = &self.parameters;
        let margin = tuned.razor_margin + node.depth.times(tuned.razor_per_ply);
        tuned.selective
            && node.kind != Kind::Principal
            && node.depth <= Depth::plies(3)
            && node.estimate.plus(node.widen(margin, tuned.razor_doubt)) <= node.window.alpha
    }

    /// One proved win will do. Later iterations look for a quicker one.
    #[inline(always)]
    pub(super) fn is_win_enough(&self, node: &Node, score: Score) -> bool {
        score.is_win() && score > node.window.alpha && self.parameters.selective
    }

    /// The points far from every stone.
    #[inline(always)]
    pub(super) fn spare_moves(&self) -> PointSet {
        if self.parameters.selective {
            self.board.empty_points() - self.board.candidates()
        } else {
            PointSet::EMPTY
        }
    }

    /// A node that mattered would have left a move in the table.
    #[inline(always)]
    pub(super) fn depth_without_table_move(&self, node: &Node) -> Depth {
        let applies =
            self.parameters.selective && node.kind != Kind::All && node.depth >= Depth::plies(3);
        node.depth - Depth(i32::from(applies) * self.parameters.reduction_unknown)
    }

    /// Extends the table's move if no other comes near it at half the depth. If another even
    /// reaches beta, two moves do, and the score to cut off with is returned.
    #[inline(always)]
    pub(super) fn test_singular(
        &mut self,
        node: &mut Node,
        entry: &Entry,
        first: Point,
        mut others: PointSet,
    ) -> Option<Score> {
        let tuned = &self.parameters;
        let is_worth_testing = tuned.selective
            && node.depth >= Depth(tuned.singular_depth)
            && entry.depth >= node.depth - Depth::plies(3)
            && entry.bound != Bound::AtMost
            && !entry.score.is_proof()
            && self.may_extend();
        if !is_worth_testing {
            return None;
        }
        let bar = entry.score.minus(node.depth.times(tuned.singular_margin_per_ply));
        let kind = if node.kind == Kind::Cut { Kind::Cut } else { Kind::All };
        let test =
            Node { window: Window::above(bar.minus(1)), depth: node.depth.half(), kind, ..*node };
        others.remove(first);
        let (score, _) = self.search_moves(&test, Picker::new(None, others, PointSet::EMPTY));
        if score < bar {
            node.extension = Depth(self.parameters.singular_extension);
        }
        (score >= bar && bar >= node.window.beta).then_some(bar)
    }

    /// Without a limit, chains of threats would extend one another for ever.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        self.board.ply() < 2 * self.root.iteration as usize + 4
    }

    #[inline(always)]
    pub(super) fn block_refund(&self) -> Depth {
        Depth(
            i32::from(self.parameters.selective && self.may_extend())
                * self.parameters.refund_block,
        )
    }

    /// Calm positions need less depth, and so do those that look well above beta.
    #[inline(always)]
    pub(super) fn depth_for_moves(&self, node: &Node) -> Depth {
        let tuned = &self.parameters;
        if !tuned.selective || node.kind == Kind::Principal || node.window.beta.is_loss() {
            return node.depth;
        }
        let lead = (node.estimate.points() - node.window.beta.points()).clamp(0, 300);
        let calm = (-node.sharpness()).max(0);
        node.depth - Depth(lead * tuned.reduction_ahead / 200 + calm * tuned.reduction_calm)
    }

    /// Once a good move is found, a better one is less likely.
    #[inline(always)]
    pub(super) fn depth_after_improvement(&self, node: &Node) -> Depth {
        let applies =
            self.parameters.selective && self.board.ply() > 0 && node.depth > Depth::plies(2);
        node.depth - Depth(i32::from(applies) * self.parameters.reduction_improved)
    }

    /// The extra depth for a reduced move that came out far above alpha.
    #[inline(always)]
    pub(super) fn surprise(&self, score: Score, alpha: Score) -> Depth {
        let lead = (score.points() - alpha.points()).clamp(0, 200);
        Depth(lead * i32::from(self.may_extend()) * self.parameters.refund_surprise / 200)
    }

    /// Whether to skip this move and all after it.
    #[inline(always)]
    pub(super) fn is_too_late(&self, node: &Node, pick: Pick) -> bool {
        let (tuned, depth) = (&self.parameters, node.depth);
        let sixteenths = tuned.move_count
            + depth.times(tuned.move_count_per_ply + depth.times(tuned.move_count_per_square));
        let sixteenths = node.widen(sixteenths, tuned.move_count_doubt);
        let share = if node.improving { 64 } else { tuned.move_count_worsening };
        tuned.selective
            && (pick.rank as i32 * 16 * 64 >= sixteenths * share
                || pick.gap > tuned.rating_gap + depth.times(tuned.rating_gap_per_ply))
    }

    /// A threat leaves so few answers that the line is cheap to deepen.
    #[inline(always)]
    pub(super) fn depth_after_move(&self, node: &Node, pick: Pick) -> Depth {
        let tuned = &self.parameters;
        let mut depth = node.depth - Depth::PLY;
        if tuned.selective && node.danger.is_some() {
            depth = depth + Depth(tuned.refund_danger);
        }
        if tuned.selective && pick.rank == 0 && self.may_extend() {
            depth = depth + Depth(tuned.refund_first) + node.extension;
        }
        depth
    }

    /// Late-move reductions: the less likely a move is to matter, the shallower its first search.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, pick: Pick) -> Depth {
        let tuned = &self.parameters;
        if !tuned.selective || pick.rank == 0 || node.depth <= Depth::PLY {
            return Depth::ZERO;
        }
        let doublings = (log2(node.depth.0) - log2(Depth::PLY.0)) * log2(pick.rank as i32 + 1);
        let behind = (node.window.alpha.points() - node.estimate.points()).clamp(-200, 400);
        let by_kind = match node.kind {
            Kind::Principal => tuned.reduction_principal,
            Kind::Cut => tuned.reduction_cut_node,
            Kind::All => 0,
        };
        let by_threat = match self.board.threat(pick.point, self.board.mover()) {
            Threat::Quiet => 0,
            Threat::Three | Threat::DoubleThree => tuned.reduction_three,
            _ => tuned.reduction_four,
        };
        Depth(
            tuned.reduction
                + doublings * tuned.reduction_late / (64 * 64)
                + pick.gap * tuned.reduction_rating / RATING_PER_LOGIT
                + behind * tuned.reduction_behind / 200
                + node.sharpness() * tuned.reduction_doubt
                + by_kind
                + by_threat
                + i32::from(!node.improving) * tuned.reduction_worsening
                + i32::from(node.danger.is_some()) * tuned.reduction_in_danger,
        )
    }
}
