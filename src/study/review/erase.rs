//! Taking an earlier review out of a record, and leaving all that its owner has added.
//!
//! A library keeps nothing but comments, so ours are known by their text alone.

use std::iter;

use super::stored;
use crate::record::{NodeId, Notes, Record};

/// Starts each line of comment that we write.
pub(super) const SIGNATURE: &str = "Wuzi: ";
/// Starts the sentence on the first move of a proof.
pub(super) const PROOF: &str = "the proof that";

/// Erases our notes on a move, and our variations in its place.
pub(crate) fn erase(record: &mut Record, parent: NodeId, node: NodeId) {
    stored::erase(record, node);
    erase_comment(record, node);
    let siblings: Vec<_> = record.children(parent).collect();
    let kept = siblings.into_iter().filter(|&head| head == node || !erase_variation(record, head));
    let kept: Vec<_> = kept.collect();
    record.set_children(parent, &kept);
}

/// Erases a variation of ours from its end, as far as the user has not touched it. Returns whether
/// nothing is left of it.
fn erase_variation(record: &mut Record, head: NodeId) -> bool {
    let Some(length) = record.notes(head).comment.lines().find_map(variation_length) else {
        return false;
    };
    erase_comment(record, head);
    let line = iter::successors(Some(head), |&node| record.children(node).next());
    let mut line: Vec<_> = line.take(length).collect();
    while let Some(node) = line.pop() {
        if record.children(node).next().is_some() || *record.notes(node) != Notes::default() {
            return false;
        }
        if let Some(&parent) = line.last() {
            record.set_children(parent, &Vec::from_iter(record.children(parent).skip(1)));
        }
    }
    true
}

/// How many moves we added, if this line of comment starts one of our variations.
fn variation_length(line: &str) -> Option<usize> {
    if is_unsigned_remark(line) {
        return Some(usize::MAX);
    }
    let (_, count) = split_ours(line)?.0.rsplit_once('(')?;
    count.strip_suffix(" moves).").or(count.strip_suffix(" move)."))?.parse().ok()
}

/// Parts a line that we wrote from what the user has typed after it. Ours is one sentence, or else
/// ends with the one that names what is better.
fn split_ours(line: &str) -> Option<(&str, &str)> {
    let first = line.starts_with(SIGNATURE).then(|| line.find('.'))??;
    let goes_on = [" Before: ", " Better is "].iter().any(|it| line[first + 1..].starts_with(it));
    let last = if goes_on { line.find(" Better is ")? } else { 0 };
    Some(line.split_at(last + line[last..].find('.')? + 1))
}

/// The same, if what we wrote judges a move or starts a variation.
#[cfg(feature = "service")]
pub(crate) fn split_verdict(line: &str) -> Option<(&str, &str)> {
    let is_move = |ours: &str| ours.contains(". Before: ") || ours.contains("only move, ");
    split_ours(line).filter(|(ours, _)| is_move(ours) || variation_length(ours).is_some())
}

#[cfg(feature = "service")]
pub(crate) fn starts_a_proof(notes: &Notes) -> bool {
    let mut ours = notes.comment.lines().filter_map(|line| line.strip_prefix(SIGNATURE));
    ours.any(|sentence| sentence.starts_with(PROOF))
}

fn erase_comment(record: &mut Record, node: NodeId) {
    let comment = &record.notes(node).comment;
    let mut follows_ours = false;
    let users_part = |line| -> Option<&str> {
        let is_sequel = line == "The losing move." || is_better_move(line);
        follows_ours = is_unsigned_verdict(line) || (follows_ours && is_sequel);
        match split_ours(line) {
            Some((_, added)) => Some(added.trim()).filter(|added| !added.is_empty()),
            None => (!follows_ours && !is_unsigned_remark(line)).then_some(line),
        }
    };
    let kept = Vec::from_iter(comment.split('\n').filter_map(users_part)).join("\n");
    if kept != *comment {
        record.notes_mut(node).comment = kept;
    }
}

// Reviews that version 0.1 saved have no signature, but their sentences have fixed forms.

/// As in `From 62% to lost: blunder.`
fn is_unsigned_verdict(line: &str) -> bool {
    let rates = line.strip_prefix("From ").and_then(|rest| rest.strip_suffix('.'));
    let rates = rates.and_then(|rest| rest.split(':').next()?.split_once(" to "));
    rates.is_some_and(|(before, after)| is_rate(before) && is_rate(after))
}

fn is_better_move(line: &str) -> bool {
    let name = line.strip_prefix("Better is ").and_then(|rest| rest.strip_suffix('.'));
    name.is_some_and(|name| name.parse::<crate::Point>().is_ok())
}

/// As in `Better: 62%, estimated.` and `The proof: a win by ply 7.`
fn is_unsigned_remark(line: &str) -> bool {
    let better = line.strip_prefix("Better: ").and_then(|rest| rest.split_once(", "));
    let plies = line.strip_prefix("The proof: a win by ply ").and_then(|it| it.strip_suffix('.'));
    better.is_some_and(|(rate, how)| is_rate(rate) && matches!(how, "estimated." | "proved."))
        || plies.is_some_and(|plies| plies.parse::<u16>().is_ok())
}

fn is_rate(word: &str) -> bool {
    matches!(word, "won" | "lost")
        || word.strip_suffix('%').is_some_and(|it| it.parse::<u8>().is_ok())
}
