//! SGF's brackets, nodes and properties.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use crate::record::text::excerpt;

/// A node's values, were every point of the largest board named by each of twenty properties.
const MAX_VALUES: usize = 10_000;

/// How many values in a row may have lost their closing brackets.
const MAX_CUTS: usize = 500;

/// The old long names that decide a position. Their capitals alone would do, but for a file
/// whose case has been changed.
const LONG_NAMES: [(&str, &str); 9] = [
    ("AddBlack", "AB"),
    ("AddEmpty", "AE"),
    ("AddWhite", "AW"),
    ("Black", "B"),
    ("GaMe", "GM"),
    ("PLayer", "PL"),
    ("RUles", "RU"),
    ("SiZe", "SZ"),
    ("White", "W"),
];

/// One value of a property.
pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// With its escapes.
    pub value: &'a str,
    pub line: usize,
}

pub struct Scanner<'a> {
    rest: &'a str,
    /// The text from where `line` was last brought up to date.
    uncounted: &'a str,
    line: usize,
    /// Whether the text may have been decoded with the wrong character set.
    is_doubtful: bool,
    /// Whether that has been seen to hide the end of a value.
    pub has_cut_values: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, is_doubtful: bool) -> Self {
        Self { rest: text, uncounted: text, line: 1, is_doubtful, has_cut_values: false }
    }

    pub fn line(&mut self) -> usize {
        let passed = &self.uncounted[..self.uncounted.len() - self.rest.len()];
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.uncounted = self.rest;
        self.line
    }

    /// Goes to just inside the next game, if there is one. Text between games means nothing,
    /// unless it has moves: then a stray bracket has cut a game short.
    pub fn skip_to_game(&mut self) -> Result<bool> {
        let opens_game = |&(at, _): &(usize, _)| self.rest[at + 1..].trim_start().starts_with(';');
        let start = self.rest.match_indices('(').find(opens_game).map(|(at, _)| at);
        let between = &self.rest[..start.unwrap_or(self.rest.len())];
        let has_moves = between.split(';').skip(1).any(|node| {
            matches!(node.trim_start().as_bytes(), [b'B' | b'W' | b'b' | b'w', b'[', ..])
        });
        ensure!(!has_moves, "there are moves outside any game, at {}", excerpt(between.trim()));
        self.rest = start.map_or("", |at| &self.rest[at + 1..]);
        Ok(start.is_some())
    }

    pub fn take(&mut self, symbol: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// Reads the properties up to the next node or bracket.
    pub fn node(&mut self, properties: &mut Vec<Property<'a>>) -> Result<()> {
        properties.clear();
        while !self.rest.trim_start().starts_with([';', '(', ')']) {
            let name = self.name()?;
            while self.take('[') {
                ensure!(properties.len() < MAX_VALUES, "a node has over {MAX_VALUES} values");
                let line = self.line();
                properties.push(Property { name: name.clone(), value: self.value()?, line });
            }
        }
        Ok(())
    }

    fn name(&mut self) -> Result<Cow<'a, str>> {
        self.rest = self.rest.trim_start();
        ensure!(!self.rest.is_empty(), "the file ends in the middle of a game");
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = &self.rest[..self.rest.len() - after.len()];
        let has_value = (1..=40).contains(&name.len()) && after.trim_start().starts_with('[');
        ensure!(has_value, "expected a property such as B[hh] at {}", excerpt(self.rest));
        self.rest = after;
        Ok(short_name(name))
    }

    fn value(&mut self) -> Result<&'a str> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let (mut value, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let (text, mut rest) = (self.rest, after.strip_prefix(']'));
        if self.is_doubtful && end.is_none() && value.trim_ascii_end().ends_with(')') {
            (value, rest) =
                hidden_end(text, value).map_or((value, None), |(v, rest)| (v, Some(rest)));
        }
        for cuts in 0.. {
            let swallowed = before_open_property(value).filter(|_| self.is_doubtful);
            let Some(cut) = swallowed.and_then(|before| hidden_end(text, before)) else { break };
            ensure!(cuts < MAX_CUTS, "the values' ends are unclear: see --encoding");
            (value, rest, self.has_cut_values) = (cut.0, Some(cut.1), true);
        }
        self.rest = rest.context("a [ is never closed")?;
        Ok(value)
    }
}

fn short_name(name: &str) -> Cow<'_, str> {
    if let Some((_, short)) = LONG_NAMES.iter().find(|(long, _)| long.eq_ignore_ascii_case(name)) {
        (*short).into()
    } else if !name.contains(char::is_lowercase) {
        name.into()
    } else if name.len() <= 2 || !name.contains(char::is_uppercase) {
        name.to_ascii_uppercase().into()
    } else {
        name.replace(char::is_lowercase, "").into()
    }
}

/// The part of a value before a name and a `[` that it never closes.
fn before_open_property(value: &str) -> Option<&str> {
    let (before, _) = value.rsplit_once('[').filter(|(_, last)| !last.contains(']'))?;
    let before_name = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    (before_name.len() < before.len()).then_some(before_name)
}

/// In Shift-JIS, Big5 and GBK a character can end in the byte of `\` or `]`, so a file that is not
/// in the character set that it declares can have a closing bracket escaped or absorbed. The value
/// then seems to run on over the next move. If `start`, a prefix of `text`, ends in such a
/// character and SGF's punctuation, this splits `text` where the value really ends.
fn hidden_end<'a>(text: &'a str, start: &'a str) -> Option<(&'a str, &'a str)> {
    let closed = start.trim_end_matches(|c: char| c.is_ascii_whitespace() || ";()".contains(c));
    let value = closed.strip_suffix("\\]").unwrap_or(closed);
    value.ends_with(|c: char| !c.is_ascii()).then(|| (value, &text[closed.len()..]))
}

/// A value as text. A backslash before a line break joins the lines.
pub fn unescape(value: &str) -> String {
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|&escaped| escaped != '\n')),
            _ => text.push(character),
        }
    }
    text
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
