//! The text below the board.

use super::svg;
use crate::record::{NodeId, Record};

const SIZE: f64 = 15.0;
const LEADING: f64 = 21.0;
const PADDING: f64 = 14.0;
/// About the width of a letter in the widest fonts, as a share of the size. A Chinese one is two.
const LETTER: f64 = 0.6;
/// A longer text ends in an ellipsis.
const MAX_LINES: usize = 40;

/// The title and the text for a node. The result is given only at the end of the game.
pub(super) fn of(record: &Record, node: NodeId) -> (String, String) {
    let header = &record.header;
    let is_the_end = record.main_line().last() == Some(&node);
    let result = header.result.as_ref().filter(|_| is_the_end).map(|it| it.score());
    let joined = |parts: &[&str], between: &str| {
        Vec::from_iter(parts.iter().map(|it| it.trim()).filter(|it| !it.is_empty())).join(between)
    };
    let [black, white] = header.players.each_ref().map(|it| if it.is_empty() { "?" } else { it });
    let players =
        if [black, white] == ["?"; 2] { String::new() } else { format!("{black} – {white}") };
    // A puzzle's summary says what is asked.
    let task = if record.task().is_some() { header.summary.as_str() } else { "" };
    let title = joined(&[&players, result.unwrap_or(""), task], ", ");
    let event = joined(&[&header.event, &header.date], ", ");
    (title, joined(&[&event, &record.notes(node).comment], "\n"))
}

/// The caption that starts at this height, and the height at which it ends.
pub(super) fn draw(title: &str, text: &str, width: f64, top: f64) -> (String, f64) {
    let columns = ((width - 2.0 * PADDING) / (LETTER * SIZE)) as usize;
    let wrap = |text: &str, columns, weight| {
        let lines = text.lines().flat_map(|line| textwrap::wrap(line, columns));
        Vec::from_iter(lines.take(MAX_LINES + 1).map(|line| (line.into_owned(), weight)))
    };
    let bold = wrap(title, columns * 9 / 10, r#" font-weight="bold""#);
    let mut lines = [bold, wrap(text, columns, "")].concat();
    if lines.is_empty() {
        return (String::new(), top);
    }
    if lines.len() > MAX_LINES {
        lines.splice(MAX_LINES - 1.., [("…".into(), "")]);
    }
    let middle = |index: usize| top + PADDING / 2.0 + LEADING * (index as f64 + 0.5);
    let draw = |(index, (line, weight)): (usize, &(String, &str))| {
        svg::text(line, (PADDING, middle(index)), SIZE, weight) + "\n"
    };
    (lines.iter().enumerate().map(draw).collect(), middle(lines.len()) + 0.5)
}
