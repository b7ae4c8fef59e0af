//! Iterative deepening.

use super::clock::Stability;
use super::depth::Depth;
use super::node::{Node, NodeType, Window};
use super::picker::Picker;
use super::proving::Solver;
use super::pv::{known_move, principal_variation};
use super::quiescence::{VcfResult, complete_vcf, winning_four_among};
use super::root::RootMove;
use super::stop::Race;
use super::worker::Worker;
use super::{Line, Report, Score};
use crate::engine::eval::Evaluator;
use crate::engine::simd::InstructionSet;
use crate::game::{Point, PointSet, Threat};

const MAX_ITERATION: u32 = 99;

/// Win distances are upper bounds, so this many more iterations look for a shorter one.
const ITERATIONS_AFTER_PROOF: u32 = 4;

/// The score of a forced move is taken for reliable after this many nodes.
const NODES_FOR_A_SCORE: u64 = 2000;

/// Once a search has passed this many nodes, one in `VCF_SHARE` goes to trying every four.
const NODES_BEFORE_VCF: u64 = 8000;
const VCF_SHARE: u64 = 16;

/// Only the main thread reports, looks for proofs beside the search, and decides when enough is
/// enough.
pub(super) struct MainThread<'a, 'b> {
    pub progress: &'b mut dyn FnMut(&Report),
    pub solver: Solver<'a>,
}

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// Searches deeper and deeper until a limit is reached. There is no report if every move is
    /// a foul.
    pub(super) fn deepen(&mut self, mut main: Option<MainThread>) -> Option<Report> {
        let (limits, clock) = (self.shared.search.limits, self.shared.search.clock);
        let lines = self.root.legal.iter().count().min(limits.lines.max(1));
        let mut stability = Stability::default();
        let mut last_iteration = limits.depth.unwrap_or(MAX_ITERATION).clamp(1, MAX_ITERATION);
        if let Some(multi_pv) = limits.multi_pv {
            return self.multi_pv(multi_pv, last_iteration);
        }
        let mut report = None;
        if self.parameters.selective {
            self.resume_win(lines);
        }

        while lines > 0 && self.root.iteration < last_iteration && !self.stop.is_stopped() {
            self.iterate(lines);
            if let Some(main) = &mut main {
                self.search_vcf(lines);
                self.consult(&mut main.solver, lines);
            }
            self.root.best_moves.sort_by_key(|root_move| -root_move.score);
            if self.stop.is_stopped() || self.shared.abdada.is_some() {
                self.avoid_loss(lines);
                self.root.drop_refuted();
            }
            self.stop.poll(self.stack.nodes, &self.root);
            let latest = report.insert(self.report());

            let Some(main) = &mut main else { continue };
            (main.progress)(latest);
            if self.parameters.selective
                && self.root.best_moves.iter().all(|root_move| root_move.score.is_proof())
            {
                last_iteration = last_iteration.min(self.root.iteration + ITERATIONS_AFTER_PROOF);
                stability.settle();
            }
            let best = latest.best_move();
            stability.follow(best, latest.score(), self.root.effort.percent_on(best));
            let saves_time = lines == 1 && clock.is_running() && !limits.needs_score;
            let is_forced = saves_time && self.root.has_one_way();
            if (is_forced && !self.is_worth_a_look(latest.score())) || clock.is_enough(&stability) {
                break;
            }
        }
        report
    }

    /// Whether to think on about a forced move. That is only for the proof of a likely win, which
    /// also saves time on the moves to come.
    fn is_worth_a_look(&self, score: Score) -> bool {
        let may_win =
            self.stack.nodes < NODES_FOR_A_SCORE || score.points() >= self.parameters.solver_attack;
        may_win && !score.is_proof() && self.shared.search.clock.affords_a_forced_move()
    }

    /// Searches one ply deeper, or takes the result of a thread that has done so sooner.
    fn iterate(&mut self, lines: usize) {
        self.root.iteration += 1;
        self.root.deepest_ply = 0;
        self.root.effort.skip_to(self.stack.nodes);
        // Another thread's result holds one line only, and must not replace a proof.
        let is_proved =
            self.root.best_moves.first().is_some_and(|root_move| root_move.score.is_proof());
        self.stop.race = if lines == 1 && !is_proved { Race::On } else { Race::Off };
        for place in 0..lines {
            self.search_line(place, lines);
        }
        if let Some(abdada) = self.shared.abdada {
            self.stop.end_iteration(abdada, &mut self.root);
        }
    }

    /// Starts from a win that is known already, so that no search is too short to keep it.
    pub(super) fn resume_win(&mut self, lines: usize) {
        let stored = (self.table.probe(self.stack.board.key(), 0))
            .and_then(|entry| Some(RootMove { point: entry.winning_move()?, score: entry.score }));
        let seen =
            self.stack.board.static_win().or_else(|| self.stack.quiescence()).map(RootMove::from);
        let wins = stored.into_iter().chain(seen).filter(|win| self.root.legal.contains(win.point));
        if let Some(win) = wins.max_by_key(|win| win.score) {
            self.root.promote(win, 0, lines);
        }
    }

    /// The favourite may have been refuted just before a stop, or by another thread. Any open move
    /// is then better.
    fn avoid_loss(&mut self, lines: usize) {
        let open = self.root.likely - self.root.lost;
        if !self.root.lost.contains(self.root.best_moves[0].point) || open.is_empty() {
            return;
        }
        let searched =
            self.root.best_moves.iter().copied().find(|root_move| open.contains(root_move.point));
        let root_move = searched.or_else(|| {
            let score = self.stack.evaluate().score;
            let mut picker = Picker::new(None, open, PointSet::EMPTY);
            let pick = self.order.pick_apart(&mut self.stack, &mut picker, false)?;
            Some(RootMove { point: pick.point, score })
        });
        root_move.into_iter().for_each(|root_move| self.root.promote(root_move, 0, lines));
    }

    /// Finds the best move that is not among the first `place` choices.
    pub(super) fn search_line(&mut self, place: usize, lines: usize) {
        if self.stop.is_stopped() {
            return;
        }
        let previous = self.root.best_moves.get(place).copied();
        let taken: PointSet =
            self.root.best_moves[..place].iter().map(|root_move| root_move.point).collect();
        let mut first = previous
            .map(|root_move| root_move.point)
            .or_else(|| known_move(&mut self.stack.board, &mut self.stack.nodes, self.table, true));
        first = first.filter(|&point| (self.root.legal - taken).contains(point));

        let mut margin = self.parameters.aspiration_window;
        let mut window = match previous {
            _ if !self.parameters.selective => Window::FULL,
            Some(RootMove { score, .. }) if score.is_win() => {
                Window { alpha: score, ..Window::FULL }
            }
            Some(RootMove { score, .. }) if !score.is_loss() && self.root.iteration >= 4 => {
                Window { alpha: score.minus(margin), beta: score.plus(margin) }
            }
            _ => Window::FULL,
        };
        loop {
            let score = self.search_root(window, first, taken);
            if let Some(leader) = self.root.leader.take() {
                self.root.promote(leader, place, lines);
                first = Some(leader.point);
            }
            let is_exact = window.alpha < score && score < window.beta;
            if self.stop.is_stopped()
                || is_exact
                || self.root.best_moves.get(place).is_some_and(|c| c.score.is_win())
            {
                return;
            }
            // Scores leap when an attack connects, so widen fast.
            margin *= 3;
            let is_wild = score.is_proof() || margin > 2000;
            if score <= window.alpha {
                window.alpha = if is_wild { Window::FULL.alpha } else { score.minus(margin) };
            } else {
                window.beta = if is_wild { Window::FULL.beta } else { score.plus(margin) };
            }
        }
    }

    /// Goes on with the complete VCF search, and takes up its win if it finds one.
    fn search_vcf(&mut self, lines: usize) {
        let is_open =
            self.root.vcf == VcfResult::Unfinished && !self.root.best_moves[0].score.is_proof();
        if !is_open || self.stack.nodes < NODES_BEFORE_VCF || !self.parameters.selective {
            return;
        }
        let node_limit = self.stack.nodes + self.stack.nodes / VCF_SHARE;
        let mut is_spent = |nodes| nodes >= node_limit || self.stop.must_stop(nodes, &self.root);
        self.root.vcf =
            complete_vcf(&mut self.stack.board, &mut self.stack.nodes, self.table, &mut is_spent);
        if let VcfResult::Win(win) = self.root.vcf
            && self.root.legal.contains(win.point)
        {
            self.root.promote(win.into(), 0, lines);
        }
    }

    fn search_root(&mut self, window: Window, first: Option<Point>, taken: PointSet) -> Score {
        let (legal, likely) = (self.root.legal - taken, self.root.likely - taken);
        if let Some(RootMove { point, score }) = self.plain_win_among(legal) {
            self.root.note(point, score, window.alpha);
            return score;
        }
        let node = self.root_node(window);
        self.search_moves(&node, Picker::new(first, likely, legal - likely)).0
    }

    /// Below the root, a five or a winning four is seen before it is played, so the policy knows
    /// nothing of them.
    fn plain_win_among(&mut self, points: PointSet) -> Option<RootMove> {
        let fives = self.stack.board.points_with(self.stack.board.mover(), Threat::Five);
        match (fives & points).iter().next() {
            Some(point) => Some(RootMove { point, score: Score::win_in(1) }),
            None if self.parameters.selective => {
                winning_four_among(&mut self.stack.board, &mut self.stack.nodes, points)
                    .map(RootMove::from)
            }
            None => None,
        }
    }

    pub(super) fn root_node(&mut self, window: Window) -> Node {
        let evaluation = self.stack.evaluate();
        self.evaluations[0] = evaluation.score;
        let depth = Depth::plies(self.root.iteration as i32);
        Node { danger: self.root.danger, ..Node::new(window, depth, NodeType::Pv, evaluation) }
    }

    fn report(&mut self) -> Report {
        let line = |&RootMove { point, score }| Line {
            score,
            moves: principal_variation(
                &mut self.stack.board,
                point,
                score,
                self.table,
                self.root.deepest_ply,
            ),
        };
        let lines = self.root.best_moves.iter().map(line).collect();
        self.report_with(lines)
    }

    pub(super) fn report_with(&self, lines: Vec<Line>) -> Report {
        Report {
            lines,
            depth: self.root.iteration,
            selective_depth: (self.root.deepest_ply as u32).max(self.root.iteration),
            nodes: self.stop.nodes_of_all_threads(self.stack.nodes),
            fours_ruled_out: self.root.vcf == VcfResult::NoWin,
            elapsed: self.shared.search.clock.elapsed(),
        }
    }
}
