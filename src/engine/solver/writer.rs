//! Writing a proof out in full.
//!
//! The search keeps only the attacker's choices. The runs of fours at the ends of its lines, and
//! the defences that lose to them at once, are found again here.

use std::sync::Arc;

use super::Kind;
use super::graph::{KeyMap, ProvedWin};
use super::meter::Meter;
use super::moves::Scope;
use super::proof::{Branch, Proof};
use super::threat::{self, legal, replay};
use super::vcf::{self, Vcf};
use crate::game::{Board, Colour, Point, PointSet, Threat};

/// The plies of a win by a four-three, which is looked for before any longer one.
const FOUR_THREE_PLIES: usize = 5;

/// The proof of the board's position, which must be among the `wins`.
pub(super) fn write(
    board: &mut Board,
    attacker: Colour,
    wins: &KeyMap<ProvedWin>,
    scope: &mut Scope,
) -> Proof {
    let plies = board.plies_left();
    let (written, meter) = (KeyMap::default(), Meter::unlimited());
    Proof::clone(&Writer { board, attacker, wins, scope, written, meter }.proof(plies))
}

struct Writer<'a> {
    board: &'a mut Board,
    attacker: Colour,
    wins: &'a KeyMap<ProvedWin>,
    scope: &'a mut Scope,
    written: KeyMap<Arc<Proof>>,
    meter: Meter<'static>,
}

impl Writer<'_> {
    /// For a position that is known to be won within this many plies.
    fn proof(&mut self, plies: usize) -> Arc<Proof> {
        let key = self.board.key();
        if let Some(proof) = self.written.get(&key).filter(|proof| proof.plies() <= plies) {
            return proof.clone();
        }
        let win = self.wins.get(&key).filter(|win| usize::from(win.plies) <= plies);
        let plies = win.map_or(plies, |win| win.plies.into());
        let proof = Arc::new(if self.board.mover() == self.attacker {
            self.attack(win.and_then(|win| win.point), plies)
        } else {
            self.defence(plies)
        });
        self.written.insert(key, proof.clone());
        proof
    }

    fn attack(&mut self, point: Option<Point>, plies: usize) -> Proof {
        let point = match point {
            Some(point) => point,
            None => {
                let vcf = find_vcf(self.board, plies, Some(self.scope), &self.meter)
                    .expect("a win with no move of its own is by fours");
                if self.replays(&vcf.fours, plies) {
                    return self.by_fours(&vcf.fours);
                }
                vcf.fours[0]
            }
        };
        Proof::new(vec![self.branch(point, |this| this.proof(plies - 1))], None)
    }

    fn defence(&mut self, plies: usize) -> Proof {
        let go_on = |this: &mut Self| this.proof(plies - 1);
        if self.board.strongest(self.attacker) == Threat::Five {
            return self.against_four(go_on);
        }
        let legal = legal(self.board, self.board.empty_points());
        if legal.is_empty() {
            return ending(self.board.empty_points().iter().next());
        }

        let scope = (self.scope.kind == Kind::Threats).then_some(&mut *self.scope);
        let threat = self.board.with_pass(|board| find_vcf(board, plies - 1, scope, &self.meter));
        let (mut defences, mut otherwise) = (legal, None);
        if let Some(Vcf { fours, plies: length }) = threat {
            let meeting = threat::defences(self.board, &fours, length, &self.meter);
            // Its line must be as long as that of any move it stands for.
            let others = legal - meeting;
            let near = others & PointSet::around(self.board.recent_moves()[0]);
            let sample = near.iter().chain(others.iter()).find(|&point| {
                self.board.play(point);
                let plies = replay(self.board, &fours, &self.meter);
                self.board.undo();
                plies == Some(length)
            });
            if let Some(point) = sample {
                otherwise = Some(self.branch(point, |this| this.by_fours(&fours).into()));
                defences = meeting;
            }
        }
        Proof::new(defences.iter().map(|point| self.branch(point, go_on)).collect(), otherwise)
    }

    /// For a position where these fours win.
    fn by_fours(&mut self, fours: &[Point]) -> Proof {
        if let Some(five) = self.board.five_point(self.attacker) {
            return ending(Some(five));
        }
        let go_on = |this: &mut Self| this.by_fours(&fours[1..]).into();
        Proof::new(vec![self.branch(fours[0], |this| this.against_four(go_on).into())], None)
    }

    fn against_four(&mut self, go_on: impl Fn(&mut Self) -> Arc<Proof>) -> Proof {
        if let Some(foul) = vcf::forced_foul(self.board) {
            return ending(Some(foul));
        }
        let legal = legal(self.board, self.board.empty_points());
        let blocks = self.board.blocks().into_iter().flatten().filter(|&it| legal.contains(it));
        let blocks: Vec<_> = blocks.map(|block| self.branch(block, &go_on)).collect();
        if !blocks.is_empty() {
            return Proof::new(blocks, None);
        }
        // Nothing stops the five, but a player would still take one of its points.
        let tries = legal & self.board.points_with(self.attacker, Threat::Five);
        match tries.iter().chain(legal.iter()).next() {
            Some(point) => {
                Proof::new(Vec::new(), Some(self.branch(point, |this| this.by_fours(&[]).into())))
            }
            None => ending(self.board.empty_points().iter().next()),
        }
    }

    fn replays(&mut self, fours: &[Point], plies: usize) -> bool {
        replay(self.board, fours, &self.meter).is_some_and(|length| length <= plies)
    }

    fn branch(&mut self, point: Point, rest: impl FnOnce(&mut Self) -> Arc<Proof>) -> Branch {
        self.board.play(point);
        let proof = rest(self);
        self.board.undo();
        Branch { point, proof }
    }
}

/// A last move: a five or a foul.
fn ending(point: Option<Point>) -> Proof {
    Proof::new(Vec::from_iter(point.map(|point| Branch { point, proof: Arc::default() })), None)
}

/// A short win by fours for the mover. With a scope, none is overlooked.
fn find_vcf(
    board: &mut Board,
    plies: usize,
    scope: Option<&mut Scope>,
    meter: &Meter,
) -> Option<Vcf> {
    let vcf = vcf::quick(board, plies.min(FOUR_THREE_PLIES), meter).or_else(|| match scope {
        Some(scope) => scope.thorough.search(board, plies, meter),
        None => vcf::quick(board, plies, meter),
    })?;
    let fours = threat::trim(board, vcf.fours.clone(), meter);
    let trimmed = replay(board, &fours, meter).filter(|&plies| plies <= vcf.plies);
    Some(trimmed.map_or(vcf, |plies| Vcf { fours, plies }))
}
