//! What a review has found.

use super::decisions::Decision;
use super::label::Label;
use super::outlook::outlook;
use crate::game::opening_rules::Name;
use crate::{Line, Move, Position, Rule, Score};

/// A judged game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The rule that it was judged by.
    pub rule: Rule,
    /// Every move up to the end of the game, in playing order.
    pub moves: Vec<ReviewedMove>,
    /// The move after which the loser is proved lost for good, if the review found one.
    pub losing_move: Option<LosingMove>,
    /// The name of the opening, if the first three moves make one of the 26.
    pub opening: Option<Name>,
    /// The choices of colour and of fifth moves, if the record gives its opening rule's course.
    pub decisions: Vec<Decision>,
}

/// One move of the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move.
    pub played: Move,
    /// Its number in the record, from 1.
    pub number: usize,
    /// Whether it is not to be judged: it was prescribed, or placed under an opening rule.
    pub is_given: bool,
    /// Whether it is forbidden to black.
    pub is_foul: bool,
    /// A given move has none, and a review that was stopped has none for the earlier moves.
    pub judgement: Option<Judgement>,
}

/// What a move was worth. Scores are its player's, and count plies from before the move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The best move and its line, whose score is the worth of the position before the move.
    pub best: Line,
    /// The worth of the position after the move.
    pub after: Score,
    /// What stands out about the move, if anything does.
    pub label: Option<Label>,
}

/// Where the game was lost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LosingMove {
    /// Its place in [`Review::moves`], from 0.
    pub index: usize,
    /// The position after it.
    pub position: Position,
    /// How the opponent wins from there. A move that is itself a foul needs no proof.
    pub proof: Option<Line>,
    /// The best move instead. It is proved to hold only if its score is a win.
    pub instead: Line,
}

impl Review {
    /// Whether every move that is to be judged has been.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(|reviewed| reviewed.is_given || reviewed.judgement.is_some())
    }
}

impl ReviewedMove {
    /// The [outlook] before the move, and after it.
    pub fn outlooks(&self) -> Option<[String; 2]> {
        let (judgement, mover) = (self.judgement.as_ref()?, self.played.colour);
        let after = match judgement.after.plies_to_five() {
            _ if self.is_foul => Score::loss_in(0),
            Some(plies) if judgement.after.is_win() => Score::win_in(plies - 1),
            Some(plies) => Score::loss_in(plies - 1),
            None => judgement.after,
        };
        Some([judgement.best.score, after].map(|score| outlook(score, mover)))
    }
}

impl Judgement {
    /// The win rate that the move gave away, from 0 to 1.
    pub fn cost(&self) -> f64 {
        (self.best.score.win_rate() - self.after.win_rate()).max(0.0)
    }
}
