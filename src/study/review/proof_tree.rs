//! A proof as a tree of variations.

use std::collections::{HashMap, HashSet};

use crate::engine::solver::{Branch, Proof};
use crate::record::{NodeId, Record};
use crate::{Colour, Move};

/// In a tree that would have more moves than this, each position is given only once.
const MAX_MOVES: u64 = 1_000_000;

/// Adds a proof below a node where `mover` is to play, with the longest defence as its main line.
///
/// A defence that is not listed either ignores a four, or loses in the same way as the one whose
/// comment says so.
pub fn add_proof(record: &mut Record, node: NodeId, mover: Colour, proof: &Proof) {
    let is_vast = count_moves(proof, &mut HashMap::new()) > MAX_MOVES;
    Tree { record, given: is_vast.then(HashSet::new) }.add(node, mover, proof);
}

fn branches(proof: &Proof) -> impl Iterator<Item = &Branch> {
    proof.branches().iter().chain(proof.otherwise())
}

fn count_moves(proof: &Proof, known: &mut HashMap<*const Proof, u64>) -> u64 {
    if let Some(&count) = known.get(&(proof as _)) {
        return count;
    }
    let counts = branches(proof).map(|branch| count_moves(&branch.proof, known).saturating_add(1));
    let count = counts.fold(0, u64::saturating_add);
    known.insert(proof, count);
    count
}

struct Tree<'a> {
    record: &'a mut Record,
    /// The positions so far, if none is to be repeated.
    given: Option<HashSet<*const Proof>>,
}

impl Tree<'_> {
    fn add(&mut self, node: NodeId, colour: Colour, proof: &Proof) {
        if proof.plies() > 0 && self.given.as_mut().is_some_and(|given| !given.insert(proof)) {
            return self.record.notes_mut(node).add_comment("Transposes to an earlier variation.");
        }
        let main = proof.main_branch();
        let others = branches(proof).filter(|it| main.is_none_or(|main| main.point != it.point));
        for branch in main.into_iter().chain(others) {
            let child = self.record.add(node, Move { colour, point: Some(branch.point) });
            if proof.otherwise().is_some_and(|other| other.point == branch.point) {
                self.record.notes_mut(child).add_comment("Or any move that is not listed.");
            }
            self.add(child, !colour, &branch.proof);
        }
    }
}
