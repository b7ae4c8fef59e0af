//! The multi-PV search of self-play, which scores every move that comes near the best.

use super::depth::Depth;
use super::node::{Node, Window};
use super::picker::Picker;
use super::pv::known_move;
use super::root::RootMove;
use super::worker::Worker;
use super::{Line, MultiPv, Report, Score};
use crate::engine::eval::{Evaluator, LOGIT_UNIT};
use crate::engine::simd::InstructionSet;
use crate::random::scramble;

/// The policy cannot learn of a move that is never tried. So of the pruned moves up to this rank,
/// one in `EXPLORED` is searched after all, as if its logit were at most this far below the best.
const MAX_RANK: usize = 40;
const EXPLORED: u64 = 8;
const EXPLORED_GAP: i32 = 3 * LOGIT_UNIT;

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// Reports a line of one move for each that the last whole iteration tried.
    pub(super) fn multi_pv(&mut self, multi_pv: MultiPv, last_iteration: u32) -> Option<Report> {
        self.resume_win(1);
        let is_open = |this: &Self| match this.root.best_moves.first() {
            Some(best) => !best.score.is_proof() && this.stack.nodes < multi_pv.nodes,
            None => !this.root.legal.is_empty(),
        };
        while is_open(self) && !self.stop.is_stopped() && self.root.iteration < last_iteration {
            self.root.iteration += 1;
            let best_moves = self.stack.set.run(
                #[inline(always)]
                || self.score_moves(multi_pv.margin),
            );
            if !self.stop.is_stopped() {
                self.root.best_moves = best_moves;
            }
        }
        let line =
            |root_move: &RootMove| Line { score: root_move.score, moves: vec![root_move.point] };
        let lines: Vec<_> = self.root.best_moves.iter().map(line).collect();
        (!lines.is_empty()).then(|| self.report_with(lines))
    }

    #[inline(always)]
    fn score_moves(&mut self, margin: i32) -> Vec<RootMove> {
        let (legal, likely) = (self.root.legal, self.root.likely);
        let best = self.root.best_moves.first().map(|root_move| root_move.point);
        let first = best
            .or_else(|| known_move(&mut self.stack.board, &mut self.stack.nodes, self.table, false))
            .filter(|&point| legal.contains(point));
        let mut picker = Picker::new(first, likely, legal - likely);
        let mut node = self.root_node(Window::FULL);
        // Even the first iteration must look wide enough to find what the policy overlooks.
        let breadth = Node { depth: node.depth + Depth::PLY, ..node };

        let (mut best_moves, mut best) = (Vec::new(), Score::NEGATIVE_INFINITE);
        while let Some(mut pick) = self.order.pick(&mut self.stack, &mut picker, best.is_loss())
            && (best.is_loss() || pick.rank < MAX_RANK)
            && !(best.is_win() || self.stop.is_stopped())
        {
            if !best.is_loss() && self.parameters.prunes_late_move(&breadth, pick) {
                if !scramble(self.stack.board.key_after(pick.point)).is_multiple_of(EXPLORED) {
                    continue;
                }
                pick.gap = pick.gap.min(EXPLORED_GAP);
            }
            let score = self.search_move(&node, pick);
            best_moves.push(RootMove { point: pick.point, score });
            best = best.max(score);
            node.window.alpha = if best.is_loss() { best } else { best.minus(margin) };
        }
        best_moves.sort_by_key(|root_move| -root_move.score);
        best_moves
    }
}
