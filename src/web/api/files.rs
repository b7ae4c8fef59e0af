//! Opening a file, choosing one of its games, and writing a record.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Named;
use super::place::Sides;
use super::tree::{Heading, Tree};
use crate::record::{self, Charset, Collection, Format, ReadOptions, Record, WriteOptions};
use crate::{Rows, Rule};

/// A list of games is cut off here. A filter finds the others.
const MAX_LISTED: usize = 200;

#[derive(Deserialize)]
pub(super) struct Open {
    #[serde(default)]
    name: String,
    size: Option<Sides>,
    rows: Option<Named<Rows>>,
    encoding: Option<Named<Charset>>,
}

#[derive(Deserialize)]
pub(super) struct Games {
    #[serde(default)]
    filter: String,
}

#[derive(Deserialize)]
pub(super) struct Choice {
    index: usize,
    /// For a record that names none, or one that is unknown.
    #[serde(default)]
    rule: Named<Rule>,
}

#[derive(Deserialize)]
pub(super) struct Save {
    record: Tree,
    format: Named<Format>,
    #[serde(default)]
    rows: Named<Rows>,
}

/// The file that was last opened. One that cannot be read does not replace it.
#[derive(Default)]
pub(super) struct Files(Option<Collection>);

impl Files {
    pub fn open(&mut self, request: &Open, bytes: &[u8]) -> Result<Value> {
        let options = ReadOptions {
            size: request.size.map(Sides::size).transpose()?,
            rows: request.rows.map(|rows| rows.0),
            charset: request.encoding.map(|charset| charset.0),
        };
        let named = Format::of_path(Path::new(&request.name));
        let collection = self.0.insert(record::parse_named(bytes, named, &options)?);
        Ok(json!({ "count": collection.records.len(), "garbled": collection.has_doubtful_text }))
    }

    fn collection(&self) -> Result<&Collection> {
        self.0.as_ref().context("no file is open")
    }

    /// The games whose number, players, event and date hold every word of the filter.
    pub fn games(&self, request: &Games) -> Result<Value> {
        let filter = request.filter.to_lowercase();
        let matches = |&(index, record): &(usize, &Record)| {
            let ([black, white], header) = (&record.header.players, &record.header);
            let text = format!("#{} {black} {white} {} {}", index + 1, header.event, header.date);
            let text = text.to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        };
        let entry = |(index, record): (usize, &Record)| {
            let moves = record.main_line().into_iter().filter_map(|node| record.played(node));
            json!({ "index": index, "header": Heading::of(&record.header), "moves": moves.count() })
        };
        let games = self.collection()?.records.iter().enumerate().filter(matches);
        Ok(games.take(MAX_LISTED).map(entry).collect())
    }

    /// Fails unless the main line can be played.
    pub fn game(&self, request: &Choice) -> Result<Value> {
        let collection = self.collection()?;
        let mut record = collection.records.get(request.index).context("no such game")?.clone();
        let has_rule = record.header.rule.is_some();
        record.header.rule.get_or_insert(request.rule.0);
        let remarks = record.replay(&record.main_line(), collection.rows)?.remarks;
        Ok(json!({ "record": Tree::of(&record)?, "has_rule": has_rule, "remarks": remarks }))
    }
}

impl Save {
    pub fn write(self) -> Result<Value> {
        let options = WriteOptions { rows: self.rows.0, ..WriteOptions::default() };
        let written = record::write(&[self.record.into_record()?], self.format.0, &options)?;
        Ok(json!({ "bytes": written.files[0], "dropped": written.dropped }))
    }
}
