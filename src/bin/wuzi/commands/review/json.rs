//! A review as JSON.

use serde_json::{Value, json};
use wuzi::review::{Judgement, Review, ReviewedMove};
use wuzi::{Notation, Score};

pub fn review(review: &Review, notation: Notation) -> Value {
    let losing = review.losing_move.as_ref();
    let moves = review.moves.iter().zip(1..).map(|(it, number)| entry(it, number, notation));
    json!({
        "rows": notation.rows.to_string(),
        "opening": review.opening.map(|name| name.to_string()),
        "complete": review.is_complete(),
        "moves": moves.collect::<Value>(),
        "losing_move": losing.map(|losing| losing.index + 1),
        "proof": losing.and_then(|it| it.proof.as_ref()).map(|line| notation.names(&line.moves)),
        "holding_move": losing.map(|losing| notation.name(losing.instead.moves[0])),
    })
}

fn entry(reviewed: &ReviewedMove, number: usize, notation: Notation) -> Value {
    let judgement = reviewed.judgement.as_ref();
    let best = judgement.map(|Judgement { best, .. }| best);
    json!({
        "number": number,
        "colour": reviewed.played.colour.to_string(),
        "move": reviewed.played.point.map(|point| notation.name(point)),
        "before": best.map(|best| worth(best.score)),
        "after": judgement.map(|judgement| worth(judgement.after)),
        "best_move": best.and_then(|best| best.moves.first()).map(|&point| notation.name(point)),
        "line": best.map(|best| notation.names(&best.moves)),
        "label": judgement.and_then(|judgement| judgement.label).map(|label| label.to_string()),
    })
}

fn worth(score: Score) -> Value {
    let is_proved = score.plies_to_five().is_some();
    let win_rate = if is_proved { score.win_rate().round() } else { score.win_rate() };
    json!({ "win_rate": win_rate, "score": score.to_string(), "proved": is_proved })
}
