//! Posing a puzzle, and judging a move in it. Every verdict but `Undecided` rests on a proof.

use anyhow::{Result, bail};

use super::ask::{Asker, Attack, after, after_a_pass, has_four};
use super::find::defences;
use crate::engine::solver::{Answer, Kind, Proof};
use crate::record::Task;
use crate::referee::{self, Verdict as Ruling};
use crate::{Engine, Limits, Point, Position};

/// The shares of the limits for the question that a puzzle asks,
const MAIN: f64 = 0.5;
/// for each question that only explains a verdict or makes it kinder,
const SIDE: f64 = 0.08;
/// and for a search that suggests a defence.
const SEARCH: f64 = 0.02;

/// A proved win, from a position where the winner is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    /// The game with the longest defence. It ends in a five or in a foul.
    pub line: Vec<Point>,
}

impl Win {
    pub(super) fn of(proof: &Proof) -> Self {
        Self { line: proof.line() }
    }

    /// The winner's moves up to the five, which comes a ply after a foul.
    pub fn moves(&self) -> usize {
        self.line.len() / 2 + 1
    }

    /// Whether its last move is Black's only block of a four, and forbidden.
    pub fn ends_in_foul(&self) -> bool {
        self.line.len().is_multiple_of(2)
    }
}

/// A puzzle that is proved to have an answer.
#[derive(Clone, Debug)]
pub struct Posed {
    /// What to judge its moves by.
    pub task: Task,
    /// The winning line, or the saving move.
    pub answer: Vec<Point>,
}

/// Why a puzzle cannot be posed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It asks for something that cannot be judged.
    Unsupported,
    /// What it asks is proved to be impossible.
    Unsound,
    /// No answer was proved within the limits.
    TooHard,
}

/// What a move does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It makes five or saves the game, or Black's only block of it is this foul.
    Solved { foul: Option<Point> },
    /// It wins. After the most stubborn reply, this is what is left to do, and one way to do it.
    Right { reply: Point, task: Task, win: Win },
    /// It wins, but not by fours or not soon enough, as was asked.
    OtherWin,
    /// It is forbidden to Black.
    Foul,
    /// The opponent wins after it.
    Loses(Win),
    /// No win of the kind that was asked for follows it, as it is no four or no threat.
    NotForcing,
    /// No such win follows it, against this defence if one is named.
    Stopped { defence: Option<Point> },
    /// Nothing was proved of it within the limits.
    Undecided,
}

/// Proves that a task can be done. Without one, the task is to win. `hint` may be the answer.
pub fn pose(
    engine: &mut Engine,
    position: &Position,
    (task, hint): (Option<Task>, Option<Point>),
    limits: &Limits,
) -> Result<Posed, Refusal> {
    let asker = Asker { engine, limits };
    match task.unwrap_or(Task::Win { by: Kind::Any, within: None }) {
        _ if position.moves().is_empty() => Err(Refusal::Unsupported),
        Task::Other => Err(Refusal::Unsupported),
        Task::Defend => pose_defence(&asker, position, hint),
        Task::Win { by, within } => {
            // A wrong move can seldom be refuted where quiet moves count, so they come second.
            let kinds = match (by, within) {
                (Kind::Threats | Kind::Any, None) => &[Kind::Threats, Kind::Any][..],
                _ => &[by],
            };
            let mut refusal = Refusal::TooHard;
            for &kind in kinds {
                let answer =
                    asker.ask_shortest(position, Attack::of_mover(position, kind, within), MAIN);
                if let Some(proof) = answer.proof() {
                    return Ok(Posed {
                        task: Task::Win { by: kind, within },
                        answer: proof.line(),
                    });
                }
                if kind == by && matches!(answer, Answer::NoWin) {
                    refusal = Refusal::Unsound;
                }
            }
            Err(refusal)
        }
    }
}

