//! Each decision to search a position less deeply, or more. They need only the tuned parameters.

use super::depth::Depth;
use super::node::{Node, NodeType, Window};
use super::picker::Pick;
use super::table::{Bound, Entry};
use super::{Parameters, Score};
use crate::engine::eval::{Evaluation, LOGIT_UNIT};
use crate::game::Threat;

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
        i32::from(self.evaluation.uncertainty) - i32::from(Evaluation::USUAL_UNCERTAINTY)
    }

    /// A margin that grows by this many 64ths for each step of sharpness.
    #[inline(always)]
    fn widen(&self, margin: i32, per_step: i32) -> i32 {
        (margin * (64 + self.sharpness() * per_step).max(8) / 64).max(0)
    }
}

impl Parameters {
    /// Whether the table's score can stand for this search.
    #[inline(always)]
    pub(super) fn is_table_cutoff(
        &self,
        entry: &Entry,
        window: Window,
        depth: Depth,
        node_type: NodeType,
    ) -> bool {
        let is_beyond = entry.is_at_least(window.beta) || entry.is_at_most(window.alpha);
        let is_table_cutoff = if entry.is_proof() {
            // Unless we are looking for a quicker one.
            if entry.score.is_win() {
                entry.score > window.alpha
            } else {
                entry.score < window.beta
            }
        } else if depth <= Depth::ZERO {
            is_beyond || entry.bound == Bound::Exact
        } else {
            is_beyond && entry.depth >= depth && node_type != NodeType::Pv
        };
        is_table_cutoff && self.selective
    }

    /// Reverse futility: so far above beta, that some move will hold it.
    #[inline(always)]
    pub(super) fn prunes_by_reverse_futility(&self, node: &Node) -> bool {
        let margin = self.futility_margin + node.depth.times(self.futility_per_ply)
            - i32::from(node.improving) * self.futility_improving
            + i32::from(node.danger.is_some()) * self.futility_danger;
        self.selective
            && node.node_type != NodeType::Pv
            && !node.window.beta.is_loss()
            && node.estimate.minus(node.widen(margin, self.futility_uncertainty))
                >= node.window.beta
    }

    /// An estimate that no search has checked is trusted only part of the way beyond beta.
    #[inline(always)]
    pub(super) fn reverse_futility_score(&self, node: &Node) -> Score {
        let lead = node.estimate.points() - node.window.beta.points();
        node.window.beta.plus(lead * self.futility_trust / 64)
    }

    /// Razoring: so far below alpha, so near the horizon, that only a VCF would help.
    #[inline(always)]
    pub(super) fn prunes_by_razoring(&self, node: &Node) -> bool {
        let margin = self.razor_margin + node.depth.times(self.razor_per_ply);
        self.selective
            && node.node_type != NodeType::Pv
            && node.depth <= Depth::plies(3)
            && node.estimate.plus(node.widen(margin, self.razor_uncertainty)) <= node.window.alpha
    }

    /// Pruning could hide a VCF. It is looked for once, unless a visit at the horizon has
    /// done that.
    #[inline(always)]
    pub(super) fn early_vcf_nodes(&self, entry: Option<Entry>) -> u64 {
        let is_untried = |entry: Entry| entry.depth == Depth::ZERO && entry.bound != Bound::Exact;
        if self.selective && entry.is_none_or(is_untried) { self.early_vcf as u64 } else { 0 }
    }

    /// One proved win will do. Later iterations look for a quicker one.
    #[inline(always)]
    pub(super) fn is_win_enough(&self, node: &Node, score: Score) -> bool {
        score.is_win() && score > node.window.alpha && self.selective
    }

