//! A study: the records that the page has open, and every change that has been made to them.
//!
//! The page stores a study's [`file`](mod@file), and asks for the [`view`] at one node. A
//! [`change`] adds to the undo history only the nodes that it touches, so a tree may have any size.

mod change;
mod editor;
mod file;
mod game;
mod judgements;
mod move_list;
mod notes;
mod path;
mod picture;
mod proofs;
mod stored_review;
#[cfg(test)]
mod tests;
mod view;

use std::collections::HashMap;
use std::slice;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::explorer::{self, Query};
use super::failure;
use super::tree::Tree;
use crate::record::{self, Charset, Format, NodeId, Record, WriteOptions};
use crate::study::explorer::explore;
use crate::{Position, Rows};
use change::{Action, Change};
use editor::{Editor, Revision};
use file::StudyFile;
pub use file::{Source, preview};
use game::Game;
pub(super) use notes::name_of_game;
use path::Path;
pub(super) use picture::Picture;
use proofs::StoredProof;
pub use stored_review::StoredReview;

pub(super) struct Study {
    pub records: Vec<Record>,
    /// Whether each record named its rule.
    has_rule: Vec<bool>,
    pub is_library: bool,
    /// The games against Wuzi, by their place among the records.
    games: HashMap<usize, Game>,
    proofs: Vec<StoredProof>,
    undos: Vec<Revision>,
    redos: Vec<Revision>,
    damaged_changes: usize,
}

#[derive(Deserialize)]
pub(super) struct ViewRequest {
    entry: usize,
    path: Option<Path>,
    rows: Rows,
}

#[derive(Deserialize)]
pub(super) struct Export {
    entry: usize,
    path: Path,
    all: bool,
    format: Format,
    encoding: Option<Charset>,
}

impl Study {
    pub fn load(file: &[u8], is_strict: bool) -> Result<Self> {
        let file = StudyFile::split(file)?;
        let mut collection = file.read()?;
        let has_rule =
            collection.records.iter_mut().map(|it| file.source.settle_rule(it)).collect();
        if is_strict {
            file.check(&collection)?;
        }
        let mut study = Self {
            records: collection.records,
            has_rule,
            is_library: collection.format == Format::Lib,
            games: HashMap::new(),
            proofs: Vec::new(),
            undos: Vec::new(),
            redos: Vec::new(),
            damaged_changes: 0,
        };
        study.replay(file.changes);
        Ok(study)
    }

    /// Takes more lines of the file, and gives the place of the last.
    pub fn edit(&mut self, lines: &[u8]) -> Result<Value> {
        let before = self.damaged_changes;
        let place = self.replay(lines);
        let damaged = self.damaged_changes - before;
        ensure!(damaged == 0, failure::damaged_changes(damaged));
        Ok(place.map_or(Value::Null, |(entry, path)| json!({ "entry": entry, "path": path })))
    }

