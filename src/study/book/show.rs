//! All that the book knows of one position.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Book;
use super::entry::{Entry, Evaluation};
use super::proofs::Statics;
use crate::study::explorer::{Cursor, Estimate, GameFilter, Key, Knowledge, KnownMove, Overview};
use crate::{Position, Rule, Score};

impl Book {
    /// A move is known if the position after it is, in whatever order that was reached.
    pub fn show(&self, position: &Position, filter: GameFilter) -> Result<Overview> {
        self.read(|| {
            let mut cursor = Cursor::new(position);
            let (canonical, players) = (cursor.canonical(), self.players(filter)?);
            let entry = self.entry(&canonical.key)?.unwrap_or_default();
            let mut overview = Overview {
                knowledge: self.knowledge(&canonical.key, &entry)?,
                comment: self.comment(&canonical.key)?,
                games: self.list_games(&canonical, players.as_deref(), filter.listed)?,
                ..Overview::default()
            };
            for (stored, text) in &entry.labels {
                overview
                    .labels
                    .extend(canonical.points(*stored).iter().map(|&at| (at, text.clone())));
            }
            let tallies = self.tallies(&canonical.key, players.as_deref())?;
            tallies.values().for_each(|&tally| overview.tally += tally);

            let Some(mut statics) = Statics::new(position) else { return Ok(overview) };
            overview.knowledge.proved =
                overview.knowledge.proved.or(self.deduce(&mut cursor, true)?);
            let win = statics.win();
            // In a lost position, no move lasts longer than the proof.
            let loss = overview.knowledge.proved.filter(|outcome| outcome.is_loss());
            let others =
                BTreeSet::from_iter(position.empty_points().map(|at| canonical.stored(at)));
            let others = others.iter().filter(|stored| !entry.moves.contains(stored));
            for stored in entry.moves.iter().chain(others) {
                let points = canonical.points(*stored);
                if !position.is_empty(points[0]) {
                    continue;
                }
                let key = cursor.after(points[0], |next| next.canonical().key);
                let (next, tally) = (self.entry(&key)?, tallies.get(&Some(*stored)).copied());
                let win = win.filter(|(point, _)| points.contains(point)).map(|(_, win)| win);
                let is_known = next.is_some() || tally.is_some() || win.is_some();
                // Other players' games do not make a move known.
                if is_known || (players.is_none() && self.knows(&key)?) {
                    let mut knowledge = self.knowledge(&key, &next.unwrap_or_default())?.before();
                    knowledge.proved =
                        win.or(statics.of_move(points[0])).or(knowledge.proved).or(loss);
                    let tally = tally.unwrap_or_default();
                    overview.moves.push(KnownMove { points, knowledge, tally });
                }
            }
            overview.sort();
            Ok(overview)
        })
    }

    /// The value that `grow` has backed up counts, if it took more work than the best search.
    pub(super) fn knowledge(&self, key: &Key, entry: &Entry) -> Result<Knowledge> {
        let mut estimate = entry.evaluation.and_then(Evaluation::estimate);
        if let Some(growth) = self.growth(key, "")?
            && estimate.is_none_or(|estimate| estimate.nodes < growth.nodes)
        {
            let depth = estimate.map_or(0, |estimate| estimate.depth);
            estimate =
                Some(Estimate { score: Score::estimate(growth.score), depth, nodes: growth.nodes });
        }
        Ok(Knowledge { proved: self.proof(key)?, imported: entry.imported, estimate })
    }

    /// The rules under which the book has these stones.
    pub fn rules_of(&self, position: &Position) -> Result<Vec<Rule>> {
        let (mut position, mut rules) = (position.clone(), Vec::new());
        for &rule in Rule::ALL {
            position.set_rule(rule);
            rules.extend(self.knows(&Cursor::new(&position).canonical().key)?.then_some(rule));
        }
        Ok(rules)
    }
}
