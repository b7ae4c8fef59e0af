//! The search for a win by continuous fours (VCF), where every reply is forced. At the horizon it
//! serves as the quiescence search.

use super::Score;
use super::depth::Depth;
use super::table::{Bound, Entry, Table};
use super::walker::Walker;
use crate::engine::eval::{Evaluation, Evaluator};
use crate::engine::simd::InstructionSet;
use crate::game::{Point, PointSet, Threat, Win};

/// The most nodes that one leaf may spend on its fours.
const LEAF_BUDGET: u64 = 128;

/// Sets the table's notes of positions with no win by fours apart from its other entries.
const NO_WIN_KEY: u64 = 0x466f_7572_7346_6169;

/// What came of trying every four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fours {
    Win(Win),
    NoWin,
    Unfinished,
}

impl<E: Evaluator, S: InstructionSet> Walker<E, S> {
    /// The mover's win by fours, where there is no static win. This tries only the likely fours,
    /// so finding none proves nothing.
    #[inline(always)]
    pub(super) fn win_by_fours(&mut self) -> Option<Win> {
        self.win_by_fours_within(LEAF_BUDGET)
    }

    #[inline(always)]
    pub(super) fn win_by_fours_within(&mut self, nodes: u64) -> Option<Win> {
        self.attack(None, self.nodes + nodes)
    }

    /// A win by a winning four on one of these points, if the mover has no four to block.
    pub(super) fn winning_four_among(&mut self, points: PointSet) -> Option<Win> {
        let us = self.board.mover();
        if self.board.strongest(!us) == Threat::Five {
            return None;
        }
        let fours = self.board.points_with(us, Threat::WinningFour)
            - self.board.points_with(us, Threat::Five);
        (fours & points).iter().find_map(|point| self.try_four(point, |_| None))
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
                    if self.nodes >= node_limit {
                        break;
                    }
                    let win = self.try_four(point, |this| this.attack(Some(point), node_limit));
                    if win.is_some() {
                        return win;
                    }
                }
                None
            },
        )
    }

    #[inline(always)]
    fn likely_fours(&self, last_four: Option<Point>) -> PointSet {
        let (us, them) = (self.board.mover(), !self.board.mover());
        if self.board.strongest(them) == Threat::Five {
            return self.blocking_fours();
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

    /// When the last block made a four, the attack goes on only if blocking that is a four too.
    #[inline(always)]
    fn blocking_fours(&self) -> PointSet {
        let is_four = |&block: &Point| self.board.threat(block, self.board.mover()) >= Threat::Four;
        self.board.blocks().into_iter().flatten().filter(is_four).collect()
    }

    /// Plays a four, which wins if after every block there is a static win or `go_on` finds one.
    #[inline(always)]
    fn try_four(
        &mut self,
        point: Point,
        mut go_on: impl FnMut(&mut Self) -> Option<Win>,
    ) -> Option<Win> {
        if self.board.is_foul(point, self.board.mover()) {
            return None;
        }
        self.play(point);
        let mut longest = Some(3);
        for block in self.board.blocks().into_iter().flatten() {
            if longest.is_some() && !self.board.is_foul(block, self.board.mover()) {
                self.play(block);
                let win = self.board.static_win().or_else(|| go_on(self));
                self.board.undo();
                longest = longest.zip(win).map(|(plies, win)| plies.max(win.plies + 2));
            }
        }
        self.board.undo();
        longest.filter(|&plies| plies <= self.board.plies_left()).map(|plies| Win { point, plies })
    }

    /// Tries every order of all fours, for the long and narrow wins of composed puzzles. The table
    /// keeps what is finished, so a later call goes on where this one ran out of nodes.
    pub(super) fn exhaust_fours(
        &mut self,
        last_four: Option<Point>,
        table: &Table,
        is_spent: &mut impl FnMut(u64) -> bool,
    ) -> Fours {
        let (us, key, ply) = (self.board.mover(), self.board.key(), self.board.ply());
        if self.board.strongest(us) < Threat::Four || table.probe(key ^ NO_WIN_KEY, 0).is_some() {
            return Fours::NoWin;
        }
        let fours = match self.board.strongest(!us) {
            Threat::Five => self.blocking_fours(),
            _ => self.board.points_with(us, Threat::Four),
        };
        let likely = self.likely_fours(last_four);
        for point in likely.iter().chain((fours - likely).iter()) {
            let win = self.try_four(point, |this| {
                match (!is_spent(this.nodes))
                    .then(|| this.exhaust_fours(Some(point), table, is_spent))?
                {
                    Fours::Win(win) => Some(win),
                    _ => None,
                }
            });
            if let Some(win) = win {
                table.store(key, ply, note(Score::win_in(ply + win.plies), Some(point)));
                return Fours::Win(win);
            }
            if is_spent(self.nodes) {
                return Fours::Unfinished;
            }
        }
        table.store(key ^ NO_WIN_KEY, 0, note(Score::DRAW, None));
        Fours::NoWin
    }
}

/// An entry for a position that was not evaluated.
fn note(score: Score, best: Option<Point>) -> Entry {
    let evaluation =
        Evaluation { score: Score::estimate(score.points()), doubt: Evaluation::USUAL_DOUBT };
    Entry { score, bound: Bound::AtLeast, depth: Depth::ZERO, evaluation, best }
}
