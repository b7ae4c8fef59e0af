//! The engine: all that chooses a move or proves a win.
//!
//! Start with [`Engine::think`], which hands a position to `search/`. That judges positions with
//! `eval/`, on the instruction set that `simd/` has chosen. `solver/` proves wins, and `player/`
//! builds levels and opening decisions out of searches.

#[cfg(feature = "arena")]
pub mod bench;
pub(crate) mod eval;
pub(crate) mod player;
pub(crate) mod search;
mod settings;
pub(crate) mod simd;
pub mod solver;
mod solving;
pub(crate) mod time;
mod vcf;
mod weights;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

pub use settings::Settings;
pub(crate) use weights::Weights;

use crate::engine::eval::Score;
use crate::engine::search::{Clock, History, Limits, Line, Report, Search, TranspositionTable};
use crate::engine::simd::Available;
use crate::game::referee::{self, Verdict};
use crate::game::{Board, Point, Position, Rule, prepare_tables};

/// One part in this many of the memory for tables is the solver's, while it helps a search.
const SOLVER_SHARE: usize = 4;

/// A player. It keeps what it has learnt from one search to the next.
///
/// With one thread and no time limit, the same calls always give the same results.
pub struct Engine {
    settings: Settings,
    weights: Weights,
    instructions: Available,
    /// With the size that was asked for.
    table: Option<(TranspositionTable, usize)>,
    histories: Vec<History>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::from_weights(Weights::default())
    }
}

impl Engine {
    /// An engine with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine that evaluates with the weights in a file from `wuzi train` or `wuzi fit`.
    /// The name `patterns` stands for the built-in pattern weights, without the network.
    pub fn with_weights(path: &Path) -> anyhow::Result<Self> {
        Ok(Self::from_weights(Weights::load(path)?))
    }

    /// A number that tells its weights from others, for keeping results that depend on them.
    pub fn weights_checksum(&self) -> u64 {
        self.weights.checksum()
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    pub(crate) fn from_weights(weights: Weights) -> Self {
        Self::with(weights, Available::chosen())
    }

    pub(crate) fn with(weights: Weights, instructions: Available) -> Self {
        Self {
            settings: Settings::default(),
            weights,
            instructions,
            table: None,
            histories: Vec::new(),
        }
    }

    /// Changes the settings. They take effect at the next search.
    pub fn configure(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// Does now the setting up that the next search under this rule would do on its own time.
    pub fn prepare(&mut self, rule: Rule) {
        prepare_tables(rule);
        self.weights.prepare(rule);
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table = None;
        self.histories.clear();
    }

    /// Finds a move, and calls `progress` after each iteration, at least once.
    ///
    /// Returns `None` only on a full board. The move is a foul only if every empty point is one.
    /// On an empty board it is the centre, unless several lines are asked for.
    /// The search ends before its limits once the result is proved, or
    /// [the move is forced](Limits::needs_score).
    ///
    /// # Panics
    ///
    /// If the search fails, as it does without the memory for a transposition table. A guess must
    /// not pass for an analysis. To play a game, use [`Style::think`](crate::Style::think), which
    /// then gives a sound move.
    pub fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let clock = Clock::new(limits, position.moves_left());
        let centred = centre_only(position, limits);
        let limits = centred.as_ref().unwrap_or(limits);
        let search = AssertUnwindSafe(|| self.search(position, limits, clock, &mut progress));
        let searched = catch_unwind(search).unwrap_or_else(|fault| {
            self.clear();
            if !limits.may_fall_back {
                resume_unwind(fault);
            }
            log::error!("the search failed after {:?}", position.moves());
            None
        });
        searched.or_else(|| {
            let point = move_without_search(position, &limits.excluded)?;
            let is_foul = referee::judge(position, point) == Verdict::Foul;
            let score = if is_foul { Score::loss_in(2) } else { Score::DRAW };
            let lines = vec![Line { score, moves: vec![point] }];
            let report = Report {
                depth: 0,
                selective_depth: 0,
                nodes: 0,
                elapsed: clock.elapsed(),
                fours_ruled_out: false,
                lines,
            };
            progress(&report);
            Some(report)
        })
    }

    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        clock: Clock,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let present = self.table.as_ref().map_or(0, |&(_, bytes)| bytes);
        let bytes = self.settings.table_bytes(limits, &clock, present);
        // The old table goes first: managers measure the peak.
        self.table.take_if(|_| bytes != present);
        let solver_bytes = bytes / SOLVER_SHARE;
        let new_table = || (TranspositionTable::new(bytes - solver_bytes), bytes);
        let (table, _) = self.table.get_or_insert_with(new_table);
        table.grow_older();
        self.histories.resize_with(self.settings.usable_threads(), History::default);
        self.histories.iter_mut().for_each(History::fade);

        let board = (limits.draw_after)
            .map_or_else(|| Board::new(position), |stones| Board::drawn_at(position, stones));
        let parameters = self.weights.parameters(position);
        let search = Search {
            board: &board,
            limits,
            clock,
            parameters,
            table,
            solver_bytes,
            instructions: self.instructions,
        };
        self.weights.run(position, &search, &mut self.histories, progress)
    }
}

