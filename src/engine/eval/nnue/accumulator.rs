//! Keeping the points' vectors and their sums in step with a board, as far as it is asked about.

use super::channels::Channels;
use super::points::{Blocks, PointVectors};
use super::rows::Rows;
use super::weights::NetworkWeights;
use super::window::REACH;
use crate::engine::simd::{InstructionSet, Portable};
use crate::game::{Board, Colour, Neighbours, Point};

/// One ply of the line that was last followed.
#[derive(Clone)]
struct Frame {
    /// A position that was only passed through has none.
    key: Option<u64>,
    stone: (Point, Colour),
    touched: Neighbours,
    /// What those points' vectors were before.
    old_vectors: [Channels; Neighbours::MOST],
}

pub(super) struct Accumulator<'a> {
    rows: Rows<'a>,
    pub points: Box<PointVectors>,
    /// From the root on. Those beyond `ply` are spare.
    frames: Vec<Frame>,
    /// For each frame that has a key.
    blocks: Vec<Blocks>,
    ply: usize,
}

impl<'a> Accumulator<'a> {
    pub fn new(weights: &'a NetworkWeights, board: &Board) -> Self {
        assert_eq!(board.ply(), 0);
        let (rows, mut points) = (weights.rows(board.rule()), PointVectors::new(board));
        let mut blocks = Blocks([[[0; _]; _]; _]);
        for point in board.size().points() {
            points.refresh(Portable, point, rows, board, &mut blocks);
        }
        let root = Frame {
            key: Some(board.key()),
            stone: board.move_at(0),
            touched: Neighbours::default(),
            old_vectors: [Channels::ZERO; _],
        };
        Self { rows, points, frames: vec![root], blocks: vec![blocks], ply: 0 }
    }

    /// Goes back to the last position on the board's line, and from there straight to the board.
    #[inline(always)]
    pub fn catch_up(&mut self, set: impl InstructionSet, board: &Board) {
        while self.ply > board.ply() || self.frames[self.ply].key != Some(board.key_at(self.ply)) {
            self.step_back();
        }
        if self.ply < board.ply() {
            self.advance(set, board);
        }
    }

    #[inline(always)]
    pub fn blocks(&self) -> &Blocks {
        &self.blocks[self.ply]
    }

    #[inline(always)]
    fn step_back(&mut self) {
        let &Frame { stone, mut touched, ref old_vectors, .. } = &self.frames[self.ply];
        let points = &mut *self.points;
        points.count(stone, -1, |_, _| {});
        for old in &old_vectors[..touched.count()] {
            points.vectors[touched.take().of(stone.0)] = *old;
        }
        self.ply -= 1;
    }

    #[inline(always)]
    fn advance(&mut self, set: impl InstructionSet, board: &Board) {
        while self.frames.len() <= board.ply() {
            self.add_frame();
        }
        self.blocks.copy_within(self.ply..=self.ply, board.ply());
        let (blocks, frames) = (&mut self.blocks[board.ply()], &mut self.frames);
        let (rows, points) = (self.rows, &mut *self.points);
        for (ply, frame) in (self.ply + 1..).zip(&mut frames[self.ply + 1..=board.ply()]) {
            let stone = board.move_at(ply);
            // Where overlines or blocked ends matter, a shape can change one step beyond the
            // windows.
            let mut touched = Neighbours::within(REACH).on_board(stone.0, board.size())
                | board.neighbours_changed_at(ply);
            if ply < board.ply() {
                // What the next stone touches too is refreshed once, with that one.
                touched = touched.apart_from(stone.0, board.move_at(ply + 1).0);
            }
            (frame.key, frame.stone, frame.touched) = (None, stone, touched);
            points.count(stone, 1, |line, code| rows.prefetch(line, code));
            for old in &mut frame.old_vectors[..touched.count()] {
                *old = points.refresh(set, touched.take().of(stone.0), rows, board, blocks);
            }
        }
        self.ply = board.ply();
        frames[self.ply].key = Some(board.key());
    }

    #[cold]
    fn add_frame(&mut self) {
        self.frames.push(self.frames[0].clone());
        self.blocks.push(self.blocks[0]);
    }
}
