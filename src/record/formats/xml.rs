//! What the readers of XML share.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use quick_xml::escape;
use quick_xml::events::{BytesStart, Event};

use crate::record::message::{self, Within};
use crate::record::text::Charset;

pub(super) type Reader<'a> = quick_xml::Reader<&'a [u8]>;

pub fn declared_charset(bytes: &[u8]) -> Option<Charset> {
    match Reader::from_reader(bytes.starts_with(b"<?").then_some(bytes)?).read_event().ok()? {
        Event::Decl(declaration) => Charset::declared(&declaration.encoding()?.ok()?),
        _ => None,
    }
}

/// Has a document read, and adds the line to any error.
pub(super) fn read<'a>(
    text: &'a str,
    read: impl FnOnce(&mut Reader<'a>) -> Result<()>,
) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read(&mut reader).within(|| {
        let passed = text.bytes().take(reader.buffer_position() as usize);
        message::at_line(passed.filter(|&byte| byte == b'\n').count() + 1)
    })
}

/// Reads to the end of a game, and gives the text of its children with each of these names.
pub(super) fn children<const N: usize>(
    reader: &mut Reader,
    names: [&str; N],
) -> Result<[String; N]> {
    let mut texts = [const { String::new() }; N];
    loop {
        match reader.read_event()? {
            Event::Start(child) => {
                ensure!(!is(&child, "game"), message::nested_game());
                let content = reader.read_text(child.name())?;
                if let Some(place) = names.iter().position(|name| is(&child, name)) {
                    let text = &mut texts[place];
                    text.extend([
                        if text.is_empty() { "" } else { " " },
                        &unescape(content.trim()),
                    ]);
                }
            }
            Event::End(_) => return Ok(texts),
            Event::Eof => bail!(message::cut_short()),
            _ => {}
        }
    }
}

pub(super) fn is(element: &BytesStart, name: &str) -> bool {
    element.name().0.eq_ignore_ascii_case(name.as_bytes())
}

/// The value of each key, which is empty if the element lacks it.
pub(super) fn attributes<const N: usize>(
    element: &BytesStart,
    keys: [&str; N],
) -> Result<[String; N]> {
    let mut values = [const { String::new() }; N];
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute?;
        let is_key = |key: &&str| attribute.key.0.eq_ignore_ascii_case(key.as_bytes());
        if let Some(index) = keys.iter().position(is_key) {
            values[index] = unescape(str::from_utf8(&attribute.value)?.trim()).into();
        }
    }
    Ok(values)
}

/// A bare `&` in a name is no reason to refuse a game.
fn unescape(text: &str) -> Cow<'_, str> {
    match text.strip_prefix("<![CDATA[").and_then(|data| data.strip_suffix("]]>")) {
        Some(data) => data.into(),
        None => escape::unescape(text).unwrap_or(text.into()),
    }
}
