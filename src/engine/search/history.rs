//! Which moves have been causing cut-offs, and where the evaluation has erred.

use super::correction::Corrections;
use super::depth::Depth;
use super::{MAX_PLY, Parameters};
use crate::game::{Board, CELLS, Colour, GRID, Point, Threat};

/// One thread's memory of good moves, and of the evaluation's errors. It lasts from search to search.
#[derive(Clone)]
pub(crate) struct History {
    /// By mover, by point, and by whether the move attacks; within `PERFECT` of zero.
    success: [[[i16; 2]; CELLS]; 2],
    /// The same by mover, and after each last move and each move before that.
    follow_ups: Box<[[[FollowUps; CELLS]; 2]; 2]>,
    /// The last move to cause a cut-off at each ply.
    killers: [Point; MAX_PLY],
    /// By mover, the last move to refute each move.
    counters: [[Point; CELLS]; 2],
    pub(super) corrections: Corrections,
}

/// Points eight lines apart share a place, as they seldom both matter after one move.
pub(super) type FollowUps = [i16; FOLLOW_UP_PLACES];
const FOLLOW_UP_PLACES: usize = 8 * 8;

#[inline(always)]
pub(super) fn follow_up_place(point: Point) -> usize {
    point.index() / GRID % 8 * 8 + point.index() % 8
}

/// A wall, which matches no move. Comparing an `Option` with every move costs more.
const NOWHERE: Point = Point::from_index(CELLS - 1);
const PERFECT: i32 = 1 << 13;

impl Default for History {
    fn default() -> Self {
        let follow_ups = vec![[[[0; _]; CELLS]; 2]; 2].try_into().expect("the lengths are equal");
        Self {
            follow_ups,
            success: [[[0; _]; _]; _],
            killers: [NOWHERE; MAX_PLY],
            counters: [[NOWHERE; CELLS]; 2],
            corrections: Corrections::default(),
        }
    }
}

impl History {
    /// Fades what the last search learnt, as the position has moved on. Follow-ups and
    /// corrections are too sparse to lose.
    pub fn fade(&mut self) {
        self.success
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|success| *success /= 2);
        self.killers.fill(NOWHERE);
    }

    /// Adds to the ratings of these moves what is known of them.
    #[inline(always)]
    pub(super) fn add_bonuses(
        &self,
        board: &Board,
        parameters: &Parameters,
        points: &[Point],
        ratings: &mut [i32],
    ) {
        let Parameters {
            history_rating,
            reply_rating,
            sequel_rating,
            killer_rating,
            counter_rating,
            ..
        } = *parameters;
        let (mover, [last, own_last]) = (board.mover(), board.recent_moves());
        let [replies, sequels] = &self.follow_ups[mover];
        let (replies, sequels) = (&replies[last.index()], &sequels[own_last.index()]);
        let mut follow_ups = [0; FOLLOW_UP_PLACES];
        for (place, follow_up) in follow_ups.iter_mut().enumerate() {
            *follow_up = i32::from(replies[place]) * reply_rating
                + i32::from(sequels[place]) * sequel_rating;
        }
        for (&point, rating) in points.iter().zip(&mut *ratings) {
            let success =
                i32::from(self.success[mover][point.index()][attacks(board, point, mover)]);
            *rating +=
                (success * history_rating + follow_ups[follow_up_place(point)]) >> PERFECT.ilog2();
        }

        // On its own, this loop is vectorised.
        let (killer, counter) = (self.killers[board.ply()], self.counters[mover][last.index()]);
        for (&point, rating) in points.iter().zip(ratings) {
            *rating += i32::from(killer == point) * killer_rating
                + i32::from(counter == point) * counter_rating;
        }
    }

    /// Credits the move that caused a cut-off, and debits those tried before it.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        board: &Board,
        best: Point,
        tried: &[Point],
        depth: Depth,
        parameters: &Parameters,
    ) {
        let step = depth.times(parameters.history_per_ply).min(PERFECT / 2);
        let (mover, [last, own_last]) = (board.mover(), board.recent_moves());
        let [replies, sequels] = &mut self.follow_ups[mover];
        let mut nudge = |point: Point, step: i32| {
            let place = follow_up_place(point);
            for success in [
                &mut self.success[mover][point.index()][attacks(board, point, mover)],
                &mut replies[last.index()][place],
                &mut sequels[own_last.index()][place],
            ] {
                *success += (step - i32::from(*success) * step.abs() / PERFECT) as i16;
            }
        };
        nudge(best, step);
        tried.iter().for_each(|&point| nudge(point, -step));
        self.killers[board.ply()] = best;
        self.counters[mover][last.index()] = best;
    }
}

#[inline(always)]
fn attacks(board: &Board, point: Point, mover: Colour) -> usize {
    usize::from(board.shape(point, mover).is_at_least(Threat::Three))
}
