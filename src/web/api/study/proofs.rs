//! The proofs that a study keeps, and where a position stands in one.

use std::iter;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::web::api::place::Place;
use crate::{Colour, Game, Point};

/// A win for the side to move, as `solve` has sent it.
#[derive(Deserialize)]
pub(super) struct StoredProof {
    position: Place,
    by: String,
    steps: Vec<ProofStep>,
}

#[derive(Deserialize)]
struct ProofStep {
    plies: usize,
    moves: Vec<(Point, usize)>,
    otherwise: Option<Point>,
}

impl StoredProof {
    /// The rest of the proof, if the game has followed it so far.
    pub fn view(&self, game: &Game) -> Option<Value> {
        let walked = self.position.moves_until(&Place::of(game))?;
        let step = walked.iter().try_fold(self.steps.first()?, |step, &point| {
            self.after(step).find(|&(at, _)| at == point).map(|(_, next)| next)
        })?;
        let winner = if walked.len() % 2 == 0 { game.mover() } else { !game.mover() };
        let is_attack = winner == game.mover();
        let longest = |step| self.after(step).find(|(_, next)| next.plies + 1 == step.plies);
        let line = Vec::from_iter(iter::successors(longest(step), |&(_, next)| longest(next)));
        // A line that is played out ends with the winner's five, or else with the loser's foul.
        let is_played_out = line.len() == step.plies;
        let loser_is_last = (line.len() % 2 == 0) == is_attack;
        let listed = self.after(step).filter(|&(point, _)| Some(point) != step.otherwise);
        (!line.is_empty()).then(|| {
            json!({
                "by": self.by,
                "winner": winner,
                "wins_in": wins_in(step, is_attack),
                "moves": Vec::from_iter(listed.map(|(at, next)| (at, wins_in(next, !is_attack)))),
                "line": Vec::from_iter(line.iter().map(|&(point, _)| point)),
                "ends_in_foul": is_played_out && loser_is_last && winner == Colour::White,
            })
        })
    }

    fn after<'a>(&'a self, step: &'a ProofStep) -> impl Iterator<Item = (Point, &'a ProofStep)> {
        step.moves.iter().filter_map(|&(point, next)| Some((point, self.steps.get(next)?)))
    }
}

/// The winner's moves up to the five, which comes a ply after a foul.
fn wins_in(step: &ProofStep, is_attack: bool) -> usize {
    if is_attack { step.plies / 2 + 1 } else { step.plies.div_ceil(2) }
}
