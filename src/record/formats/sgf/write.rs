//! Writing SGF, as game type 4 in UTF-8.

use super::syntax::escape;
use crate::game::opening_rules::{Action, OpeningRule};
use crate::record::header::rule_named;
use crate::record::{Header, NodeId, Record};
use crate::{Colour, Point};

/// Writes one record with all its variations.
pub fn write(record: &Record) -> String {
    let mut text = String::from("(;FF[4]GM[4]CA[UTF-8]");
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
    let rule = match header.rule {
        Some(rule) if rule_named(&header.rule_name) != Some(rule) => rule.to_string(),
        _ => header.rule_name.clone(),
    };
    // Renju programs expect the opening rule in its place, which then implies it.
    let implies = |title: &&str| header.rule_name.is_empty() && rule_named(title) == header.rule;
    let title = header.opening_rule.map(OpeningRule::title).filter(implies);
    let rule = title.filter(|_| header.rule.is_some()).map_or(rule, String::from);
    let result = header.result.as_ref().map(|result| match result.winner {
        Some(winner) => format!("{}+{}", letter(winner), result.reason),
        None => "0".into(),
    });
    let properties = [
        ("SZ", &size),
        ("RU", &rule),
        ("PB", &header.players[Colour::Black]),
        ("PW", &header.players[Colour::White]),
        ("EV", &header.event),
        ("DT", &header.date),
        ("RE", &result.unwrap_or_default()),
        ("GC", &header.summary),
        ("XO", &course(header).unwrap_or_default()),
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
        property(text, letter(played.colour), [played.point.map(coordinates).unwrap_or_default()]);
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

fn coordinates(point: Point) -> String {
    [point.x(), point.y()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

/// Appends a property, unless it has no values. They are escaped already.
fn property(text: &mut String, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
    for (index, value) in values.into_iter().enumerate() {
        text.extend([if index == 0 { name } else { "" }, "[", value.as_ref(), "]"]);
    }
}
