//! The search for a win by continuous fours, where every reply is forced.
//!
//! It tries only the likely fours, so finding none proves nothing.

use super::worker::Worker;
use crate::eval::Evaluator;
use crate::game::{Point, PointSet, Threat, Win};
use crate::simd::InstructionSet;

/// The most nodes that one leaf may spend on its fours.
const LEAF_BUDGET: u64 = 128;

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// The mover's win by fours, where there is no static win.
    #[inline(always)]
    pub(super) fn win_by_fours(&mut self) -> Option<Win> {
        self.attack(None, self.nodes + LEAF_BUDGET)
    }

    #[inline(always)]
    fn attack(&mut self, last_four: Option<Point>, node_limit: u64) -> Option<Win> {
        // Most leaves have no four, and need no call.
        if self.board.strongest(self.board.mover()) < Threat::Four {
            return None;
        }
        self.set.run(
            #[inline(always)]
            || {
                for point in self.likely_fours(last_four).iter() {
                    if self.nodes >= node_limit || self.board.is_foul(point, self.board.mover()) {
                        continue;
                    }
                    self.play(point);
                    let plies = self.defend(point, node_limit);
                    self.board.undo();
                    if let Some(plies) = plies {
                        return Some(Win { point, plies: plies + 1 });
                    }
                }
                None
            },
        )
    }

    #[inline(always)]
    fn likely_fours(&self, last_four: Option<Point>) -> PointSet {
        let (us, them) = (self.board.mover(), !self.board.mover());
        if let Some(block) = self.board.five_point(them) {
            // The last block made a four. The attack goes on only if blocking that is a four too.
            let is_four = self.board.count(them, Threat::Five) == 1
                && self.board.threat(block, us) >= Threat::Four;
            return is_four.then_some(block).into_iter().collect();
        }
        // A four that builds nothing on another line leads nowhere, unless its block is a foul.
        let may_trap = self.board.rule().has_fouls(them)
            && self.board.count(them, Threat::Foul) + self.board.count(them, Threat::DoubleThree)
                > 0;
        let weakest = if may_trap { Threat::Four } else { Threat::SupportedFour };
        if self.board.strongest(us) < weakest {
            return PointSet::EMPTY;
        }
        let fours = self.board.points_with(us, weakest);
        // Fours far apart seldom help each other, and trying them in every order is what costs.
        last_four.map_or(fours, |last| fours & PointSet::around(last))
    }

    /// The plies that the defender of a four can last, if every block loses.
    #[inline(always)]
    fn defend(&mut self, four: Point, node_limit: u64) -> Option<usize> {
        let mut longest = 2;
        for block in self.board.blocks().into_iter().flatten() {
            if !self.board.is_foul(block, self.board.mover()) {
                self.play(block);
                let win = self.board.static_win().or_else(|| self.attack(Some(four), node_limit));
                self.board.undo();
                longest = longest.max(win?.plies + 1);
            }
        }
        (longest <= self.board.plies_left()).then_some(longest)
    }
}
