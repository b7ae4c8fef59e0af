//! What a node's notes say to the page: the person's comment, names and marks.

use crate::record::{NodeId, Notes, Record, sgf};
use crate::study::review;
use crate::{Point, Size};

const SHAPES: [(&str, &str); 4] =
    [("TR", "triangle"), ("SQ", "square"), ("CR", "circle"), ("MA", "cross")];

/// Parts a line of comment into a review's verdict, which the page gives in its own language, and
/// what the person has typed after it.
fn split_verdict(line: &str) -> Option<(&str, &str)> {
    review::split_ours(line).filter(|(ours, _)| {
        let is_move = ours.contains(". Before: ") || ours.contains("only move, ");
        is_move || ours.ends_with(" moves).") || ours.ends_with("(1 move).")
    })
}

/// The comment without a review's verdicts.
pub(super) fn comment(notes: &Notes) -> String {
    let persons_part = |line| match split_verdict(line) {
        Some((_, added)) => Some(added.trim()).filter(|added| !added.is_empty()),
        None => Some(line),
    };
    Vec::from_iter(notes.comment.split('\n').filter_map(persons_part)).join("\n")
}

/// Replaces that part of the comment.
pub(super) fn set_comment(notes: &mut Notes, text: &str) {
    let verdicts = notes.comment.split('\n').filter_map(split_verdict).map(|(ours, _)| ours);
    let verdicts = Vec::from_iter(verdicts).join("\n");
    notes.comment = text.into();
    notes.add_comment(&verdicts);
}

pub(super) fn starts_a_proof(notes: &Notes) -> bool {
    notes.comment.lines().any(|line| line.starts_with("Wuzi: the proof that "))
}

fn values<'a>(notes: &'a Notes, name: &'a str) -> impl Iterator<Item = &'a str> {
    notes.other.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
}

fn text(notes: &Notes, name: &str) -> String {
    values(notes, name).next().map(sgf::unescape).unwrap_or_default()
}

pub(super) fn name(notes: &Notes) -> String {
    text(notes, "N")
}

pub(in crate::web::api) fn name_of_game(record: &Record) -> String {
    text(record.notes(NodeId::ROOT), "GN")
}

/// RenLib's mark on a move is SGF's hotspot.
pub(super) fn is_marked(notes: &Notes) -> bool {
    values(notes, "HO").next().is_some()
}

pub(super) fn shapes(notes: &Notes, size: Size) -> Vec<(Point, &'static str)> {
    let of_kind = |(name, shape)| {
        values(notes, name).flat_map(|value| rectangle(value, size)).map(move |at| (at, shape))
    };
    SHAPES.into_iter().flat_map(of_kind).collect()
}

/// The points of `aa`, or of `aa:cc`.
fn rectangle(value: &str, size: Size) -> Vec<Point> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (Ok(first), Ok(last)) = (sgf::point(first, size), sgf::point(last, size)) else {
        return Vec::new();
    };
    let (columns, rows) = (first.x()..=last.x(), first.y()..=last.y());
    size.points().filter(|at| columns.contains(&at.x()) && rows.contains(&at.y())).collect()
}
