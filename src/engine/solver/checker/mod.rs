//! Checking a proof against every legal defence, by the slow referee's word alone.

mod bitboard;

use std::collections::HashSet;

use super::Proof;
use crate::game::referee::{Verdict, judge, judge_for};
use crate::game::testing::after;
use crate::game::{Colour, Point, Position, Stone};

/// Panics unless the proof wins for `winner` before the draw, and in as many plies as it says.
pub fn check(position: &Position, proof: &Proof, winner: Colour, draw: usize) {
    Checker { winner, draw, uses_bitboard: false, seen: HashSet::new() }.run(position, proof);
}

/// The same for freestyle, many times faster. The moves that the proof does not list are played on
/// a bitboard.
#[cfg(feature = "book")]
pub fn check_freestyle(position: &Position, proof: &Proof, winner: Colour) {
    let draw = position.size().area();
    Checker { winner, draw, uses_bitboard: true, seen: HashSet::new() }.run(position, proof);
}

struct Checker {
    winner: Colour,
    draw: usize,
    uses_bitboard: bool,
    /// Each proof that has been checked, with the stones that it was checked on.
    seen: HashSet<(*const Proof, Vec<(Point, bool)>)>,
}

impl Checker {
    fn run(mut self, position: &Position, proof: &Proof) {
        assert!(proof.plies() > 0 && proof.line().len() == proof.plies());
        self.check(&mut position.clone(), proof);
    }

    fn check(&mut self, position: &mut Position, proof: &Proof) {
        let is_black = |point| position.stone(point) == Some(Stone::Live(Colour::Black));
        let mut stones: Vec<_> = position.moves().iter().map(|&at| (at, is_black(at))).collect();
        stones.sort();
        if !self.seen.insert((proof, stones)) {
            return;
        }
        assert!(position.moves().len() < self.draw, "drawn: {:?}", position.moves());
        assert!(proof.main_branch().is_some(), "no end: {:?}", position.moves());
        let ending = if position.mover() == self.winner {
            Verdict::Five
        } else {
            self.check_unlisted_moves(position, proof);
            Verdict::Foul
        };
        for branch in proof.branches().iter().chain(proof.otherwise()) {
            let (point, is_last) = (branch.point, branch.proof.plies() == 0);
            let expected = if is_last { ending } else { Verdict::Legal };
            assert_eq!(judge(position, point), expected, "{point} after {:?}", position.moves());
            if !is_last {
                after(position, point, |next| self.check(next, &branch.proof));
            }
        }
    }

    fn check_unlisted_moves(&self, position: &mut Position, proof: &Proof) {
        let line = proof.otherwise().map_or(Vec::new(), |branch| branch.proof.line());
        let fours: Vec<_> = line.into_iter().step_by(2).collect();
        // To ignore a four whose block is a foul is to resign.
        let plies = (proof.plies() - 1).max(1);
        let defences = if self.uses_bitboard {
            bitboard::defences(position, &fours, plies)
        } else {
            self.defences(position, &fours, plies)
        };
        for point in defences {
            let is_listed = proof.branches().iter().any(|branch| branch.point == point);
            let loses = is_listed && judge(position, point) != Verdict::Five;
            assert!(loses, "{point} holds after {:?}", position.moves());
        }
    }

    /// The loser's moves that make five, or that the winner beats neither by a five nor by these
    /// fours, within this many plies.
    fn defences(&self, position: &mut Position, fours: &[Point], plies: usize) -> Vec<Point> {
        let mut points: Vec<_> = position.empty_points().collect();
        let is_five = |&at: &Point| judge_for(position, at, self.winner) == Verdict::Five;
        let fives: Vec<_> = points.iter().copied().filter(is_five).collect();
        points.retain(|&point| match judge(position, point) {
            Verdict::Legal => !after(position, point, |next| {
                self.has_five(next, &fives) || self.wins(next, fours, &[point], plies)
            }),
            verdict => verdict == Verdict::Five,
        });
        points
    }

