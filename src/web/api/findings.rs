//! What the engine has found, as JSON.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::engine::solver::{Answer, Proof, Solution};
use crate::study::review::{Review, ReviewedMove};
use crate::{Line, Notation, Report, Score};

fn worth(score: Score) -> Value {
    json!({
        "score": score.points(),
        // Rounded, as the last digits of `exp` differ from one system to the next.
        "win_rate": (score.win_rate() * 1e4).round() / 1e4,
        "plies": score.plies_to_five(),
    })
}

fn line(line: &Line, notation: Notation) -> Value {
    let mut value = worth(line.score);
    value["moves"] = json!(notation.names(&line.moves));
    value
}

pub(super) fn analysis(report: &Report, notation: Notation) -> Value {
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "time_ms": report.elapsed.as_millis() as u64,
        "lines": Value::from_iter(report.lines.iter().map(|each| line(each, notation))),
    })
}

/// The stones that have been judged, in playing order.
pub(super) fn review(review: &Review, notation: Notation) -> Value {
    let judged = |(index, reviewed): (usize, &ReviewedMove)| {
        let (point, judgement) = (reviewed.played.point?, reviewed.judgement.as_ref()?);
        let losing = review.losing_move.as_ref().filter(|losing| losing.index == index);
        let proof = losing.and_then(|losing| losing.proof.as_ref());
        Some(json!({
            "point": notation.name(point),
            "best": line(&judgement.best, notation),
            "after": worth(judgement.after),
            "label": judgement.label.map(|label| label.to_string()),
            "loses": losing.is_some(),
            "proof": notation.names(proof.map_or(&[], |proof| &proof.moves)),
        }))
    };
    review.moves.iter().enumerate().filter_map(judged).collect()
}

pub(super) fn solution(solution: &Solution, notation: Notation) -> Value {
    let answer = match solution.answer {
        Answer::Win(_) => "win",
        Answer::Loss(_) => "loss",
        Answer::Draw => "draw",
        Answer::NoWin => "no win",
        Answer::Unknown => "unknown",
    };
    let proof = solution.answer.proof();
    json!({
        "answer": answer,
        "shortest": solution.is_shortest,
        "nodes": solution.nodes,
        "line": notation.names(&proof.map(Proof::line).unwrap_or_default()),
        "proof": proof.map(|proof| steps(proof, notation)).unwrap_or_default(),
    })
}

/// Each position of a proof once, the first one first, since as a tree it can be vast.
fn steps(proof: &Proof, notation: Notation) -> Vec<Value> {
    let (mut found, mut places) = (vec![proof], HashMap::<*const Proof, usize>::new());
    let mut steps = Vec::new();
    while let Some(&proof) = found.get(steps.len()) {
        let branches = proof.branches().iter().chain(proof.otherwise()).map(|branch| {
            let place = places.entry(&raw const *branch.proof).or_insert_with(|| {
                found.push(&branch.proof);
                found.len() - 1
            });
            json!([notation.name(branch.point), *place])
        });
        steps.push(json!({
            "plies": proof.plies(),
            "moves": Value::from_iter(branches),
            "otherwise": proof.otherwise().map(|branch| notation.name(branch.point)),
        }));
    }
    steps
}
