//! Sharing the work among the searches that a question needs.

use std::collections::HashSet;

use super::guide::Guide;
use super::meter::Meter;
use super::prover::{Prover, Status};
use super::threat::legal;
use super::{Answer, FirstMoves, Kind, Proof, Question, Solution};
use crate::game::{Board, Colour, Point, Threat};

/// Searches take turns, of this many nodes at first. Turns grow with the work done, up to a limit
/// that lets a search tidy its memory in between.
const TURNS: std::ops::RangeInclusive<u64> = 2000..=1_000_000;
/// A search that is less likely to decide the matter gets this fraction of a turn.
const MINOR_SHARE: u64 = 8;

/// Answers a question about the board. `guide` makes an evaluator that follows the board, and
/// `is_spent` says from the nodes so far whether to stop.
pub(crate) fn solve<'a>(
    board: &Board,
    question: &Question,
    guide: &dyn Fn() -> Box<dyn Guide + 'a>,
    is_spent: &dyn Fn(u64) -> bool,
) -> Solution {
    let meter = Meter::new(is_spent);
    let prover = |attacker, kind| Prover::new(board, attacker, kind, guide(), &meter);
    let plan = Plan { meter: &meter, mover: board.mover(), kind: question.by, prover: &prover };

    let mut solution = Solution::default();
    let decide = if question.for_opponent { Plan::decide_loss } else { Plan::decide };
    let winner = decide(&plan, &mut solution);
    let mut shortener = winner.filter(|_| question.shortest).map(Shortener::new);
    let mut sorter = question.all.then(|| plan.sorter(board, &solution.answer));
    while !meter.is_over() {
        let nodes = plan.turn();
        shortener.take_if(|shortener| shortener.advance(&mut solution, nodes));
        let is_sorted = sorter.as_mut().is_none_or(|sorter| sorter.advance(&meter, nodes));
        if shortener.is_none() && is_sorted {
            break;
        }
    }
    let first_moves = sorter.map(|sorter| sorter.moves);
    Solution { first_moves, nodes: meter.nodes(), depth: meter.deepest_ply(), ..solution }
}

struct Plan<'a, 'b> {
    meter: &'a Meter<'a>,
    mover: Colour,
    kind: Kind,
    prover: &'b dyn Fn(Colour, Kind) -> Prover<'a>,
}

impl<'a> Plan<'a, '_> {
    fn turn(&self) -> u64 {
        (self.meter.nodes() / 4).clamp(*TURNS.start(), *TURNS.end())
    }

    /// Finds the answer, and gives the winner's search if there is a winner.
    fn decide(&self, solution: &mut Solution) -> Option<Prover<'a>> {
        let prover = self.prover;
        let mut fours = Some(prover(self.mover, Kind::Fours));
        let mut attack = (self.kind != Kind::Fours).then(|| prover(self.mover, self.kind));
        let mut counter = (self.kind == Kind::Any).then(|| prover(!self.mover, self.kind));
        // The work that seems to be left to prove a win, and a loss.
        let (mut to_win, mut to_lose) = (0, 0);

        while !self.meter.is_over() && (fours.is_some() || attack.is_some() || counter.is_some()) {
            let (major, minor) = (self.turn(), self.turn() / MINOR_SHARE);
            let nodes = if attack.is_none() || self.meter.nodes() == 0 { major } else { minor };
            match fours.as_mut().map(|fours| fours.advance(&[], nodes)) {
                Some(Status::Won(_)) => {
                    let mut fours = fours?;
                    solution.answer = Answer::Win(fours.proof(&[]));
                    return attack.or(Some(fours));
                }
                Some(Status::Failed) => (fours, solution.fours_ruled_out) = (None, true),
                _ => {}
            }
            let nodes = if to_win <= to_lose || counter.is_none() { major } else { minor };
            match attack.as_mut().map(|attack| attack.advance(&[], nodes)) {
                Some(Status::Won(_)) => {
                    solution.answer = Answer::Win(attack.as_mut()?.proof(&[]));
                    return attack;
                }
                Some(Status::Failed) => {
                    (attack, fours, solution.fours_ruled_out) = (None, None, true);
                }
                Some(Status::Open(numbers)) => to_win = numbers.success,
                None => {}
            }
            let nodes = if to_lose < to_win || attack.is_none() { major } else { minor };
            match counter.as_mut().map(|counter| counter.advance(&[], nodes)) {
                Some(Status::Won(_)) => {
                    solution.answer = Answer::Loss(counter.as_mut()?.proof(&[]));
                    solution.fours_ruled_out = true;
                    return counter;
                }
                Some(Status::Failed) => counter = None,
                Some(Status::Open(numbers)) => to_lose = numbers.failure,
                None => {}
            }
        }
        if fours.is_none() && attack.is_none() {
            let is_draw = self.kind == Kind::Any && counter.is_none();
            solution.answer = if is_draw { Answer::Draw } else { Answer::NoWin };
        }
        None
    }

    /// The same, where only the opponent's win is looked for.
    fn decide_loss(&self, solution: &mut Solution) -> Option<Prover<'a>> {
        let mut counter = (self.prover)(!self.mover, self.kind);
        while !self.meter.is_over() {
            match counter.advance(&[], self.turn()) {
                Status::Won(_) => {
                    solution.answer = Answer::Loss(counter.proof(&[]));
                    return Some(counter);
                }
                Status::Failed => {
                    solution.answer = Answer::NoWin;
                    break;
                }
                Status::Open(_) => {}
            }
        }
        None
    }

    fn sorter(&self, board: &Board, answer: &Answer) -> Sorter<'a> {
        let mut board = board.clone();
        let (empty, fives) = (board.empty_points(), board.points_with(self.mover, Threat::Five));
        let legal = legal(&mut board, empty);
        let mut moves = FirstMoves::default();
        if let Answer::Win(_) | Answer::Unknown = answer {
            let mut winning = fives;
            if let Answer::Win(proof) = answer {
                winning.insert(proof.branches()[0].point);
            }
            moves.winning.extend(winning.iter());
            moves.undecided.extend((legal - winning).iter());
        }
        Sorter { prover: (self.prover)(self.mover, self.kind), moves }
    }
}