    fn has_five(&self, position: &Position, points: &[Point]) -> bool {
        position.moves().len() < self.draw
            && points.iter().any(|&point| judge(position, point) == Verdict::Five)
    }

    /// Whether the mover wins by these fours. The loser had no five-point before its `recent` moves.
    fn wins(&self, at: &mut Position, fours: &[Point], recent: &[Point], plies: usize) -> bool {
        let Some((&four, rest)) = fours.split_first() else { return false };
        if judge(at, four) != Verdict::Legal || plies < 2 || at.moves().len() + 3 > self.draw {
            return false;
        }
        after(at, four, |at| {
            let fives = five_points(at, four);
            if fives.is_empty() || recent.iter().any(|&stone| !five_points(at, stone).is_empty()) {
                return false;
            }
            // A stone that spoils no five cannot matter, and only in caro can one do so from afar.
            let mut blocks = fives.clone();
            if at.rule().is_caro() {
                blocks.extend(STEPS.iter().flat_map(|&step| in_line(at, four, step, 5)));
            }
            blocks.into_iter().all(|block| {
                judge(at, block) != Verdict::Legal
                    || after(at, block, |at| {
                        (plies >= 3 && self.has_five(at, &fives))
                            || self.wins(at, rest, &[block], plies - 2)
                    })
            })
        })
    }
}

const STEPS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn in_line(
    position: &Position,
    centre: Point,
    (dx, dy): (i64, i64),
    reach: i64,
) -> impl Iterator<Item = Point> + use<> {
    let (size, x, y) = (position.size(), centre.x() as i64, centre.y() as i64);
    (-reach..=reach).filter_map(move |steps| size.point(x + dx * steps, y + dy * steps))
}

/// The points in line with a stone where its owner would make five.
fn five_points(position: &Position, stone: Point) -> Vec<Point> {
    let Some(Stone::Live(owner)) = position.stone(stone) else { return Vec::new() };
    let line = |&step: &_| in_line(position, stone, step, 4);
    let is_own = |&point: &Point| position.stone(point) == Some(Stone::Live(owner));
    let crowded = STEPS.iter().filter(|step| line(step).filter(is_own).count() >= 4);
    crowded.flat_map(line).filter(|&at| judge_for(position, at, owner) == Verdict::Five).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::crowded_position;
    use crate::game::{Rule, Size};
    use crate::random::Random;
    use crate::solver::{Kind, Question};
    use crate::{Engine, Limits};

    #[test]
    fn the_bitboard_finds_the_same_defences_as_the_referee() {
        let (mut random, mut threats) = (Random::new(1), 0);
        for round in 0..600 {
            let size = Size::new(7 + random.below(10), 7 + random.below(10)).unwrap();
            let mut position = crowded_position(Rule::Freestyle, size, 8 + round % 16, &mut random);
            let (winner, question) =
                (position.mover(), Question { by: Kind::Fours, ..Question::default() });
            let limits = Limits { nodes: Some(2000), ..Limits::default() };
            let answer = Engine::new().solve(&position, &question, &limits).answer;
            let line = answer.proof().map_or(Vec::new(), Proof::line);
            let fours = Vec::from_iter(line.iter().copied().step_by(2));
            position.set_mover(!winner);
            // The referee's replay takes it that the loser has no five-point. One fails the check.
            if position.empty_points().any(|point| judge(&position, point) == Verdict::Five) {
                continue;
            }

            let checker =
                Checker { winner, draw: size.area(), uses_bitboard: false, seen: HashSet::new() };
            for plies in [line.len().max(1), 3] {
                let expected = checker.defences(&mut position, &fours, plies);
                assert_eq!(bitboard::defences(&position, &fours, plies), expected, "{position:?}");
            }
            threats += usize::from(fours.len() > 2);
        }
        assert!(threats > 20, "only {threats} runs of fours were tried");
    }
}
