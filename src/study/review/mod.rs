//! Reviewing a game: what each move cost, and where the game was lost.
//!
//! [`review`] judges the moves, and [`annotate`] writes its findings into the game's record.
//! [`add_proof`] does the same for a proof of the [solver](crate::engine::solver).
//!
//! A [`Score`] says whether it is proved. All else here is an estimate.

mod annotate;
mod budget;
mod label;
mod proof_tree;
mod reviewer;
#[cfg(test)]
mod tests;

pub use annotate::annotate;
pub use label::Label;
pub use proof_tree::add_proof;
pub use reviewer::review;

use crate::game::opening_rules::Name;
use crate::{Line, Move, Position, Score};

/// A judged game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Every move, in playing order.
    pub moves: Vec<ReviewedMove>,
    /// The move after which the loser is proved lost for good, if the review found one.
    pub losing_move: Option<LosingMove>,
    /// The name of the opening, if the first three moves make one of the 26.
    pub opening: Option<Name>,
}

/// One move of the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move.
    pub played: Move,
    /// A review that was stopped has none for the earlier moves.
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
    /// Whether every move is judged.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(|reviewed| reviewed.judgement.is_some())
    }
}

/// A score in words, such as `62%`, `won` or `lost`. A percentage is an estimate, and so is never
/// 0 or 100.
pub fn describe(score: Score) -> String {
    match score.plies_to_five() {
        Some(_) if score.is_win() => "won".into(),
        Some(_) => "lost".into(),
        None => format!("{:.0}%", (100.0 * score.win_rate()).clamp(1.0, 99.0)),
    }
}
