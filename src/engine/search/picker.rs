//! Handing out a node's moves, best first.

use super::depth::Depth;
use super::walker::Walker;
use super::{History, MAX_PLY, Parameters, Table};
use crate::engine::eval::Evaluator;
use crate::engine::simd::{InstructionSet, LANES};
use crate::game::{Board, Point, PointSet};

/// More than any board has points.
const CAPACITY: usize = 512;
const TAKEN: i32 = i32::MIN;

/// Room for one node's moves. Most nodes try only a few, so the list is never sorted.
#[derive(Clone)]
struct MoveList {
    points: [Point; CAPACITY],
    /// Each move's rating times `CAPACITY`, plus its place, so that the maximum gives both.
    keys: [i32; CAPACITY],
    length: usize,
    best_rating: i32,
}

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub point: Point,
    /// How far it is rated below the best move.
    pub gap: i32,
    /// How many moves were handed out before it.
    pub rank: usize,
}

impl MoveList {
    const EMPTY: Self = Self {
        points: [Point::from_index(0); CAPACITY],
        keys: [0; CAPACITY],
        length: 0,
        best_rating: 0,
    };

    /// The best move that is left, and its gap.
    #[inline(always)]
    fn take_best(&mut self, set: impl InstructionSet) -> Option<(Point, i32)> {
        let keys = &self.keys.as_chunks().0[..self.length.div_ceil(LANES)];
        let key = Some(set.largest(keys)).filter(|&key| key != TAKEN)?;
        let place = key as usize % CAPACITY;
        self.keys[place] = TAKEN;
        let rating = key >> CAPACITY.ilog2();
        self.best_rating = self.best_rating.max(rating);
        Some((self.points[place], self.best_rating - rating))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    First,
    Likely,
    Spare,
    Done,
}

/// The moves of one node. They are rated only if the first does not cause a cut-off.
pub(super) struct Picker {
    stage: Stage,
    first: Option<Point>,
    likely: PointSet,
    spare: PointSet,
    handed_out: usize,
}

impl Picker {
    /// The `spare` moves are too unlikely to search, but a proof of a loss must cover them.
    #[inline(always)]
    pub fn new(first: Option<Point>, likely: PointSet, spare: PointSet) -> Self {
        Self { stage: Stage::First, first, likely, spare, handed_out: 0 }
    }
}

/// What puts moves in order, at every node of one thread.
pub(super) struct MoveOrder<'a> {
    /// For each ply that has been reached.
    lists: Vec<MoveList>,
    pub history: &'a mut History,
    table: &'a Table,
    parameters: Parameters,
}

impl<'a> MoveOrder<'a> {
    pub fn new(history: &'a mut History, table: &'a Table, parameters: Parameters) -> Self {
        Self { lists: Vec::with_capacity(MAX_PLY), history, table, parameters }
    }

    /// Credits the move that caused a cut-off, and debits those tried before it.
    #[inline(always)]
    pub fn learn(&mut self, board: &Board, best: Point, tried: &[Point], depth: Depth) {
        self.history.learn(board, best, tried, depth, &self.parameters);
    }

    /// The next legal move. Spare moves come only while `all_lose`.
    #[inline(always)]
    pub fn pick(
        &mut self,
        walker: &mut Walker<impl Evaluator, impl InstructionSet>,
        picker: &mut Picker,
        all_lose: bool,
    ) -> Option<Pick> {
        let ply = walker.board.ply();
        loop {
            let (point, gap) = match picker.stage {
                Stage::First => {
                    picker.stage = Stage::Likely;
                    if ply >= self.lists.len() {
                        self.lists.resize(ply + 1, MoveList::EMPTY);
                    }
                    self.lists[ply].length = 0;
                    let Some(point) = picker.first else { continue };
                    (point, 0)
                }
                stage => match self.lists[ply].take_best(walker.set) {
                    Some((point, _)) if Some(point) == picker.first => continue,
                    Some(best) => best,
                    None if stage == Stage::Likely => {
                        picker.stage = Stage::Spare;
                        self.lists[ply].best_rating = TAKEN;
                        self.list_moves(walker, &picker.likely);
                        continue;
                    }
                    None if stage == Stage::Spare && all_lose && !picker.spare.is_empty() => {
                        picker.stage = Stage::Done;
                        self.list_moves(walker, &picker.spare);
                        continue;
                    }
                    None => return None,
                },
            };
            if !walker.board.is_foul(point, walker.board.mover()) {
                let rank = picker.handed_out;
                picker.handed_out += 1;
                return Some(Pick { point, gap, rank });
            }
        }
    }

    /// The same, for callers that are not compiled for the instruction set.
    #[inline(always)]
    pub fn pick_apart(
        &mut self,
        walker: &mut Walker<impl Evaluator, impl InstructionSet>,
        picker: &mut Picker,
        all_lose: bool,
    ) -> Option<Pick> {
        walker.set.run(
            #[inline(always)]
            || self.pick(walker, picker, all_lose),
        )
    }

    #[inline(always)]
    fn list_moves(
        &mut self,
        walker: &mut Walker<impl Evaluator, impl InstructionSet>,
        moves: &PointSet,
    ) {
        walker.set.run(
            #[inline(always)]
            || {
                let list = &mut self.lists[walker.board.ply()];
                let mut length = 0;
                for point in moves.iter() {
                    list.points[length % CAPACITY] = point;
                    length += 1;
                }
                list.length = length;
                list.keys[length..length + LANES].fill(TAKEN);

                let (points, keys) = (&list.points[..length], &mut list.keys[..length]);
                rate(walker, self.table, moves.digest(), points, keys);
                self.history.add_bonuses(&walker.board, &self.parameters, points, keys);
                for (place, key) in (0..).zip(keys) {
                    *key = *key << CAPACITY.ilog2() | place;
                }
            },
        );
    }
}

/// Rates the moves, from the table if that is quicker. The `digest` is that of their set.
#[inline(always)]
fn rate<E: Evaluator>(
    Walker { board, evaluator, set, .. }: &mut Walker<E, impl InstructionSet>,
    table: &Table,
    digest: u64,
    points: &[Point],
    ratings: &mut [i32],
) {
    let (kept, key) = (table.ratings(board.key()), board.key() ^ digest);
    if E::IS_SLOW && kept.recall(key, ratings) {
        // Otherwise it would catch up from far back for each of these moves.
        return evaluator.follow(*set, board);
    }
    evaluator.rate_moves(*set, board, points, ratings);
    if E::IS_SLOW {
        kept.keep(key, ratings);
    }
}
