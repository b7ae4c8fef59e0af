//! Which moves have been causing cut-offs, and where the evaluation has erred.

use super::continuation::{CONTINUATIONS, Continuations, continuation_index};
use super::correction::Corrections;
use super::depth::Depth;
use super::{MAX_PLY, Parameters};
use crate::game::{Board, CELLS, Colour, Point, Threat};

/// One thread's memory of good moves, and of the evaluation's errors. It lasts from search to
/// search.
#[derive(Clone)]
pub(crate) struct History {
    /// By mover, by point, and by whether the move attacks; within `PERFECT` of zero.
    success: [[[i16; 2]; CELLS]; 2],
    /// Continuation history: the same by mover, after each last move and each move before that.
    continuations: Box<[[[Continuations; CELLS]; 2]; 2]>,
    /// The last move to cause a cut-off at each ply.
    killers: [Point; MAX_PLY],
    /// By mover, the last move to refute each move.
    counters: [[Point; CELLS]; 2],
    pub(super) corrections: Corrections,
}

/// A wall, which matches no move. Comparing an `Option` with every move costs more.
const NOWHERE: Point = Point::from_index(CELLS - 1);
const PERFECT: i32 = 1 << 13;

impl Default for History {
    fn default() -> Self {
        let continuations =
            vec![[[[0; _]; CELLS]; 2]; 2].try_into().expect("the lengths are equal");
        Self {
            continuations,
            success: [[[0; _]; _]; _],
            killers: [NOWHERE; MAX_PLY],
            counters: [[NOWHERE; CELLS]; 2],
            corrections: Corrections::default(),
        }
    }
}

impl History {
    /// Fades what the last search learnt, as the position has moved on. Continuations and
    /// corrections are too sparse to lose.
    pub fn fade(&mut self) {
        self.success
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|success| *success /= 2);
        self.killers.fill(NOWHERE);
    }

    /// Adds to the logits of these moves what is known of them.
    #[inline(always)]
    pub(super) fn add_bonuses(
        &self,
        board: &Board,
        parameters: &Parameters,
        points: &[Point],
        logits: &mut [i32],
    ) {
        let Parameters {
            history_bonus,
            continuation_1_bonus,
            continuation_2_bonus,
            killer_bonus,
            counter_bonus,
            ..
        } = *parameters;
        let (mover, [last, own_last]) = (board.mover(), board.recent_moves());
        let [one_ply, two_ply] = &self.continuations[mover];
        let (one_ply, two_ply) = (&one_ply[last.index()], &two_ply[own_last.index()]);
        let mut continuations = [0; CONTINUATIONS];
        for (place, continuation) in continuations.iter_mut().enumerate() {
            *continuation = i32::from(one_ply[place]) * continuation_1_bonus
                + i32::from(two_ply[place]) * continuation_2_bonus;
        }
        for (&point, logit) in points.iter().zip(&mut *logits) {
            let success =
                i32::from(self.success[mover][point.index()][attacks(board, point, mover)]);
            *logit += (success * history_bonus + continuations[continuation_index(point)])
                >> PERFECT.ilog2();
        }

        // On its own, this loop is vectorised.
        let (killer, counter) = (self.killers[board.ply()], self.counters[mover][last.index()]);
        for (&point, logit) in points.iter().zip(logits) {
            *logit += i32::from(killer == point) * killer_bonus
                + i32::from(counter == point) * counter_bonus;
        }
    }

    /// Credits the move that caused a cut-off, and debits those tried before it. A move that only
    /// raises alpha gets nothing, as crediting it loses Elo with these parameters.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        board: &Board,
        best: Point,
        tried: &[Point],
        depth: Depth,
        parameters: &Parameters,
    ) {
        debug_assert!(depth >= Depth::ZERO);
        let step = depth.times(parameters.history_per_ply).min(PERFECT / 2);
        let (mover, [last, own_last]) = (board.mover(), board.recent_moves());
        let [one_ply, two_ply] = &mut self.continuations[mover];
        let mut update = |point: Point, step: i32| {
            let place = continuation_index(point);
            for success in [
                &mut self.success[mover][point.index()][attacks(board, point, mover)],
                &mut one_ply[last.index()][place],
                &mut two_ply[own_last.index()][place],
            ] {
                *success += (step - i32::from(*success) * step.abs() / PERFECT) as i16;
            }
        };
        update(best, step);
        tried.iter().for_each(|&point| update(point, -step));
        self.killers[board.ply()] = best;
        self.counters[mover][last.index()] = best;
    }
}

#[inline(always)]
fn attacks(board: &Board, point: Point, mover: Colour) -> usize {
    usize::from(board.shape(point, mover).is_at_least(Threat::Three))
}
