//! The Swap2 opening.
//!
//! One player places three stones. The other takes black, takes white, or adds two stones and
//! hands the choice back. Whoever sets up the stones does best to make them even.

use anyhow::{Context, Result, bail};

use super::Budget;
use super::balance::{self, BEGINNINGS, REACH, Sequence};
use crate::random::Random;
use crate::{Point, Position, Report, Score, Size};

/// What the opponent's study of its own opening is taken to be worth.
const PREPARATION: i32 = 50;

/// An answer at some stage of the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Place these stones, and let the opponent pick a side.
    Offer(Vec<Point>),
    TakeBlack,
    /// Take white, and play this.
    TakeWhite(Point),
}

impl Choice {
    /// The stones that it adds to the board.
    pub(crate) fn stones(&self) -> &[Point] {
        match self {
            Self::Offer(stones) => stones,
            Self::TakeBlack => &[],
            Self::TakeWhite(point) => std::slice::from_ref(point),
        }
    }
}

/// Decides on a board of no, three or five stones. Different seeds give different openings.
pub(crate) fn decide(
    budget: &mut Budget,
    position: &Position,
    seed: u64,
) -> Result<(Choice, Report)> {
    let decision = match position.moves().len() {
        0 => open(budget, position, seed),
        3 => answer_three(budget, position),
        5 => budget.search(position, 1, 1).map(take_better_side),
        count => bail!("Swap2 has a choice at 0, 3 or 5 stones, not at {count}"),
    };
    decision.context("the board is full")
}

/// Two stones at random, and a third that evens them out.
fn open(budget: &mut Budget, position: &Position, seed: u64) -> Option<(Choice, Report)> {
    let mut random = Random::new(seed);
    let pairs: [_; BEGINNINGS] = std::array::from_fn(|_| random_pair(position.size(), &mut random));
    balance::best_ending(budget, position, &pairs, 0).map(|report| offer(report, 3))
}

/// Black starts near an edge, since in the open nearly every third stone leaves it winning.
fn random_pair(size: Size, random: &mut Random) -> Sequence {
    let mut pick = |is_fit: &dyn Fn(Point) -> bool| {
        let fit: Vec<Point> = size.points().filter(|&point| is_fit(point)).collect();
        fit[random.below(fit.len())]
    };
    let to_edge = |point: Point| {
        let (x, y) = (point.x(), point.y());
        x.min(y).min(size.width() - 1 - x).min(size.height() - 1 - y)
    };
    let black = pick(&|point| (1..=2).contains(&to_edge(point)));
    let white = pick(&|point| (1..=REACH).contains(&point.distance(black)));
    vec![black, white]
}

fn answer_three(budget: &mut Budget, position: &Position) -> Option<(Choice, Report)> {
    let as_it_is = budget.search(position, 2, 1)?;
    if prefers_offer(as_it_is.score(), Score::DRAW)
        && let Some(added) = balance::two_moves(budget, position, 0)
        && prefers_offer(as_it_is.score(), added.score())
    {
        return Some(offer(added, 2));
    }
    Some(take_better_side(budget.with_totals(as_it_is)))
}

/// Picking a side gains whatever imbalance there is, but in the opponent's prepared opening.
/// Adding two stones leaves the preparation behind, and concedes the imbalance that remains.
fn prefers_offer(as_it_is: Score, after_offer: Score) -> bool {
    -after_offer.points().abs() > as_it_is.points().abs() - PREPARATION
}

/// White is to move, so the score is white's.
fn take_better_side(report: Report) -> (Choice, Report) {
    match report.score() >= Score::DRAW {
        true => (Choice::TakeWhite(report.best_move()), report),
        false => (Choice::TakeBlack, report),
    }
}

fn offer(report: Report, stones: usize) -> (Choice, Report) {
    (Choice::Offer(report.lines[0].moves[..stones].to_vec()), report)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Limits, Rule};

    fn position(moves: &[Point]) -> Position {
        Position::from_moves(Rule::Standard, Size::HOME, moves).unwrap()
    }

    const CHECK_NODES: u64 = 60_000;
    /// A decision shares its nodes among many candidates, and its finalists need as many as the check.
    const DECISION_NODES: u64 = 10 * CHECK_NODES;

    fn limits(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    fn choice(moves: &[Point], seed: u64) -> Choice {
        decide(
            &mut Budget::new(&mut Engine::new(), &limits(DECISION_NODES)),
            &position(moves),
            seed,
        )
        .unwrap()
        .0
    }

    fn imbalance(moves: &[Point]) -> i32 {
        Engine::new()
            .think(&position(moves), &limits(CHECK_NODES), |_| {})
            .unwrap()
            .score()
            .points()
            .abs()
    }

    #[test]
    fn openings_are_even_and_some_get_two_more_stones_that_keep_them_so() {
        let mut extended = 0;
        for seed in 0..6 {
            let mut moves = choice(&[], seed).stones().to_vec();
            assert_eq!(moves.len(), 3);
            assert!(imbalance(&moves) < Score::PER_LOGIT, "{moves:?}");
            if let Choice::Offer(added) = choice(&moves, seed) {
                moves.extend(added);
                assert!(moves.len() == 5 && imbalance(&moves) < Score::PER_LOGIT, "{moves:?}");
                extended += 1;
            }
        }
        assert!(extended > 0);
    }

    #[test]
    fn stones_are_added_only_to_an_even_opening_that_stays_even() {
        let prefers = |now, later| prefers_offer(Score::estimate(now), Score::estimate(later));
        assert!(prefers(10, -10) && prefers(-10, 10));
        assert!(!prefers(100, 0) && !prefers(-100, 0) && !prefers(0, 100) && !prefers(0, -100));
    }
}
