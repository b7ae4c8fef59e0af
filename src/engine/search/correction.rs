//! Correction history: how wrong the evaluation has lately been after the same two moves.
//!
//! The evaluation overlooks the same combination in every position that holds it. Once a search
//! has seen through one of them, the others are judged better at once.

use super::continuation::{Continuations, continuation_index};
use super::depth::Depth;
use super::node::{Node, Window};
use super::{Parameters, Score};
use crate::game::{Board, CELLS};

/// Errors are kept in these fractions of a point.
const GRAIN: i32 = 16;
/// No error counts as larger, or one proof would outweigh many searches.
const MAX_ERROR: i32 = 400;

/// A running average of the errors: by mover, by the last move, and by the move before.
#[derive(Clone)]
pub(super) struct Corrections(Box<[[Continuations; CELLS]; 2]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(vec![[[0; _]; _]; 2].try_into().expect("the lengths are equal"))
    }
}

impl Corrections {
    #[inline(always)]
    pub fn correct(&self, board: &Board, evaluated: Score, parameters: &Parameters) -> Score {
        if !parameters.selective {
            return evaluated;
        }
        let [last, own_last] = board.recent_moves();
        let error = self.0[board.mover()][last.index()][continuation_index(own_last)];
        let correction = i32::from(error) * parameters.correction / (64 * GRAIN);
        Score::estimate(evaluated.points() + correction)
    }

    /// Takes in the score of a node's search. The deeper that was, the more it counts.
    #[inline(always)]
    pub fn learn(&mut self, board: &Board, node: &Node, score: Score, parameters: &Parameters) {
        // A bound shows an error in one direction only.
        let corrected = self.correct(board, node.evaluation.score, parameters);
        let Window { alpha, beta } = node.window;
        if score > corrected.max(alpha) || score < corrected.min(beta) {
            let error = score.points() - node.evaluation.score.points();
            let error = error.clamp(-MAX_ERROR, MAX_ERROR) * GRAIN;
            let weight = (node.depth + Depth::PLY).times(parameters.correction_per_ply).min(128);
            let [last, own_last] = board.recent_moves();
            let average = &mut self.0[board.mover()][last.index()][continuation_index(own_last)];
            *average += ((error - i32::from(*average)) * weight / 256) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::Evaluation;
    use crate::engine::search::node::NodeType;
    use crate::game::Rule;
    use crate::game::testing::position;

    /// What an even position is taken for, once a search of `h8c3i8c4` has given this score.
    fn corrected(moves: &str, window: Window, score: i32) -> i32 {
        let board = |moves| Board::new(&position(Rule::Freestyle, moves));
        let parameters =
            Parameters { correction: 32, correction_per_ply: 64, ..Parameters::NETWORK };
        let evaluation =
            Evaluation { score: Score::DRAW, uncertainty: Evaluation::USUAL_UNCERTAINTY };
        let node = Node::new(window, Depth::PLY, NodeType::All, evaluation);
        let mut corrections = Corrections::default();
        corrections.learn(&board("h8c3i8c4"), &node, Score::estimate(score), &parameters);
        corrections.correct(&board(moves), Score::DRAW, &parameters).points()
    }

    #[test]
    fn an_error_is_carried_to_positions_after_the_same_two_moves() {
        assert_eq!(corrected("k11k12i8c4", Window::FULL, 200), 50);
        assert_eq!(corrected("k11k12i8c4", Window::FULL, -1500), -100);
        assert_eq!(corrected("i8c3h8c4", Window::FULL, 200), 0);
        assert_eq!(corrected("a1i8c4", Window::FULL, 200), 0, "the other colour");
    }

    #[test]
    fn a_bound_that_allows_the_evaluation_teaches_nothing() {
        let above = |alpha| Window::above(Score::estimate(alpha));
        assert_eq!(corrected("h8c3i8c4", above(300), 200), 0);
        assert_eq!(corrected("h8c3i8c4", above(-300), -200), 0);
        assert_eq!(corrected("h8c3i8c4", above(100), 200), 50);
        assert_eq!(corrected("h8c3i8c4", above(-100), -200), -50);
    }
}
