//! The results as chess's PGN, without moves, which is what Ordo and BayesElo read.

use std::collections::BTreeMap;

use crate::arena::store::conditions::Conditions;
use crate::arena::store::game_record::{GameRecord, Outcome};

/// Each game's text, by its number.
#[derive(Default)]
pub struct Pgn(BTreeMap<usize, String>);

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
        self.0.insert(record.number, format!("{}\n{result}\n\n", tags.concat()));
    }

    pub fn into_text(self) -> String {
        self.0.into_values().collect()
    }
}

fn escape(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"")
}
