//! Deepening a book where it matters most.
//!
//! Each thread goes down from the root to the position that most deserves work (`select.rs`),
//! searches or solves it (`job.rs`), and backs the result up. All state is in the book, so a run
//! can end at any moment, and the next goes on from there.

mod job;
mod select;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use rusqlite::params;

use super::Book;
use crate::engine::solver::{Question, Solution};
use crate::opening::OpeningRule;
use crate::study::explorer::Key;
use crate::{Engine, Game, Limits, Point, Position, Report, Stop};
use select::Tree;

const POLL: Duration = Duration::from_millis(20);
const BETWEEN_REPORTS: Duration = Duration::from_secs(1);

/// What a long job on a book may spend.
#[derive(Clone)]
pub struct Effort {
    pub threads: usize,
    /// For each search. The solver gets a multiple.
    pub nodes: u64,
    pub time: Option<Duration>,
    /// It is also raised when the job ends.
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub elapsed: Duration,
    /// The positions that have been worked on and stored.
    pub positions: u64,
    /// Of those, how many there are in all, if that is known.
    pub total: Option<u64>,
}

impl Effort {
    pub(super) fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        lines: usize,
        excluded: Vec<Point>,
    ) -> Option<Report> {
        engine.think(position, &Limits { lines, excluded, ..self.limits(self.nodes) }, |_| {})
    }

    pub(super) fn solve(&self, engine: &Engine, position: &Position, nodes: u64) -> Solution {
        engine.solve(position, &Question::default(), &self.limits(nodes))
    }

    fn limits(&self, nodes: u64) -> Limits {
        let (nodes, draw_after, stop) = (Some(nodes), Some(usize::MAX), self.stop.clone());
        Limits { nodes, draw_after, stop, needs_score: true, ..Limits::default() }
    }

    /// Repeats a step on each thread until the time is up, or it says that no work is left.
    pub(super) fn spend(
        &self,
        step: impl Fn(&mut Engine) -> Result<Step> + Sync,
        mut progress: impl FnMut(Progress) -> Result<()>,
    ) -> Result<Progress> {
        let (started, positions) = (Instant::now(), AtomicU64::new(0));
        let work = || -> Result<()> {
            let mut engine = Engine::new();
            while !self.stop.is_raised() {
                // A thread that fails must not leave the others waiting for its position.
                let step = panic::catch_unwind(AssertUnwindSafe(|| step(&mut engine)));
                let step = step.unwrap_or_else(|_| Err(anyhow!("a search has failed")));
                match step.inspect_err(|_| self.stop.raise())? {
                    Step::Done => _ = positions.fetch_add(1, Ordering::Relaxed),
                    Step::Waiting => thread::sleep(POLL),
                    Step::Finished => break,
                }
            }
            Ok(())
        };
        let so_far = || Progress {
            elapsed: started.elapsed(),
            positions: positions.load(Ordering::Relaxed),
            total: None,
        };
        thread::scope(|scope| {
            // The solver's deepest lines are tested on a main thread's stack.
            let spawn = |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
            let workers = (0..self.threads.max(1)).map(spawn).collect::<Result<Vec<_>, _>>();
            let workers = workers.inspect_err(|_| self.stop.raise())?;
            let (mut reported, mut shown) = (Instant::now(), Ok(()));
            while shown.is_ok()
                && !self.stop.is_raised()
                && self.time.is_none_or(|time| started.elapsed() < time)
                && !workers.iter().all(|worker| worker.is_finished())
            {
                thread::sleep(POLL);
                if reported.elapsed() >= BETWEEN_REPORTS {
                    (reported, shown) = (Instant::now(), progress(so_far()));
                }
            }
            self.stop.raise();
            workers.into_iter().try_for_each(|it| it.join().expect("panics are caught")).and(shown)
        })?;
        Ok(so_far())
    }
}

pub(super) enum Step {
    Done,
    /// Other threads have all the work that there is now.
    Waiting,
    Finished,
}

/// A row of the table of that name.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Growth {
    pub score: i32,
    pub rest: i32,
    pub nodes: u64,
}

impl Book {
    /// Grows the tree below a game's position, until the effort is spent or the position is proved.
    pub fn grow(
        &self,
        game: &Game,
        opening_rule: Option<OpeningRule>,
        effort: &Effort,
        progress: impl FnMut(Progress) -> Result<()>,
    ) -> Result<Progress> {
        let tree = Mutex::new(Tree::new(Book::open(&self.path)?, game.position(), opening_rule)?);
        self.write(|| self.link_game(game))?;
        let tree = || tree.lock().expect("no thread has failed");
        let step = |engine: &mut Engine| {
            let job = tree().select()?;
            let Some(job) = job else {
                return Ok(if tree().is_busy() { Step::Waiting } else { Step::Finished });
            };
            let findings = job.run(engine, effort);
            tree().store(&job, &findings)?;
            Ok(if findings.is_cut_short { Step::Finished } else { Step::Done })
        };
        effort.spend(step, progress)
    }

    pub(super) fn growth(&self, key: &Key, opening_rule: &str) -> Result<Option<Growth>> {
        let sql = "SELECT score, rest, nodes FROM growth WHERE key = ? AND opening_rule = ?";
        let row = self.row::<(_, _, i64)>(sql, (key, opening_rule))?;
        Ok(row.map(|(score, rest, nodes)| Growth { score, rest, nodes: nodes as u64 }))
    }

    fn set_growth(&self, key: &Key, opening_rule: &str, growth: Growth) -> Result<()> {
        let values = params![key, opening_rule, growth.score, growth.rest, growth.nodes as i64];
        self.run("REPLACE INTO growth VALUES (?, ?, ?, ?, ?)", values).map(drop)
    }
}
