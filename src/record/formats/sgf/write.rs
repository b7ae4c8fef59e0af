//! Writing SGF, as game type 4.

use super::syntax::{coordinates, escape};
use crate::Colour;
use crate::Point;
use crate::game::opening_rules::Action;
use crate::record::header::{GameResult, Header};
use crate::record::text::Charset;
use crate::record::tree::{NodeId, Record};

/// Writes one record with all its variations.
pub fn write(record: &Record) -> String {
    write_in(record, Charset::UTF_8)
}

/// The same, for a file that is to be in this character set.
pub fn write_in(record: &Record, charset: Charset) -> String {
    let mut text = format!("(;FF[4]GM[4]CA[{charset}]");
    write_header(&mut text, &record.header);
    // The variations that are open, each by its first node.
    let (mut node, mut open) = (NodeId::ROOT, Vec::new());
    loop {
        write_node(&mut text, record, node);
        let mut next = record.first_child(node);
        let mut opens = next.is_some_and(|child| record.next_sibling(child).is_some());
        while next.is_none() {
            text.push(')');
            let Some(variation) = open.pop() else { return text + "\n" };
            (next, opens) = (record.next_sibling(variation), true);
        }
        node = next.unwrap_or(node);
        text += if opens { "\n(;" } else { "\n;" };
        open.extend(opens.then_some(node));
    }
}

fn write_header(text: &mut String, header: &Header) {
    let (width, height) = (header.size.width(), header.size.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let (rule, rule_name) = match header.rule {
        Some(rule) => (rule.to_string(), header.rule_name.clone()),
        None => (header.rule_name.clone(), String::new()),
    };
    let result = header.result.as_ref().map(GameResult::to_sgf);
    let count = |count: Option<usize>| count.map(|count| count.to_string()).unwrap_or_default();
    let properties = [
        ("SZ", &size),
        ("RU", &rule),
        ("PB", &header.players[Colour::Black]),
        ("PW", &header.players[Colour::White]),
        ("EV", &header.event),
        ("DT", &header.date),
        ("RE", &result.unwrap_or_default()),
        ("GC", &header.summary),
        ("XR", &rule_name),
        ("XO", &course(header).unwrap_or_default()),
        ("XG", &count(Some(header.opening).filter(|&moves| moves > 0))),
        ("XD", &count(header.draw_after)),
    ];
    for (name, value) in properties {
        property(text, name, (!value.is_empty()).then(|| escape(value)));
    }
}

/// Our own property: the opening rule, and a word for each action.
fn course(header: &Header) -> Option<String> {
    let word = |action: &Action| action.point().map_or(action.to_string(), coordinates);
    let words = header.opening_actions.iter().map(|action| format!(" {}", word(action)));
    Some(header.opening_rule?.to_string() + &words.collect::<String>())
}

fn write_node(text: &mut String, record: &Record, node: NodeId) {
    let notes = record.notes(node);
    for (name, stone) in [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))] {
        // A point that is set twice ends as it was set last.
        let is_last = |at: usize, point| notes.setup[at + 1..].iter().all(|later| later.0 != point);
        let stones =
            notes.setup.iter().enumerate().filter(|(at, s)| s.1 == stone && is_last(*at, s.0));
        property(text, name, stones.map(|(_, &(point, _))| coordinates(point)));
    }
    if let Some(played) = record.played(node) {
        // RenLib knows a pass only as `tt`, which on a larger board is a point.
        let size = record.header.size;
        let pass = if size.width().max(size.height()) <= 19 { "tt" } else { "" };
        property(text, letter(played.colour), [played.point.map_or(pass.into(), coordinates)]);
    }
    property(text, "PL", notes.mover.map(letter));
    property(text, "C", (!notes.comment.is_empty()).then(|| escape(&notes.comment)));
    let label = |(point, label): &(Point, String)| coordinates(*point) + ":" + &escape(label);
    property(text, "LB", notes.labels.iter().map(label));
    for values in notes.other.chunk_by(|a, b| a.0 == b.0) {
        property(text, &values[0].0, values.iter().map(|(_, value)| value));
    }
}

fn letter(colour: Colour) -> &'static str {
    ["B", "W"][colour]
}

/// Appends a property, unless it has no values. They are escaped already.
fn property(text: &mut String, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
    for (index, value) in values.into_iter().enumerate() {
        text.extend([if index == 0 { name } else { "" }, "[", value.as_ref(), "]"]);
    }
}
