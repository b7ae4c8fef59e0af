//! The moves that a proof must look at.
//!
//! The defender's hold every move that might save the game, which is what makes a win a proof.
//! The attacker's hold every move of the kind asked for that might win, which does the same for
//! a failure.

use super::Kind;
use super::meter::Meter;
use super::threat::{self, legal};
use super::vcf::{self, Thorough, Vcf};
use crate::engine::vcf::fours;
use crate::game::{Board, Direction, LineClass, Point, PointSet, Threat};

pub(super) enum Outlook {
    /// The attacker wins in this many plies, with no choice left to search.
    Won(usize),
    Failed,
    /// Any other move of the defender loses within `others` plies.
    Moves {
        moves: PointSet,
        others: usize,
    },
    /// The meter called for a pause before this was known.
    Paused,
}

impl Outlook {
    fn of(board: &mut Board, points: PointSet, others: usize) -> Self {
        Self::Moves { moves: legal(board, points), others }
    }
}

/// Which wins count, and how hard to look for the fours that they rest on.
pub(super) struct Scope {
    pub kind: Kind,
    /// Without this, a VCF may be overlooked, and so may the move that threatens it.
    pub is_thorough: bool,
    pub thorough: Thorough,
}

impl Scope {
    fn vcf(&mut self, board: &mut Board, plies: usize, meter: &Meter) -> Option<Vcf> {
        if self.is_thorough {
            self.thorough.search(board, plies, meter)
        } else {
            vcf::quick(board, plies, meter)
        }
    }

    /// For the attacker to move, who must win within this many plies.
    pub fn attacks(&mut self, board: &mut Board, plies: usize, meter: &Meter) -> Outlook {
        if let Some(vcf) = self.vcf(board, plies, meter) {
            return Outlook::Won(vcf.plies);
        }
        if self.is_thorough && meter.must_pause() {
            return Outlook::Paused;
        }
        if plies < 2 || self.kind == Kind::Fours {
            return Outlook::Failed;
        }
        let points = if is_too_late_for_threes(board, plies) {
            fours(board, Threat::Four)
        } else if board.strongest(!board.mover()) == Threat::Five {
            board.blocks().into_iter().flatten().collect()
        } else if let Some((_, defences)) = board.defences() {
            defences
        } else if self.kind == Kind::Threats && !self.is_thorough {
            likely_threats(board)
        } else {
            board.empty_points()
        };
        Outlook::of(board, points, 0)
    }

    /// For the defender to move, who must last this many plies.
    pub fn defences(&mut self, board: &mut Board, plies: usize, meter: &Meter) -> Outlook {
        if plies == 0 || board.static_win().is_some() {
            return Outlook::Failed;
        }
        if must_foul(board) {
            return Outlook::Won(1);
        }
        if plies == 1 {
            return Outlook::Failed;
        }
        if board.strongest(!board.mover()) == Threat::Five {
            return Outlook::of(board, board.blocks().into_iter().flatten().collect(), 2);
        }
        if self.kind == Kind::Fours {
            return Outlook::Failed;
        }
        if let Some((danger, points)) = board.defences().filter(|(it, _)| it.plies() <= plies) {
            return Outlook::of(board, points, danger.plies());
        }
        match board.with_pass(|board| self.vcf(board, plies - 1, meter)) {
            Some(vcf) => {
                let fours = board.with_pass(|board| threat::trim(board, vcf.fours, meter));
                let moves = threat::defences(board, &fours, vcf.plies, meter);
                Outlook::Moves { moves, others: 1 + vcf.plies }
            }
            None if self.is_thorough && meter.must_pause() => Outlook::Paused,
            None if self.kind == Kind::Threats => Outlook::Failed,
            None => Outlook::of(board, board.empty_points(), 0),
        }
    }
}

/// The moves that make an open two or more on some line. Others seldom threaten anything.
fn likely_threats(board: &Board) -> PointSet {
    let builds = |&point: &Point| {
        let class = |&line: &Direction| board.class(point, board.mover(), line);
        Direction::ALL.iter().map(class).any(|class| class >= LineClass::OpenTwo)
    };
    board.candidates().iter().filter(builds).collect()
}

/// Whether the mover has only a foul to block a four with, or nothing but fouls at all.
fn must_foul(board: &mut Board) -> bool {
    vcf::forced_foul(board).is_some() || board.has_only_fouls()
}

/// Whether only a four can win within this many plies.
fn is_too_late_for_threes(board: &Board, plies: usize) -> bool {
    let them = !board.mover();
    if !board.rule().has_fouls(them) {
        return plies <= 4;
    }
    // Any move wins that takes Black's last legal point.
    plies <= 3 && (board.empty_points() - board.points_with(them, Threat::DoubleThree)).len() > 1
}
