//! What is known of a position, and its preparation under an opening rule, as JSON.

use serde::Deserialize;
use serde_json::{Value, json};

use super::findings;
use super::place::Place;
use crate::engine::player::preparation::{Choice, Fourth, Preparation, is_sound};
use crate::study::explorer::{GameFilter, Knowledge, KnownMove, ListedGame, Overview, Tally};
use crate::{Line, Notation};

const LISTED_GAMES: usize = 30;

#[derive(Deserialize)]
pub(super) struct Query {
    pub position: Place,
    #[serde(default)]
    player: String,
}

impl Query {
    pub fn filter(&self) -> GameFilter<'_> {
        GameFilter { player: &self.player, listed: LISTED_GAMES }
    }
}

/// `Overview` in `web/page/study/messages.d.ts` describes the fields.
pub(super) fn overview(overview: &Overview, notation: Notation) -> Value {
    let known = |KnownMove { points, knowledge, tally: games }: &KnownMove| json!({ "points": notation.names(points), "known": known(knowledge), "tally": tally(games) });
    let game = |game: &ListedGame| {
        json!({
            "id": game.id,
            "players": game.players,
            "event": game.event,
            "date": game.date,
            "result": game.result.as_ref().map(|result| json!({ "winner": result.winner })),
            "next": game.next.map(|point| notation.name(point)),
        })
    };
    let labels = overview.labels.iter().map(|(point, text)| json!([notation.name(*point), text]));
    json!({
        "known": self::known(&overview.knowledge),
        "comment": overview.comment,
        "labels": Value::from_iter(labels),
        "tally": tally(&overview.tally),
        "moves": Value::from_iter(overview.moves.iter().map(known)),
        "games": Value::from_iter(overview.games.iter().map(game)),
    })
}

fn known(knowledge: &Knowledge) -> Value {
    let Some(score) = knowledge.score() else { return Value::Null };
    let (mut value, outcome) = (findings::worth(score), knowledge.outcome());
    value["result"] = outcome.map(|outcome| outcome.name()).into();
    value["plies"] = outcome.and_then(|outcome| outcome.plies()).into();
    value["is_imported"] = (knowledge.proved.is_none() && outcome.is_some()).into();
    value
}

fn tally(tally: &Tally) -> Value {
    let [black, white] = tally.wins;
    json!({ "games": tally.games(), "black": black, "draws": tally.draws, "white": white })
}

pub(super) fn preparation(preparation: &Preparation, notation: Notation) -> Value {
    let fifth = |line: &Line| {
        let mut value = findings::line(line, notation);
        value["is_sound"] = is_sound(line).into();
        value
    };
    let fourth = |fourth: &Fourth| {
        json!({
            "point": notation.name(fourth.point),
            "sound": fourth.sound,
            "choice": fourth.choice,
            "kept": fifth(&fourth.kept),
            "fifths": Value::from_iter(fourth.fifths.iter().map(fifth)),
        })
    };
    let choice = |choice: &Choice| {
        let mut value = findings::worth(choice.score);
        value["colour"] = json!(choice.colour);
        value["moves"] = notation.names(&choice.moves).into();
        value
    };
    json!({
        "fourths": Value::from_iter(preparation.fourths.iter().map(fourth)),
        "choices": Value::from_iter(preparation.choices.iter().map(choice)),
    })
}
