//! What a node's notes say to the page: the person's comment, names and marks.

use crate::record::{NodeId, Notes, Record, Shape, sgf};
use crate::study::review::split_verdict;
use crate::{Point, Size};

/// The comment without a review's verdicts, which the page gives in its own language.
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

/// Gives a point this label and this shape, in place of those that it had.
pub(super) fn set_sign(notes: &mut Notes, point: Point, sign: (String, Option<Shape>), size: Size) {
    let ((label, shape), mut shapes) = (sign, notes.shapes(size));
    notes.labels.retain(|&(other, _)| other != point);
    notes.labels.extend((!label.is_empty()).then_some((point, label)));
    shapes.retain(|&(other, _)| other != point);
    shapes.extend(shape.map(|shape| (point, shape)));
    notes.set_shapes(&shapes);
}
