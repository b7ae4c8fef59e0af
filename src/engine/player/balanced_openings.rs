//! Balanced openings: random stones, kept if a search finds neither side ahead.

use crate::game::referee::{self, Verdict};
use crate::game::{Board, Point, Position, Rule, Size, Threat};
use crate::random::Random;
use crate::{Engine, Limits};

/// Where the stones of an opening lie. Gomocup uses every kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// One group, away from the edges.
    Centre,
    /// One group along an edge.
    Edge,
    /// One group in a corner.
    Corner,
    /// Several groups, anywhere.
    Scattered,
}

impl Kind {
    /// The kind for this place in a mixed set, of which half lie in the centre.
    pub fn mixed(place: u64) -> Self {
        use Kind::*;
        [Centre, Edge, Centre, Scattered, Centre, Edge, Centre, Corner][(place % 8) as usize]
    }
}

/// A balanced opening that a search of this many nodes agrees to.
/// One release always gives the same opening for the same arguments.
pub fn generate(rule: Rule, size: Size, kind: Kind, seed: u64, nodes: u64) -> Position {
    let mut random = Random::new(seed);
    let propose = || scatter(Position::new(rule, size), kind, &mut random);
    balanced(&mut Engine::new(), propose, nodes, BALANCE)
}

/// The largest score that counts as balanced.
pub(crate) const BALANCE: i32 = 60;

/// The first of the proposed openings whose score is within `balance`.
pub(crate) fn balanced(
    engine: &mut Engine,
    mut propose: impl FnMut() -> Position,
    nodes: u64,
    mut balance: i32,
) -> Position {
    for attempt in 1_u32.. {
        let opening = propose();
        // Quick searches weed out most, with a wider bar for their larger error.
        let stages = [(nodes / 64, 3 * balance), (nodes / 8, 3 * balance / 2), (nodes, balance)];
        let is_even = |(nodes, bar): (u64, i32)| {
            let report =
                engine.think(&opening, &Limits { nodes: Some(nodes), ..Limits::default() }, |_| {});
            report.is_some_and(|report| report.score().points().abs() <= bar)
        };
        if Board::new(&opening).strongest(!opening.mover()) < Threat::Four
            && stages.into_iter().all(is_even)
        {
            return opening;
        }
        // Some boards may have no opening so even.
        balance += i32::from(attempt > 200);
    }
    unreachable!("the bar rises until any opening passes")
}

pub(crate) fn scatter(position: Position, kind: Kind, random: &mut Random) -> Position {
    let size = position.size();
    let (groups, stones) = match kind {
        Kind::Scattered => (random.between(2, 4), random.between(4, 16)),
        _ => (1, random.between(2, 8)),
    };
    let middles: Vec<_> = (0..groups).map(|_| middle(size, kind, random)).collect();
    let spread = random.between(1, 3) + i64::from(stones > 5);
    add_stones(position, stones as usize, random, |random, _| (random.pick(&middles), spread))
}

/// Plays up to this many stones at random. Given the number played so far, `area` gives a middle
/// for the next, and how far from that it may lie.
pub(crate) fn add_stones(
    mut position: Position,
    stones: usize,
    random: &mut Random,
    area: impl Fn(&mut Random, usize) -> ((i64, i64), i64),
) -> Position {
    let size = position.size();
    let stones = stones.min(size.area() / 8);
    for _ in 0..20 * stones {
        let ((x, y), spread) = area(random, position.moves().len());
        let point =
            size.point(x + random.between(-spread, spread), y + random.between(-spread, spread));
        let is_legal = |&point: &Point| referee::judge(&position, point) == Verdict::Legal;
        if let Some(point) = point.filter(is_legal).filter(|_| position.moves().len() < stones) {
            position.play(point).expect("the referee allows it");
        }
    }
    position
}

fn middle(size: Size, kind: Kind, random: &mut Random) -> (i64, i64) {
    let at_edge = match kind {
        Kind::Edge if random.one_in(2) => [true, false],
        Kind::Edge => [false, true],
        _ => [kind == Kind::Corner; 2],
    };
    let mut place = |side: usize, at_edge: bool| {
        let last = side as i64 - 1;
        let from_edge = match kind {
            _ if at_edge => random.between(0, 2),
            Kind::Scattered => random.between(1, last / 2),
            _ => random.between((last / 2).min(4), last / 2),
        };
        if random.one_in(2) { from_edge } else { last - from_edge }
    };
    (place(size.width(), at_edge[0]), place(size.height(), at_edge[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corner_openings_lie_in_a_corner_and_repeat_with_their_seed() {
        let size = Size::square(20).unwrap();
        for seed in 0..5 {
            let opening = generate(Rule::Freestyle, size, Kind::Corner, seed, 500);
            assert_eq!(opening, generate(Rule::Freestyle, size, Kind::Corner, seed, 500));
            let is_near_edge = |place: usize| !(7..13).contains(&place);
            assert!(opening.moves().len() >= 2);
            assert!(opening.moves().iter().all(|p| is_near_edge(p.x()) && is_near_edge(p.y())));
        }
    }

    #[test]
    fn the_smallest_board_has_openings_under_every_rule() {
        for &rule in Rule::ALL {
            let opening = generate(rule, Size::square(5).unwrap(), Kind::Scattered, 1, 100);
            assert!((1..=3).contains(&opening.moves().len()));
        }
    }

    #[test]
    fn openings_of_the_centre_keep_away_from_the_edges() {
        for seed in 0..20 {
            let (x, y) = middle(Size::HOME, Kind::Centre, &mut Random::new(seed));
            assert!((4..=10).contains(&x) && (4..=10).contains(&y), "{x}, {y}");
        }
    }
}
