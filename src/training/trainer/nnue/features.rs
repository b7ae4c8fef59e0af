//! Positions as the rows that the network adds up for them.

use std::ops::Range;

use crate::engine::eval::context::move_offsets;
use crate::engine::eval::nnue::layout::{
    self, THREAT_COUNTS, shape_row, threat_counts, window_row,
};
use crate::engine::eval::nnue::window::{REACH, Window};
use crate::game::{Board, Colour, Direction, LineClass, Point, PointSet, Size, Threat};
use crate::training::dataset::{Targets, TrainingGame};

/// A point's six rows in black's view, and in white's.
pub(super) type PointRows = [[u32; 6]; 2];

pub(super) struct MoveFeatures {
    pub point: Point,
    pub offsets: [usize; 2],
    /// What it makes of each line, for the mover and for the opponent.
    pub classes: [[LineClass; 2]; 4],
}

/// A point where one side could make a three or more.
pub(super) struct ThreatPoint {
    pub point: Point,
    /// What that side makes of each line.
    pub classes: [LineClass; 4],
}

pub(super) struct Features {
    pub head: usize,
    pub size: Size,
    pub mover: Colour,
    /// The points that differ from the position before. Those far from all stones are zero.
    pub changes: Vec<(Point, PointRows)>,
    pub moves: Vec<MoveFeatures>,
    /// The mover's, and the opponent's.
    pub threats: [Vec<ThreatPoint>; 2],
    pub threat_counts: [i16; THREAT_COUNTS],
    pub targets: Targets,
    /// How much of each deep offset counts.
    pub deep_share: f32,
}

/// A sequence: successive samples of a game. They share most of their points, and so most of the
/// work.
pub(super) fn sequence(game: &TrainingGame, steps: Range<usize>, deep_share: f32) -> Vec<Features> {
    let (mut positions, mut stones) = (Vec::new(), Vec::new());
    game.replay(steps, |board, targets| {
        positions.push(Features { deep_share, ..Features::new(board, targets, &mut stones) });
    });
    positions
}

impl Features {
    /// `stones` are those of the position before, in order, and become this one's.
    pub fn new(board: &Board, targets: Targets, stones: &mut Vec<Point>) -> Self {
        let (mover, offsets) = (board.mover(), move_offsets(board));
        let (mut changes, mut moves) = (Vec::with_capacity(64), Vec::with_capacity(128));
        for point in touched(board, stones).iter().filter(|&point| board.size().contains(point)) {
            changes.push((point, rows(board, point)));
        }
        for point in targets.moves.iter() {
            let classes =
                |line| [board.class(point, mover, line), board.class(point, !mover, line)];
            moves.push(MoveFeatures {
                point,
                offsets: offsets(point),
                classes: Direction::ALL.map(classes),
            });
        }
        let (head, size) = (layout::head(board.rule(), board.size(), mover), board.size());
        let (threats, threat_counts) =
            ([mover, !mover].map(|it| threats(board, it)), threat_counts(board));
        Self { head, size, mover, changes, moves, threats, threat_counts, targets, deep_share: 1.0 }
    }
}

fn threats(board: &Board, colour: Colour) -> Vec<ThreatPoint> {
    let (points, mut threats) = (board.points_with(colour, Threat::Three), Vec::with_capacity(16));
    threats.extend(points.iter().map(|point| ThreatPoint {
        point,
        classes: Direction::ALL.map(|line| board.class(point, colour, line)),
    }));
    threats
}

#[inline(always)]
fn touched(board: &Board, stones: &mut Vec<Point>) -> PointSet {
    let stone = |number: usize| board.move_at(number + 1).0;
    let old = std::mem::replace(stones, (0..board.ply()).map(stone).collect());
    if old.is_empty() {
        return board.points_near_stones();
    }
    let shared = old.iter().zip(&*stones).take_while(|(old, new)| old == new).count();
    let (reach, mut touched) =
        (board.rule().reach(Colour::Black).max(REACH) as isize, PointSet::EMPTY);
    for &stone in old[shared..].iter().chain(&stones[shared..]) {
        for direction in Direction::ALL {
            let line = (-reach..=reach).map(|steps| direction.walk(stone, steps));
            touched.extend(line.filter(|&point| board.size().contains(point)));
        }
    }
    touched
}

#[inline(always)]
fn rows(board: &Board, point: Point) -> PointRows {
    let mut rows = PointRows::default();
    for direction in Direction::ALL {
        let window = Window(board.line(point, direction, REACH));
        for (rows, window) in rows.iter_mut().zip([window, window.swap_colours()]) {
            rows[direction as usize] = window_row(direction, window.number()) as u32;
        }
    }
    for (rows, viewer) in rows.iter_mut().zip(Colour::BOTH) {
        for (row, owner) in rows[4..].iter_mut().zip([viewer, !viewer]) {
            let shape = board.shape(point, owner).combination();
            *row = shape_row(board.rule(), viewer, owner, shape) as u32;
        }
    }
    rows
}
