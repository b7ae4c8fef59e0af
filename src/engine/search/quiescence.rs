//! The playing search's uses of the [VCF search](vcf): a short one, which is its quiescence search,
//! and a complete one at the root.

use super::Score;
use super::depth::Depth;
use super::table::{Bound, Entry, TranspositionTable};
use crate::engine::eval::Evaluation;
use crate::engine::simd::{InstructionSet, Portable};
use crate::engine::vcf::{self, Driver, NodeCounter, Stage};
use crate::game::{Board, Point, PointSet, Threat, Win};

/// The most nodes that one leaf may spend.
pub(super) const LEAF_NODES: u64 = 128;

/// Sets the table's notes of positions with no VCF apart from its other entries.
const NO_WIN_KEY: u64 = 0x466f_7572_7346_6169;

/// The mover's VCF, where there is no static win. This tries only the likely fours, and adds about
/// `budget` at most to `nodes`, so finding none proves nothing.
#[inline(always)]
pub(super) fn quick_vcf(
    set: impl InstructionSet,
    board: &mut Board,
    nodes: &mut u64,
    budget: u64,
) -> Option<Win> {
    let (plies, mut driver) = (board.plies_left(), Quick { nodes: 0, budget });
    let win = vcf::search(set, board, &mut driver, plies, None);
    *nodes += driver.nodes;
    win.map(to_the_five)
}

/// A win by a winning four on one of these points, if the mover has no four to block.
pub(super) fn winning_four_among(
    board: &mut Board,
    nodes: &mut u64,
    points: PointSet,
) -> Option<Win> {
    let (us, mut counter) = (board.mover(), Quick { nodes: 0, budget: 0 });
    if board.strongest(!us) == Threat::Five {
        return None;
    }
    let fours = board.points_with(us, Threat::WinningFour) - board.points_with(us, Threat::Five);
    let win = (fours & points).iter().find_map(|point| {
        let rest = |board: &mut Board, _: &mut _| Some(board.static_win()?.plies);
        Some(Win { point, plies: vcf::play_four(Portable, board, &mut counter, point, rest)? })
    });
    *nodes += counter.nodes;
    win.map(to_the_five)
}

/// What came of trying every four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VcfResult {
    Win(Win),
    NoWin,
    Unfinished,
}

/// Tries every order of all fours, for the long and narrow wins of composed puzzles. The table
/// keeps what is finished, so a later call goes on where this one ran out of nodes.
pub(super) fn complete_vcf(
    board: &mut Board,
    nodes: &mut u64,
    table: &TranspositionTable,
    is_spent: &mut dyn FnMut(u64) -> bool,
) -> VcfResult {
    let (plies, mut driver) =
        (board.plies_left(), Complete { nodes, table, is_spent, is_stopped: false });
    match vcf::search(Portable, board, &mut driver, plies, None) {
        Some(win) => VcfResult::Win(to_the_five(win)),
        None if driver.is_stopped => VcfResult::Unfinished,
        None => VcfResult::NoWin,
    }
}

/// A score counts the plies to the five, which comes one after a forced foul.
#[inline(always)]
fn to_the_five(win: Win) -> Win {
    Win { plies: win.plies | 1, ..win }
}

struct Quick {
    nodes: u64,
    budget: u64,
}

impl NodeCounter for Quick {
    #[inline(always)]
    fn count(&mut self, _: &Board) {
        self.nodes += 1;
    }
}

impl Driver for Quick {
    #[inline(always)]
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Likely]
    }

    #[inline(always)]
    fn must_stop(&mut self) -> bool {
        self.nodes >= self.budget
    }

    #[inline(always)]
    fn immediate_win(&self, board: &mut Board) -> Option<Win> {
        board.static_win()
    }
}

struct Complete<'a> {
    nodes: &'a mut u64,
    table: &'a TranspositionTable,
    is_spent: &'a mut dyn FnMut(u64) -> bool,
    is_stopped: bool,
}

impl NodeCounter for Complete<'_> {
    fn count(&mut self, _: &Board) {
        *self.nodes += 1;
    }
}

impl Driver for Complete<'_> {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Likely, Stage::All]
    }

    fn must_stop(&mut self) -> bool {
        self.is_stopped |= (self.is_spent)(*self.nodes);
        self.is_stopped
    }

    fn immediate_win(&self, board: &mut Board) -> Option<Win> {
        board.static_win()
    }

    fn is_refuted(&self, board: &Board, _: usize) -> bool {
        self.table.probe(board.key() ^ NO_WIN_KEY, 0).is_some()
    }

    fn note(&mut self, board: &Board, _: usize, win: Option<Win>) {
        let (key, ply) = (board.key(), board.ply());
        match win.map(to_the_five) {
            Some(Win { point, plies }) => {
                self.table.store(key, ply, unevaluated(Score::win_in(ply + plies), Some(point)));
            }
            None => self.table.store(key ^ NO_WIN_KEY, 0, unevaluated(Score::DRAW, None)),
        }
    }
}

/// An entry for a proof, whose position the network has not seen.
pub(super) fn unevaluated(score: Score, best: Option<Point>) -> Entry {
    let evaluation = Evaluation {
        score: Score::estimate(score.points()),
        uncertainty: Evaluation::USUAL_UNCERTAINTY,
    };
    Entry { score, bound: Bound::Lower, depth: Depth::ZERO, evaluation, best }
}
