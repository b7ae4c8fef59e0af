//! Every point's vector and their sums by block, kept in step with a board.
//!
//! New vectors go on a stack and the old ones stay below them, so an undo copies no vector.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::layout::{BLOCKS, WIDTH, block, window_row};
use super::weights::{NetworkWeights, ShapeRows};
use super::window::{REACH, Window};
use crate::game::{Board, CELLS, Colour, Direction, Point};
use crate::simd::{Vector, prefetch};

/// For each channel of black's view, then white's. 484 points of at most 127 cannot overflow.
pub(super) type Sums = [u16; 2 * WIDTH];

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Blocks(pub [Sums; BLOCKS]);

/// The most points that one move touches: its own, and ten on each line.
const MAX_TOUCHED: usize = 41;

/// A position on the board's present line, or on one that it has since left.
struct Snapshot {
    key: u64,
    ply: usize,
    /// The height of the stack once this position was reached.
    height: usize,
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Cell {
    /// The row of its window in each direction.
    windows: [u16; 4],
    /// Where its vector lies on the stack.
    slot: u16,
    point: Point,
    block: u8,
}

/// The cells whose vectors are out of date. They get the slots from `start` to `end`.
struct Batch<'a> {
    cells: &'a mut [Cell; CELLS],
    journal: &'a mut [Cell],
    start: usize,
    end: usize,
}

impl Batch<'_> {
    /// Takes in the point if it is new, without a branch, and gives its windows.
    #[inline(always)]
    fn add(&mut self, point: Point) -> &mut [u16; 4] {
        let cell = &mut self.cells[point.index()];
        let is_new = usize::from(cell.slot) < self.start;
        self.journal[self.end] = *cell;
        cell.slot = select_unpredictable(is_new, self.end as u16, cell.slot);
        self.end += usize::from(is_new);
        &mut cell.windows
    }

    /// Takes in all that the move at this ply touched, with its windows as the board has them now.
    #[inline(always)]
    fn add_stone(&mut self, board: &Board, ply: usize, rows: &[Vector]) {
        let changes = board.changes_at(ply);
        let stone = changes[0].point;
        for direction in Direction::ALL {
            let line = board.line(stone, direction, 2 * REACH);
            for place in 0..=2 * REACH {
                let window = Window(line >> (2 * place));
                if !window.is_off_board() {
                    let row = window_row(direction, window.number());
                    prefetch(&rows[row]);
                    let point = direction.walk(stone, place as isize - REACH as isize);
                    self.add(point)[direction as usize] = row as u16;
                }
            }
        }

        // Where overlines or blocked ends matter, a shape can change one step beyond the windows.
        if board.rule().reach(Colour::Black) > REACH {
            for change in changes {
                self.add(change.point);
            }
        }
    }
}

pub(super) struct Accumulator<'a> {
    window_rows: &'a [Vector],
    shape_rows: &'a ShapeRows,
    cells: Box<[Cell; CELLS]>,
    /// The stack. Its first vector is zero, and it never gets shorter.
    vectors: Vec<Vector>,
    /// For each slot of the stack, its cell as it was before.
    journal: Vec<Cell>,
    /// From the root on. Positions that were never evaluated have none.
    snapshots: Vec<Snapshot>,
    /// For each snapshot.
    blocks: Vec<Blocks>,
}

impl<'a> Accumulator<'a> {
    pub fn new(weights: &'a NetworkWeights, board: &Board) -> Self {
        assert_eq!(board.ply(), 0);
        let area = board.size().area();
        let capacity = (area + 1) * (MAX_TOUCHED + 1);
        let cell = |index| Cell { point: Point::from_index(index), ..Cell::default() };
        let mut this = Self {
            window_rows: &weights.windows,
            shape_rows: weights.shapes(board.rule()),
            cells: Box::new(std::array::from_fn(cell)),
            vectors: Vec::with_capacity(capacity),
            journal: Vec::with_capacity(capacity),
            snapshots: Vec::with_capacity(area + 1),
            blocks: vec![Blocks([[0; _]; _])],
        };
        let mut batch = this.batch(1, area);
        for point in board.size().points() {
            batch.cells[point.index()].block = block(board.size(), point) as u8;
            *batch.add(point) = Direction::ALL.map(|line| {
                window_row(line, Window(board.line(point, line, REACH)).number()) as u16
            });
        }
        this.refresh(board, 1..1 + area);
        this
    }

