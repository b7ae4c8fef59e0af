//! All that is added up from a match's games as they come in.

use super::pgn::Pgn;
use super::standings::{Standings, Summary};
use crate::arena::stats::Anchor;
use crate::arena::store::conditions::Conditions;
use crate::arena::store::game_record::GameRecord;

pub struct Results<'a> {
    pub conditions: &'a Conditions,
    pub standings: Standings<'a>,
    pub anchor: Option<Anchor>,
    /// Kept only on request, as it grows with every game.
    pub pgn: Option<Pgn>,
}

impl Results<'_> {
    pub fn add(&mut self, record: &GameRecord) {
        self.standings.add(record);
        self.pgn.iter_mut().for_each(|pgn| pgn.add(record, self.conditions));
    }

    pub fn summary(&self) -> Summary {
        self.standings.summary(self.anchor)
    }
}
