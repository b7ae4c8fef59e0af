//! The state machine that runs any rule's steps.

use anyhow::{Context, Result, ensure};

use super::rule::{Step, USUAL_OFFERS};
use super::{Action, Illegal, OpeningRule, Player, ShapeSymmetry, Task, Turn};
use crate::{Colour, Game, Point, Position, Rule, Size};

/// An opening under way, or finished. It has at most five stones, so it cannot end a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    /// Those still to come.
    steps: &'static [Step],
    position: Position,
    black: Player,
    offers_due: usize,
    offers: Vec<Point>,
    history: Vec<(Turn, Action)>,
}

impl Opening {
    /// An empty board. Fails if it is [too small](OpeningRule::min_side).
    pub fn new(opening_rule: OpeningRule, rule: Rule, size: Size) -> Result<Self> {
        let (title, side) = (opening_rule.title(), opening_rule.min_side());
        ensure!(
            size.width().min(size.height()) >= side,
            "{title} needs a board of at least {side}x{side}, not {size}"
        );
        Ok(Self::start(opening_rule, Position::new(rule, size)))
    }

    fn start(rule: OpeningRule, position: Position) -> Self {
        Self {
            rule,
            steps: rule.steps(),
            position,
            black: Player::First,
            offers_due: USUAL_OFFERS,
            offers: Vec::new(),
            history: Vec::new(),
        }
    }

    /// The opening after these actions. Fails at the first that is illegal.
    pub fn after(mut self, actions: impl IntoIterator<Item = Action>) -> Result<Self> {
        for (action, number) in actions.into_iter().zip(1..) {
            self.apply(action).with_context(|| format!("action {number} is illegal"))?;
        }
        Ok(self)
    }

    /// The opening after these stones, with nobody swapping. Fails at the first that is illegal.
    pub fn after_stones(mut self, stones: &[Point]) -> Result<Self> {
        for (&stone, number) in stones.iter().zip(1..) {
            let mut place = || {
                if self.check(Action::Stay).is_ok() {
                    self.apply(Action::Stay)?;
                }
                match self.turn().ok_or(Illegal::Over)?.task {
                    Task::Place(_) => self.apply(Action::Point(stone)),
                    task => Err(Illegal::NotAsked(task)),
                }
            };
            place().with_context(|| format!("stone {number} is illegal"))?;
        }
        Ok(self)
    }

