//! What the solver found in one position, as text and as JSON.

use std::time::Duration;

use serde_json::{Value, json};
use wuzi::solver::{Answer, FirstMoves, Kind, Question, Solution};
use wuzi::{Colour, Notation, Point, Position, Rule, review};

/// The names of the answers.
pub const RESULTS: [&str; 5] = ["win", "loss", "draw", "none", "unknown"];
/// More undecided moves than this are only counted.
const MAX_LISTED: usize = 12;

/// A solution without its proof, of which a collection's would not fit in memory.
pub struct Finding {
    pub result: &'static str,
    question: Question,
    rule: Rule,
    notation: Notation,
    /// As in `Black wins in 4`, for a win or a loss.
    outlook: Option<String>,
    /// The winner, and the line.
    proved: Option<(Colour, Vec<Point>)>,
    ends_in_foul: bool,
    rest: Solution,
    time: Duration,
}

impl Finding {
    pub fn new(
        question: Question,
        solution: &Solution,
        position: &Position,
        notation: Notation,
        time: Duration,
    ) -> Self {
        let (mover, rule) = (position.mover(), position.rule());
        let outlook = review::proved_outlook(&solution.answer, mover);
        let [win, loss, draw, none, unknown] = RESULTS;
        let (result, winner) = match solution.answer {
            Answer::Win(_) => (win, mover),
            Answer::Loss(_) => (loss, !mover),
            Answer::Draw => (draw, mover),
            Answer::NoWin => (none, mover),
            Answer::Unknown => (unknown, mover),
        };
        let proved = solution.answer.proof().map(|proof| (winner, proof.line()));
        let is_losers_move = |plies: usize| plies.is_multiple_of(2) == (winner == mover);
        let ends_in_foul = proved.as_ref().is_some_and(|(_, line)| is_losers_move(line.len()));
        let mut rest = solution.clone();
        rest.answer = Answer::Unknown;
        Self { result, question, rule, notation, outlook, proved, ends_in_foul, rest, time }
    }

    pub fn json(&self) -> Value {
        let line = self.proved.as_ref().map(|(_, line)| self.notation.names(line));
        let first_moves = self.rest.first_moves.as_ref();
        json!({
            "rule": self.rule.to_string(),
            "rows": self.notation.rows.to_string(),
            "result": self.result,
            "outlook": self.outlook,
            "plies": line.as_ref().map(Vec::len),
            "line": line,
            "ends_in_foul": self.ends_in_foul,
            "shortest": self.rest.is_shortest,
            "winning_moves": first_moves.map(|moves| self.notation.names(&moves.winning)),
            "undecided_moves": first_moves.map(|moves| self.notation.names(&moves.undecided)),
            "fours_ruled_out": self.rest.fours_ruled_out,
            "depth": self.rest.depth,
            "nodes": self.rest.nodes,
            "time_ms": self.time.as_millis(),
        })
    }

    /// The answer in a sentence or two.
    pub fn verdict(&self) -> String {
        let (kind, nodes) = (self.kind(), self.rest.nodes);
        let outlook = self.outlook.as_deref().unwrap_or_default();
        match self.result {
            "win" => format!("Proved: {outlook}{}, against any defence.", self.means()),
            "loss" => format!("Proved: {outlook}, against any defence."),
            "draw" => "Proved: a draw, as neither side can force a win.".into(),
            "none" => format!("Ruled out: every {kind}."),
            _ if self.rest.fours_ruled_out => format!(
                "Ruled out: a win by continuous fours (VCF).\n\
                 Not found in {nodes} nodes, but still possible: any other {kind}."
            ),
            _ => format!("Not found in {nodes} nodes, but still possible: a {kind}."),
        }
    }

    /// All that was asked for, in sentences.
    pub fn text(&self) -> String {
        let mut lines = vec![self.verdict()];
        if let Some((winner, _)) = self.proved {
            lines.push(format!("Line: {}", self.line()));
            lines.extend(self.question.shortest.then(|| match self.rest.is_shortest {
                true => format!("Proved: {winner} has no shorter {}.", self.kind()),
                false => "A shorter win is not ruled out within the limit.".into(),
            }));
        }
        lines.extend(self.rest.first_moves.as_ref().map(|moves| self.first_moves(moves)));
        lines.join("\n")
    }

    /// The same for a table.
    pub fn row(&self) -> String {
        let (rule, outlook) = (self.rule, self.outlook.as_deref().unwrap_or_default());
        let (result, time) = (self.result, self.time.as_secs_f64());
        let mut cells =
            vec![format!("{result:<8} {rule:<9}  {outlook:<16} {time:>7.2}s"), self.line()];
        cells.extend(self.rest.is_shortest.then(|| "Shortest.".into()));
        cells.extend(self.rest.first_moves.as_ref().map(|moves| self.first_moves(moves)));
        cells.join("  ").trim_end().into()
    }

    fn kind(&self) -> String {
        format!("win{}", self.means())
    }

    fn means(&self) -> &'static str {
        match self.question.by {
            Kind::Fours => " by continuous fours (VCF)",
            Kind::Threats => " by continuous threats (VCT)",
            Kind::Any => "",
        }
    }

    fn line(&self) -> String {
        let names = self.proved.as_ref().map_or(Vec::new(), |(_, line)| self.notation.names(line));
        names.join(" ") + if self.ends_in_foul { " (a foul)" } else { "" }
    }

    fn first_moves(&self, moves: &FirstMoves) -> String {
        let list = |points: &[Point]| self.notation.names(points).join(" ");
        let winning = if moves.winning.is_empty() { "none".into() } else { list(&moves.winning) };
        let others = match moves.undecided.len() {
            0 => "All others are ruled out.".into(),
            1..=MAX_LISTED => format!("Undecided: {}.", list(&moves.undecided)),
            count => format!("Undecided: {count} others."),
        };
        format!("First moves that win: {winning}. {others}")
    }
}
