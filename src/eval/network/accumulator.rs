//! Every point's vector and their sum, kept in step with a board.

use super::layout::{WIDTH, window_row};
use super::weights::{NetworkWeights, ShapeRows};
use super::window::{REACH, Window};
use crate::game::{Board, CELLS, Colour, Direction, Point, Size};
use crate::simd::{Vector, prefetch};

/// For each channel of black's view, then white's. 484 points of at most 127 cannot overflow.
pub(super) type Sums = [u16; 2 * WIDTH];

/// A position on the board's present line, or on one that it has since left.
struct Snapshot {
    key: u64,
    ply: usize,
    sums: Sums,
    /// The length of the journal once this position was reached.
    journal_length: usize,
}

/// A point, and the row of its window in each direction.
type Windows = (Point, [u16; 4]);

/// The most points that one move touches: its own, and ten on each line.
const MAX_TOUCHED: usize = 41;
const BATCH: usize = (Size::MAX_SIDE * Size::MAX_SIDE + 1).next_power_of_two();

/// Each point's windows, and a list of the points whose vectors are out of date.
struct Marks {
    windows: [[u16; 4]; CELLS],
    is_listed: [bool; CELLS],
    /// With the windows that each had before.
    list: [Windows; BATCH],
}

impl Marks {
    /// Lists the point if it is new, without a branch.
    #[inline(always)]
    fn add(&mut self, point: Point, length: &mut usize) -> &mut [u16; 4] {
        self.list[*length % BATCH] = (point, self.windows[point.index()]);
        *length += usize::from(!std::mem::replace(&mut self.is_listed[point.index()], true));
        &mut self.windows[point.index()]
    }
}

pub(super) struct Accumulator<'a> {
    window_rows: &'a [Vector],
    shape_rows: &'a ShapeRows,
    marks: Box<Marks>,
    vectors: Box<[Vector; CELLS]>,
    /// What each refresh replaced. Vectors are kept apart so that each fills one cache line.
    journal: Vec<Windows>,
    old_vectors: Vec<Vector>,
    /// From the root on. Positions that were never evaluated have none.
    snapshots: Vec<Snapshot>,
}

impl<'a> Accumulator<'a> {
    pub fn new(weights: &'a NetworkWeights, board: &Board) -> Self {
        assert_eq!(board.ply(), 0);
        let plies = board.size().area() + 1;
        let mut this = Self {
            window_rows: &weights.windows,
            shape_rows: weights.shapes(board.rule()),
            marks: Box::new(Marks {
                windows: [[0; 4]; _],
                is_listed: [false; _],
                list: [Windows::default(); _],
            }),
            vectors: vec![Vector::ZERO; CELLS].try_into().expect("the lengths are equal"),
            journal: Vec::with_capacity(plies * MAX_TOUCHED),
            old_vectors: Vec::with_capacity(plies * MAX_TOUCHED),
            snapshots: Vec::with_capacity(plies),
        };
        let mut length = 0;
        for point in board.size().points() {
            *this.marks.add(point, &mut length) = Direction::ALL.map(|line| {
                window_row(line, Window(board.line(point, line, REACH)).number()) as u16
            });
        }
        this.refresh(board, length, [0; _]);
        this
    }

    #[inline(always)]
    pub fn vector(&self, point: Point) -> &Vector {
        &self.vectors[point.index()]
    }

    /// Goes back to the last snapshot on the board's line, and from there straight to the board.
    #[inline(always)]
    pub fn catch_up(&mut self, board: &Board) -> &Sums {
        let is_stale =
            |old: &mut Snapshot| old.ply > board.ply() || old.key != board.key_at(old.ply);
        while self.snapshots.pop_if(is_stale).is_some() {}
        let &Snapshot { ply, sums, journal_length, .. } =
            self.snapshots.last().expect("the root stays");
        self.rewind(journal_length);
        if ply < board.ply() {
            // Two passes, so that every new row is on its way to the cache before one is needed.
            let mut length = 0;
            for step in ply + 1..=board.ply() {
                self.mark_stone(board, step, &mut length);
            }
            self.refresh(board, length, sums);
        }
        &self.snapshots[self.snapshots.len() - 1].sums
    }

    #[inline(always)]
    fn rewind(&mut self, length: usize) {
        let (windows, vectors) = (&mut self.marks.windows, &mut *self.vectors);
        for (&(point, old_windows), old_vector) in
            self.journal[length..].iter().zip(&self.old_vectors[length..]).rev()
        {
            windows[point.index()] = old_windows;
            vectors[point.index()] = *old_vector;
        }
        self.journal.truncate(length);
        self.old_vectors.truncate(length);
    }

    /// Marks all that the move at this ply touched, with its windows as the board has them now.
    #[inline(always)]
    fn mark_stone(&mut self, board: &Board, ply: usize, length: &mut usize) {
        let (marks, rows) = (&mut *self.marks, self.window_rows);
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
                    marks.add(point, length)[direction as usize] = row as u16;
                }
            }
        }

        // Where overlines or blocked ends matter, a shape can change one step beyond the windows.
        if board.rule().reach(Colour::Black) > REACH {
            for change in changes {
                marks.add(change.point, length);
            }
        }
    }

    /// Works out the vectors of the listed points, and takes a snapshot.
    #[inline(always)]
    fn refresh(&mut self, board: &Board, length: usize, mut sums: Sums) {
        let Marks { windows, is_listed, list } = &mut *self.marks;
        let (list, vectors) = (&list[..length], &mut *self.vectors);
        self.journal.extend_from_slice(list);
        self.old_vectors.extend(list.iter().map(|(point, _)| vectors[point.index()]));

        let (window_rows, [black_rows, white_rows]) = (self.window_rows, self.shape_rows);
        for &(point, _) in list {
            is_listed[point.index()] = false;
            let line =
                |line: Direction| &window_rows[usize::from(windows[point.index()][line as usize])];
            let shape = |colour| board.shape(point, colour).combination();
            // Saturating sums depend on their order. This one is the same under every symmetry.
            let straight = line(Direction::Row).plus(line(Direction::Column));
            let diagonal = line(Direction::Falling).plus(line(Direction::Rising));
            let shapes = black_rows[shape(Colour::Black)].plus(&white_rows[shape(Colour::White)]);
            let new = straight.plus(&diagonal).plus(&shapes).rectified();

            let old = std::mem::replace(&mut vectors[point.index()], new);
            for (channel, sum) in sums.iter_mut().enumerate() {
                *sum = sum.wrapping_add_signed(new.0[channel].wrapping_sub(old.0[channel]).into());
            }
        }
        let journal_length = self.journal.len();
        self.snapshots.push(Snapshot { key: board.key(), ply: board.ply(), sums, journal_length });
    }
}