    /// The opening rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. An offer is not among them until it is kept.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// A game with those stones as its moves.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.position.rule(), self.position.size());
        for &point in self.position.moves() {
            game.play(point).expect("five stones end no game");
        }
        game
    }

    /// The fifth moves that have been offered, the kept one included.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The number of fifth moves that black must offer in all, if that is settled.
    pub fn offers_due(&self) -> Option<usize> {
        let is_to_be_named = self.steps.iter().any(|step| matches!(step, Step::Count(..)));
        let has_offers = self.steps.contains(&Step::Offer) || !self.offers.is_empty();
        (has_offers && !is_to_be_named).then_some(self.offers_due)
    }

    /// Each action so far, with the turn that it answered.
    pub fn history(&self) -> &[(Turn, Action)] {
        &self.history
    }

    /// The actions alone, from which [`Opening::after`] rebuilds it.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.history.iter().map(|&(_, action)| action)
    }

    /// The colour that a player holds now.
    pub fn colour(&self, player: Player) -> Colour {
        if player == self.black { Colour::Black } else { Colour::White }
    }

    /// The player who holds a colour now.
    pub fn holder(&self, colour: Colour) -> Player {
        [self.black, !self.black][colour]
    }

    /// Who must do what, or `None` once the opening is over.
    pub fn turn(&self) -> Option<Turn> {
        let (colour, task) = match *self.steps.first()? {
            Step::Place(colour, zone) => (colour, Task::Place(zone)),
            Step::Choose(colour) => (colour, Task::Choose { or: None }),
            Step::Fork(colour, action, _) => (colour, Task::Choose { or: Some(action) }),
            Step::Count(colour, most) => {
                // Four stones have at most four symmetries, so this many offers always differ.
                let room = (self.position.size().area() - 4) / 4;
                (colour, Task::Count { most: most.min(room) })
            }
            Step::Offer => {
                (Colour::Black, Task::Offer { left: self.offers_due - self.offers.len() })
            }
            Step::Pick => (Colour::White, Task::Pick),
        };
        Some(Turn { player: self.holder(colour), task })
    }

    /// The answer to [`Task::Choose`] that leaves the chooser with this colour.
    pub fn taking(&self, colour: Colour) -> Action {
        let holds_it = self.turn().is_some_and(|turn| turn.player == self.holder(colour));
        if holds_it { Action::Stay } else { Action::Swap }
    }

    /// Every action that is legal now. There is none only when the opening is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        let actions: Vec<Action> = match self.turn().map(|turn| turn.task) {
            Some(Task::Choose { or }) => {
                [Action::Swap, Action::Stay].into_iter().chain(or).collect()
            }
            Some(Task::Count { most }) => (1..=most).map(Action::Count).collect(),
            _ => self.position.empty_points().map(Action::Point).collect(),
        };
        actions.into_iter().filter(|&action| self.check(action).is_ok()).collect()
    }

    /// The turn that an action would answer, or why it is illegal.
    pub fn check(&self, action: Action) -> Result<Turn, Illegal> {
        let turn = self.turn().ok_or(Illegal::Over)?;
        let fault = match (turn.task, action) {
            (Task::Place(zone), Action::Point(point)) => self.fault_of_point(point).or_else(|| {
                (!zone.contains(point, self.position.size())).then_some(Illegal::OutOfZone(zone))
            }),
            (Task::Offer { .. }, Action::Point(point)) => {
                self.fault_of_point(point).or_else(|| self.fault_of_offer(point))
            }
            (Task::Pick, Action::Point(point)) => {
                (!self.offers.contains(&point)).then_some(Illegal::NotOffered)
            }
            (Task::Choose { .. }, Action::Swap | Action::Stay) => None,
            (Task::Choose { or }, _) if or == Some(action) => None,
            (Task::Count { most }, Action::Count(count)) if (1..=most).contains(&count) => None,
            (task, _) => Some(Illegal::NotAsked(task)),
        };
        fault.map_or(Ok(turn), Err)
    }

    fn fault_of_point(&self, point: Point) -> Option<Illegal> {
        let is_on_board = self.position.size().contains(point);
        let fault = if is_on_board { Illegal::Occupied } else { Illegal::OffBoard };
        (!self.position.is_empty(point)).then_some(fault)
    }

    fn fault_of_offer(&self, point: Point) -> Option<Illegal> {
        let images = ShapeSymmetry::of(&self.position).images(point);
        let &earlier = self.offers.iter().find(|offer| images.contains(offer))?;
        Some(if earlier == point { Illegal::Offered } else { Illegal::Symmetric(earlier) })
    }

    /// Takes an action for the player whose turn it is. An illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Illegal> {
        let turn = self.check(action)?;
        match (turn.task, action) {
            (Task::Offer { .. }, Action::Point(point)) => self.offers.push(point),
            (_, Action::Point(point)) => self.position.play(point).expect("the point is empty"),
            (_, Action::Swap) => self.black = !self.black,
            (_, Action::Count(count)) => self.offers_due = count,
            (_, Action::Stay | Action::AddTwo) => {}
        }
        self.steps = match self.steps[0] {
            Step::Fork(_, third, steps) if action == third => steps,
            Step::Offer if self.offers.len() < self.offers_due => self.steps,
            _ => &self.steps[1..],
        };
        self.history.push((turn, action));
        Ok(())
    }

    /// Takes back the last action, if there is one.
    pub fn undo(&mut self) -> Option<(Turn, Action)> {
        let last = self.history.pop()?;
        let empty = Position::new(self.position.rule(), self.position.size());
        *self = Self::start(self.rule, empty).after(self.actions()).expect("they were legal");
        Some(last)
    }
}
