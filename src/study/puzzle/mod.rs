//! Puzzles whose answers are proved.
//!
//! `find` makes them from a game. `pose` checks that any puzzle can be done as it is asked, and
//! `judge` answers a move. Neither trusts a record's answer, and both say so where the solver has
//! reached its limits. In the source, start with `judge.rs`.

mod ask;
mod find;
mod grade;
mod judge;
#[cfg(test)]
mod tests;

use anyhow::Result;
pub use find::{Wanted, find};
pub use grade::GRADES;
pub use judge::{Posed, Refusal, Verdict, Win, judge, pose};

use crate::engine::solver::Kind;
use crate::game::Symmetry;
pub use crate::record::Task;
use crate::record::{NodeId, Record};
use crate::study::review::title;
use crate::{Colour, Point, Position, Rows};

/// A position, and what the side to move must do there.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub position: Position,
    /// There is none if its record does not say.
    pub task: Option<Task>,
    /// One of the [`GRADES`].
    pub grade: Option<u8>,
    /// The line that its record gives.
    pub answer: Vec<Point>,
    /// Where it comes from.
    pub title: String,
}

impl Puzzle {
    /// A diagram is the puzzle, and the moves after it are its answer. Of any other record it is
    /// the last position in which the game goes on.
    pub fn of(record: &Record) -> Result<Self> {
        let line = record.main_line();
        let is_diagram = !record.notes(NodeId::ROOT).setup.is_empty();
        let (start, answer) = line.split_at(if is_diagram { 1 } else { line.len() });
        let game = record.replay(start, Rows::Bottom)?.before_the_end()?;
        let (task, grade) = record.task().unzip();
        Ok(Self {
            position: game.position().clone(),
            task,
            grade: grade.flatten().filter(|grade| GRADES.contains(grade)),
            answer: answer.iter().map_while(|&node| record.played(node)?.point).collect(),
            title: record.header.event.clone(),
        })
    }

    /// A diagram that says what is asked, with the answer as its main line.
    pub fn record(&self) -> Record {
        let (mut record, mover) = (Record::from_position(&self.position), self.position.mover());
        record.add_line(NodeId::ROOT, mover, &self.answer);
        record.header.event.clone_from(&self.title);
        if let Some(task) = self.task {
            record.set_task(task, self.grade);
            let goal = if task == Task::Defend { "find the only defence" } else { "win" };
            let grade = self.grade.map(|grade| format!(" Grade {grade}.")).unwrap_or_default();
            record.header.summary = format!("{} to play and {goal}.{grade}", title(mover));
        }
        record
    }

    /// The same for one puzzle in any file and any orientation. What a player has solved is stored
    /// by it, so it must never change.
    pub fn id(&self) -> u64 {
        let (position, size) = (&self.position, self.position.size());
        let goal = match self.task {
            Some(Task::Win { by: Kind::Fours, .. }) => "fours",
            Some(Task::Win { .. }) | None => "win",
            Some(Task::Defend) => "defend",
            Some(Task::Other) => "other",
        };
        let text = |symmetry: Symmetry| {
            let [black, white] = Colour::BOTH.map(|colour| {
                let images = position.stones(colour).into_iter().map(|at| symmetry.image(at, size));
                let mut names = Vec::from_iter(images.map(|point| point.to_string()));
                names.sort();
                names.concat()
            });
            format!("{} {size} {} {goal} {black} {white}", position.rule(), position.mover())
        };
        fnv1a(&Symmetry::all(size).map(text).min().unwrap_or_default())
    }
}

/// The standard library's hash may change from one release to the next.
fn fnv1a(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
