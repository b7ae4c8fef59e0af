//! Moves that bring the score near a target, for setting up fair openings.
//!
//! The result's line starts with the moves to make. Its score, like the target, is for the side to
//! move in the given position.

use super::trial::{self, Aim, Sequence, Trial, after};
use super::{Budget, symmetric_moves};
use crate::referee::{self, Verdict};
use crate::{Engine, Limits, Point, Position, Report};

/// How far from the other stones a new one may be.
pub(super) const REACH: usize = 3;
/// How many different beginnings are tried for a sequence of moves.
pub(super) const BEGINNINGS: usize = 3;
/// The search for those gets one of this many parts of the budget.
const BEGINNINGS_SHARE: u32 = 4;
/// The share of the time in which [`even_moves`] selects its finalists.
const SELECTION_SHARE: f64 = 1.0 / 3.0;
/// It verifies this many more than it shows, to replace those that turn out uneven.
const SPARE_FINALISTS: usize = 2;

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
///
/// Of many short searches, those nearest to zero are often the most wrong. So each finalist gets a
/// search of its own, from a cleared engine, and that is its score. A limit of nodes or depth
/// applies to each such search again, while all of them share a limit of time.
pub fn even_moves(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    reply: usize,
) -> Option<Report> {
    let (limits, wanted) = (Budget::limits_for_one(limits), limits.lines.max(1));
    let until = |share: f64| Limits {
        turn_time: limits.turn_time.map(|time| time.mul_f64(share)),
        ..limits.clone()
    };
    let candidates = extensions(position, &[], &symmetric_moves(position, &limits.excluded));
    let aim = Aim { replies: reply..=reply, wanted: wanted + SPARE_FINALISTS, ..Aim::at(0) };
    let finalists =
        trial::sift(&mut Budget::new(engine, &until(SELECTION_SHARE)), position, candidates, &aim);

    let (mut nodes, mut verified) = (finalists.first()?.report.nodes, Vec::new());
    for (number, finalist) in (1..).zip(&finalists) {
        engine.clear();
        let share = (1.0 - SELECTION_SHARE) * f64::from(number) / finalists.len() as f64;
        let budget = &mut Budget::new(engine, &until(SELECTION_SHARE + share));
        let trial = trial::round(budget, position, vec![finalist.moves.clone()], &aim, 1).pop()?;
        nodes += trial.report.nodes;
        if limits.stop.is_raised() {
            break;
        }
        verified.push(trial);
    }

    // A stop during the selection leaves only its scores.
    let mut trials = if verified.is_empty() { finalists } else { verified };
    trials.sort_by_key(|trial| trial.report.score().points().abs());
    let lines = trials.iter().take(wanted).map(|trial| trial.report.lines[0].clone()).collect();
    let elapsed = limits.started?.elapsed();
    Some(Report { lines, nodes, elapsed, ..trials.swap_remove(0).report })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::game::testing::position;

    #[test]
    fn the_score_of_each_even_move_is_that_of_a_direct_search() {
        let cases = [(Rule::Renju, "h8h7h10", 10), (Rule::Freestyle, "h8i9j7f9", 1)];
        for (rule, moves, reply) in cases {
            let position = position(rule, moves);
            let limits = Limits { nodes: Some(20_000), lines: 3, ..Limits::default() };
            let even = even_moves(&mut Engine::new(), &position, &limits, reply).unwrap();
            assert_eq!(even.lines.len(), 3);
            for line in even.lines {
                let later = after(&position, &line.moves[..1]);
                let excluded = if reply > 1 { symmetric_moves(&later, &[]) } else { Vec::new() };
                let limits = Limits { lines: reply, excluded, ..limits.clone() };
                let direct = Engine::new().think(&later, &limits, |_| {}).unwrap();
                assert_eq!(line.score, -direct.lines[reply - 1].score, "{moves} {}", line.moves[0]);
            }
        }
    }
}
