//! The questions that puzzles put to the solver.

use crate::engine::solver::{Answer, Kind, Question};
use crate::referee::{Verdict, judge_for};
use crate::{Colour, Engine, Limits, Point, Position};

/// A proof that has taken few nodes still gets this many to be shortened.
const SHORTENING_NODES: u64 = 150_000;

/// A win that one side may have, whoever is to move.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub winner: Colour,
    pub by: Kind,
    /// The number of stones on the board by which the five must stand.
    pub deadline: Option<usize>,
}

impl Attack {
    pub fn new(winner: Colour, by: Kind) -> Self {
        Self { winner, by, deadline: None }
    }

    /// The mover's, within so many moves of its own.
    pub fn of_mover(position: &Position, by: Kind, within: Option<usize>) -> Self {
        let plies = within.map(|moves| (2 * moves.min(position.size().area())).saturating_sub(1));
        Self { winner: position.mover(), by, deadline: plies.map(|it| position.moves().len() + it) }
    }
}

/// Each question gets a share of the limits.
pub(super) struct Asker<'a> {
    pub engine: &'a mut Engine,
    pub limits: &'a Limits,
}

impl Asker<'_> {
    /// The answer has a proof, or is `NoWin`, or is `Unknown`.
    pub fn ask(&self, position: &Position, attack: Attack, share: f64) -> Answer {
        self.solve(position, attack, false, self.share(share)).0
    }

    /// The same, with a proof that is as short as a little more work makes it. Its main line is
    /// then the most stubborn defence that is known.
    pub fn ask_shortest(&self, position: &Position, attack: Attack, share: f64) -> Answer {
        let mut limits = self.share(share);
        let (answer, nodes) = self.solve(position, attack, false, limits.clone());
        if answer.proof().is_none() {
            return answer;
        }
        limits.nodes = Some(nodes + SHORTENING_NODES.min(limits.nodes.unwrap_or(u64::MAX)));
        let (shorter, _) = self.solve(position, attack, true, limits);
        if shorter.proof().is_some() { shorter } else { answer }
    }

    /// The best move by a search, and its player's win rate.
    pub fn search(&mut self, position: &Position, share: f64) -> Option<(Point, f64)> {
        let limits = Limits { needs_score: true, ..self.share(share) };
        let report = self.engine.think(position, &limits, |_| {})?;
        Some((report.best_move(), report.score().win_rate()))
    }

    fn solve(
        &self,
        position: &Position,
        Attack { winner, by, deadline }: Attack,
        shortest: bool,
        limits: Limits,
    ) -> (Answer, u64) {
        let for_opponent = winner != position.mover();
        let question = Question { by, shortest, for_opponent, ..Question::default() };
        let limits = Limits { draw_after: deadline, ..limits };
        let solution = self.engine.solve(position, &question, &limits);
        let answer = match solution.answer {
            Answer::Loss(_) if !for_opponent => Answer::NoWin,
            Answer::Draw => Answer::NoWin,
            answer => answer,
        };
        (answer, solution.nodes)
    }

    fn share(&self, share: f64) -> Limits {
        Limits {
            turn_time: self.limits.turn_time.map(|time| time.mul_f64(share)),
            nodes: self.limits.nodes.map(|nodes| (nodes as f64 * share) as u64),
            draw_after: Some(usize::MAX),
            stop: self.limits.stop.clone(),
            ..Limits::default()
        }
    }
}

/// The position after a move on an empty point.
pub(super) fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).expect("the point is empty");
    next
}

pub(super) fn after_a_pass(position: &Position) -> Position {
    let mut next = position.clone();
    next.set_mover(!position.mover());
    next
}

/// Whether this side could make five with its next stone.
pub(super) fn has_four(position: &Position, colour: Colour) -> bool {
    position.empty_points().any(|point| judge_for(position, point, colour) == Verdict::Five)
}
