//! The solver's uses of the [VCF search](vcf), which give the fours of a win and its exact length.

use super::graph::{KeyMap, THRIFT};
use super::meter::Meter;
use crate::engine::simd::Portable;
use crate::engine::vcf::{self, Driver, NodeCounter, Stage};
use crate::game::{Board, Point, Win};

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
    Search { meter, failures: None, node_limit: meter.nodes() + QUICK_NODES, fours: Vec::new() }
        .run(board, plies)
}

/// Tries every four in every order. It keeps what is finished, so that after a pause it goes on
/// where it was.
#[derive(Default)]
pub(super) struct Thorough(KeyMap<u16>);

impl Thorough {
    /// Finding none proves that there is none, unless the meter called for a pause.
    pub fn search(&mut self, board: &mut Board, plies: usize, meter: &Meter) -> Option<Vcf> {
        quick(board, plies, meter).or_else(|| {
            Search { meter, failures: Some(&mut self.0), node_limit: u64::MAX, fours: Vec::new() }
                .run(board, plies)
        })
    }
}

struct Search<'a> {
    meter: &'a Meter<'a>,
    /// For a thorough search, the positions with no win, and within how many plies.
    failures: Option<&'a mut KeyMap<u16>>,
    node_limit: u64,
    /// The fours that have won since the last move was made, last first.
    fours: Vec<Point>,
}

impl Search<'_> {
    fn run(mut self, board: &mut Board, plies: usize) -> Option<Vcf> {
        let five = self.immediate_win(board).filter(|_| plies >= 1);
        let win = five.or_else(|| vcf::search(Portable, board, &mut self, plies, None))?;
        self.fours.reverse();
        Some(Vcf { fours: self.fours, plies: win.plies })
    }
}

impl NodeCounter for Search<'_> {
    fn count(&mut self, board: &Board) {
        self.meter.count_node(board);
        self.fours.clear();
    }
}

impl Driver for Search<'_> {
    fn stages(&self) -> &'static [Stage] {
        use Stage::*;
        match self.failures {
            Some(_) => &[Winning, FourThrees, Likely, All],
            None => &[Winning, FourThrees, Likely],
        }
    }

    fn must_stop(&mut self) -> bool {
        self.meter.nodes() >= self.node_limit
            || (self.failures.is_some() && self.meter.must_pause())
    }

    /// Only a five, since a static win may rest on threes.
    fn immediate_win(&self, board: &mut Board) -> Option<Win> {
        board.five_point(board.mover()).map(|point| Win { point, plies: 1 })
    }

    fn is_refuted(&self, board: &Board, plies: usize) -> bool {
        let within = self.failures.as_ref().and_then(|failures| failures.get(&board.key()));
        within.is_some_and(|&within| usize::from(within) >= plies)
    }

    fn note(&mut self, board: &Board, plies: usize, win: Option<Win>) {
        if let Some(win) = win {
            self.fours.push(win.point);
        } else if let Some(failures) = &mut self.failures {
            if failures.len() >= MAX_FAILURES {
                failures.clear();
            }
            failures.insert(board.key(), plies as u16);
        }
    }
}

/// The only block of the opponent's four, if it is a foul and the five would come before the draw.
pub(super) fn forced_foul(board: &mut Board) -> Option<Point> {
    let [block, _] = board.blocks();
    block.filter(|&block| board.is_foul(block, board.mover()) && board.plies_left() >= 2)
}
