//! Swap2 and Swap1.

use super::{Decider, Decision, PREPARATION, placing};
use crate::engine::player::balance::{self, BEGINNINGS, REACH};
use crate::engine::player::budget::Share;
use crate::engine::player::trial::{Aim, Sequence};
use crate::game::opening_rules::Action;
use crate::random::Random;
use crate::{Point, Score, Size};

/// How many points are tried for Swap1's stone.
const FIRST_STONES: usize = 48;

impl Decider<'_> {
    pub(super) fn open_swap1(&mut self) -> Option<Decision> {
        let points = self.position.empty_points().map(|point| vec![point]).collect();
        let candidates = self.sample(points, FIRST_STONES);
        self.nearest(candidates, &Aim::at(0)).map(Decision::from)
    }

    /// The stones up to the next choice. Of three, two are at random and the last evens them out.
    pub(super) fn place_swap2(&mut self) -> Option<Decision> {
        let (budget, position) = (&mut self.budget, self.position);
        let (count, report) = match position.moves().len() {
            0 => {
                let pair = |_| random_pair(position.size(), &mut self.random);
                let pairs: [_; BEGINNINGS] = std::array::from_fn(pair);
                (3, balance::best_ending(budget, position, &pairs, 0)?)
            }
            1 | 3 => (2, balance::two_moves(budget, position, 0)?),
            _ => (1, balance::one_move(budget, position, 0)?),
        };
        Some(Decision::new(placing(&report.lines[0].moves[..count]), report.clone()))
    }

    /// Takes a colour after three stones, or adds two.
    pub(super) fn answer_swap2(&mut self) -> Option<Decision> {
        let as_it_is = self.budget.search(self.position, Share { parts: 2, steps: 1 })?;
        if prefers_to_add(as_it_is.score(), Score::DRAW)
            && let Some(added) = balance::two_moves(&mut self.budget, self.position, 0)
            && prefers_to_add(as_it_is.score(), added.score())
        {
            let stones = placing(&added.lines[0].moves[..2]);
            return Some(Decision::new([Action::AddTwo].into_iter().chain(stones), added.clone()));
        }
        Some(self.take_better_side(as_it_is))
    }
}

/// Black starts near an edge, since in the open nearly every third stone leaves it winning.
fn random_pair(size: Size, random: &mut Random) -> Sequence {
    let mut pick = |is_fit: &dyn Fn(Point) -> bool| {
        let fit: Vec<Point> = size.points().filter(|&point| is_fit(point)).collect();
        random.pick(&fit)
    };
    let to_edge = |point: Point| {
        let (x, y) = (point.x(), point.y());
        x.min(y).min(size.width() - 1 - x).min(size.height() - 1 - y)
    };
    let black = pick(&|point| (1..=2).contains(&to_edge(point)));
    let white = pick(&|point| (1..=REACH).contains(&point.distance(black)));
    vec![black, white]
}

/// Picking a side gains whatever imbalance there is, but in the opponent's prepared opening.
/// Adding two stones leaves the preparation behind, and concedes the imbalance that remains.
fn prefers_to_add(as_it_is: Score, after_adding: Score) -> bool {
    -after_adding.points().abs() > as_it_is.points().abs() - PREPARATION
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stones_are_added_only_to_an_even_opening_that_stays_even() {
        let prefers = |now, later| prefers_to_add(Score::estimate(now), Score::estimate(later));
        assert!(prefers(10, -10) && prefers(-10, 10));
        assert!(!prefers(100, 0) && !prefers(-100, 0) && !prefers(0, 100) && !prefers(0, -100));
    }
}
