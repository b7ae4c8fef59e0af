//! A position as the rows that the network adds up for it.

use super::super::samples::Sample;
use crate::eval::context::move_offsets;
use crate::eval::network::layout::{self, THREAT_INPUTS, shape_row, threat_inputs, window_row};
use crate::eval::network::window::{REACH, Window};
use crate::game::{Board, Direction, Point};

/// A point's six rows in the mover's view, and in the opponent's.
pub(super) type PointRows = [[u32; 6]; 2];

pub(super) struct Features {
    /// The first row of the head.
    pub head: usize,
    /// The moves to choose from, and then the other points near a stone. The vector of a point
    /// far from all stones is zero.
    pub points: Vec<PointRows>,
    /// For each of those moves.
    pub offsets: Vec<[usize; 2]>,
    pub threats: [i16; THREAT_INPUTS],
    pub value: f32,
    pub best: usize,
}

impl Features {
    pub fn new(board: &Board, sample: &Sample) -> Self {
        let (us, them) = (board.mover(), !board.mover());
        let starts = [us, them]
            .map(|viewer| [us, them].map(|owner| shape_row(board.rule(), viewer, owner, 0)));
        let rows = |point: Point| {
            let mut rows = PointRows::default();
            for direction in Direction::ALL {
                let window = Window(board.line(point, direction, REACH));
                let views = [window, window.swap_colours()];
                for (rows, viewer) in rows.iter_mut().zip([us, them]) {
                    rows[direction as usize] = window_row(direction, views[viewer].number()) as u32;
                }
            }
            for (rows, starts) in rows.iter_mut().zip(starts) {
                rows[4] = (starts[0] + board.shape(point, us).combination()) as u32;
                rows[5] = (starts[1] + board.shape(point, them).combination()) as u32;
            }
            rows
        };

        let (best, moves) = sample.choice.unwrap_or_default();
        let others = board.points_near_stones() - moves;
        let mut points = Vec::with_capacity(board.size().area());
        points.extend(
            moves
                .iter()
                .chain(others.iter().filter(|&point| board.size().contains(point)))
                .map(rows),
        );
        Self {
            head: layout::HEAD_ROWS
                + layout::head(board.rule(), board.size(), us) * layout::head::LENGTH,
            points,
            offsets: moves.iter().map(move_offsets(board)).collect(),
            threats: threat_inputs(board),
            value: sample.value,
            best: moves.iter().take_while(|&point| point != best).count(),
        }
    }
}
