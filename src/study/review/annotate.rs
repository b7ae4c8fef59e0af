//! A review as comments and variations.

use super::{Judgement, LosingMove, Review, describe};
use crate::record::{NodeId, Record};
use crate::{Colour, Line, Move, Notation, Point};

/// Comments on each move of the record's main line, which must be the game that was reviewed. The
/// better move for each fault, and the proof after the losing move, become variations.
pub fn annotate(record: &mut Record, review: &Review, notation: Notation) {
    let line = record.main_line();
    for (index, reviewed) in review.moves.iter().enumerate() {
        let (played, Some(judgement)) = (reviewed.played, &reviewed.judgement) else { continue };
        // A record need not hold the passes that its order of moves implies.
        let is_it =
            |pair: &&[NodeId]| played.point.is_some() && record.played(pair[1]) == Some(played);
        let Some(&[parent, node]) = line.windows(2).rfind(is_it) else { continue };
        let losing = review.losing_move.as_ref().filter(|losing| losing.index == index);

        record.notes_mut(node).add_comment(&comment(judgement));
        if judgement.label.is_some_and(|label| label.is_fault()) || losing.is_some() {
            let better = format!("Better is {}.", notation.name(judgement.best.moves[0]));
            record.notes_mut(node).add_comment(&better);
            let remark = format!("Better: {}.", worth(&judgement.best));
            add_variation(record, parent, played.colour, &judgement.best.moves, &remark);
        }
        if let Some(LosingMove { proof, .. }) = losing {
            record.notes_mut(node).add_comment("The losing move.");
            if let Some(proof) = proof {
                let remark = format!("The proof: a win by ply {}.", proof.moves.len());
                record.notes_mut(node).add_comment(&remark);
                // A variation after the last move would read as more of the game.
                let start = if record.children(node).next().is_some() {
                    node
                } else {
                    record.add(parent, played)
                };
                add_variation(record, start, !played.colour, &proof.moves, &remark);
            }
        }
    }
}

fn comment(judgement: &Judgement) -> String {
    let (before, after) = (describe(judgement.best.score), describe(judgement.after));
    let label = judgement.label.map_or(String::new(), |label| format!(": {label}"));
    format!("From {before} to {after}{label}.")
}

fn worth(line: &Line) -> String {
    let how = if line.score.is_proof() { "proved" } else { "estimated" };
    format!("{}, {how}", describe(line.score))
}

/// Follows the record as far as it has these moves, and remarks on the first that it lacks.
fn add_variation(
    record: &mut Record,
    mut node: NodeId,
    mut colour: Colour,
    points: &[Point],
    remark: &str,
) {
    for (place, &point) in points.iter().enumerate() {
        let played = Move { colour, point: Some(point) };
        let known = record.children(node).find(|&child| record.played(child) == Some(played));
        let is_inner =
            |&child: &NodeId| place + 1 == points.len() || record.children(child).next().is_some();
        colour = !colour;
        let Some(child) = known.filter(is_inner) else {
            let first = record.add(node, played);
            record.notes_mut(first).add_comment(remark);
            record.add_line(first, colour, &points[place + 1..]);
            return;
        };
        node = child;
    }
}
