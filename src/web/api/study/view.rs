//! What the page shows at one node of a record.

use serde::Serialize;
use serde_json::{Value, json};

use super::move_list::{self, Listed, MAX_LINE};
use super::proofs::StoredProof;
use super::{judgements, notes, path};
use crate::record::{NodeId, Record, Shape};
use crate::web::api::failure;
use crate::web::api::place::{self, Place};
use crate::web::api::tree::Heading;
use crate::{Colour, Game, Point, Rows};

/// `View` in `web/page/study/messages.d.ts` describes the fields.
#[derive(Serialize)]
pub(super) struct View {
    header: Heading,
    name: String,
    nodes: Vec<Listed>,
    cursor: usize,
    comment: String,
    stones: Vec<(Point, Colour, usize)>,
    labels: Vec<(Point, String)>,
    shapes: Vec<(Point, Shape)>,
    position: Option<Place>,
    status: Option<Value>,
    fault: Value,
    pub remarks: Vec<Value>,
    ahead: String,
    proof: Option<Value>,
    judged: Value,
}

/// The line that a game is first shown at: to its end, unless it is a link or a puzzle.
pub(super) fn first_line(record: &Record) -> Vec<NodeId> {
    let line = record.main_line();
    let shown = record.shown_moves().and_then(|count| record.first_moves(&line, count).ok());
    shown.unwrap_or(&line).into()
}

/// Faults and remarks name points by these rows.
pub(super) fn at(record: &Record, line: &[NodeId], rows: Rows, proofs: &[StoredProof]) -> View {
    let (own, replay) = (record.notes(path::end(line)), record.replay(line, rows));
    let game = replay.as_ref().ok().map(|replay| &replay.game);
    let remarks = replay.iter().flat_map(|replay| &replay.remarks);
    let (nodes, cursor) = move_list::list(record, line);
    View {
        header: Heading::of(&record.header),
        name: notes::name_of_game(record),
        nodes,
        cursor,
        comment: notes::comment(own),
        stones: record.stones(line),
        labels: own.labels.clone(),
        shapes: own.shapes(record.header.size),
        position: game.map(Place::of),
        status: game.map(|game| place::status(game, Rows::Top)),
        fault: replay.as_ref().map_or_else(failure::causes, |_| json!([])),
        remarks: remarks.map(failure::message_causes).collect(),
        ahead: game.and_then(|game| moves_ahead(record, line, game)).unwrap_or_default(),
        proof: game.and_then(|game| proofs.iter().rev().find_map(|proof| proof.view(game))),
        judged: judgements::count(record),
    }
}

/// The moves from the board to the end of its line, as far as no diagram comes between.
fn moves_ahead(record: &Record, line: &[NodeId], game: &Game) -> Option<String> {
    let ahead = path::continuation(record, path::end(line)).take(MAX_LINE);
    let ahead = ahead.take_while(|&node| record.notes(node).setup.is_empty());
    let whole = Vec::from_iter(line.iter().copied().chain(ahead));
    let later = record.replay(&whole, Rows::Top).ok()?.game;
    let moves = later.moves().strip_prefix(game.moves()).filter(|_| later.start() == game.start());
    moves.map(place::list)
}