/// Looks for ever shorter wins. Once there is none, it does the same along the line, so that the
/// defence shown is the longest against the best attack.
struct Shortener<'a> {
    prover: Prover<'a>,
    /// The length to beat.
    plies: usize,
    /// The beginnings of lines that have been looked at for this length.
    done: HashSet<Vec<Point>>,
}

impl<'a> Shortener<'a> {
    fn new(prover: Prover<'a>) -> Self {
        Self { prover, plies: 0, done: HashSet::new() }
    }

    /// Takes a turn, and says whether the work is finished.
    fn advance(&mut self, solution: &mut Solution, nodes: u64) -> bool {
        let (Answer::Win(proof) | Answer::Loss(proof)) = &mut solution.answer else { return true };
        if proof.plies() != self.plies {
            self.plies = proof.plies();
            self.prover.set_horizon(self.plies - 1);
            self.done.clear();
        }
        let Some(start) = self.next_start(proof) else { return true };
        match self.prover.advance(&start, nodes) {
            Status::Open(_) => return false,
            Status::Failed => solution.is_shortest = true,
            Status::Won(_) => *proof = proof.with(&start, self.prover.proof(&start)),
        }
        self.done.insert(start);
        false
    }

    fn next_start(&self, proof: &Proof) -> Option<Vec<Point>> {
        let (mut start, mut proof) = (Vec::new(), proof);
        while self.done.contains(&start) {
            let branch = proof.branches().first().filter(|it| it.proof.plies() > 0)?;
            start.push(branch.point);
            proof = &branch.proof;
        }
        Some(start)
    }
}

/// Sorts the first moves into those that win and those that do not.
struct Sorter<'a> {
    prover: Prover<'a>,
    moves: FirstMoves,
}

impl Sorter<'_> {
    /// Takes a turn, and says whether the work is finished.
    fn advance(&mut self, meter: &Meter, nodes: u64) -> bool {
        let FirstMoves { winning, undecided } = &mut self.moves;
        let share = (nodes / undecided.len().max(1) as u64).max(*TURNS.start());
        undecided.retain(|&point| {
            let status = (!meter.is_over()).then(|| self.prover.advance(&[point], share));
            winning.extend(matches!(status, Some(Status::Won(_))).then_some(point));
            matches!(status, None | Some(Status::Open(_)))
        });
        winning.sort();
        undecided.is_empty()
    }
}
