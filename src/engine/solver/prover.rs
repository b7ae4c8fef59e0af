//! Depth-first proof-number search (df-pn) for one side's win.

use super::Kind;
use super::graph::{Graph, Numbers, ProofNode, ProvedWin};
use super::guide::{Guide, Lister};
use super::meter::Meter;
use super::moves::{Outlook, Scope};
use super::proof::Proof;
use super::writer;
use crate::game::{Board, Colour, Point};

/// Sets the nodes of a thorough search apart from those of the quick one before it.
const THOROUGH_KEY: u64 = 0x5468_6f72_6f75_6768;

/// How the attack stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// Within this many plies.
    Won(u16),
    Failed,
    Open(Numbers),
}

pub(super) struct Prover<'a> {
    board: Board,
    attacker: Colour,
    /// The ply by which the attacker must have won.
    horizon: usize,
    scope: Scope,
    pub graph: Graph,
    guide: Box<dyn Guide + 'a>,
    lister: Lister,
    meter: &'a Meter<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(
        board: &Board,
        attacker: Colour,
        kind: Kind,
        guide: Box<dyn Guide + 'a>,
        meter: &'a Meter<'a>,
    ) -> Self {
        Self {
            board: board.clone(),
            attacker,
            horizon: board.plies_left(),
            scope: Scope { kind, is_thorough: false, thorough: Default::default() },
            graph: Graph::default(),
            guide,
            lister: Lister::default(),
            meter,
        }
    }

    /// From now on, only a win by this ply counts.
    pub fn set_horizon(&mut self, ply: usize) {
        self.horizon = ply;
        self.graph.forget_nodes();
    }

    /// Works for this many nodes on the position after these moves.
    pub fn advance(&mut self, moves: &[Point], nodes: u64) -> Status {
        if !self.graph.make_room() {
            self.meter.give_up();
        }
        self.meter.start_turn(nodes);
        moves.iter().for_each(|&point| self.meter.play(&mut self.board, point));
        self.scope.is_thorough = self.scope.kind == Kind::Fours;
        let mut status = self.search(Numbers::BOUNDLESS);
        if status == Status::Failed && self.scope.kind == Kind::Threats {
            self.scope.is_thorough = true;
            status = self.search(Numbers::BOUNDLESS);
        }
        moves.iter().for_each(|_| self.board.undo());
        status
    }

    /// The proof of the position after these moves, which must have been found won.
    pub fn proof(&mut self, moves: &[Point]) -> Proof {
        let mut board = self.board.clone();
        moves.iter().for_each(|&point| board.play(point));
        writer::write(&mut board, self.attacker, &self.graph.wins, &mut self.scope)
    }

    fn plies_left(&self) -> usize {
        self.horizon.saturating_sub(self.board.ply())
    }

    /// Searches until the position is settled or its numbers reach the thresholds.
    fn search(&mut self, thresholds: Numbers) -> Status {
        let key = self.board.key();
        let win = self.graph.wins.get(&key);
        if let Some(win) = win.filter(|win| usize::from(win.plies) <= self.plies_left()) {
            return Status::Won(win.plies);
        }
        let node_key = if self.scope.is_thorough { key ^ THOROUGH_KEY } else { key };
        let Some(mut node) = self.graph.take(node_key) else { return Status::Failed };
        node.visits = node.visits.saturating_add(1);

        let (status, point) = self.search_edges(&mut node, thresholds);
        match status {
            Status::Won(plies) => {
                let is_attack = self.board.mover() == self.attacker;
                let point = point.or(node.longest_defence);
                self.graph.note_win(key, node_key, ProvedWin { plies, is_attack, point });
            }
            Status::Failed => self.graph.put(node_key, None),
            Status::Open(_) => self.graph.put(node_key, Some(node)),
        }
        status
    }

    /// Gives the status, and the attacker's move if one was found to win.
    fn search_edges(
        &mut self,
        node: &mut ProofNode,
        thresholds: Numbers,
    ) -> (Status, Option<Point>) {
        let is_attack = self.board.mover() == self.attacker;
        loop {
            let numbers = node.numbers();
            if numbers == Numbers::REFUTED {
                return (if is_attack { Status::Failed } else { Status::Won(node.longest) }, None);
            }
            if numbers.reach(thresholds) || self.meter.must_pause() {
                return (Status::Open(numbers), None);
            }
            let (place, next) = node.choose(numbers, thresholds);
            let Some(point) = node.edges[place].point else {
                match self.widen(node) {
                    Some(status) => return (status, None),
                    None => continue,
                }
            };

            self.meter.play(&mut self.board, point);
            let status = self.search(next);
            self.board.undo();
            node.edges[place].numbers = match status {
                Status::Open(numbers) => numbers.flip(),
                Status::Won(plies) if is_attack => return (Status::Won(plies + 1), Some(point)),
                Status::Won(plies) => {
                    if plies + 1 >= node.longest {
                        (node.longest, node.longest_defence) = (plies + 1, Some(point));
                    }
                    Numbers::REFUTED
                }
                Status::Failed if is_attack => Numbers::REFUTED,
                Status::Failed => return (Status::Failed, None),
            };
        }
    }

    /// Lists more of the node's moves, unless the position turns out to be settled.
    fn widen(&mut self, node: &mut ProofNode) -> Option<Status> {
        let (is_attack, plies) = (self.board.mover() == self.attacker, self.plies_left());
        let outlook = if is_attack {
            self.scope.attacks(&mut self.board, plies, self.meter)
        } else {
            self.scope.defences(&mut self.board, plies, self.meter)
        };
        match outlook {
            Outlook::Won(plies) => return Some(Status::Won(plies as u16)),
            Outlook::Failed => return Some(Status::Failed),
            Outlook::Paused => {}
            Outlook::Moves { moves, others } => {
                node.longest = node.longest.max(others as u16);
                self.lister.widen(&mut *self.guide, &self.board, moves, is_attack, &mut node.edges);
            }
        }
        None
    }
}
