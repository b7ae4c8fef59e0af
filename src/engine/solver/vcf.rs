//! The depth-first search for a victory by continuous fours.

use super::graph::{KeyMap, THRIFT};
use super::meter::Meter;
use crate::game::{Board, Point, PointSet, Threat};

/// The most nodes of a quick search.
const QUICK_NODES: u64 = 100;
/// The failures of a thorough search are forgotten when there are this many.
const MAX_FAILURES: usize = 3_500_000 / THRIFT;

/// A win by fours.
#[derive(Clone, Debug)]
pub(super) struct Vcf {
    /// The winner's moves, without the five. In caro, where a four can have two blocks, they are
    /// those that follow one choice of blocks.
    pub fours: Vec<Point>,
    pub plies: usize,
}

/// Looks for the mover's win within this many plies. It tries only the likely fours, and not for
/// long, so finding none proves nothing.
pub(super) fn quick(board: &mut Board, plies: usize, meter: &Meter) -> Option<Vcf> {
    Search { meter, failures: None, node_limit: meter.nodes() + QUICK_NODES }.run(board, plies)
}

/// Tries every four in every order. It keeps what is finished, so that after a pause it goes on
/// where it was.
#[derive(Default)]
pub(super) struct Thorough(KeyMap<u16>);

impl Thorough {
    /// Finding none proves that there is none, unless the meter called for a pause.
    pub fn search(&mut self, board: &mut Board, plies: usize, meter: &Meter) -> Option<Vcf> {
        quick(board, plies, meter).or_else(|| {
            Search { meter, failures: Some(&mut self.0), node_limit: u64::MAX }.run(board, plies)
        })
    }
}

struct Search<'a> {
    meter: &'a Meter<'a>,
    /// For a thorough search, the positions with no win, and within how many plies.
    failures: Option<&'a mut KeyMap<u16>>,
    node_limit: u64,
}

impl Search<'_> {
    fn run(mut self, board: &mut Board, plies: usize) -> Option<Vcf> {
        let mut vcf = self.attack(board, plies, None)?;
        vcf.fours.reverse();
        Some(vcf)
    }

    fn must_stop(&self) -> bool {
        self.meter.nodes() >= self.node_limit
            || (self.failures.is_some() && self.meter.must_pause())
    }

    /// The fours come last first.
    fn attack(&mut self, board: &mut Board, plies: usize, last: Option<Point>) -> Option<Vcf> {
        let us = board.mover();
        match board.strongest(us) {
            Threat::Five if plies >= 1 => return Some(Vcf { fours: Vec::new(), plies: 1 }),
            strongest if strongest < Threat::Four || plies < 2 => return None,
            _ => {}
        }
        let failed = self.failures.as_ref().and_then(|failures| failures.get(&board.key()));
        if failed.is_some_and(|&within| usize::from(within) >= plies) {
            return None;
        }

        let fours = fours(board);
        let mut untried = fours;
        for stage in Stage::ALL {
            if untried.is_empty() || (stage == Stage::Rest && self.failures.is_none()) {
                break;
            }
            let points = untried & stage.points(board, last);
            untried = untried - points;
            for point in points.iter() {
                let vcf = self.try_four(board, point, plies);
                if vcf.is_some() || self.must_stop() {
                    return vcf;
                }
            }
        }
        if let Some(failures) = &mut self.failures {
            if failures.len() >= MAX_FAILURES {
                failures.clear();
            }
            failures.insert(board.key(), plies as u16);
        }
        None
    }

    fn try_four(&mut self, board: &mut Board, point: Point, plies: usize) -> Option<Vcf> {
        let mut fours = Vec::new();
        let length = play_four(board, point, self.meter, |board| {
            let vcf = self.attack(board, plies - 2, Some(point))?;
            fours = vcf.fours;
            Some(vcf.plies)
        });
        let plies = length.filter(|&length| length <= plies)?;
        fours.push(point);
        Some(Vcf { fours, plies })
    }
}

/// The order in which fours are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Winning,
    FourThrees,
    Likely,
    Rest,
}

impl Stage {
    const ALL: [Self; 4] = [Self::Winning, Self::FourThrees, Self::Likely, Self::Rest];

    fn points(self, board: &Board, last: Option<Point>) -> PointSet {
        let (us, them) = (board.mover(), !board.mover());
        let from = |weakest| {
            if board.strongest(us) < weakest {
                PointSet::EMPTY
            } else {
                board.points_with(us, weakest)
            }
        };
        match self {
            Self::Winning => from(Threat::WinningFour),
            Self::FourThrees => from(Threat::FourThree),
            Self::Likely if board.strongest(them) != Threat::Five => {
                // A four that builds nothing else leads nowhere, unless its block is a foul.
                let may_trap =
                    board.rule().has_fouls(them) && board.strongest(them) >= Threat::Three;
                let fours = from(if may_trap { Threat::Four } else { Threat::SupportedFour });
                // Fours far apart seldom help each other, and their many orders are what costs.
                last.map_or(fours, |last| fours & PointSet::around(last))
            }
            Self::Likely | Self::Rest => board.empty_points(),
        }
    }
}

/// The mover's fours, fouls included. If the opponent has a four too, they must block it.
pub(super) fn fours(board: &Board) -> PointSet {
    let us = board.mover();
    if board.strongest(!us) == Threat::Five {
        let is_four = |&block: &Point| board.threat(block, us) >= Threat::Four;
        board.blocks().into_iter().flatten().filter(is_four).collect()
    } else {
        board.points_with(us, Threat::Four)
    }
}

/// The only block of the opponent's four, if it is a foul and the five would come before the draw.
pub(super) fn forced_foul(board: &mut Board) -> Option<Point> {
    let [block, _] = board.blocks();
    block.filter(|&block| board.is_foul(block, board.mover()) && board.plies_left() >= 2)
}

/// Plays a four, and gives the plies in which it wins, if `go_on` wins after each block.
pub(super) fn play_four(
    board: &mut Board,
    point: Point,
    meter: &Meter,
    mut go_on: impl FnMut(&mut Board) -> Option<usize>,
) -> Option<usize> {
    let us = board.mover();
    if board.plies_left() < 3 || board.is_foul(point, us) {
        return None;
    }
    meter.play(board, point);
    let plies = if board.strongest(!us) == Threat::Five {
        None
    } else if forced_foul(board).is_some() {
        Some(2)
    } else {
        board.blocks().into_iter().flatten().try_fold(3, |longest, block| {
            meter.play(board, block);
            let rest = go_on(board);
            board.undo();
            Some(longest.max(2 + rest?))
        })
    };
    board.undo();
    plies
}
