//! Starting and ending the threads of one search. `abdada.rs` shares out their work.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

use super::abdada::Abdada;
use super::deepening::MainThread;
use super::proving::Solver;
use super::shared::{Search, Shared};
use super::worker::Worker;
use super::{History, Report};
use crate::engine::eval::Evaluator;
use crate::engine::simd::{InstructionSet, dispatch};
use crate::engine::solver::Guide;

/// Calls off the helpers however the main thread ends, so that a panic cannot leave them running.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Search<'_> {
    /// Searches with one thread for each history. There is no report if every move is a foul.
    pub fn run<E: Evaluator>(
        &self,
        histories: &mut [History],
        evaluator: &(dyn Fn() -> E + Sync),
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        dispatch!(self.instructions, |set| self.run_with(set, histories, evaluator, progress))
    }

    fn run_with<E: Evaluator>(
        &self,
        set: impl InstructionSet,
        histories: &mut [History],
        evaluator: &(dyn Fn() -> E + Sync),
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let (main, others) = histories.split_first_mut()?;
        let abdada = (!others.is_empty() && self.clock.affords_helpers()).then(Abdada::new);
        let shared = &Shared::new(self, abdada.as_ref());
        thread::scope(|scope| {
            let finish = Finish(&shared.finished);
            // If the system refuses a thread, the search goes on without it.
            let helpers: Vec<_> = (others.iter_mut())
                .take_while(|_| self.clock.affords_helpers())
                .filter_map(|history| {
                    let help = move || Worker::new(shared, history, evaluator(), set).deepen(None);
                    thread::Builder::new().spawn_scoped(scope, help).ok()
                })
                .collect();
            let new_guide = || Box::new((evaluator(), set)) as Box<dyn Guide>;
            let duties = MainThread { progress: &mut *progress, solver: Solver::new(&new_guide) };
            let mut best = Worker::new(shared, main, evaluator(), set).deepen(Some(duties))?;
            drop(finish);

            for helper in helpers {
                let report = match helper.join() {
                    Ok(Some(report)) => report,
                    Err(fault) if !self.limits.may_fall_back => panic::resume_unwind(fault),
                    // In a game, the main thread's move is better than a guess.
                    _ => continue,
                };
                if shared.abdada.is_some_and(|abdada| knows_better(&report, &best, abdada)) {
                    let Report { depth, selective_depth, lines, .. } = report;
                    best = Report { depth, selective_depth, lines, ..best };
                    progress(&best);
                }
            }
            Some(best)
        })
    }
}

/// A helper may prove something after the main thread's last look at the others' results.
fn knows_better(helper: &Report, main: &Report, abdada: &Abdada) -> bool {
    let wins_sooner = helper.score().is_win() && helper.score() > main.score();
    let escapes = abdada.is_refuted(main.best_move()) && !abdada.is_refuted(helper.best_move());
    (wins_sooner || escapes) && helper.lines.len() == main.lines.len()
}