    /// A damaged line costs only its own change.
    fn replay(&mut self, lines: &[u8]) -> Option<(usize, Path)> {
        let mut place = None;
        for line in lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
            match serde_json::from_slice(line).map_err(Into::into).and_then(|it| self.apply(it)) {
                Ok(own) => place = own,
                Err(_) => self.damaged_changes += 1,
            }
        }
        place
    }

    fn apply(&mut self, Change { entry, join, action }: Change) -> Result<Option<(usize, Path)>> {
        let edit = match action {
            Action::Undo => return Ok(self.revert(false)),
            Action::Redo => return Ok(self.revert(true)),
            Action::Proof(proof) => {
                self.proofs.push(proof);
                return Ok(None);
            }
            Action::Edit(edit) => edit,
        };
        let mut editor = self.editor(entry)?;
        let (before, run) = (edit.place(&editor), edit.run());
        let after = match edit.apply(&mut editor) {
            Ok(after) => after,
            Err(error) => {
                editor.roll_back();
                return Err(error);
            }
        };
        if let Some(revision) = editor.finish([before, after.clone()], run) {
            let goes_on = |last: &&mut Revision| {
                last.entry == entry
                    && !(last.has_turned() || revision.has_turned())
                    && (join || (self.redos.is_empty() && last.runs_into(&revision)))
            };
            match self.undos.last_mut().filter(goes_on) {
                Some(last) => last.absorb(revision),
                // What a study starts with cannot be undone.
                None if join => {}
                None => self.undos.push(revision),
            }
            self.redos.clear();
        }
        Ok(Some((entry, after)))
    }

    fn revert(&mut self, is_redo: bool) -> Option<(usize, Path)> {
        let (undos, redos) = (&mut self.undos, &mut self.redos);
        let (from, to) = if is_redo { (redos, undos) } else { (undos, redos) };
        let mut revision = from.pop()?;
        revision.swap(&mut self.records[revision.entry], &mut self.games);
        let place = (revision.entry, revision.places[usize::from(is_redo)].clone());
        to.push(revision);
        Some(place)
    }

    fn editor(&mut self, entry: usize) -> Result<Editor<'_>> {
        let record = self.records.get_mut(entry).with_context(failure::no_such_game)?;
        Ok(Editor::new(entry, record, &mut self.games))
    }

    pub fn record(&self, entry: usize) -> Result<&Record> {
        self.records.get(entry).with_context(failure::no_such_game)
    }

    pub fn view(&self, request: &ViewRequest) -> Result<Value> {
        let (entry, record) = (request.entry, self.record(request.entry)?);
        let game = self.games.get(&entry);
        let line = match &request.path {
            Some(path) => path.nodes(record),
            None if self.is_library => Path::default().nodes(record),
            None => view::first_line(record),
        };
        let mut view = view::at(record, &line, request.rows, &self.proofs);
        if self.damaged_changes > 0 {
            view.remarks.push(failure::damaged_changes(self.damaged_changes).causes());
        }
        let mut view = json!(view);
        view["entry"] = entry.into();
        view["entries"] = self.records.len().into();
        view["has_rule"] = self.has_rule[entry].into();
        view["is_library"] = self.is_library.into();
        view["has_puzzles"] = self.has_puzzles().into();
        view["game"] = game.map(|game| game.view(record)).transpose()?.into();
        view["undos"] = self.undos.len().into();
        view["redos"] = self.redos.len().into();
        Ok(view)
    }

    /// Whether it starts with a puzzle, or is a collection of diagrams.
    fn has_puzzles(&self) -> bool {
        let is_diagram = |record: &Record| !record.notes(NodeId::ROOT).setup.is_empty();
        self.records[0].task().is_some()
            || matches!(&self.records[..], [one, other, ..] if is_diagram(one) && is_diagram(other))
    }

    /// What the records have at a position, with the way to it in each game that is listed.
    pub fn explore(&self, query: &Query) -> Result<Value> {
        let game = query.position.game()?;
        let overview = explore(&self.records, self.is_library, game.position(), query.filter());
        let mut value = explorer::overview(&overview, query.position.notation()?);
        for (place, listed) in overview.games.iter().enumerate() {
            let record = self.record(listed.id as usize)?;
            value["games"][place]["path"] = Self::path_to(record, game.position());
        }
        Ok(value)
    }

    /// Where the main line has a position, if it does.
    pub fn path_to(record: &Record, position: &Position) -> Value {
        json!(record.line_to(position).map(|line| Path::of(record, &line)))
    }

    pub fn main_line(&self, entry: usize) -> Result<Value> {
        let record = self.record(entry)?;
        Ok(json!(Tree::of(&record.extract(&record.main_line()))?))
    }

    pub fn export(&mut self, request: &Export) -> Result<Value> {
        let options = WriteOptions { charset: request.encoding, ..WriteOptions::default() };
        let write = |records: &[Record]| record::write(records, request.format, &options);
        let written = match request.format {
            Format::Sgf | Format::Lib if request.all => write(&self.records),
            Format::Sgf | Format::Lib => write(slice::from_ref(self.record(request.entry)?)),
            // These take the main line, so for a moment that is the line on the board.
            _ => {
                let mut editor = self.editor(request.entry)?;
                change::promote(&mut editor, &request.path);
                let written = write(slice::from_ref(editor.record()));
                editor.roll_back();
                written
            }
        }?;
        let dropped = Value::from_iter(written.dropped.iter().map(failure::message_causes));
        let mut result = json!({ "dropped": dropped });
        result["base64"] = BASE64_STANDARD.encode(&written.files[0]).into();
        Ok(result)
    }
}