    #[inline(always)]
    pub fn vector(&self, point: Point) -> &Vector {
        &self.vectors[usize::from(self.cells[point.index()].slot)]
    }

    #[inline(always)]
    pub fn block(&self, point: Point) -> usize {
        self.cells[point.index()].block.into()
    }

    /// Goes back to the last snapshot on the board's line, and from there straight to the board.
    #[inline(always)]
    pub fn catch_up(&mut self, board: &Board) -> &Blocks {
        let old_height = self.latest().height;
        let is_stale =
            |old: &mut Snapshot| old.ply > board.ply() || old.key != board.key_at(old.ply);
        while self.snapshots.pop_if(is_stale).is_some() {}
        self.blocks.truncate(self.snapshots.len());
        let &Snapshot { ply, height, .. } = self.latest();
        let cells = &mut *self.cells;
        for old in self.journal[height..old_height].iter().rev() {
            cells[old.point.index()] = *old;
        }

        if ply < board.ply() {
            // Two passes, so that every new row is on its way to the cache before one is needed.
            let rows = self.window_rows;
            let mut batch = self.batch(height, (board.ply() - ply) * MAX_TOUCHED);
            for step in ply + 1..=board.ply() {
                batch.add_stone(board, step, rows);
            }
            let end = batch.end;
            self.blocks.extend_from_within(self.blocks.len() - 1..);
            self.refresh(board, height..end);
        }
        self.blocks.last().expect("the root stays")
    }

    #[inline(always)]
    fn latest(&self) -> &Snapshot {
        self.snapshots.last().expect("the root stays")
    }

    /// Starts a batch of up to `most` cells at this height.
    #[inline(always)]
    fn batch(&mut self, start: usize, most: usize) -> Batch<'_> {
        // Adding a cell a second time writes one beyond the end.
        let height = start + most + 1;
        if self.vectors.len() < height {
            self.vectors.resize(height, Vector::ZERO);
            self.journal.resize(height, Cell::default());
        }
        Batch { cells: &mut self.cells, journal: &mut self.journal, start, end: start }
    }

    /// Works out the vectors of a batch, brings the last blocks up to date, and takes a snapshot.
    #[inline(always)]
    fn refresh(&mut self, board: &Board, slots: Range<usize>) {
        let Blocks(blocks) = self.blocks.last_mut().expect("the root stays");
        let (below, above) = self.vectors.split_at_mut(slots.start);
        let (cells, window_rows) = (&*self.cells, self.window_rows);
        let [black_rows, white_rows] = self.shape_rows.each_ref().map(|rows| &**rows);
        for (old, vector) in self.journal[slots.clone()].iter().zip(above) {
            let windows = &cells[old.point.index()].windows;
            let line = |line: Direction| &window_rows[usize::from(windows[line as usize])];
            let shape = |colour| board.shape(old.point, colour).combination();
            // Saturating sums depend on their order. This one is the same under every symmetry.
            let straight = line(Direction::Row).plus(line(Direction::Column));
            let diagonal = line(Direction::Falling).plus(line(Direction::Rising));
            let shapes = black_rows[shape(Colour::Black)].plus(&white_rows[shape(Colour::White)]);
            let new = straight.plus(&diagonal).plus(&shapes).rectified();

            let (sums, old) = (&mut blocks[usize::from(old.block)], below[usize::from(old.slot)]);
            *vector = new;
            for (channel, sum) in sums.iter_mut().enumerate() {
                *sum = sum.wrapping_add_signed(new.0[channel].wrapping_sub(old.0[channel]).into());
            }
        }
        let height = slots.end;
        self.snapshots.push(Snapshot { key: board.key(), ply: board.ply(), height });
    }
}
