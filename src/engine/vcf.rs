//! The search for a victory by continuous fours (VCF), in which every reply is forced.
//!
//! The playing search and the solver both use it. A [`Driver`] says which fours to try and for how
//! long, and what to remember.

use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point, PointSet, Threat, Win};

pub(crate) trait NodeCounter {
    /// Hears of each move, once it is on the board.
    fn count(&mut self, board: &Board);
}

pub(crate) trait Driver: NodeCounter {
    /// The fours to try, in order. Finding no win proves something only if `All` is among them.
    fn stages(&self) -> &'static [Stage];

    fn must_stop(&mut self) -> bool;

    /// The mover's win that needs no more fours.
    fn immediate_win(&self, board: &mut Board) -> Option<Win>;

    /// Whether the mover is known to have no win within this many plies.
    #[inline(always)]
    fn is_refuted(&self, _: &Board, _plies: usize) -> bool {
        false
    }

    /// Hears the result of each position whose search was not stopped.
    #[inline(always)]
    fn note(&mut self, _: &Board, _plies: usize, _: Option<Win>) {}
}

/// A group of fours. None is tried twice.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Winning,
    FourThrees,
    Likely,
    All,
}

impl Stage {
    #[inline(always)]
    fn points(self, board: &Board, last_four: Option<Point>) -> PointSet {
        let them = !board.mover();
        match self {
            Self::Winning => fours(board, Threat::WinningFour),
            Self::FourThrees => fours(board, Threat::FourThree),
            Self::Likely if board.strongest(them) != Threat::Five => {
                // A four that builds nothing else leads nowhere, unless its block is a foul.
                let may_trap = board.rule().has_fouls(them)
                    && board.count(them, Threat::Foul) + board.count(them, Threat::DoubleThree) > 0;
                let all = fours(board, if may_trap { Threat::Four } else { Threat::SupportedFour });
                // Fours far apart seldom help each other, and their many orders are what costs.
                last_four.map_or(all, |last| all & PointSet::around(last))
            }
            Self::Likely | Self::All => fours(board, Threat::Four),
        }
    }
}

/// The mover's fours of this strength or more, fouls included. If the opponent has a four too,
/// they must block it.
#[inline(always)]
pub(crate) fn fours(board: &Board, weakest: Threat) -> PointSet {
    let us = board.mover();
    if board.strongest(us) < weakest {
        PointSet::EMPTY
    } else if board.strongest(!us) == Threat::Five {
        let is_four = |&block: &Point| board.threat(block, us) >= weakest;
        board.blocks().into_iter().flatten().filter(is_four).collect()
    } else {
        board.points_with(us, weakest)
    }
}

/// The mover's win within this many plies, where there is no immediate one. A forced foul ends the
/// win a ply before the five, so its length is even.
#[inline(always)]
pub(crate) fn search(
    set: impl InstructionSet,
    board: &mut Board,
    driver: &mut impl Driver,
    plies: usize,
    last_four: Option<Point>,
) -> Option<Win> {
    // Most positions have no four, and need no call.
    if board.strongest(board.mover()) < Threat::Four || plies < 2 || driver.is_refuted(board, plies)
    {
        return None;
    }
    set.run(
        #[inline(always)]
        || {
            let mut tried = PointSet::EMPTY;
            for stage in driver.stages() {
                let points = stage.points(board, last_four) - tried;
                tried = tried | points;
                for point in points.iter() {
                    let length = play_four(
                        set,
                        board,
                        driver,
                        point,
                        #[inline(always)]
                        |board, driver| match driver.immediate_win(board) {
                            Some(win) => Some(win.plies),
                            None if driver.must_stop() => None,
                            None => Some(search(set, board, driver, plies - 2, Some(point))?.plies),
                        },
                    );
                    if let Some(length) = length.filter(|&length| length <= plies) {
                        let win = Some(Win { point, plies: length });
                        driver.note(board, plies, win);
                        return win;
                    }
                    if driver.must_stop() {
                        return None;
                    }
                }
            }
            driver.note(board, plies, None);
            None
        },
    )
}

/// Plays a four, and gives the plies in which it wins if `go_on` wins after each block.
#[inline(always)]
pub(crate) fn play_four<C: NodeCounter>(
    set: impl InstructionSet,
    board: &mut Board,
    counter: &mut C,
    point: Point,
    mut go_on: impl FnMut(&mut Board, &mut C) -> Option<usize>,
) -> Option<usize> {
    let us = board.mover();
    if board.plies_left() < 3 || board.is_foul(point, us) {
        return None;
    }
    play(set, board, point);
    counter.count(board);
    let mut longest = (board.strongest(!us) != Threat::Five).then_some(3);
    for block in board.blocks().into_iter().flatten() {
        let Some(plies) = longest else { break };
        if board.is_foul(block, !us) {
            // Only renju has fouls, and there a four has no second block.
            longest = Some(2);
            break;
        }
        play(set, board, block);
        counter.count(board);
        longest = go_on(board, counter).map(|rest| plies.max(2 + rest));
        board.undo();
    }
    board.undo();
    longest
}

/// [`Board::play`], compiled once for each instruction set.
#[inline(always)]
pub(crate) fn play(set: impl InstructionSet, board: &mut Board, point: Point) {
    set.run(
        #[inline(always)]
        move || board.play(point),
    );
}
