//! Moves that bring the score near a target, for setting up fair openings.
//!
//! Many candidates get a short search, and in each later round fewer get a longer one. The result
//! has one line, which starts with the moves to make. Its score, like the target, is for the side
//! to move in the given position.

use super::Budget;
use crate::referee::{self, Verdict};
use crate::{Line, Point, Position, Report, Score};

/// How far from the other stones a new one may be.
pub(super) const REACH: usize = 3;
/// How many different beginnings are tried for a sequence of moves.
pub(super) const BEGINNINGS: usize = 3;
/// One candidate in this many goes on to the next round.
const CULL: usize = 4;

/// Moves in turn, from the side to move.
pub(super) type Sequence = Vec<Point>;

/// The move whose score is nearest to `target`. There is none on a full board.
pub(crate) fn one_move(budget: &mut Budget, position: &Position, target: i32) -> Option<Report> {
    best_ending(budget, position, &[Vec::new()], target).or_else(|| budget.best_allowed(position))
}

/// A move for each side. There are none when the board is all but full.
pub(crate) fn two_moves(budget: &mut Budget, position: &Position, target: i32) -> Option<Report> {
    let firsts = extensions(position, &[], budget.excluded());
    let ranked = rank(budget, position, firsts, target, CULL as u32);
    let firsts: Vec<Sequence> =
        ranked.into_iter().take(BEGINNINGS).map(|(first, _)| first).collect();
    best_ending(budget, position, &firsts, target)
}

/// Of all ways to add a move to one of the `beginnings`, the one that comes nearest.
pub(super) fn best_ending(
    budget: &mut Budget,
    position: &Position,
    beginnings: &[Sequence],
    target: i32,
) -> Option<Report> {
    let extend = |beginning: &Sequence| extensions(position, beginning, budget.excluded());
    let mut candidates: Vec<Sequence> = beginnings.iter().flat_map(extend).collect();
    let mut nearest = None;
    for rounds_left in (1..=candidates.len().checked_ilog(CULL)? + 1).rev() {
        let mut ranked = rank(budget, position, candidates, target, rounds_left);
        // A round that was cut short knows less than the one before it.
        if nearest.is_some() && rounds_left > 1 && budget.is_spent() {
            break;
        }
        ranked.truncate(ranked.len().div_ceil(CULL));
        nearest = ranked.first().map(|(_, report)| report.clone());
        candidates = ranked.into_iter().map(|(moves, _)| moves).collect();
    }
    nearest.map(|report| budget.with_totals(report))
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

/// Searches the candidates with one round's share of the budget, and puts the nearest first.
fn rank(
    budget: &mut Budget,
    position: &Position,
    candidates: Vec<Sequence>,
    target: i32,
    rounds_left: u32,
) -> Vec<(Sequence, Report)> {
    let searches_left = candidates.len() * rounds_left as usize;
    let mut ranked = Vec::new();
    for (searched, moves) in candidates.into_iter().enumerate() {
        if !ranked.is_empty() && budget.is_spent() {
            break;
        }
        let report = budget.search(&after(position, &moves), searches_left - searched, rounds_left);
        ranked.extend(report.map(|report| (moves.clone(), seen_before(&moves, report))));
    }
    ranked.sort_by_key(|(_, report)| report.score().points().abs_diff(target));
    ranked
}

fn after(position: &Position, moves: &[Point]) -> Position {
    let mut later = position.clone();
    moves.iter().for_each(|&point| later.play(point).expect("candidates are on empty points"));
    later
}

/// Turns a report from after these moves into one from before them.
fn seen_before(moves: &[Point], report: Report) -> Report {
    let later = Score::unpack(report.score().pack(0), moves.len());
    let score = if moves.len() % 2 == 1 { -later } else { later };
    let line = Line { score, moves: [moves, &report.lines[0].moves].concat() };
    Report { lines: vec![line], ..report }
}
