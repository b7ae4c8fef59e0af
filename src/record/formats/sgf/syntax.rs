//! SGF's brackets, nodes, properties and points.
//!
//! Each game has its own character set, so the scanner works on bytes and decodes each value.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use crate::record::message;
use crate::record::text::{self, Charset, excerpt};
use crate::{Point, Size};

/// A node's values, were every point of the largest board named by each of twenty properties.
const MAX_VALUES: usize = 10_000;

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
    pub value: Cow<'a, str>,
    pub line: usize,
}

#[derive(Clone)]
pub struct Scanner<'a> {
    pub rest: &'a [u8],
    /// The bytes from where `line` was last brought up to date.
    uncounted: &'a [u8],
    line: usize,
    pub charset: Charset,
    /// Whether some value was not valid in that character set.
    pub has_invalid_text: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            rest: bytes,
            uncounted: bytes,
            line: 1,
            charset: Charset::UTF_8,
            has_invalid_text: false,
        }
    }

    pub fn line(&mut self) -> usize {
        let passed = &self.uncounted[..self.uncounted.len() - self.rest.len()];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.uncounted = self.rest;
        self.line
    }

    /// Goes to the bracket that opens the next game, if there is one. Text between games means
    /// nothing, unless it has moves: then a stray bracket has cut a game short.
    pub fn skip_to_game(&mut self) -> Result<bool> {
        let start = self.find_node(|_| true);
        let between = &self.rest[..start];
        let has_moves = between
            .split(|&byte| byte == b';')
            .skip(1)
            .any(|node| matches!(node.trim_ascii_start(), [b'B' | b'W' | b'b' | b'w', b'[', ..]));
        ensure!(!has_moves, message::moves_outside(quote(between.trim_ascii())));
        self.rest = &self.rest[start..];
        Ok(!self.rest.is_empty())
    }

    /// Goes from inside a broken game to the next that starts as no variation does.
    pub fn skip_to_root(&mut self) {
        let is_root = |node: &[u8]| {
            [b"FF[", b"GM[", b"CA[", b"SZ[", b"AP["].iter().any(|it| node.starts_with(*it))
        };
        self.rest = &self.rest[self.find_node(is_root)..];
    }

    /// The place of the first `(;` with such a node after it, or else the end.
    fn find_node(&self, is_wanted: impl Fn(&[u8]) -> bool) -> usize {
        let opens = |&at: &usize| {
            let node = self.rest[at..]
                .strip_prefix(b"(")
                .and_then(|it| it.trim_ascii_start().strip_prefix(b";"));
            node.is_some_and(|node| is_wanted(node.trim_ascii_start()))
        };
        (0..self.rest.len()).find(opens).unwrap_or(self.rest.len())
    }

    pub fn take(&mut self, symbol: u8) -> bool {
        let after = self.rest.trim_ascii_start().strip_prefix(&[symbol]);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// Reads the properties up to the next node or bracket.
    pub fn node(&mut self, properties: &mut Vec<Property<'a>>) -> Result<()> {
        properties.clear();
        while !matches!(self.rest.trim_ascii_start(), [b';' | b'(' | b')', ..]) {
            let name = self.name()?;
            while self.take(b'[') {
                ensure!(properties.len() < MAX_VALUES, message::too_many_values(MAX_VALUES));
                let line = self.line();
                properties.push(Property { name: name.clone(), value: self.value()?, line });
            }
        }
        Ok(())
    }

    fn name(&mut self) -> Result<Cow<'a, str>> {
        self.rest = self.rest.trim_ascii_start();
        ensure!(!self.rest.is_empty(), message::cut_short());
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let (name, after) = self.rest.split_at(length);
        let has_value = (1..=40).contains(&length) && after.trim_ascii_start().starts_with(b"[");
        ensure!(has_value, message::not_a_property(quote(self.rest)));
        self.rest = after;
        Ok(short_name(str::from_utf8(name)?))
    }

    /// In Shift-JIS, Big5 and GBK a character can end in the byte of `\` or `]`, so only the
    /// decoded text shows whether such a byte closes the value.
    fn value(&mut self) -> Result<Cow<'a, str>> {
        let mut value = Cow::Borrowed("");
        loop {
            let end = self.rest.iter().position(|&byte| byte == b']');
            let (bytes, rest) = self.rest.split_at(end.with_context(message::unclosed_value)? + 1);
            let decoded = self.charset.decode_part(bytes);
            self.rest = rest;
            self.has_invalid_text |= decoded.invalid_in.is_some();
            let before = decoded.text.strip_suffix(']');
            let escapes =
                before.map(|text| text.bytes().rev().take_while(|&byte| byte == b'\\').count());
            if escapes.is_some_and(|count| count % 2 == 0) {
                return Ok(match decoded.text {
                    Cow::Borrowed(text) if value.is_empty() => text[..text.len() - 1].into(),
                    text => (value.into_owned() + &text[..text.len() - 1]).into(),
                });
            }
            // The wrong character set can absorb or escape the bracket, and then the value would
            // run on over the next move.
            let is_suspect = before.is_none_or(|text| text.ends_with("\u{fffd}\\"));
            if is_suspect
                && (before.is_none() || decoded.invalid_in.is_some())
                && goes_on_as_sgf(rest)
            {
                self.has_invalid_text = true;
                return Ok((value.into_owned()
                    + decoded.text.trim_end_matches([']', '\\'])
                    + "\u{fffd}")
                    .into());
            }
            value.to_mut().push_str(&decoded.text);
        }
    }
}

/// Whether these bytes are what may follow a value: the end, a property, or a point's value.
fn goes_on_as_sgf(bytes: &[u8]) -> bool {
    let is_punctuation = |byte: &&u8| byte.is_ascii_whitespace() || b";()".contains(byte);
    let rest = &bytes[bytes.iter().take_while(is_punctuation).count()..];
    matches!(
        rest,
        [] | [b'A'..=b'Z', b'[', ..]
            | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]
            | [b'[', b'a'..=b'z', b'a'..=b'z', b':', ..]
    )
}

fn quote(bytes: &[u8]) -> String {
    excerpt(&text::decode(&bytes[..bytes.len().min(200)]))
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

/// Reads a point: its column and its row from the top, each as a letter.
pub fn point(value: &str, size: Size) -> Result<Point> {
    let coordinate = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let point = match *value.as_bytes() {
        [x, y] => size.point(coordinate(x), coordinate(y)),
        _ => None,
    };
    point.with_context(|| message::not_a_point(excerpt(value), size))
}

pub fn coordinates(point: Point) -> String {
    [point.x(), point.y()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}
