//! Judging the decisions of an opening rule: the colour taken, the fifths offered, the fifth kept.
//!
//! Each is worth the position that the rest of the opening leads to. A colour that can still be
//! swapped is worth even chances, so such an early choice is never a fault.

use std::collections::HashMap;

use super::label::Label;
use super::outlook::{outlook, title};
use crate::game::opening_rules::{Action, Opening, Player, Task};
use crate::{Colour, Engine, Limits, Notation, Point, Score, Style};

/// One decision under an opening rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// Who made it.
    pub player: Player,
    /// The number of the move that it followed, or of the fifth move that it was about.
    pub number: usize,
    /// What the player did.
    pub played: Alternative,
    /// The best that the player could have done, which may be the same.
    pub best: Alternative,
    /// How bad that was, if it was.
    pub label: Option<Label>,
}

/// One way to decide.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Alternative {
    /// What was asked.
    pub task: Task,
    /// A choice, the points on offer, or the point that is kept.
    pub actions: Vec<Action>,
    /// The colour that the player then holds.
    pub colour: Colour,
    /// What that is worth to the player.
    pub score: Score,
}

impl Alternative {
    /// In words, as in `taking White (Black 62%)` or `keeping g9 (even)`.
    pub fn describe(&self, notation: Notation) -> String {
        let points: Vec<_> = self.actions.iter().filter_map(|action| action.point()).collect();
        let names = notation.names(&points).join(" ");
        let deed = match (self.task, self.actions[0]) {
            (Task::Offer { .. }, _) => format!("offering {names}"),
            (Task::Pick, _) => format!("keeping {names}"),
            (_, Action::AddTwo) => "adding two stones".into(),
            (_, Action::Count(count)) => format!("offering {count} fifth moves"),
            _ => format!("taking {}", title(self.colour)),
        };
        format!("{deed} ({})", outlook(self.score, self.colour))
    }
}

/// Judges each decision of an opening. The limits are for each search.
pub(super) fn judge(engine: &mut Engine, played: &Opening, limits: &Limits) -> Vec<Decision> {
    let mut judge = Judge { engine, limits, scores: HashMap::new() };
    let (mut opening, mut decisions) = (played.clone(), Vec::new());
    let mut actions = Vec::new();
    while let Some(&(turn, action)) = opening.history().last() {
        opening.undo();
        actions.insert(0, action);
        let is_offer = |task| matches!(task, Task::Offer { .. });
        // The offers are one decision.
        if is_offer(turn.task) && opening.history().last().is_some_and(|it| is_offer(it.0.task)) {
            continue;
        }
        decisions.extend(judge.decision(&opening, std::mem::take(&mut actions)));
    }
    decisions.reverse();
    if limits.stop.is_raised() { Vec::new() } else { decisions }
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    /// Black's, for the positions that have been searched.
    scores: HashMap<Vec<Point>, Score>,
}

impl Judge<'_> {
    fn decision(&mut self, opening: &Opening, actions: Vec<Action>) -> Option<Decision> {
        let turn = opening.turn()?;
        let others = match turn.task {
            Task::Choose { .. } | Task::Pick => {
                opening.legal_actions().into_iter().map(|action| vec![action]).collect()
            }
            Task::Offer { left } if actions.len() == left => vec![self.decide(opening)],
            _ => return None,
        };
        if others.iter().all(|other| has_a_swap_left(&after(opening, other))) {
            return None;
        }
        // Swapping changes the players and not the play, so both colours share one score.
        let mut by_colour = None;
        let mut weigh = |actions: Vec<Action>| {
            let next = after(opening, &actions);
            let black = match actions[..] {
                [Action::Swap | Action::Stay] => {
                    *by_colour.get_or_insert_with(|| self.worth(&next))
                }
                _ => self.worth(&next),
            };
            let colour = next.colour(turn.player);
            let score = if colour == Colour::Black { black } else { -black };
            Alternative { task: turn.task, actions, colour, score }
        };
        let played = weigh(actions);
        let best = others.into_iter().map(weigh).max_by_key(|it| it.score)?;
        let best = if best.score > played.score { best } else { played.clone() };
        // Between two colours every error of the estimate counts twice, so the fall is from even.
        let is_choice = matches!(turn.task, Task::Choose { .. });
        let from = if is_choice { best.score.min(Score::DRAW) } else { best.score };
        let label = Label::of(played.score, from).filter(|label| label.is_fault());
        let number = opening.position().moves().len() + usize::from(!is_choice);
        Some(Decision { player: turn.player, number, played, best, label })
    }

    fn decide(&mut self, opening: &Opening) -> Vec<Action> {
        Style::default().decide(self.engine, opening, self.limits)
    }

    /// Black's score, once the engine has played the rest of the opening for both sides.
    fn worth(&mut self, opening: &Opening) -> Score {
        match opening.turn().map(|turn| turn.task) {
            _ if has_a_swap_left(opening) => Score::DRAW,
            Some(Task::Pick) => {
                let kept = opening.legal_actions().into_iter().map(|it| after(opening, &[it]));
                kept.map(|next| self.worth(&next)).min().unwrap_or(Score::DRAW)
            }
            Some(_) => {
                let actions = self.decide(opening);
                self.worth(&after(opening, &actions))
            }
            None => {
                let position = opening.position();
                *self.scores.entry(position.moves().into()).or_insert_with(|| {
                    let report = self.engine.think(position, self.limits, |_| {});
                    let score = report.expect("an opening leaves room").score();
                    if position.mover() == Colour::Black { score } else { -score }
                })
            }
        }
    }
}

fn after(opening: &Opening, actions: &[Action]) -> Opening {
    opening.clone().after(actions.iter().copied()).expect("the actions are legal")
}

/// Whether a choice of colour is still to come, however the opening goes on.
fn has_a_swap_left(opening: &Opening) -> bool {
    match opening.turn().map(|turn| turn.task) {
        Some(Task::Choose { .. }) => true,
        Some(Task::Place(_) | Task::Count { .. }) => {
            has_a_swap_left(&after(opening, &opening.legal_actions()[..1]))
        }
        _ => false,
    }
}
