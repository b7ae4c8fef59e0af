//! RIF, Yamaguchi, Soosorv-8 and Taraguchi-10.

use std::collections::HashSet;

use super::{Decider, Decision, PREPARATION, barred, placing};
use crate::Point;
use crate::engine::player::budget::Share;
use crate::engine::player::trial::{Aim, Sequence, Trial, after, as_last_offer};
use crate::game::opening_rules::{Action, Name, Opening, OpeningRule, Task};

/// How many of the 26 openings are tried for an even one.
const STARTS: usize = 13;
/// A fourth or fifth move is one of this many best, by a quick search. Worse ones seldom leave an
/// even game, whatever the number of offers.
const SHORTLIST: usize = 16;
const SHORTLIST_SHARE: Share = Share { parts: 16, steps: 2 };
/// How many of them are tried for an even fourth move.
const FOURTHS: usize = 12;
/// The most offers that the engine asks for, where the rule allows more.
const MOST_OFFERS: usize = 10;

impl Decider<'_> {
    /// Where the fourth move can still even things out, any opening will do.
    pub(super) fn any_start(&mut self) -> Decision {
        let start = self.sample(starts(self.opening), 1).concat();
        Decision::unsearched(placing(&start))
    }

    /// An opening that is even after white's best fourth move, and in Yamaguchi its number of offers.
    pub(super) fn even_start(&mut self) -> Option<Decision> {
        let mut names = HashSet::new();
        let mut starts = self.sample(starts(self.opening), usize::MAX);
        let position = self.position;
        starts.retain(|start| names.insert(Name::of(&after(position, start))));
        starts.truncate(STARTS);

        let due = self.opening.offers_due();
        let counts = due.map_or(1..=MOST_OFFERS, |due| due..=due);
        let trial =
            self.nearest(starts, &Aim { looks_ahead: true, ..Aim::at(0).with_offers(counts) })?;
        let count = due.is_none().then_some(Action::Count(trial.reply));
        Some(Decision::new(placing(&trial.moves).chain(count), trial.report))
    }

    /// The fourth move that leaves black the worst of its offers, when no swap follows.
    pub(super) fn best_fourth(&mut self) -> Option<Trial> {
        let due = self.opening.offers_due()?;
        let candidates = self.shortlist()?;
        self.nearest(candidates, &Aim::at(Aim::BEST).with_offers(due..=due))
    }

    pub(super) fn choose_by_best_fourth(&mut self) -> Option<Decision> {
        self.best_fourth().map(|trial| self.take_better_side(trial.report))
    }

    /// A later swap makes the colours equal, so what is chosen is who places the next stone, which
    /// is whoever stays. That concedes a little, but leaves the opponent's preparation behind. The
    /// engine does so every other time, provided that it has an even fourth move.
    pub(super) fn choose_who_places(&mut self) -> Option<Decision> {
        if self.random.one_in(2) {
            return Some(Decision::unsearched([Action::Swap]));
        }
        if self.position.moves().len() < 3 {
            return Some(Decision::unsearched([Action::Stay]));
        }
        let Trial { report, .. } = self.even_fourth()?;
        let is_even = report.score().points().abs() < PREPARATION;
        Some(Decision::new([if is_even { Action::Stay } else { Action::Swap }], report))
    }

    pub(super) fn place_even_fourth(&mut self) -> Option<Decision> {
        let trial = self.even_fourth()?;
        let count = self.names_count().then_some(Action::Count(trial.reply));
        Some(Decision::new(placing(&trial.moves).chain(count), trial.report))
    }

    /// A fourth move after which one of black's best fifth moves is even. In Soosorv its rank is
    /// the number of offers. In Taraguchi it is the move to play, and the tenth best is no better.
    fn even_fourth(&mut self) -> Option<Trial> {
        let aim = match self.names_count() {
            true => Aim::at(0).with_offers(1..=8),
            false => Aim { replies: 1..=MOST_OFFERS, ..Aim::at(0) },
        };
        let shortlist = self.shortlist()?;
        let candidates = self.sample(shortlist, FOURTHS);
        self.nearest(candidates, &aim)
    }

    fn names_count(&self) -> bool {
        self.opening.rule() == OpeningRule::Soosorv8
    }

    /// For a fourth move that is on the board already.
    pub(super) fn name_even_count(&mut self, most: usize) -> Option<Decision> {
        let trial = self.nearest(vec![Vec::new()], &Aim::at(0).with_offers(1..=most))?;
        Some(Decision::new([Action::Count(trial.reply)], trial.report))
    }

    /// Taraguchi's choice after four stones. A swap makes the opponent place the fifth and leaves
    /// us the last choice, so it is never worse than to stay, and the offers must beat it.
    pub(super) fn swap_or_offer(&mut self, count: usize) -> Option<Decision> {
        let report = self.best_moves(count, &[], Share::ALL)?;
        let last = report.lines.get(count - 1).map(|line| as_last_offer(line, count));
        if last.is_none_or(|last| last.score.points() <= PREPARATION) {
            return Some(Decision::new([Action::Swap], report));
        }
        let offers: Vec<Point> = report.lines.iter().map(|line| line.moves[0]).collect();
        Some(Decision::new([Action::Count(count)].into_iter().chain(placing(&offers)), report))
    }

    pub(super) fn place_even_fifth(&mut self) -> Option<Decision> {
        let candidates = self.shortlist()?;
        self.nearest(candidates, &Aim::at(0)).map(Decision::from)
    }

    /// The best fifth moves. If the search is too short to rank enough of them, more follow it.
    pub(super) fn offer(&mut self, left: usize) -> Option<Decision> {
        let (mut later, mut decision) = (self.opening.clone(), Decision::default());
        while decision.actions.len() < left {
            let due = left - decision.actions.len();
            let report = self.best_moves(due, &barred(&later), Share::ALL)?;
            for offer in report.lines.iter().map(|line| Action::Point(line.moves[0])) {
                later.apply(offer).ok()?;
                decision.actions.push(offer);
            }
            decision.report.get_or_insert(report);
        }
        Some(decision)
    }

    /// The offer that is worst for black.
    pub(super) fn pick(&mut self) -> Option<Decision> {
        match self.opening.offers() {
            [only] => Some(Decision::unsearched([Action::Point(*only)])),
            offers => {
                let candidates = offers.iter().map(|&offer| vec![offer]).collect();
                self.nearest(candidates, &Aim::at(-Aim::BEST)).map(Decision::from)
            }
        }
    }

    /// The best places for the next stone, even if a choice of colours is still to come before it.
    fn shortlist(&mut self) -> Option<Vec<Sequence>> {
        let placing = self.opening.clone().after([Action::Stay]);
        let barred = barred(placing.as_ref().unwrap_or(self.opening));
        let report = self.best_moves(SHORTLIST, &barred, SHORTLIST_SHARE)?;
        Some(report.lines.iter().map(|line| vec![line.moves[0]]).collect())
    }
}

/// Every way to place the stones that are due before the next choice or count.
fn starts(opening: &Opening) -> Vec<Sequence> {
    let is_due = opening.turn().is_some_and(|turn| matches!(turn.task, Task::Place(_)));
    if !is_due {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for point in opening.legal_actions().into_iter().filter_map(Action::point) {
        let later = opening.clone().after([Action::Point(point)]).expect("the point is legal");
        all.extend(starts(&later).iter().map(|rest| [&[point], &rest[..]].concat()));
    }
    all
}
