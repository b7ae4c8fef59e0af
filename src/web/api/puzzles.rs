//! The requests about puzzles. `web/page/modes/puzzles/messages.d.ts` describes them.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::engines::Job;
use super::place::Place;
use super::search::{By, Effort, Searcher, progress};
use super::tree::Tree;
use crate::engine::solver::Kind;
use crate::record::{self, NodeId, ReadOptions, Record};
use crate::study::puzzle::{self, Puzzle, Refusal, Task, Verdict, Wanted};
use crate::{Game, Point};

#[derive(Deserialize, Serialize)]
#[serde(remote = "Task", tag = "goal", rename_all = "lowercase")]
enum Goal {
    Win {
        #[serde(with = "By")]
        by: Kind,
        within: Option<usize>,
    },
    Defend,
    Other,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Asked(#[serde(with = "Goal")] Task);

/// The rows of its position count from the top, as do those of the next.
#[derive(Deserialize)]
pub(super) struct Pose {
    position: Place,
    task: Option<Asked>,
    hint: Option<Point>,
    #[serde(flatten)]
    effort: Effort,
}

#[derive(Deserialize)]
pub(super) struct Attempt {
    position: Place,
    task: Asked,
    point: Point,
    #[serde(flatten)]
    effort: Effort,
}

#[derive(Deserialize)]
pub(super) struct Find {
    record: Tree,
    #[serde(flatten)]
    effort: Effort,
}

fn describe(puzzle: &Puzzle) -> Value {
    json!({
        "id": format!("{:016x}", puzzle.id()),
        "position": Place::of(&Game::from_position(puzzle.position.clone())),
        "task": puzzle.task.map(Asked),
        "grade": puzzle.grade,
        "hint": puzzle.answer.first(),
        "title": puzzle.title,
    })
}

/// A record as a puzzle, with the labels and the comment of its diagram.
pub(super) fn of(record: &Record) -> Result<Value> {
    let (mut value, notes) = (describe(&Puzzle::of(record)?), record.notes(NodeId::ROOT));
    value["labels"] = json!(notes.labels);
    value["comment"] = json!(notes.comment);
    Ok(value)
}

/// Those of a file.
pub(super) fn list(file: &[u8]) -> Result<Value> {
    let records = record::parse(file, &ReadOptions::default())?.records;
    records.iter().map(|record| Ok(describe(&Puzzle::of(record)?))).collect()
}

impl Searcher<'_> {
    pub fn pose(self, request: &Pose) -> Result<Value> {
        let ((game, _), limits) = (request.position.open_game()?, request.effort.limits(self.stop));
        let asked = (request.task.map(|it| it.0), request.hint);
        let pose = |engine: &mut _| puzzle::pose(engine, game.position(), asked, &limits);
        Ok(match self.engines.with(Job::Solve, self.stop, pose)? {
            Ok(posed) => json!({ "task": Asked(posed.task), "answer": posed.answer }),
            Err(Refusal::Unsupported) => json!({ "refusal": "unsupported" }),
            Err(Refusal::Unsound) => json!({ "refusal": "unsound" }),
            Err(Refusal::TooHard) => json!({ "refusal": "too hard" }),
        })
    }

    pub fn attempt(self, request: &Attempt) -> Result<Value> {
        let ((game, _), limits) = (request.position.open_game()?, request.effort.limits(self.stop));
        let tried = (request.task.0, request.point);
        let judge = |engine: &mut _| puzzle::judge(engine, game.position(), tried, &limits);
        Ok(match self.engines.with(Job::Solve, self.stop, judge)?? {
            Verdict::Solved { foul } => json!({ "is": "solved", "foul": foul }),
            Verdict::Right { reply, task, win } => {
                json!({ "is": "right", "reply": reply, "task": Asked(task), "answer": win.line })
            }
            Verdict::OtherWin => json!({ "is": "other win" }),
            Verdict::Foul => json!({ "is": "foul" }),
            Verdict::Loses(win) => json!({ "is": "loses", "line": win.line }),
            Verdict::NotForcing => json!({ "is": "not forcing" }),
            Verdict::Stopped { defence } => json!({ "is": "stopped", "defence": defence }),
            Verdict::Undecided => json!({ "is": "undecided" }),
        })
    }

    pub fn find_puzzles(self, request: Find) -> Result<Value> {
        let (record, limits) = (request.record.into_record()?, request.effort.limits(self.stop));
        let line = (&record, &record.main_line()[..]);
        let show = |done, total| (self.send)(progress(json!({ "done": done, "total": total })));
        let find = |engine: &mut _| puzzle::find(engine, line, Wanted::default(), &limits, show);
        let puzzles = self.engines.with(Job::Solve, self.stop, find)??;
        Ok(json!({ "puzzles": Value::from_iter(puzzles.iter().map(describe)) }))
    }
}
