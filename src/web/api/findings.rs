//! What the engine has found, as JSON.

use std::collections::HashMap;
use std::{iter, ptr};

use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::solver::{Answer, Proof, Solution};
use crate::study::review::{Judgement, Review, ReviewedMove};
use crate::{Line, Notation, Point, Report, Score};

const STEPS_PER_BATCH: usize = 4096;

pub(super) fn worth(score: Score) -> Value {
    json!({
        "score": score.points(),
        // Rounded, as the last digits of `exp` differ from one system to the next.
        "win_rate": (score.win_rate() * 1e4).round() / 1e4,
        "plies": score.plies_to_five(),
    })
}

pub(super) fn line(line: &Line, notation: Notation) -> Value {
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

/// Only the losing move has a proof, though that may be empty.
pub(super) fn judgement(
    point: Point,
    judgement: &Judgement,
    proof: Option<&[Point]>,
    notation: Notation,
) -> Value {
    json!({
        "point": notation.name(point),
        "best": line(&judgement.best, notation),
        "after": worth(judgement.after),
        "label": judgement.label.map(|label| label.to_string()),
        "loses": proof.is_some(),
        "proof": notation.names(proof.unwrap_or_default()),
    })
}

/// The stones that have been judged, in playing order.
pub(super) fn review(review: &Review, notation: Notation) -> Value {
    let judged = |(index, reviewed): (usize, &ReviewedMove)| {
        let (point, judgement) = (reviewed.played.point?, reviewed.judgement.as_ref()?);
        let losing = review.losing_move.as_ref().filter(|losing| losing.index == index);
        let proof = losing.map(|it| it.proof.as_ref().map_or(&[][..], |proof| &proof.moves));
        Some(self::judgement(point, judgement, proof, notation))
    };
    review.moves.iter().enumerate().filter_map(judged).collect()
}

/// The steps of its proof are [sent ahead](send_steps).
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
        "proof": [],
    })
}

#[derive(Serialize)]
struct Step {
    plies: usize,
    moves: Vec<(Point, usize)>,
    otherwise: Option<Point>,
}

/// Sends each position of a proof once, as it is walked: the main line, and then breadth first.
///
/// Once `max_steps` have been found, the others are sent without their moves.
pub(super) fn send_steps(
    proof: &Proof,
    max_steps: usize,
    notation: Notation,
    send: &mut dyn FnMut(String),
) {
    let main_line = iter::successors(Some(proof), |it| Some(&*it.main_branch()?.proof));
    let mut found = Vec::from_iter(main_line);
    let mut places: HashMap<_, _> = found.iter().map(|&it| ptr::from_ref(it)).zip(0..).collect();
    let (main_steps, mut batch) = (found.len(), Vec::new());
    for place in 0.. {
        let Some(&proof) = found.get(place) else { break };
        let mut step = Step { plies: proof.plies(), moves: Vec::new(), otherwise: None };
        if place < main_steps || found.len() < max_steps {
            for branch in proof.branches().iter().chain(proof.otherwise()) {
                let next = *places.entry(&raw const *branch.proof).or_insert_with(|| {
                    found.push(&branch.proof);
                    found.len() - 1
                });
                step.moves.push((notation.flip(branch.point), next));
            }
            step.otherwise = proof.otherwise().map(|branch| notation.flip(branch.point));
        }
        batch.push(step);
        if batch.len() == STEPS_PER_BATCH || place + 1 == found.len() {
            let steps = serde_json::to_string(&batch).expect("a step has no map");
            send(format!(r#"{{"steps":{steps}}}"#));
            batch.clear();
        }
    }
}
