//! Reading the expected course of the game back out of the table.

use super::walker::Walker;
use super::{Score, Table};
use crate::engine::eval::Evaluator;
use crate::engine::simd::InstructionSet;
use crate::game::{Point, Threat};

impl<E: Evaluator, S: InstructionSet> Walker<E, S> {
    /// The line that starts with this root move. A proof's line runs to the five where it can.
    pub(super) fn line_from(
        &mut self,
        first: Point,
        score: Score,
        table: &Table,
        deepest_ply: usize,
    ) -> Vec<Point> {
        let nodes = self.nodes;
        let longest = if score.is_proof() { usize::MAX } else { deepest_ply.max(1) };
        let mut moves = vec![first];
        let mut point = first;
        while self.board.threat(point, self.board.mover()) != Threat::Five && moves.len() < longest
        {
            self.board.play(point);
            let Some(next) = self.known_move(table, score.is_proof()) else { break };
            moves.push(next);
            point = next;
        }
        while self.board.ply() > 0 {
            self.board.undo();
        }
        self.nodes = nodes;
        moves
    }

    /// The best legal move that is known without a search. In a `decided` position, the table
    /// holds nothing beyond the first of a run of fours, nor the hopeless replies at the very end.
    pub(super) fn known_move(&mut self, table: &Table, decided: bool) -> Option<Point> {
        let (us, them) = (self.board.mover(), !self.board.mover());
        if self.board.plies_left() == 0 {
            return None;
        }
        if let Some(win) = self.board.static_win() {
            return Some(win.point);
        }
        let point = if let Some(five) = self.board.five_point(them) {
            let opponents_score = |&block: &Point| {
                let entry = table.probe(self.board.key_after(block), self.board.ply() + 1);
                entry.map_or(Score::INFINITE, |entry| entry.score)
            };
            self.board.blocks().into_iter().flatten().min_by_key(opponents_score).unwrap_or(five)
        } else {
            let entry = table.probe(self.board.key(), self.board.ply());
            let stored =
                entry.and_then(|entry| entry.best).filter(|&point| self.board.is_empty(point));
            if !decided || entry.is_some_and(|entry| entry.is_proof() && stored.is_some()) {
                stored?
            } else {
                let by_fours = self.win_by_fours().map(|win| win.point);
                by_fours
                    .or(stored)
                    .or_else(|| self.board.points_with(them, Threat::WinningFour).iter().next())?
            }
        };
        (!self.board.is_foul(point, us)).then_some(point)
    }
}
