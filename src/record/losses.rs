//! Keeping count of what a format cannot hold.

use super::header::Header;
use super::message::{self, Message};
use super::tree::{Notes, Record};

/// Says that so many things of one kind were dropped.
type Loss = fn(usize) -> Message;

/// Each kind of thing that was dropped, by its code, with how many.
#[derive(Default)]
pub struct Losses(Vec<(&'static str, Loss, usize)>);

impl Losses {
    pub fn add(&mut self, loss: Loss, count: usize) {
        if count > 0 {
            let code = loss(count).code();
            match self.0.iter_mut().find(|(known, ..)| *known == code) {
                Some((.., total)) => *total += count,
                None => self.0.push((code, loss, count)),
            }
        }
    }

    /// Counts the nodes of a record whose notes pass a test.
    pub fn add_notes(&mut self, loss: Loss, record: &Record, test: fn(&Notes) -> bool) {
        self.add(loss, record.all_notes().filter(|notes| test(notes)).count());
    }

    pub fn add_times(&mut self, record: &Record) {
        self.add_notes(message::lost_times, record, |notes| !notes.time.is_zero());
    }

    /// The part of the header that every format but SGF lacks.
    pub fn add_details(&mut self, header: &Header) {
        let details = [&header.event, &header.date, &header.summary, &header.rule_name];
        self.add(message::lost_details, details.iter().filter(|text| !text.is_empty()).count());
        self.add(message::lost_openings, header.opening_rule.iter().count());
    }

    /// The part of the header that only SGF and .psq have.
    pub fn add_players_and_result(&mut self, header: &Header) {
        let names = header.players.iter().filter(|name| !name.is_empty());
        self.add(message::lost_players, names.count());
        self.add(message::lost_results, header.result.iter().count());
    }

    pub fn describe(self) -> Vec<Message> {
        self.0.into_iter().map(|(_, loss, count)| loss(count)).collect()
    }
}
