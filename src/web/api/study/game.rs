//! A game between the person and Wuzi, and whose turn it is.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::path::Path;
use crate::game::opening_rules::{Action, Opening, OpeningRule, Player, Turn};
use crate::record::{NodeId, Record};
use crate::web::api::names::{Seat, Step};
use crate::web::api::place::{self, Place};
use crate::web::api::{failure, opening};
use crate::{Colour, Rows};

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(super) struct Game {
    /// The person's. Without an opening rule, the first player is black.
    #[serde(with = "Seat")]
    seat: Player,
    level: u8,
    seed: u64,
    /// The person's name, then Wuzi's.
    pub names: [String; 2],
    pub opening_rule: Option<OpeningRule>,
    pub actions: Vec<Action>,
    /// The moves that it started from.
    pub given: Path,
    /// Those since, or since the opening.
    moves: Vec<Step>,
    pub resigned: bool,
}

pub(super) struct State {
    /// The person's.
    pub colour: Colour,
    pub played: crate::Game,
    opening: Option<Opening>,
}

impl Game {
    fn opening(&self, record: &Record) -> Result<Option<Opening>> {
        let Some(opening_rule) = self.opening_rule else { return Ok(None) };
        let opening =
            Opening::new(opening_rule, record.header.playing_rule()?, record.header.size)?;
        opening.after(self.actions.iter().copied()).map(Some)
    }

    pub fn path(&self, record: &Record) -> Result<Path> {
        let placed = self.opening(record)?.map_or(Vec::new(), |it| it.game().moves().to_vec());
        let placed = placed.into_iter().map(|played| Step::first(Some(played)));
        Ok(Path(self.given.0.iter().copied().chain(placed).chain(self.moves.clone()).collect()))
    }

    pub fn line(&self, record: &Record) -> Result<Vec<NodeId>> {
        self.path(record)?.whole(record).with_context(failure::no_such_game)
    }

    pub fn state(&self, record: &Record) -> Result<State> {
        let opening = self.opening(record)?;
        let usual = if self.seat == Player::First { Colour::Black } else { Colour::White };
        let colour = opening.as_ref().map_or(usual, |opening| opening.colour(self.seat));
        Ok(State { colour, played: record.replay(&self.line(record)?, Rows::Top)?.game, opening })
    }

    pub fn view(&self, record: &Record) -> Result<Value> {
        let State { colour, played, opening } = self.state(record)?;
        let turn = opening.as_ref().and_then(Opening::turn);
        let is_persons = turn.map_or(played.mover() == colour, |turn| turn.player == self.seat);
        let actor = match (self.resigned || played.ending().is_some(), is_persons) {
            (true, _) => "nobody",
            (_, true) => "person",
            (_, false) => "engine",
        };
        let history = opening.iter().flat_map(Opening::history);
        Ok(json!({
            "game": self,
            "end": self.path(record)?,
            "position": Place::of(&played),
            "status": place::status(&played, Rows::Top),
            "colour": colour,
            "turn": actor,
            "opening": opening.as_ref().map(opening::status),
            "turns": Value::from_iter(history.map(|&(turn, _)| opening::turn(turn))),
            "then": opening.and_then(others_next_turn).map(opening::turn),
        }))
    }
}

/// It is the same whichever points and numbers the player to act chooses.
fn others_next_turn(mut opening: Opening) -> Option<Turn> {
    let player = opening.turn()?.player;
    while opening.turn()?.player == player {
        opening.apply(*opening.legal_actions().first()?).ok()?;
    }
    opening.turn()
}
