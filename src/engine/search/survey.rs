//! A search for teaching: it scores every move that comes near the best.

use super::depth::Depth;
use super::node::{Node, Window};
use super::picker::Picker;
use super::root::Choice;
use super::worker::Worker;
use super::{Line, Report, Score};
use crate::engine::eval::Evaluator;
use crate::engine::simd::InstructionSet;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    /// Moves within this many points of the best get exact scores, and the rest upper bounds.
    pub margin: i32,
    /// No iteration starts beyond this many nodes. Half an iteration would be thrown away.
    pub nodes: u64,
}

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// Reports a line of one move for each that the last whole iteration tried.
    pub(super) fn survey(&mut self, survey: Survey, last_iteration: u32) -> Option<Report> {
        self.resume_win(1);
        let is_open = |this: &Self| match this.root.choices.first() {
            Some(best) => !best.score.is_proof() && this.walker.nodes < survey.nodes,
            None => !this.root.legal.is_empty(),
        };
        while is_open(self) && !self.watch.is_stopped() && self.root.iteration < last_iteration {
            self.root.iteration += 1;
            let choices = self.walker.set.run(
                #[inline(always)]
                || self.score_moves(survey.margin),
            );
            if !self.watch.is_stopped() {
                self.root.choices = choices;
            }
        }
        let line = |choice: &Choice| Line { score: choice.score, moves: vec![choice.point] };
        let lines: Vec<_> = self.root.choices.iter().map(line).collect();
        (!lines.is_empty()).then(|| self.report_with(lines))
    }

    #[inline(always)]
    fn score_moves(&mut self, margin: i32) -> Vec<Choice> {
        let (legal, likely) = (self.root.legal, self.root.likely);
        let best = self.root.choices.first().map(|choice| choice.point);
        let first = best
            .or_else(|| self.walker.known_move(self.table, false))
            .filter(|&point| legal.contains(point));
        let mut picker = Picker::new(first, likely, legal - likely);
        let mut node = self.root_node(Window::FULL);
        // Even the first iteration must look wide enough to find what the ratings overlook.
        let breadth = Node { depth: node.depth + Depth::PLY, ..node };

        let (mut choices, mut best) = (Vec::new(), Score::NEGATIVE_INFINITE);
        while let Some(pick) = self.order.pick(&mut self.walker, &mut picker, best.is_loss())
            && (best.is_loss() || !self.parameters.is_too_late(&breadth, pick))
            && !(best.is_win() || self.watch.is_stopped())
        {
            let score = self.search_move(&node, pick);
            choices.push(Choice { point: pick.point, score });
            best = best.max(score);
            node.window.alpha = if best.is_loss() { best } else { best.minus(margin) };
        }
        choices.sort_by_key(|choice| -choice.score);
        choices
    }
}
