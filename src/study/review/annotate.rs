//! A review as comments, marks and variations.

use super::erase::{PROOF, SIGNATURE, erase};
use super::outlook::outlook;
use super::report::{Judgement, LosingMove, Review, ReviewedMove};
use super::stored::store;
use crate::record::{NodeId, Record};
use crate::{Colour, Move, Notation, Point};

/// Writes a review into the record's main line, which must be the game that was reviewed.
pub fn annotate(record: &mut Record, review: &Review, notation: Notation) {
    annotate_line(record, &record.main_line(), review, notation);
}

/// Writes a review into the line that was reviewed, in place of any earlier one.
///
/// A move that stands out gets a comment and a mark. The better move for each fault, and the proof
/// after the losing move, become variations. All else in the record stays as it is.
pub fn annotate_line(record: &mut Record, line: &[NodeId], review: &Review, notation: Notation) {
    let places: Vec<_> = review.moves.iter().map(|it| find(record, line, it)).collect();
    let opening = record.extract(line).opening_moves();
    for (reviewed, place) in review.moves.iter().zip(&places) {
        // What was not judged this time keeps its earlier review, unless it never should have had one.
        let is_replaced =
            reviewed.judgement.is_some() || (reviewed.is_given && reviewed.number <= opening);
        if let Some(place) = place.filter(|_| is_replaced) {
            erase(record, line[place - 1], line[place]);
        }
    }
    let mut annotator = Annotator { record, line, notation };
    for (index, (reviewed, place)) in review.moves.iter().zip(places).enumerate() {
        let Some(place) = place else { continue };
        for decision in review.decisions.iter().filter(|it| it.number == reviewed.number) {
            if let Some(label) = decision.label {
                let [played, best] =
                    [&decision.played, &decision.best].map(|it| it.describe(notation));
                annotator.comment(line[place], &format!("{label}, {played}. Better is {best}."));
            }
        }
        if let Some(judgement) = &reviewed.judgement {
            let losing = review.losing_move.as_ref().filter(|losing| losing.index == index);
            annotator.annotate(place, reviewed, judgement, losing);
        }
    }
}

/// The move's place in the line. A [`Game`](crate::Game) numbers only the moves since its set-up.
fn find(record: &Record, line: &[NodeId], reviewed: &ReviewedMove) -> Option<usize> {
    let mut moves = (0..line.len()).filter(|&place| record.played(line[place]).is_some());
    let is_it = |&place: &usize| record.played(line[place]) == Some(reviewed.played);
    let by_number = moves.clone().nth(reviewed.number - 1).filter(is_it);
    by_number.or_else(|| moves.rfind(is_it).filter(|_| reviewed.played.point.is_some()))
}

struct Annotator<'a> {
    record: &'a mut Record,
    line: &'a [NodeId],
    notation: Notation,
}

impl Annotator<'_> {
    fn comment(&mut self, node: NodeId, text: &str) {
        self.record.notes_mut(node).add_comment(&format!("{SIGNATURE}{text}"));
    }

    fn annotate(
        &mut self,
        place: usize,
        reviewed: &ReviewedMove,
        judgement: &Judgement,
        losing: Option<&LosingMove>,
    ) {
        let (node, colour, best) = (self.line[place], reviewed.played.colour, &judgement.best);
        store(self.record.notes_mut(node), judgement, losing.is_some());
        let verdict = match (losing, judgement.label) {
            (Some(_), _) if reviewed.is_foul => "the losing move, a foul".into(),
            (Some(_), Some(label)) => format!("{label} and the losing move"),
            (Some(_), None) => "the losing move".into(),
            (None, Some(label)) => label.to_string(),
            (None, None) => return,
        };
        let Some([before, after]) = reviewed.outlooks() else { return };
        if losing.is_none() && judgement.label.is_some_and(|label| !label.is_fault()) {
            return self.comment(node, &format!("{verdict}, {after}."));
        }
        let better = self.notation.name(best.moves[0]);
        self.comment(
            node,
            &format!("{verdict}. Before: {before}. After: {after}. Better is {better}."),
        );
        self.add_variation(
            place - 1,
            colour,
            &best.moves,
            &format!("{better} is better, {before}"),
        );
        if let Some(proof) = losing.and_then(|losing| losing.proof.as_ref()) {
            let remark = format!("{PROOF} {}", outlook(proof.score, !colour));
            self.add_variation(place, !colour, &proof.moves, &remark);
        }
    }

    /// Adds moves after this place of the line, from where they leave it. Where the user has a
    /// variation with that move already, it is left to speak for itself.
    fn add_variation(&mut self, mut place: usize, colour: Colour, points: &[Point], remark: &str) {
        let colours = [colour, !colour].into_iter().cycle();
        let moves =
            points.iter().zip(colours).map(|(&at, colour)| Move { colour, point: Some(at) });
        let mut moves: Vec<_> = moves.collect();
        let played = |place: usize| self.record.played(*self.line.get(place)?);
        let shared = moves.iter().zip(place + 1..).take_while(|&(&it, at)| played(at) == Some(it));
        let shared = shared.count();
        (place, moves) = (place + shared, moves.split_off(shared));
        let known: Vec<_> =
            self.record.children(self.line[place]).map(|it| self.record.played(it)).collect();
        if moves.is_empty() || known.contains(&Some(moves[0])) {
            return;
        }
        // A variation after the last move would read as more of the game, so it repeats that move.
        if place + 1 == self.line.len()
            && let Some(last) = played(place)
        {
            moves.insert(0, last);
            place -= 1;
        }
        let head = self.record.add(self.line[place], moves[0]);
        moves[1..].iter().fold(head, |node, &played| self.record.add(node, played));
        let count =
            if moves.len() == 1 { "1 move".into() } else { format!("{} moves", moves.len()) };
        self.comment(head, &format!("{remark} ({count})."));
    }
}
