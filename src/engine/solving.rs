//! Handing a position to the solver.

use super::Engine;
use crate::engine::eval::Score;
use crate::engine::eval::nnue::Network;
use crate::engine::eval::patterns::Patterns;
use crate::engine::search::{Clock, Limits, Line, Report};
use crate::engine::simd::dispatch;
use crate::engine::solver::{self, Answer, Guide, Question, Solution};
use crate::game::{Board, Position};

/// The solver has no iterations, so a depth limit stands for this many nodes, doubled for each ply.
const NODES_AT_NO_DEPTH: u64 = 500;

impl Engine {
    /// Proves what it can of a position in which the game goes on, on one thread.
    ///
    /// Of the limits, the times, `nodes`, `depth` and `stop` apply. A proof that is found within
    /// them is written out afterwards, which for a large one takes a moment more.
    pub fn solve(&self, position: &Position, question: &Question, limits: &Limits) -> Solution {
        let board = Board::drawn_at(position, limits.draw_after.unwrap_or(usize::MAX));
        let clock = Clock::new(limits, position.moves_left());
        let by_depth = limits.depth.map(|depth| NODES_AT_NO_DEPTH << depth.min(40));
        let most_nodes = limits.nodes.into_iter().chain(by_depth).min();
        let is_spent = |nodes| {
            limits.stop.is_raised()
                || most_nodes.is_some_and(|most| nodes >= most)
                || clock.deadline().is_some_and(|deadline| clock.elapsed() >= deadline)
        };
        solver::solve(&board, question, &|| self.guide(position, &board), &is_spent)
    }

    fn guide(&self, position: &Position, board: &Board) -> Box<dyn Guide + '_> {
        dispatch!(self.instructions, |set| match self.weights.network_for(position) {
            Some(weights) => Box::new((Network::new(weights, board), set)),
            None => Box::new((Patterns::new(self.weights.patterns(), board), set)),
        })
    }

    /// Has the solver shorten the win or loss that a search has proved, and says whether it is now
    /// proved to be the shortest. An estimate is left alone.
    pub fn shorten(&self, position: &Position, report: &mut Report, limits: &Limits) -> bool {
        let Some(plies) = report.score().plies_to_five() else { return false };
        let draw = position.rule().stones_for_draw(position.size());
        let draw = limits.draw_after.or((draw > position.moves().len()).then_some(draw));
        let question = Question { shortest: true, ..Question::default() };
        let solution =
            self.solve(position, &question, &Limits { draw_after: draw, ..limits.clone() });
        report.nodes += solution.nodes;
        let is_as_short = |line: &Line| line.score.plies_to_five() <= Some(plies);
        let Some(best) = Line::proved(&solution.answer).filter(is_as_short) else { return false };

        // No other move of a lost position lasts longer than the best.
        for line in report.lines.iter_mut().filter(|line| line.score > best.score) {
            line.score = best.score;
            line.moves.truncate(best.moves.len());
        }
        let same = report.lines.iter().position(|line| line.moves[0] == best.moves[0]);
        // An excluded move is wanted only if it is better.
        if limits.excluded.contains(&best.moves[0]) && best.score == report.score() {
            return solution.is_shortest;
        }
        report.lines.remove(same.unwrap_or(report.lines.len() - 1));
        report.lines.insert(0, best);
        solution.is_shortest
    }
}

impl Line {
    /// The line of a win or a loss.
    pub(crate) fn proved(answer: &Answer) -> Option<Self> {
        let (proof, score) = match answer {
            Answer::Win(proof) => (proof, Score::proved_win(proof.plies())),
            Answer::Loss(proof) => (proof, Score::proved_loss(proof.plies())),
            _ => return None,
        };
        Some(Self { score, moves: proof.line() })
    }
}
