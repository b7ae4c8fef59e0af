//! The dialogues of opening rules. Each rebuilds an [`Opening`] from what the manager says, takes
//! one decision, and words it in its own way.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};

use super::Session;
use crate::engine::player::decision::{self, Decision};
use crate::game::opening_rules::{Action, Illegal, Opening, OpeningRule};
use crate::protocol::command::{self, Pair, SoosorvStep, pairs};
use crate::protocol::commentary::Commentary;
use crate::protocol::inbox::Arrival;
use crate::protocol::setup;
use crate::{Colour, Limits, Point};

impl<W: Write> Session<W> {
    /// Our own command, for any rule.
    pub(super) fn opening(
        &mut self,
        rule: OpeningRule,
        actions: Vec<Action>,
        arrival: &Arrival,
    ) -> Result<()> {
        let opening = self.new_opening(rule)?.after(actions)?;
        opening.turn().ok_or(Illegal::Over)?;
        let decision = self.decide(&opening, arrival)?;
        self.output.send(command::actions(&decision.actions));
        Ok(())
    }

    /// Gomocup's Swap2, in which the way to take white is to play its move.
    pub(super) fn swap2_board(&mut self, stones: &[Point], arrival: &Arrival) -> Result<()> {
        let opening = self.swap2_after(stones)?;
        let decision = self.decide(&opening, arrival)?;
        if decision.actions == [opening.taking(Colour::Black)] {
            self.output.send("SWAP");
        } else if decision.actions != [opening.taking(Colour::White)] {
            self.output.send(pairs(&decision.points()));
        } else if let Some(report) = decision.report {
            self.game = Some(setup::after(opening.position().clone(), report.best_move())?);
            self.output.send(Pair(report.best_move()));
        } else {
            self.make_move(opening.position().clone(), arrival)?;
        }
        Ok(())
    }

    /// Yixin-Board hears only the side taken, and asks for white's move afterwards.
    pub(super) fn swap2_step(&mut self, stones: usize, arrival: &Arrival) -> Result<()> {
        let position = if stones == 0 { self.position_of(&[])? } else { self.position()? };
        let found = position.moves().len();
        ensure!(found == stones, "this step of Swap2 needs {stones} stones, not {found}");
        let opening = self.swap2_after(position.moves())?;
        let decision = self.decide(&opening, arrival)?;
        let replies = match decision.actions[..] {
            [choice] => {
                let question = if stones == 3 { "SWAP1" } else { "SWAP2" };
                vec![answer(question, choice == opening.taking(Colour::Black))]
            }
            _ => numbered_moves(stones + 1, &decision.points()),
        };
        replies.iter().for_each(|reply| self.output.send(format_args!("MESSAGE SWAP2 {reply}")));
        Ok(())
    }

    fn swap2_after(&self, stones: &[Point]) -> Result<Opening> {
        // This names a bad point as the manager did.
        stones.iter().copied().try_fold(self.position_of(&[])?, setup::after)?;
        let mut actions: Vec<Action> = stones.iter().copied().map(Action::Point).collect();
        match stones.len() {
            0 | 3 => {}
            5 => actions.insert(3, Action::AddTwo),
            count => bail!("Swap2 has a choice at 0, 3 or 5 stones, not at {count}"),
        }
        self.new_opening(OpeningRule::Swap2)?.after(actions)
    }

    pub(super) fn soosorv_step(
        &mut self,
        step: SoosorvStep,
        points: &[Point],
        arrival: &Arrival,
    ) -> Result<()> {
        let opening = soosorv_at(self.new_opening(OpeningRule::Soosorv8)?, step, points)?;
        let decision = self.decide(&opening, arrival)?;
        let (points, swaps) = (decision.points(), decision.actions == [Action::Swap]);
        let replies = match step {
            SoosorvStep::Open => numbered_moves(1, &points),
            SoosorvStep::FirstSwap => vec![answer("SWAP1", swaps)],
            SoosorvStep::Fourth => {
                vec![format!("{} {}", at("MOVE4", points[0]), decision.actions[1])]
            }
            SoosorvStep::SecondSwap(_) => vec![answer("SWAP2", swaps)],
            SoosorvStep::Offer(_) => {
                let offers = points.iter().map(|&offer| at("MOVE5", offer));
                ["MOVE5 REFRESH".into()]
                    .into_iter()
                    .chain(offers)
                    .chain(["MOVE5 DONE".into()])
                    .collect()
            }
            SoosorvStep::Pick => vec![at("MOVE5C", points[0])],
        };
        replies.iter().for_each(|reply| self.output.send(format_args!("MESSAGE SOOSORV {reply}")));
        Ok(())
    }

