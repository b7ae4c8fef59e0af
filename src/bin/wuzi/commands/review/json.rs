//! A review as JSON.

use serde_json::{Value, json};
use wuzi::opening::{Action, Player};
use wuzi::review::{Alternative, Decision, ReviewedMove};
use wuzi::{Notation, Score};

use super::{Entry, Game, Reviewed};

pub fn game((entry, reviewed): &Game) -> Value {
    let Entry { number, record, origin, result, .. } = entry;
    let mut value =
        reviewed.as_ref().map_or_else(|error| json!({ "error": format!("{error:#}") }), review);
    let [black, white] = record.header.players.each_ref().map(|it| (!it.is_empty()).then_some(it));
    (value["number"], value["file"]) = (json!(number), json!(origin.file));
    (value["black"], value["white"]) = (json!(black), json!(white));
    value["result"] = json!(result.as_ref().map(|result| result.score()));
    value
}

fn review(&Reviewed { ref review, ref mistakes, notation, .. }: &Reviewed) -> Value {
    let mut moves = Vec::from_iter(review.moves.iter().map(|it| entry(it, notation)));
    mistakes.iter().for_each(|it| moves[it.index]["mistake"] = it.kind.to_string().into());
    let losing = review.losing_move.as_ref();
    json!({
        "rule": review.rule.to_string(),
        "rows": notation.rows.to_string(),
        "opening": review.opening.map(|name| name.to_string()),
        "complete": review.is_complete(),
        "decisions": Value::from_iter(review.decisions.iter().map(|it| decision(it, notation))),
        "moves": moves,
        "losing_move": losing.map(|losing| review.moves[losing.index].number),
        "proof": losing.and_then(|it| it.proof.as_ref()).map(|line| notation.names(&line.moves)),
        "holding_move": losing.map(|losing| notation.name(losing.instead.moves[0])),
    })
}

fn entry(reviewed: &ReviewedMove, notation: Notation) -> Value {
    let judgement = reviewed.judgement.as_ref();
    let best = judgement.map(|judgement| &judgement.best);
    let [before, after] = reviewed.outlooks().unwrap_or_default();
    json!({
        "number": reviewed.number,
        "colour": reviewed.played.colour.to_string(),
        "move": reviewed.played.point.map(|point| notation.name(point)),
        "given": reviewed.is_given,
        "foul": reviewed.is_foul,
        "before": best.map(|best| worth(best.score, before)),
        "after": judgement.map(|judgement| worth(judgement.after, after)),
        "best_move": best.and_then(|best| best.moves.first()).map(|&point| notation.name(point)),
        "line": best.map(|best| notation.names(&best.moves)),
        "label": judgement.and_then(|judgement| judgement.label).map(|label| label.to_string()),
    })
}

fn decision(decision: &Decision, notation: Notation) -> Value {
    let alternative = |it: &Alternative| {
        let word =
            |action: &Action| action.point().map_or(action.to_string(), |at| notation.name(at));
        let mut value = worth(it.score, wuzi::review::outlook(it.score, it.colour));
        value["actions"] = it.actions.iter().map(word).collect();
        value["colour"] = it.colour.to_string().into();
        value
    };
    json!({
        "number": decision.number,
        "player": if decision.player == Player::First { "first" } else { "second" },
        "played": alternative(&decision.played),
        "best": alternative(&decision.best),
        "label": decision.label.map(|label| label.to_string()),
    })
}

fn worth(score: Score, outlook: String) -> Value {
    let is_proved = score.plies_to_five().is_some();
    let win_rate = if is_proved { score.win_rate().round() } else { score.win_rate() };
    json!({ "outlook": outlook, "win_rate": win_rate, "score": score.to_string(), "proved": is_proved })
}
