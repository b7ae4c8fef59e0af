//! What a puzzle asks, as a property of its record's root.
//!
//! The value is `1:GOAL:MOVES:GRADE`: the version, a word for the goal, the most moves that the win
//! may take, and the grade. The last two may be empty.

use super::formats::sgf;
use super::tree::{NodeId, Record};
use crate::engine::solver::Kind;

const VERSION: &str = "1";
const GOALS: [(&str, Task); 5] = [
    ("fours", Task::Win { by: Kind::Fours, within: None }),
    ("threats", Task::Win { by: Kind::Threats, within: None }),
    ("any", Task::Win { by: Kind::Any, within: None }),
    ("defend", Task::Defend),
    ("other", Task::Other),
];

/// What the side to move must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Win against every defence.
    Win {
        /// The kind of win.
        by: Kind,
        /// The most moves of its own, with the five.
        within: Option<usize>,
    },
    /// Play a move after which the opponent has no win by threats.
    Defend,
    /// Something that Wuzi cannot judge, such as marking points.
    Other,
}

impl Record {
    /// The task and its grade, if the record is a puzzle. One of a later version is `Other`.
    #[doc(hidden)]
    pub fn task(&self) -> Option<(Task, Option<u8>)> {
        let (_, value) = self.notes(NodeId::ROOT).other.iter().find(|it| it.0 == sgf::TASK)?;
        Some(parse(value).unwrap_or((Task::Other, None)))
    }

    /// How many moves are on the board at first, if not all: a link says so, and a puzzle's moves
    /// are its answer.
    #[doc(hidden)]
    pub fn shown_moves(&self) -> Option<usize> {
        let is_diagram = !self.notes(NodeId::ROOT).setup.is_empty();
        self.header.shown_moves.or(self.task().filter(|_| is_diagram).map(|_| 0))
    }

    pub(crate) fn set_task(&mut self, task: Task, grade: Option<u8>) {
        let (goal, within) = match task {
            Task::Win { by, within } => (Task::Win { by, within: None }, within),
            _ => (task, None),
        };
        let (word, _) = GOALS.iter().find(|it| it.1 == goal).expect("every goal has a word");
        let [within, grade] = [within, grade.map(usize::from)]
            .map(|number| number.map(|it| it.to_string()).unwrap_or_default());
        let other = &mut self.notes_mut(NodeId::ROOT).other;
        other.retain(|(name, _)| name != sgf::TASK);
        other.push((sgf::TASK.into(), [VERSION, word, &within, &grade].join(":")));
    }
}

fn parse(value: &str) -> Option<(Task, Option<u8>)> {
    let [VERSION, goal, moves, grade] = Vec::from_iter(value.split(':').map(str::trim))[..] else {
        return None;
    };
    let (_, mut task) = *GOALS.iter().find(|(word, _)| word.eq_ignore_ascii_case(goal))?;
    if let (Task::Win { within, .. }, false) = (&mut task, moves.is_empty()) {
        *within = Some(moves.parse::<u8>().ok()?.into());
    }
    Some((task, grade.parse().ok()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_of_version_1_is_read_and_no_other_is_guessed_at() {
        let limited = Task::Win { by: Kind::Any, within: Some(4) };
        assert_eq!(parse("1:any:4:"), Some((limited, None)));
        assert_eq!(parse("1:defend::3"), Some((Task::Defend, Some(3))));
        assert_eq!(["2:any::", "1:draw::", "1:any:four:", ""].map(parse), [None; 4]);
    }
}
