//! The score by colour and by opening.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::Notation;
use crate::arena::store::game_record::{GameRecord, Outcome};

/// How many games each colour won, and how many neither.
#[derive(Clone, Copy, Default, Serialize)]
pub struct ByColour {
    pub black: u64,
    pub white: u64,
    pub draws: u64,
}

#[derive(Default)]
pub struct ByOpening(HashMap<String, OpeningResults>);

struct OpeningResults {
    first_game: usize,
    results: ByColour,
    /// The engines that won on the board. A forfeit says nothing of the opening.
    winners: BTreeSet<usize>,
}

#[derive(Serialize)]
pub struct OpeningSummary {
    /// Its moves, named by the summary's rows.
    pub opening: String,
    #[serde(flatten)]
    pub results: ByColour,
    /// The colour that won every game, if more than one engine won with it.
    pub decided: Option<Outcome>,
}

impl ByColour {
    pub fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Black => &mut self.black,
            Outcome::White => &mut self.white,
            Outcome::Draw => &mut self.draws,
        } += 1;
    }

    pub fn games(self) -> u64 {
        self.black + self.white + self.draws
    }
}

impl ByOpening {
    pub fn add(&mut self, record: &GameRecord, notation: Notation) {
        let new = OpeningResults {
            first_game: usize::MAX,
            results: ByColour::default(),
            winners: [].into(),
        };
        let opening = self.0.entry(record.position(record.opening, notation)).or_insert(new);
        opening.first_game = opening.first_game.min(record.number);
        opening.results.add(record.outcome);
        let winner = record.outcome.winner().filter(|_| !record.is_lost_off_the_board());
        opening.winners.extend(winner.map(|colour| record.sides[colour].engine));
    }

    /// In the order of play.
    pub fn summary(&self) -> Vec<OpeningSummary> {
        let mut openings: Vec<_> = self.0.iter().collect();
        openings.sort_by_key(|(_, opening)| opening.first_game);
        let summary =
            |(stones, OpeningResults { results, winners, .. }): (&String, &OpeningResults)| {
                let wins = [(Outcome::Black, results.black), (Outcome::White, results.white)];
                let sweep = wins.into_iter().find(|&(_, wins)| wins == results.games());
                let decided = sweep.filter(|_| winners.len() > 1).map(|(colour, _)| colour);
                OpeningSummary { opening: stones.clone(), results: *results, decided }
            };
        openings.into_iter().map(summary).collect()
    }
}
