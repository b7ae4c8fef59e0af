//! The solver's share of a long search.
//!
//! Where the score is good, the solver looks for a win. Elsewhere it tries to refute the best move.
//! Its proofs go into the transposition table, from which this search and the later ones play them.

use super::quiescence::unevaluated;
use super::root::RootMove;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{Parameters, Score};
use crate::engine::eval::Evaluator;
use crate::engine::simd::InstructionSet;
use crate::engine::solver::{Attack, Guide, ProvedWin};

const MAX_DOUBLINGS: i32 = 4;

impl Parameters {
    /// The solver's nodes, for a search that has had these of its own. The better the score, the
    /// less there is to gain from a deeper search, and the more from a proof.
    fn solver_nodes(&self, nodes: u64, score: Score) -> u64 {
        let steps = (score.points() - self.solver_attack).div_euclid(self.solver_doubling) + 1;
        let share = (self.solver_share as u64) << steps.clamp(0, MAX_DOUBLINGS);
        if self.selective && nodes >= 1000 * self.solver_start as u64 {
            nodes * share / 64
        } else {
            0
        }
    }
}

/// What the main thread keeps for the solver between iterations.
pub(super) struct Solver<'a> {
    new_guide: &'a dyn Fn() -> Box<dyn Guide + 'a>,
    attack: Option<Attack>,
    nodes: u64,
}

impl<'a> Solver<'a> {
    pub fn new(new_guide: &'a dyn Fn() -> Box<dyn Guide + 'a>) -> Self {
        Self { new_guide, attack: None, nodes: 0 }
    }
}

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// Gives the solver the nodes that it is due, and takes up what it proves.
    pub(super) fn consult(&mut self, solver: &mut Solver, lines: usize) {
        let RootMove { point, score } = self.root.best_moves[0];
        let share = self.parameters.solver_nodes(self.stack.nodes - solver.nodes, score);
        let due = share.saturating_sub(solver.nodes);
        if due == 0 || score.is_proof() || self.stop.is_stopped() {
            return;
        }
        let (search, mover) = (self.shared.search, self.stack.board.mover());
        let (attacker, moves) = if score.points() >= self.parameters.solver_attack {
            (mover, &[][..])
        } else {
            (!mover, &[point][..])
        };
        solver.attack.take_if(|attack| attack.attacker != attacker);
        let attack =
            solver.attack.get_or_insert_with(|| Attack::new(attacker, search.solver_bytes));

        let is_spent = |nodes| nodes >= due || self.stop.is_at_a_limit(self.stack.nodes + nodes);
        let (is_won, nodes) =
            attack.advance((search.board, moves), (solver.new_guide)(), &is_spent);
        solver.nodes += nodes;
        self.stack.nodes += nodes;
        if !is_won {
            return;
        }
        attack.wins().for_each(|(key, win)| self.store_win(key, win));
        let key = moves.first().map_or(search.board.key(), |&it| search.board.key_after(it));
        let (_, win) = attack.wins().find(|win| win.0 == key).expect("it has just been proved");
        // The table may have dropped it for another.
        self.store_win(key, win);
        if attacker == mover {
            self.resume_win(lines);
        } else {
            self.replace_refuted(Score::proved_loss(1 + usize::from(win.plies)), lines);
        }
    }

    fn store_win(&self, key: u64, ProvedWin { plies, is_attack, point }: ProvedWin) {
        let plies = usize::from(plies);
        let entry = if is_attack {
            unevaluated(Score::proved_win(plies), point)
        } else {
            Entry { bound: Bound::Upper, ..unevaluated(Score::proved_loss(plies), point) }
        };
        let is_shorter = |old: Entry| old.score.plies_to_five() <= entry.score.plies_to_five();
        if !self.table.probe(key, 0).is_some_and(|old| old.is_proof() && is_shorter(old)) {
            self.table.store(key, 0, entry);
        }
    }

    /// The best move loses, so the iteration is searched again. The table has most of it.
    fn replace_refuted(&mut self, score: Score, lines: usize) {
        self.root.best_moves[0].score = score;
        self.root.lost.insert(self.root.best_moves[0].point);
        (0..lines).for_each(|place| self.search_line(place, lines));
    }
}
