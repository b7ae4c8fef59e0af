//! Keeping count of what a format cannot hold.

use super::{Header, Notes, Record};

/// Each kind of thing that was dropped, with how many.
#[derive(Default)]
pub struct Losses(Vec<(&'static str, usize)>);

impl Losses {
    pub fn add(&mut self, what: &'static str, count: usize) {
        match self.0.iter_mut().find(|(kind, _)| *kind == what) {
            Some((_, total)) => *total += count,
            None if count > 0 => self.0.push((what, count)),
            None => {}
        }
    }

    /// Counts the nodes of a record whose notes pass a test.
    pub fn add_notes(&mut self, what: &'static str, record: &Record, test: fn(&Notes) -> bool) {
        self.add(what, record.all_notes().filter(|notes| test(notes)).count());
    }

    pub fn add_times(&mut self, record: &Record) {
        self.add_notes("times of moves", record, |notes| !notes.time.is_zero());
    }

    /// The part of the header that every format but SGF lacks.
    pub fn add_details(&mut self, header: &Header) {
        let details = [&header.event, &header.date, &header.summary, &header.rule_name];
        self.add("game details", details.iter().filter(|text| !text.is_empty()).count());
        self.add("opening rules, with their swaps and offers", header.opening_rule.iter().count());
    }

    /// The part of the header that only SGF and .psq have.
    pub fn add_rule_and_players(&mut self, header: &Header) {
        self.add("rules", header.rule.iter().count());
        self.add("players' names", header.players.iter().filter(|name| !name.is_empty()).count());
        self.add("results", header.result.iter().count());
    }

    pub fn describe(self) -> Vec<String> {
        self.0.iter().map(|(what, count)| format!("{what} ({count})")).collect()
    }
}
