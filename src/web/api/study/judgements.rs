//! A review as the record holds it, whether the page or `wuzi review --out` wrote it.

use std::iter;

use serde_json::{Value, json};

use super::path;
use crate::record::{NodeId, Record};
use crate::web::api::findings;
use crate::{Line, Notation, Point, Rows, review};

/// The judgement of a stone, with the lines that the review has left in the record.
pub(super) fn of(record: &Record, parent: NodeId, node: NodeId) -> Option<Value> {
    let (point, mut stored) = (record.played(node)?.point?, review::stored(record, node)?);
    let Line { moves, .. } = &mut stored.judgement.best;
    let is_best = |&other: &NodeId| other != node && point_of(record, other) == Some(moves[0]);
    if let Some(better) = record.children(parent).find(is_best) {
        *moves = points_from(record, better);
    }
    let proof = if stored.loses { proof_after(record, parent, node) } else { Vec::new() };
    let notation = Notation { rows: Rows::Top, size: record.header.size };
    Some(findings::judgement(
        point,
        &stored.judgement,
        stored.loses.then_some(&proof[..]),
        notation,
    ))
}

/// Of the main line's moves, how many have been judged, and how many a review would judge.
pub(super) fn count(record: &Record) -> Value {
    let line = record.main_line();
    let last = record.turns(&line, Rows::Top).map_or(0, |turns| turns.len());
    let last = last.min(record.header.draw_after.unwrap_or(last));
    let moves = line.iter().filter(|&&node| record.played(node).is_some());
    let moves = moves.take(last).skip(record.extract(&line).opening_moves());
    let judged = moves.clone().filter(|&&node| review::stored(record, node).is_some());
    json!([judged.count(), moves.count()])
}

fn point_of(record: &Record, node: NodeId) -> Option<Point> {
    record.played(node)?.point
}

fn points_from(record: &Record, first: NodeId) -> Vec<Point> {
    let nodes = iter::once(first).chain(path::continuation(record, first));
    nodes.map_while(|node| point_of(record, node)).collect()
}

/// The proof follows the game as far as they agree, and then becomes a variation.
fn proof_after(record: &Record, parent: NodeId, losing: NodeId) -> Vec<Point> {
    let game =
        Vec::from_iter([parent, losing].into_iter().chain(path::continuation(record, losing)));
    let played = points_from(record, losing);
    let is_head = |&child: &NodeId| review::starts_a_proof(record.notes(child));
    let variation = game.iter().enumerate().find_map(|(shared, &node)| {
        let head = record.children(node).find(is_head)?;
        Some([played.get(..shared)?, &points_from(record, head)].concat())
    });
    let plies = review::stored(record, losing).and_then(|it| it.judgement.after.plies_to_five());
    let is_played_out = plies == Some(played.len());
    let whole = variation.or(is_played_out.then_some(played)).unwrap_or_default();
    whole.into_iter().skip(1).collect()
}
