//! Each point's vector, and their sums by block.

use super::channels::Channels;
use super::layout::{BLOCKS, BLOCKS_ACROSS, LINE_REACH, SIZES, WIDTH, block};
use super::rows::Rows;
use super::window::{REACH, STONE_CODES, Window};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Colour, Direction, Point, PointMap};

/// For each of the channels. 484 points of at most 127 cannot overflow.
pub(super) type Sums = [[u16; 2 * WIDTH]; SIZES.point];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Blocks(pub [Sums; BLOCKS]);

impl Blocks {
    #[inline(always)]
    pub fn total(&self) -> Sums {
        let mut total = [[0; _]; _];
        for [a, b, c, d, e] in self.0.as_chunks::<BLOCKS_ACROSS>().0 {
            total = add(&add(&total, &add(a, b)), &add(&add(c, d), e));
        }
        total
    }
}

#[inline(always)]
pub(super) fn add(sums: &Sums, others: &Sums) -> Sums {
    let mut sums = *sums;
    let pairs = sums.as_flattened_mut().iter_mut().zip(others.as_flattened());
    pairs.for_each(|(sum, other)| *sum += other);
    sums
}

pub(super) struct PointVectors {
    /// Those of walls are zero.
    pub vectors: PointMap<Channels>,
    /// The code of the window in each direction. Those of walls mean nothing.
    windows: PointMap<[u16; 4]>,
    blocks: PointMap<u8>,
}

impl PointVectors {
    /// Every vector is zero until it is refreshed.
    pub fn new(board: &Board) -> Box<Self> {
        let mut points = Box::new(Self {
            vectors: PointMap::filled(Channels::ZERO),
            windows: PointMap::filled([0; _]),
            blocks: PointMap::filled(0),
        });
        for point in board.size().points() {
            let code = |line| Window(board.line(point, line, REACH)).code();
            points.windows[point] = Direction::ALL.map(code);
            points.blocks[point] = block(board.size(), point) as u8;
        }
        points
    }

    #[inline(always)]
    pub fn block(&self, point: Point) -> usize {
        self.blocks[point].into()
    }

    /// The sum of a point's neighbours on each line. Those off the board are zero.
    #[inline(always)]
    pub fn lines(&self, point: Point) -> [Channels; 4] {
        [
            self.line(point, Direction::Row),
            self.line(point, Direction::Column),
            self.line(point, Direction::Falling),
            self.line(point, Direction::Rising),
        ]
    }

    #[inline(always)]
    fn line(&self, point: Point, direction: Direction) -> Channels {
        let (vectors, mut terms) = (&self.vectors, [&Channels::ZERO; 2 * LINE_REACH as usize]);
        for steps in 1..LINE_REACH + 1 {
            terms[2 * steps as usize - 2] = vectors.along(point, direction, steps);
            terms[2 * steps as usize - 1] = vectors.along(point, direction, -steps);
        }
        Channels::sum(terms)
    }

    /// Counts a stone into the windows that hold it, or with a `sign` of -1, out of them.
    #[inline(always)]
    pub fn count(
        &mut self,
        (stone, colour): (Point, Colour),
        sign: i16,
        then: impl Fn(Direction, u16),
    ) {
        let digit = (sign * (colour as i16 + 1)) as u16;
        let changes = STONE_CODES.map(|code| code.wrapping_mul(digit));
        // A loop over the directions is not unrolled, and would have to work out each offset.
        self.count_along(Direction::Row, stone, changes, &then);
        self.count_along(Direction::Column, stone, changes, &then);
        self.count_along(Direction::Falling, stone, changes, &then);
        self.count_along(Direction::Rising, stone, changes, &then);
    }

    #[inline(always)]
    fn count_along(
        &mut self,
        line: Direction,
        stone: Point,
        changes: [u16; 2 * REACH + 1],
        then: impl Fn(Direction, u16),
    ) {
        for (steps, change) in (-(REACH as isize)..).zip(changes) {
            let code = &mut self.windows.along_mut(stone, line, steps)[line as usize];
            *code = code.wrapping_add(change);
            then(line, *code);
        }
    }

    /// Works out a point's vector anew, brings its block up to date, and returns the old vector.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        set: impl InstructionSet,
        point: Point,
        rows: Rows,
        board: &Board,
        blocks: &mut Blocks,
    ) -> Channels {
        let line = |line: Direction| rows.window(line, self.windows[point][line as usize]);
        let shape = |colour| rows.shape(colour, board.shape(point, colour));
        // Saturating sums depend on their order. This one is the same under every symmetry.
        let straight = Channels::sum([line(Direction::Row), line(Direction::Column)]);
        let diagonal = Channels::sum([line(Direction::Falling), line(Direction::Rising)]);
        let shapes = Channels::sum([shape(Colour::Black), shape(Colour::White)]);
        let new = Channels::sum([&straight, &diagonal, &shapes]).rectified();

        let old = std::mem::replace(&mut self.vectors[point], new);
        for (part, sums) in blocks.0[self.block(point)].iter_mut().enumerate() {
            set.exchange(sums, &old.0[part], &new.0[part]);
        }
        old
    }
}
