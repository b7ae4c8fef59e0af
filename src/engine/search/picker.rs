//! Handing out a node's moves, best first.

use super::depth::Depth;
use super::stack::SearchStack;
use super::{History, MAX_PLY, Parameters, TranspositionTable};
use crate::engine::eval::Evaluator;
use crate::engine::simd::{InstructionSet, LANES};
use crate::game::{Board, Point, PointSet};
use crate::random::scramble;

/// More than any board has points.
const CAPACITY: usize = 512;
const TAKEN: i32 = i32::MIN;

/// Room for one node's moves. Most nodes try only a few, so the list is never sorted.
#[derive(Clone)]
struct MoveList {
    points: [Point; CAPACITY],
    /// Each move's logit times `CAPACITY`, plus its place, so that the maximum gives both.
    keys: [i32; CAPACITY],
    length: usize,
    best_logit: i32,
}

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub point: Point,
    /// How far its logit and bonuses lie below the best move's.
    pub gap: i32,
    /// How many moves were handed out before it.
    pub rank: usize,
}

impl MoveList {
    const EMPTY: Self = Self {
        points: [Point::from_index(0); CAPACITY],
        keys: [0; CAPACITY],
        length: 0,
        best_logit: 0,
    };

    /// The best move that is left, and its gap.
    #[inline(always)]
    fn take_best(&mut self, set: impl InstructionSet) -> Option<(Point, i32)> {
        let keys = &self.keys.as_chunks().0[..self.length.div_ceil(LANES)];
        let key = Some(set.largest(keys)).filter(|&key| key != TAKEN)?;
        let place = key as usize % CAPACITY;
        self.keys[place] = TAKEN;
        let logit = key >> CAPACITY.ilog2();
        self.best_logit = self.best_logit.max(logit);
        Some((self.points[place], self.best_logit - logit))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    First,
    Likely,
    Spare,
    Done,
}

/// The moves of one node. The policy is asked only if the first does not cause a cut-off.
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
    table: &'a TranspositionTable,
    parameters: Parameters,
}

impl<'a> MoveOrder<'a> {
    pub fn new(
        history: &'a mut History,
        table: &'a TranspositionTable,
        parameters: Parameters,
    ) -> Self {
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
        stack: &mut SearchStack<impl Evaluator, impl InstructionSet>,
        picker: &mut Picker,
        all_lose: bool,
    ) -> Option<Pick> {
        let ply = stack.board.ply();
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
                stage => match self.lists[ply].take_best(stack.set) {
                    Some((point, _)) if Some(point) == picker.first => continue,
                    Some(best) => best,
                    None if stage == Stage::Likely => {
                        picker.stage = Stage::Spare;
                        self.lists[ply].best_logit = TAKEN;
                        self.list_moves(stack, &picker.likely);
                        continue;
                    }
                    None if stage == Stage::Spare && all_lose && !picker.spare.is_empty() => {
                        picker.stage = Stage::Done;
                        self.list_moves(stack, &picker.spare);
                        continue;
                    }
                    None => return None,
                },
            };
            if !stack.board.is_foul(point, stack.board.mover()) {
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
        stack: &mut SearchStack<impl Evaluator, impl InstructionSet>,
        picker: &mut Picker,
        all_lose: bool,
    ) -> Option<Pick> {
        stack.set.run(
            #[inline(always)]
            || self.pick(stack, picker, all_lose),
        )
    }

    #[inline(always)]
    fn list_moves(
        &mut self,
        stack: &mut SearchStack<impl Evaluator, impl InstructionSet>,
        moves: &PointSet,
    ) {
        stack.set.run(
            #[inline(always)]
            || {
                let list = &mut self.lists[stack.board.ply()];
                let mut length = 0;
                for point in moves.iter() {
                    list.points[length % CAPACITY] = point;
                    length += 1;
                }
                list.length = length;
                list.keys[length..length + LANES].fill(TAKEN);

                let (points, keys) = (&list.points[..length], &mut list.keys[..length]);
                cached_policy(stack, self.table, moves.digest(), points, keys);
                self.history.add_bonuses(&stack.board, &self.parameters, points, keys);
                for (place, key) in (0..).zip(keys) {
                    *key = *key << CAPACITY.ilog2() | place;
                }
            },
        );
    }
}

/// Gives the moves' logits, from the cache if that is quicker. The `digest` is that of their set.
#[inline(always)]
fn cached_policy<E: Evaluator>(
    SearchStack { board, evaluator, set, .. }: &mut SearchStack<E, impl InstructionSet>,
    table: &TranspositionTable,
    digest: u64,
    points: &[Point],
    logits: &mut [i32],
) {
    // The policy depends on the last two moves, and so on the way to the position.
    let [last, own_last] = board.recent_moves().map(|point| point.index() as u64);
    let key = board.key() ^ digest ^ scramble(last << 16 | own_last);
    let cache = table.policy_cache(board.key());
    if E::IS_SLOW && cache.probe(key, logits) {
        // Otherwise it would catch up from far back for each of these moves.
        return evaluator.follow(*set, board);
    }
    evaluator.policy(*set, board, points, logits);
    if E::IS_SLOW {
        cache.store(key, logits);
    }
}