    /// Internal iterative reduction: a node that mattered would have left a move in the table.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction(&self, node: &Node) -> Depth {
        let applies =
            self.selective && node.node_type != NodeType::All && node.depth >= Depth::plies(3);
        node.depth - Depth(i32::from(applies) * self.reduction_unknown)
    }

    /// The score that no other move may reach, at half the depth, if the table's move is to be
    /// singular. There is none where the test is not worth making.
    #[inline(always)]
    pub(super) fn singular_bar(&self, node: &Node, entry: &Entry) -> Option<Score> {
        let is_worth_testing = self.selective
            && node.depth >= Depth(self.singular_depth)
            && entry.depth >= node.depth - Depth::plies(3)
            && entry.bound != Bound::Upper
            && !entry.score.is_proof()
            && node.may_extend;
        is_worth_testing.then(|| entry.score.minus(node.depth.times(self.singular_margin_per_ply)))
    }

    #[inline(always)]
    pub(super) fn block_extension(&self, may_extend: bool) -> Depth {
        Depth(i32::from(self.selective && may_extend) * self.extension_block)
    }

    /// Calm positions need less depth, and so do those that look well above beta.
    #[inline(always)]
    pub(super) fn depth_for_moves(&self, node: &Node) -> Depth {
        if !self.selective || node.node_type == NodeType::Pv || node.window.beta.is_loss() {
            return node.depth;
        }
        let lead = (node.estimate.points() - node.window.beta.points()).clamp(0, 300);
        let calm = (-node.sharpness()).max(0);
        let reduction = Depth(lead * self.reduction_ahead / 200 + calm * self.reduction_calm);
        // A negative depth would turn the history's credit into a debit.
        (node.depth - reduction).max(Depth::ZERO)
    }

    /// Once a good move is found, a better one is less likely.
    #[inline(always)]
    pub(super) fn depth_after_improvement(&self, node: &Node) -> Depth {
        let applies = self.selective && node.depth > Depth::plies(2);
        node.depth - Depth(i32::from(applies) * self.reduction_improved)
    }

    /// The extra depth for a reduced move that came out far above alpha.
    #[inline(always)]
    pub(super) fn surprise_extension(&self, score: Score, alpha: Score, may_extend: bool) -> Depth {
        let lead = (score.points() - alpha.points()).clamp(0, 200);
        Depth(lead * i32::from(may_extend) * self.extension_surprise / 200)
    }

    /// Late move pruning: whether to skip this move and all after it.
    #[inline(always)]
    pub(super) fn prunes_late_move(&self, node: &Node, pick: Pick) -> bool {
        let depth = node.depth;
        let sixteenths = self.move_count
            + depth.times(self.move_count_per_ply + depth.times(self.move_count_per_square));
        let sixteenths = node.widen(sixteenths, self.move_count_uncertainty);
        let share = if node.improving { 64 } else { self.move_count_worsening };
        self.selective
            && (pick.rank as i32 * 16 * 64 >= sixteenths * share
                || pick.gap > self.policy_gap + depth.times(self.policy_gap_per_ply))
    }

    /// A threat leaves so few answers that the line is cheap to deepen.
    #[inline(always)]
    pub(super) fn depth_after_move(&self, node: &Node, pick: Pick) -> Depth {
        let mut depth = node.depth - Depth::PLY;
        if self.selective && node.danger.is_some() {
            depth = depth + Depth(self.extension_danger);
        }
        if self.selective && pick.rank == 0 && node.may_extend {
            depth = depth + Depth(self.extension_first) + node.extension;
        }
        depth
    }

    /// Late-move reductions: the less likely a move is to matter, the shallower its first search.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, pick: Pick, threat: Threat) -> Depth {
        if !self.selective || pick.rank == 0 || node.depth <= Depth::PLY {
            return Depth::ZERO;
        }
        let doublings = (log2(node.depth.0) - log2(Depth::PLY.0)) * log2(pick.rank as i32 + 1);
        let behind = (node.window.alpha.points() - node.estimate.points()).clamp(-200, 400);
        let by_node_type = match node.node_type {
            NodeType::Pv => self.reduction_pv,
            NodeType::Cut => self.reduction_cut_node,
            NodeType::All => 0,
        };
        let by_threat = match threat {
            Threat::Quiet => 0,
            Threat::Three | Threat::DoubleThree => self.reduction_three,
            _ => self.reduction_four,
        };
        Depth(
            self.reduction
                + doublings * self.reduction_late / (64 * 64)
                + pick.gap * self.reduction_policy / LOGIT_UNIT
                + behind * self.reduction_behind / 200
                + node.sharpness() * self.reduction_uncertainty
                + by_node_type
                + by_threat
                + i32::from(!node.improving) * self.reduction_worsening
                + i32::from(node.danger.is_some()) * self.reduction_in_danger,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_calm_node_at_the_horizon_keeps_a_depth_of_zero() {
        let calm = Evaluation { score: Score::DRAW, uncertainty: 0 };
        let node = Node::new(Window::above(Score::DRAW), Depth(1), NodeType::Cut, calm);
        assert_eq!(Parameters::NETWORK.depth_for_moves(&node), Depth::ZERO);
    }
}