/// Limits that leave only the centre of an empty board, where most opening rules put the first
/// stone.
fn centre_only(position: &Position, limits: &Limits) -> Option<Limits> {
    let centre = position.size().centre();
    let wants_one_move = limits.lines <= 1 && limits.multi_pv.is_none();
    (position.moves().is_empty() && wants_one_move && !limits.excluded.contains(&centre)).then(
        || {
            let excluded = position.empty_points().filter(|&point| point != centre).collect();
            Limits { excluded, ..limits.clone() }
        },
    )
}

/// A sound move by the referee's word alone: a five, a block, or the legal point nearest the last.
fn move_without_search(position: &Position, excluded: &[Point]) -> Option<Point> {
    let focus = position.moves().last().copied().unwrap_or(position.size().centre());
    position.empty_points().min_by_key(|&point| {
        let verdict = referee::judge(position, point);
        let blocks = referee::judge_for(position, point, !position.mover()) == Verdict::Five;
        let barred = (verdict == Verdict::Foul, excluded.contains(&point));
        (barred, verdict != Verdict::Five, !blocks, point.distance(focus))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Style;
    use crate::game::testing::position;

    #[test]
    #[should_panic(expected = "a planted fault")]
    fn an_analysis_that_fails_gives_no_guess() {
        let limits = Limits { depth: Some(3), ..Limits::default() };
        let fail_in_search = |report: &Report| assert_eq!(report.depth, 0, "a planted fault");
        Engine::new().think(&position(Rule::Freestyle, "h8i9"), &limits, fail_in_search);
    }

    #[test]
    fn a_player_whose_search_fails_still_gives_the_block() {
        let position = position(Rule::Freestyle, "c8d8a1e8a3f8a5g8");
        let mut limits = Limits { depth: Some(3), ..Limits::default() };
        let fail_in_search = |report: &Report| assert_eq!(report.depth, 0, "a planted fault");
        let play = |limits: &Limits| {
            Style::default().think(&mut Engine::new(), &position, limits, fail_in_search).unwrap()
        };
        let report = play(&limits);
        assert_eq!((report.depth, report.best_move().to_string()), (0, "h8".into()));
        limits.excluded = vec![report.best_move()];
        let other = play(&limits);
        assert_ne!(other.best_move(), report.best_move());
    }

    #[test]
    fn without_a_search_a_five_comes_before_a_block() {
        let position = position(Rule::Freestyle, "a1d8b1e8c1f8d1g8");
        assert_eq!(move_without_search(&position, &[]).unwrap().to_string(), "e1");
    }
}
