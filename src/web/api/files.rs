//! Whole records in messages: opening a file, choosing one of its games, and writing one.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::failure;
use super::names::Sides;
use super::study::name_of_game;
use super::tree::{Heading, Tree};
use crate::record::{
    self, Charset, Collection, Format, Header, Message, ReadOptions, Record, WriteOptions,
};
use crate::{Rows, Rule};

/// The most games in one list.
const MAX_LISTED: usize = 200;

#[derive(Deserialize)]
pub(super) struct Open {
    #[serde(default)]
    name: String,
    size: Option<Sides>,
    rows: Option<Rows>,
    encoding: Option<Charset>,
}

#[derive(Deserialize)]
pub(super) struct Listing {
    #[serde(default)]
    filter: String,
    #[serde(default)]
    skip: usize,
    count: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct Choice {
    index: usize,
    /// For a record that names none, or one that is unknown.
    #[serde(default)]
    rule: Rule,
}

#[derive(Deserialize)]
pub(super) struct Save {
    record: Tree,
    format: Format,
    #[serde(default)]
    rows: Rows,
}

/// The file that was last opened. One that cannot be read does not replace it.
#[derive(Default)]
pub(super) struct Files(Option<Collection>);

impl Files {
    pub fn open(&mut self, request: &Open, bytes: &[u8]) -> Result<Value> {
        let (size, charset) = (request.size.map(Sides::size).transpose()?, request.encoding);
        let named = Format::of_path(Path::new(&request.name));
        let read = |rows| record::parse_named(bytes, named, &ReadOptions { size, rows, charset });
        let mut collection = read(request.rows)?;
        // A move list counts its rows as a request's position does.
        if request.rows.is_none() && collection.format == Format::List {
            collection = read(Some(Rows::default()))?;
        }
        let collection = self.0.insert(collection);
        Ok(json!({ "count": collection.records.len(), "garbled": collection.has_doubtful_text }))
    }

    fn collection(&self) -> Result<&Collection> {
        self.0.as_ref().with_context(failure::no_file)
    }

    pub fn games(&self, request: &Listing) -> Result<Value> {
        Ok(request.list(&self.collection()?.records)["games"].take())
    }

    /// Fails unless the main line can be played.
    pub fn game(&self, request: &Choice) -> Result<Value> {
        let collection = self.collection()?;
        let mut record =
            collection.records.get(request.index).with_context(failure::no_such_game)?.clone();
        let has_rule = record.header.rule.is_some();
        record.header.rule.get_or_insert(request.rule);
        let remarks = record.replay(&record.main_line(), collection.rows)?.remarks;
        Ok(
            json!({ "record": Tree::of(&record)?, "has_rule": has_rule, "remarks": texts(&remarks) }),
        )
    }
}

impl Listing {
    /// A page of the games whose number, name, players, event and date hold every word of the filter.
    pub fn list(&self, records: &[Record]) -> Value {
        let filter = self.filter.to_lowercase();
        let matches = |&(index, record): &(usize, &Record)| {
            let Header { players: [black, white], event, date, .. } = &record.header;
            let (number, name) = (index + 1, name_of_game(record));
            let text = format!("#{number} {name} {black} {white} {event} {date}").to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        };
        let entry = |&(index, record): &(usize, &Record)| {
            let moves = record.main_line().into_iter().filter_map(|node| record.played(node));
            let (header, name) = (Heading::of(&record.header), name_of_game(record));
            json!({ "index": index, "name": name, "header": header, "moves": moves.count() })
        };
        let found = Vec::from_iter(records.iter().enumerate().filter(matches));
        let page =
            found.iter().skip(self.skip).take(self.count.unwrap_or(MAX_LISTED).min(MAX_LISTED));
        json!({ "total": found.len(), "games": Value::from_iter(page.map(entry)) })
    }
}

fn texts(messages: &[Message]) -> Vec<String> {
    messages.iter().map(Message::to_string).collect()
}

impl Save {
    pub fn write(self) -> Result<Value> {
        let options = WriteOptions { rows: self.rows, ..WriteOptions::default() };
        let written = record::write(&[self.record.into_record()?], self.format, &options)?;
        Ok(json!({ "bytes": written.files[0], "dropped": texts(&written.dropped) }))
    }
}
