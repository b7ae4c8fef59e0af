//! Moves that bring the score near a target, for setting up fair openings.
//!
//! The result's line starts with the moves to make. Its score, like the target, is for the side to
//! move in the given position.

use super::Budget;
use super::trial::{self, Aim, Sequence, Trial, after};
use crate::referee::{self, Verdict};
use crate::{Engine, Limits, Point, Position, Report};

/// How far from the other stones a new one may be.
pub(super) const REACH: usize = 3;
/// How many different beginnings are tried for a sequence of moves.
pub(super) const BEGINNINGS: usize = 3;
/// The search for those gets one of this many parts of the budget.
const BEGINNINGS_SHARE: u32 = 4;

/// The move whose score is nearest to `target`. There is none on a full board.
pub(crate) fn one_move(budget: &mut Budget, position: &Position, target: i32) -> Option<Report> {
    best_ending(budget, position, &[Vec::new()], target).or_else(|| budget.best_allowed(position))
}

/// A move for each side. There are none when the board is all but full.
pub(crate) fn two_moves(budget: &mut Budget, position: &Position, target: i32) -> Option<Report> {
    let firsts = extensions(position, &[], budget.excluded());
    let ranked = trial::round(budget, position, firsts, &Aim::at(target), BEGINNINGS_SHARE);
    let firsts: Vec<_> = ranked.into_iter().take(BEGINNINGS).map(|trial| trial.moves).collect();
    best_ending(budget, position, &firsts, target)
}

/// A line for each of the `limits.lines` moves that leave the position most even, when the
/// opponent answers with the move of this rank: 1 for its best. No two moves are symmetric.
pub fn even_moves(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    reply: usize,
) -> Option<Report> {
    let budget = &mut Budget::new(engine, limits);
    let candidates = extensions(position, &[], &super::symmetric_moves(position, &limits.excluded));
    let aim = Aim { replies: reply..=reply, wanted: limits.lines.max(1), ..Aim::at(0) };
    let mut reports =
        trial::sift(budget, position, candidates, &aim).into_iter().map(|it| it.report);
    let mut report = reports.next()?;
    report.lines.extend(reports.flat_map(|other| other.lines));
    Some(report)
}

/// Of all ways to add a move to one of the `beginnings`, the one that comes nearest.
pub(super) fn best_ending(
    budget: &mut Budget,
    position: &Position,
    beginnings: &[Sequence],
    target: i32,
) -> Option<Report> {
    let extend = |beginning: &Sequence| extensions(position, beginning, budget.excluded());
    let candidates = beginnings.iter().flat_map(extend).collect();
    let Trial { report, .. } = trial::sift(budget, position, candidates, &Aim::at(target)).pop()?;
    Some(report)
}

/// Each way to add a move near the stones that does not end the game.
fn extensions(position: &Position, beginning: &[Point], excluded: &[Point]) -> Vec<Sequence> {
    let later = after(position, beginning);
    let is_near = |point: Point| match later.moves() {
        [] => true,
        stones => stones.iter().any(|stone| stone.distance(point) <= REACH),
    };
    later
        .empty_points()
        .filter(|&point| is_near(point) && !excluded.contains(&point))
        .filter(|&point| referee::judge(&later, point) == Verdict::Legal)
        .map(|point| [beginning, &[point]].concat())
        .collect()
}
