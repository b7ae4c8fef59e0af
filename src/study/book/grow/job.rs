//! One piece of work on one position. It needs no book, so many run at once.

use super::Effort;
use crate::engine::solver::Answer;
use crate::{Engine, Point, Position, Report};

/// From this score on, about 88%, a position is taken for won and the aim is to prove it.
pub(super) const WINNING: i32 = 400;
/// The moves that one search adds.
const LINES: usize = 3;
/// The solver's nodes for a win, as a multiple of a search's. It seldom proves a loss that takes more
/// than a search's, which is left to the positions after it.
const SOLVER_FACTOR: u64 = 8;
/// The solver's nodes for each move of a sweep, as a fraction of a search's.
const SWEEP_DIVISOR: u64 = 16;
/// With so few empty points, the solver may well prove a draw.
const FEW_POINTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// The first look at a position, which is thought to be worth this much.
    Expand(i32),
    /// Finds the best of the moves that the book lacks.
    Widen,
    /// Those moves all look lost, so the solver tries each.
    Sweep,
}

pub(super) struct Job {
    /// The moves from the root.
    pub line: Vec<Point>,
    pub position: Position,
    pub task: Task,
    /// The moves to look at, of which no two are mirror images.
    pub points: Vec<Point>,
    /// Moves that the position lacks, but that lead to proved positions.
    pub transpositions: Vec<Point>,
    /// Whether an opening rule has a say, so that a proof of the position does not end its work.
    pub is_in_opening: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub answer: Answer,
    pub report: Option<Report>,
    /// Each move of a sweep, and the answer for the position after it.
    pub swept: Vec<(Point, Answer)>,
    pub nodes: u64,
    /// If so, only its proofs count.
    pub is_cut_short: bool,
}

impl Job {
    pub fn run(&self, engine: &mut Engine, effort: &Effort) -> Findings {
        let mut findings = Findings::default();
        match self.task {
            _ if self.points.is_empty() => {}
            Task::Expand(score) => {
                let is_worth_solving = |score: i32| {
                    let is_small = self.position.empty_points().count() <= FEW_POINTS;
                    !self.is_in_opening && (score.abs() >= WINNING || is_small)
                };
                if is_worth_solving(score) {
                    self.solve(score, engine, effort, &mut findings);
                }
                if let Answer::Unknown = findings.answer {
                    self.search(engine, effort, &mut findings);
                }
                if let Some(found) = findings.report.as_ref().map(Report::score)
                    && !found.is_win()
                    && !is_worth_solving(score)
                    && is_worth_solving(found.points())
                {
                    self.solve(found.points(), engine, effort, &mut findings);
                }
            }
            Task::Widen => self.search(engine, effort, &mut findings),
            Task::Sweep => self.sweep(engine, effort, &mut findings),
        }
        Findings { is_cut_short: effort.stop.is_raised(), ..findings }
    }

    fn solve(&self, score: i32, engine: &Engine, effort: &Effort, findings: &mut Findings) {
        let factor = if score <= -WINNING { 1 } else { SOLVER_FACTOR };
        let solution = effort.solve(engine, &self.position, factor * effort.nodes);
        findings.nodes += solution.nodes;
        findings.answer = solution.answer;
    }

    fn search(&self, engine: &mut Engine, effort: &Effort, findings: &mut Findings) {
        let excluded =
            self.position.empty_points().filter(|at| !self.points.contains(at)).collect();
        // Asked for one move on an empty board, the engine gives the centre.
        let lines = if self.position.moves().is_empty() { 1 } else { LINES };
        findings.report = effort.search(engine, &self.position, lines, excluded);
        findings.nodes += findings.report.as_ref().map_or(0, |report| report.nodes);
    }

    fn sweep(&self, engine: &Engine, effort: &Effort, findings: &mut Findings) {
        for &point in self.points.iter().take_while(|_| !effort.stop.is_raised()) {
            let mut next = self.position.clone();
            next.play(point).expect("a job's points are empty");
            let solution = effort.solve(engine, &next, effort.nodes / SWEEP_DIVISOR);
            findings.nodes += solution.nodes;
            findings.swept.push((point, solution.answer));
        }
    }
}
