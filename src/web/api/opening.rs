//! An opening under its rule, as messages give it.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Named;
use super::place::Sides;
use crate::game::opening_rules::{Action, Opening, OpeningRule, Player, Task, Turn, Zone};
use crate::{Colour, Rule, Size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Course {
    opening_rule: Named<OpeningRule>,
    rule: Option<Named<Rule>>,
    size: Option<Sides>,
    #[serde(default)]
    actions: Vec<Named<Action>>,
}

impl Course {
    pub fn opening(&self) -> Result<Opening> {
        let opening_rule = self.opening_rule.0;
        let rule = self.rule.map_or(opening_rule.usual_rule(), |rule| rule.0);
        let size = self.size.map_or(Ok(Size::HOME), Sides::size)?;
        Opening::new(opening_rule, rule, size)?.after(self.actions.iter().map(|action| action.0))
    }

    pub fn status(&self) -> Result<Value> {
        let opening = self.opening()?;
        let actors = opening.history().iter().map(|(turn, _)| name(turn.player));
        Ok(json!({
            "rule": Named(opening.position().rule()),
            "turn": opening.turn().map(turn),
            "legal": words(&opening.legal_actions()),
            "stones": words(opening.position().moves()),
            "offers": words(opening.offers()),
            "offers_due": opening.offers_due(),
            "black": name(opening.holder(Colour::Black)),
            "actors": Value::from_iter(actors),
        }))
    }
}

pub(super) fn words(items: &[impl ToString]) -> Value {
    items.iter().map(ToString::to_string).collect()
}

fn name(player: Player) -> &'static str {
    match player {
        Player::First => "first",
        Player::Second => "second",
    }
}

fn turn(turn: Turn) -> Value {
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
