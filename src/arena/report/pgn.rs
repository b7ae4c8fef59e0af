//! The results as chess's PGN, without moves, which is what Ordo and BayesElo read.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::arena::stats::Fingerprint;
use crate::arena::store::conditions::Conditions;
use crate::arena::store::game_record::{GameRecord, Outcome};
use crate::arena::store::schedule::pair_of;

/// Each game's fingerprint and text, by its number.
#[derive(Default)]
pub struct Pgn(BTreeMap<usize, (Fingerprint, String)>);

impl Pgn {
    pub fn add(&mut self, record: &GameRecord, conditions: &Conditions) {
        if record.is_excused(conditions) {
            return;
        }
        let [black, white] = record.names(conditions);
        let result = match record.outcome {
            Outcome::White => "1-0",
            Outcome::Black => "0-1",
            Outcome::Draw => "1/2-1/2",
        };
        let tags = [
            ("Event", &*format!("{} {}", conditions.rule, conditions.size)),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", &record.number.to_string()),
            ("White", white),
            ("Black", black),
            ("Result", result),
        ]
        .map(|(tag, value)| format!("[{tag} \"{}\"]\n", escape(value)));
        let text = format!("{}\n{result}\n\n", tags.concat());
        self.0.insert(record.number, (record.fingerprint(conditions.size), text));
    }

    /// As in our own ratings, a pair that repeats an earlier one is left out.
    pub fn text(&self) -> String {
        let (games, mut seen, mut text) = (Vec::from_iter(&self.0), HashSet::new(), String::new());
        for pair in games.chunk_by(|one, other| pair_of(*one.0) == pair_of(*other.0)) {
            let fingerprints: BTreeSet<_> = pair.iter().map(|(_, game)| game.0).collect();
            if seen.insert(fingerprints.clone()) {
                text.extend(pair.iter().map(|(_, game)| game.1.as_str()));
            }
            // A later game that has no partner may repeat either of these.
            seen.extend(fingerprints.into_iter().map(|game| BTreeSet::from([game])));
        }
        text
    }
}

fn escape(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"")
}
