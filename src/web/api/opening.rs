//! An opening under its rule, as messages give it.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::failure;
use super::names::Sides;
use crate::game::opening_rules::{Action, Opening, OpeningRule, Player, Task, Turn, Zone};
use crate::{Colour, Rule, Size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Course {
    opening_rule: OpeningRule,
    rule: Option<Rule>,
    size: Option<Sides>,
    #[serde(default)]
    actions: Vec<Action>,
}

impl Course {
    pub fn opening(&self) -> Result<Opening> {
        let rule = self.rule.unwrap_or(self.opening_rule.usual_rule());
        let size = self.size.map_or(Ok(Size::HOME), Sides::size)?;
        let opening = Opening::new(self.opening_rule, rule, size).ok();
        let opening =
            opening.with_context(|| failure::small_board(self.opening_rule.min_side()))?;
        opening.after(self.actions.iter().copied())
    }
}

pub(super) fn status(opening: &Opening) -> Value {
    json!({
        "rule": opening.position().rule(),
        "turn": opening.turn().map(turn),
        "legal": opening.legal_actions(),
        "stones": opening.position().moves(),
        "offers": opening.offers(),
        "offers_due": opening.offers_due(),
        "black": name(opening.holder(Colour::Black)),
        "actors": Value::from_iter(opening.history().iter().map(|(turn, _)| name(turn.player))),
    })
}

fn name(player: Player) -> &'static str {
    match player {
        Player::First => "first",
        Player::Second => "second",
    }
}

pub(super) fn turn(turn: Turn) -> Value {
    let mut value = match turn.task {
        Task::Place(Zone::Anywhere) => json!({ "task": "place" }),
        Task::Place(Zone::Inside(side)) => json!({ "task": "place", "inside": side }),
        Task::Place(Zone::Outside(side)) => json!({ "task": "place", "outside": side }),
        Task::Choose { .. } => json!({ "task": "choose" }),
        Task::Count { .. } => json!({ "task": "count" }),
        Task::Offer { left } => json!({ "task": "offer", "left": left }),
        Task::Pick => json!({ "task": "pick" }),
    };
    value["player"] = name(turn.player).into();
    value
}
