//! The engine's decisions under an opening rule.
//!
//! Whoever chooses a colour gains the imbalance of the position, so whoever sets that position up
//! makes it even. Where black must offer N fifth moves, it is worth its Nth best. Start with
//! `Decider::decide`, which picks the method for each task.

mod renju;
mod swap2;
#[cfg(test)]
mod tests;

use super::budget::{Budget, Share};
use super::trial::{self, Aim, Sequence, Trial};
use super::{Style, symmetric_moves};
use crate::game::opening_rules::{Action, Opening, OpeningRule, Task};
use crate::random::Random;
use crate::{Engine, Limits, Point, Position, Report, Score};

/// What the opponent's study of its own opening is taken to be worth.
pub(super) const PREPARATION: i32 = 50;

/// All that a player does until the turn passes, or until it has swapped or stayed.
#[derive(Default)]
pub(crate) struct Decision {
    pub actions: Vec<Action>,
    /// The search that it rests on, if it took one.
    pub report: Option<Report>,
}

impl Decision {
    fn new(actions: impl IntoIterator<Item = Action>, report: Report) -> Self {
        Self { actions: actions.into_iter().collect(), report: Some(report) }
    }

    fn unsearched(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { actions: actions.into_iter().collect(), report: None }
    }

    /// The points among its actions.
    pub fn points(&self) -> Vec<Point> {
        self.actions.iter().filter_map(|action| action.point()).collect()
    }
}

impl From<Trial> for Decision {
    fn from(trial: Trial) -> Self {
        Self::new(placing(&trial.moves), trial.report)
    }
}

fn placing(points: &[Point]) -> impl Iterator<Item = Action> {
    points.iter().copied().map(Action::Point)
}

impl Style {
    /// The next actions of the player whose turn it is in an opening, or none if it is over.
    ///
    /// They are one decision, which keeps to the limits of one move. It ends where the turn passes,
    /// or after a swap or a stay. Without any limit it takes 10 s. A lower level searches less, and
    /// each seed of `variety` gives its own openings. If a search fails, this panics as
    /// [`Engine::think`] does, since a review judges by it too.
    pub fn decide(self, engine: &mut Engine, opening: &Opening, limits: &Limits) -> Vec<Action> {
        decide(self, engine, opening, limits).actions
    }
}

/// As [`Style::decide`].
pub(crate) fn decide(
    style: Style,
    engine: &mut Engine,
    opening: &Opening,
    limits: &Limits,
) -> Decision {
    let Some(turn) = opening.turn() else { return Decision::default() };
    let decision = if matches!(opening.rule(), OpeningRule::Pro | OpeningRule::LongPro) {
        // Nobody can swap, so each stone is simply the best that is allowed.
        let limits = Limits { excluded: barred(opening), ..Budget::limits_for_one(limits) };
        let report = style.search(engine, opening.position(), &limits, |_| {});
        report.map(|report| Decision::new([Action::Point(report.best_move())], report))
    } else {
        let budget = Budget::new(engine, &style.within(limits));
        let random = style.random_for(opening.position());
        Decider { budget, opening, position: opening.position(), random }.decide(turn.task)
    };
    // Only blocked points can leave a search without candidates.
    decision.unwrap_or_else(|| at_random(style, opening))
}

/// A decision with each action drawn evenly from the legal ones.
pub(crate) fn at_random(style: Style, opening: &Opening) -> Decision {
    let (mut later, mut actions) = (opening.clone(), Vec::new());
    let player = |opening: &Opening| opening.turn().map(|turn| turn.player);
    while player(&later).is_some_and(|next| Some(next) == player(opening))
        && !matches!(actions.last(), Some(Action::Swap | Action::Stay))
    {
        let mut random = style.random_for(later.position());
        let legal = later.legal_actions();
        // Several actions can be taken on the same stones.
        let action =
            legal[Random::new(random.bits() ^ later.history().len() as u64).below(legal.len())];
        later.apply(action).expect("the action is legal");
        actions.push(action);
    }
    Decision::unsearched(actions)
}

/// The empty points that may not be played or offered now.
fn barred(opening: &Opening) -> Vec<Point> {
    let is_barred = |&point: &Point| opening.check(Action::Point(point)).is_err();
    opening.position().empty_points().filter(is_barred).collect()
}

/// What one decision has to go by. It is `None` if a search finds no move.
struct Decider<'a> {
    budget: Budget<'a>,
    opening: &'a Opening,
    position: &'a Position,
    random: Random,
}

impl Decider<'_> {
    fn decide(&mut self, task: Task) -> Option<Decision> {
        use OpeningRule::*;
        match (task, self.opening.rule(), self.position.moves().len()) {
            (Task::Place(_), Swap1, _) => self.open_swap1(),
            (Task::Place(_), Swap2, _) => self.place_swap2(),
            (Task::Choose { or: Some(_) }, Swap2, _) => self.answer_swap2(),

            (Task::Place(_), Rif | Yamaguchi, ..3) => self.even_start(),
            (Task::Count { .. }, Yamaguchi, _) => self.even_start(),
            (Task::Choose { .. }, Rif | Yamaguchi, _) => self.choose_by_best_fourth(),
            (Task::Place(_), Rif | Yamaguchi, _) => self.best_fourth().map(Decision::from),

            (Task::Place(_), _, ..3) => Some(self.any_start()),
            (Task::Choose { .. }, Soosorv8 | Taraguchi10, ..4) => self.choose_who_places(),
            (Task::Place(_), _, 3) => self.place_even_fourth(),
            (Task::Count { most }, ..) => self.name_even_count(most),
            (Task::Choose { or: Some(Action::Count(count)) }, ..) => self.swap_or_offer(count),
            (Task::Place(_), ..) => self.place_even_fifth(),

            (Task::Choose { .. }, ..) => self.choose_last(),
            (Task::Offer { left }, ..) => self.offer(left),
            (Task::Pick, ..) => self.pick(),
        }
    }

    /// The last choice of colours, after which nothing but offers can come.
    fn choose_last(&mut self) -> Option<Decision> {
        let count = self.opening.offers_due().unwrap_or(1);
        let mut report = self.best_moves(count, &[], Share::ALL)?;
        report.lines = vec![trial::as_last_offer(report.lines.last()?, count)];
        Some(self.take_better_side(report))
    }

    fn take_better_side(&self, report: Report) -> Decision {
        let mover = self.position.mover();
        let colour = if report.score() >= Score::DRAW { mover } else { !mover };
        Decision::new([self.opening.taking(colour)], self.budget.with_totals(report))
    }

    /// Up to this many of the best moves, no two of them symmetric.
    fn best_moves(&mut self, count: usize, barred: &[Point], share: Share) -> Option<Report> {
        let excluded =
            if count > 1 { symmetric_moves(self.position, barred) } else { barred.into() };
        self.budget.search_lines(self.position, count, excluded, share)
    }

    fn nearest(&mut self, candidates: Vec<Sequence>, aim: &Aim) -> Option<Trial> {
        trial::sift(&mut self.budget, self.position, candidates, aim).pop()
    }

    /// Leaving some candidates out is what varies the openings.
    fn sample(&mut self, mut candidates: Vec<Sequence>, count: usize) -> Vec<Sequence> {
        self.random.shuffle(&mut candidates);
        candidates.truncate(count);
        candidates
    }
}