    fn new_opening(&self, rule: OpeningRule) -> Result<Opening> {
        Opening::new(rule, self.options.rule(), self.position()?.size())
    }

    /// Takes a decision aloud, and leaves its stones on the board.
    fn decide(&mut self, opening: &Opening, arrival: &Arrival) -> Result<Decision> {
        // Yixin-Board sends `start` while it waits for a decision, and means no new game by it.
        let stop = arrival.interrupted.clone();
        let limits = Limits { stop, ..self.begin_thinking(opening.position(), arrival) };
        let style = self.options.opening_style();
        let decision = match self.options.opens_at_random {
            true => decision::at_random(style, opening),
            false => decision::decide(style, &mut self.engine, opening, &limits),
        };
        if let Some(report) = &decision.report {
            Commentary::new(&self.options, opening.position().size(), 1)
                .send(report, &mut self.output);
        }
        let later = opening.clone().after(decision.actions.iter().copied())?;
        self.end_thinking(later.position().clone(), &[], &limits)?;
        Ok(decision)
    }
}

/// The opening that a step asks about. Who has swapped makes no difference to the answer.
fn soosorv_at(empty: Opening, step: SoosorvStep, points: &[Point]) -> Result<Opening> {
    let (due, since) = match step {
        SoosorvStep::Open => (0, vec![]),
        SoosorvStep::FirstSwap => (3, vec![]),
        SoosorvStep::Fourth => (3, vec![Action::Stay]),
        SoosorvStep::SecondSwap(count) => (4, vec![Action::Count(count)]),
        SoosorvStep::Offer(count) => (4, vec![Action::Count(count), Action::Stay]),
        SoosorvStep::Pick => {
            let (stones, offers) = (points.split_at_checked(4))
                .filter(|(_, offers)| !offers.is_empty())
                .context("this step of Soosorv needs four stones and an offer")?;
            return with_offers(&empty.after_stones(stones)?, offers);
        }
    };
    let found = points.len();
    ensure!(found == due, "this step of Soosorv needs {due} stones, not {found}");
    let mut opening = empty.after_stones(points)?;
    since.into_iter().try_for_each(|action| opening.apply(action))?;
    Ok(opening)
}

/// Yixin-Board lets a person offer symmetric moves. They count as one.
fn with_offers(four_stones: &Opening, offers: &[Point]) -> Result<Opening> {
    let naming = |count| {
        let mut opening = four_stones.clone();
        opening.apply(Action::Count(count)).and_then(|()| opening.apply(Action::Stay))?;
        anyhow::Ok(opening)
    };
    let mut opening = naming(offers.len())?;
    for &offer in offers {
        match opening.apply(Action::Point(offer)) {
            Ok(()) | Err(Illegal::Symmetric(_)) => {}
            Err(cause) => bail!("{} cannot be offered: {cause}", Pair(offer)),
        }
    }
    let distinct = opening.offers();
    naming(distinct.len())?.after(distinct.iter().copied().map(Action::Point))
}

fn at(word: &str, point: Point) -> String {
    format!("{word} {} {}", point.x(), point.y())
}

fn numbered_moves(first: usize, points: &[Point]) -> Vec<String> {
    (first..).zip(points).map(|(number, &point)| at(&format!("MOVE{number}"), point)).collect()
}

fn answer(question: &str, is_yes: bool) -> String {
    format!("{question} {}", if is_yes { "YES" } else { "NO" })
}