fn pose_defence(asker: &Asker, position: &Position, hint: Option<Point>) -> Result<Posed, Refusal> {
    let mut refusal = Refusal::Unsound;
    for point in defences(position, hint.as_slice()) {
        let attack = Attack::new(!position.mover(), Kind::Threats);
        match asker.ask(&after(position, point), attack, MAIN) {
            Answer::NoWin => return Ok(Posed { task: Task::Defend, answer: vec![point] }),
            // A second such move would use up the limits.
            Answer::Unknown if refusal == Refusal::TooHard => break,
            Answer::Unknown => refusal = Refusal::TooHard,
            _ => {}
        }
    }
    Err(refusal)
}

/// Judges a move by a task that [`pose`] or an earlier verdict has given. Fails unless the point is
/// free.
pub fn judge(
    engine: &mut Engine,
    position: &Position,
    (task, point): (Task, Point),
    limits: &Limits,
) -> Result<Verdict> {
    let mut asker = Asker { engine, limits };
    Ok(match (referee::judge(position, point), task) {
        (Ruling::Illegal, _) => bail!("{point} is not free"),
        (_, Task::Other) => Verdict::Undecided,
        (Ruling::Foul, _) => Verdict::Foul,
        (Ruling::Five, _) => Verdict::Solved { foul: None },
        (_, Task::Defend) => judge_defence(&asker, &after(position, point)),
        (_, Task::Win { by, within }) => judge_attack(&mut asker, position, point, by, within),
    })
}

fn judge_defence(asker: &Asker, next: &Position) -> Verdict {
    match asker.ask_shortest(next, Attack::new(next.mover(), Kind::Threats), 1.0) {
        Answer::Win(proof) => Verdict::Loses(Win::of(&proof)),
        Answer::NoWin => Verdict::Solved { foul: None },
        _ => Verdict::Undecided,
    }
}

fn judge_attack(
    asker: &mut Asker,
    position: &Position,
    point: Point,
    by: Kind,
    within: Option<usize>,
) -> Verdict {
    let (next, asked) = (after(position, point), Attack::of_mover(position, by, within));
    let right = |proof: &Proof, by| {
        let line = proof.line();
        if referee::judge(&next, line[0]) == Ruling::Foul {
            return Verdict::Solved { foul: Some(line[0]) };
        }
        let task = Task::Win { by, within: within.map(|moves| moves - 1) };
        Verdict::Right { reply: line[0], task, win: Win { line: line[1..].into() } }
    };
    let answer = asker.ask_shortest(&next, asked, MAIN);
    if let Some(proof) = answer.proof() {
        return right(proof, by);
    }
    let is_ruled_out = matches!(answer, Answer::NoWin);
    let counter = Attack::new(next.mover(), Kind::Threats);
    if let Some(proof) = asker.ask_shortest(&next, counter, SIDE).proof() {
        return Verdict::Loses(Win::of(proof));
    }
    let by_any_moves = Attack::new(asked.winner, Kind::Any);
    if let Some(proof) = asker.ask_shortest(&next, by_any_moves, SIDE).proof() {
        if by != Kind::Fours && within.is_none() {
            return right(proof, Kind::Any);
        }
        return if is_ruled_out { Verdict::OtherWin } else { Verdict::Undecided };
    }
    if is_ruled_out && !is_forcing(asker, &next, asked) {
        return Verdict::NotForcing;
    }
    // One defence that is proved to hold refutes the move, even if the solver did not get to it.
    let holds = |asker: &Asker, point| {
        referee::judge(&next, point) == Ruling::Legal
            && matches!(asker.ask(&after(&next, point), asked, 2.0 * SIDE), Answer::NoWin)
    };
    let suggested = asker.search(&next, SEARCH).map(|(point, _)| point);
    match suggested.filter(|&point| holds(asker, point)) {
        None if !is_ruled_out => Verdict::Undecided,
        defence => Verdict::Stopped { defence },
    }
}

/// Whether the move that led to this position may be one of such an attack.
fn is_forcing(asker: &Asker, next: &Position, attack: Attack) -> bool {
    let threat = Attack::new(attack.winner, Kind::Fours);
    match attack.by {
        Kind::Fours => has_four(next, attack.winner),
        Kind::Threats => !matches!(asker.ask(&after_a_pass(next), threat, SIDE), Answer::NoWin),
        Kind::Any => true,
    }
}
