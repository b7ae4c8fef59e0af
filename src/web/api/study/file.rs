//! A study's file, of version 1.
//!
//! Its first line is JSON: `wuzi_study` is the version, `bytes` is a length, and the other keys are
//! a [`Source`]. So many bytes of a record follow, as they came, and then a line feed. Each further
//! line is a [`Change`](super::change::Change) as JSON. A file only ever grows, by whole lines.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::record::{self, Charset, Collection, Format, ReadOptions, Record};
use crate::web::api::failure;
use crate::web::api::names::Sides;
use crate::{Rows, Rule};

const VERSION: u32 = 1;
const SIGNATURE: &[u8] = br#"{"wuzi_study":"#;
const PREVIEWED_TEXTS: usize = 8;
const PREVIEWED_CHARACTERS: usize = 80;

/// How to read the record that a study starts from.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Source {
    /// The name of its file, if it had one.
    pub name: String,
    /// The rule, whatever the record says.
    pub rule: Option<Rule>,
    /// The rule for a record that names none.
    pub usual_rule: Rule,
    /// The board, for a record that gives none.
    pub size: Option<Sides>,
    /// Where row 1 of a move list is. The default is the bottom.
    pub rows: Option<Rows>,
    /// The character set, whatever the record says.
    pub encoding: Option<Charset>,
}

#[derive(Deserialize, Serialize)]
struct Head {
    wuzi_study: u32,
    bytes: usize,
    #[serde(flatten)]
    source: Source,
}

pub(super) struct StudyFile<'a> {
    pub source: Source,
    record: &'a [u8],
    pub changes: &'a [u8],
}

impl Source {
    /// The file of a study that starts from this record, or the bytes as they are if they are one.
    /// Fails unless it opens.
    pub fn study_file(self, record: Vec<u8>) -> Result<Vec<u8>> {
        let bytes = if record.starts_with(SIGNATURE) {
            record
        } else {
            let head = Head { wuzi_study: VERSION, bytes: record.len(), source: self };
            [&serde_json::to_vec(&head)?[..], b"\n", &record, b"\n"].concat()
        };
        let file = StudyFile::split(&bytes)?;
        let mut collection = file.read()?;
        collection.records.iter_mut().for_each(|record| _ = file.source.settle_rule(record));
        check_moves(&collection)?;
        Ok(bytes)
    }

    /// Gives the record a rule, and says whether that was not just the usual one.
    pub(super) fn settle_rule(&self, record: &mut Record) -> bool {
        let named = self.rule.or(record.header.rule);
        record.header.rule = named.or(Some(self.usual_rule));
        named.is_some()
    }
}

impl<'a> StudyFile<'a> {
    pub fn split(file: &'a [u8]) -> Result<Self> {
        let end =
            file.iter().position(|&byte| byte == b'\n').with_context(failure::damaged_study)?;
        let head: Value =
            serde_json::from_slice(&file[..end]).ok().with_context(failure::damaged_study)?;
        let version = &head["wuzi_study"];
        ensure!(version.as_u64() <= Some(VERSION.into()), failure::newer_study(version));
        let head = Head::deserialize(head).ok().with_context(failure::damaged_study)?;
        let parts = file[end + 1..].split_at_checked(head.bytes);
        let (record, changes) = parts.with_context(failure::damaged_study)?;
        Ok(Self { source: head.source, record, changes })
    }

    pub fn read(&self) -> Result<Collection> {
        let Source { name, size, rows, encoding, .. } = &self.source;
        let size = size.map(Sides::size).transpose()?;
        let options = ReadOptions { size, rows: *rows, charset: *encoding };
        record::parse_named(self.record, Format::of_path(Path::new(name)), &options)
    }

    /// Text is let through once the person has chosen its character set.
    pub fn check(&self, collection: &Collection) -> Result<()> {
        if self.source.encoding.is_none() && collection.has_doubtful_text {
            collection.records.iter().try_for_each(Record::check_text)?;
        }
        check_moves(collection)
    }
}

/// One bad line does not spoil a library or a collection, but it does a single game.
fn check_moves(collection: &Collection) -> Result<()> {
    match &collection.records[..] {
        [game] if collection.format != Format::Lib => {
            game.replay(&game.main_line(), collection.rows).map(drop)
        }
        _ => Ok(()),
    }
}

/// Some of the texts of a study's record that depend on its character set.
pub fn preview(file: &[u8]) -> Result<Value> {
    let collection = StudyFile::split(file)?.read()?;
    let texts = collection.records.iter().flat_map(Record::texts).filter(|text| !text.is_ascii());
    let mut shown: Vec<String> = Vec::new();
    for text in texts.map(|text| text.chars().take(PREVIEWED_CHARACTERS).collect()) {
        if !shown.contains(&text) {
            shown.push(text);
        }
        if shown.len() == PREVIEWED_TEXTS {
            break;
        }
    }
    Ok(json!({ "garbled": collection.has_doubtful_text, "texts": shown }))
}
