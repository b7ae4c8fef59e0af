//! Writing a book, or a part of it, for other programs.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::tree::{Visit, Walk};
use super::{Book, rapfi};
use crate::record::{self, Format, NodeId, Record, WriteOptions, sgf};
use crate::study::explorer::{Cursor, Key, Outcome};
use crate::{Colour, Game, Move, Notation, Position, Rows, Rule, Size, files};

/// What to export. The default is all of the book.
#[derive(Clone, Copy, Default)]
pub struct Part<'a> {
    /// Only what follows this game's position.
    pub from: Option<&'a Game>,
    /// Only this many moves from there, or from the empty board.
    pub depth: Option<usize>,
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

pub struct Exported {
    pub positions: usize,
    /// What the format could not hold.
    pub dropped: Vec<String>,
}

impl Book {
    /// Writes a .db, a .lib or an .sgf, as the name ends.
    pub fn export(&self, path: &Path, part: Part, options: &WriteOptions) -> Result<Exported> {
        let name = path.display();
        let format = Format::of_path(path).filter(|it| matches!(it, Format::Sgf | Format::Lib));
        ensure!(
            format.is_some() || rapfi::has_extension(path),
            "{name} must end in .sgf, .lib or .db"
        );
        self.prepare_output(path, options)?;
        let Some(format) = format else {
            let (bytes, exported) = self.read(|| self.database(part))?;
            ensure!(exported.positions > 0, "the book has nothing there that a .db can hold");
            if options.overwrite {
                files::write(path, bytes)
            } else {
                files::write_new(path, bytes)
            }?;
            return Ok(exported);
        };
        let (mut records, mut exported) = self.read(|| self.records(part))?;
        let rule = records.first().context("the book has nothing there")?.header.rule;
        let is_mixed = format == Format::Lib && records.iter().any(|it| it.header.rule != rule);
        ensure!(!is_mixed, "a library holds one rule, so choose it with --rule");
        for record in records.iter_mut().filter(|_| format == Format::Sgf) {
            record.notes_mut(NodeId::ROOT).other.push((sgf::TREE.into(), String::new()));
        }
        let dropped = record::save(path, &records, format, options)?;
        exported.dropped.extend(dropped.iter().map(ToString::to_string));
        Ok(exported)
    }

    /// Fails unless a file may be written there.
    pub fn prepare_output(&self, path: &Path, options: &WriteOptions) -> Result<()> {
        let name = path.display();
        ensure!(!self.is_at(path), "{name} is the book itself");
        ensure!(
            options.overwrite || !path.exists(),
            "{name} exists already: replace it with --force"
        );
        files::prepare_to_write(path)
    }

    /// Visits the part. A position that no move leads to starts a walk of its own.
    pub(super) fn walk(
        &self,
        part: Part,
        visit: &mut dyn FnMut(Visit) -> Result<()>,
    ) -> Result<()> {
        let mut walk = Walk::new(self, part.depth);
        if let Some(game) = part.from {
            let mut cursor = Cursor::new(game.position());
            let is_known = self.knows(&cursor.canonical().key)?;
            return if is_known { walk.run(&mut cursor, visit) } else { Ok(()) };
        }
        // In this order, a position comes after all that could lead to it.
        let mut statement = self.connection.prepare("SELECT key FROM position ORDER BY key")?;
        for key in statement.query_map([], |row| row.get::<_, Key>(0))? {
            let Some(key) = Some(key?).filter(|key| !walk.has_seen(key.hash())) else { continue };
            let position = key.position()?;
            if part.rule.is_none_or(|rule| rule == position.rule())
                && part.size.is_none_or(|size| size == position.size())
                && (part.depth.is_none() || position.moves().is_empty())
            {
                walk.run(&mut Cursor::new(&position), visit)?;
            }
        }
        Ok(())
    }

    pub(super) fn database(&self, part: Part) -> Result<(Vec<u8>, Exported)> {
        let mut writer = rapfi::Writer::default();
        self.walk(part, &mut |Visit { canonical, entry, is_repeat, .. }| {
            if is_repeat {
                return Ok(());
            }
            let (key, entry) = (canonical.key.clone(), entry.clone());
            let (comment, proved) = (self.comment(&key)?, self.proof(&key)?);
            writer.add(&rapfi::Record { key, entry, comment }, proved)
        })?;
        let losses = [
            ("positions of caro, or with several passes", writer.left_out),
            ("the ends of comments of over 64 KiB", writer.cut_texts),
        ];
        let losses = losses.iter().filter(|(_, count)| *count > 0);
        let dropped = losses.map(|(what, count)| format!("{what} ({count})")).collect();
        let positions = writer.len();
        Ok((writer.finish()?, Exported { positions, dropped }))
    }

    /// A line of CSV for each position.
    pub(super) fn table(&self, part: Part) -> Result<String> {
        let mut text = String::from("rule,size,black,white,mover,outlook,proved,comment\n");
        let mut add = |Visit { position, canonical, entry, is_repeat, .. }: Visit| {
            if !is_repeat {
                let (rule, size, mover) = (position.rule(), position.size(), position.mover());
                let notation = Notation { rows: Rows::Bottom, size };
                let [black, white] =
                    Colour::BOTH.map(|it| notation.names(&position.stones(it)).concat());
                let knowledge = self.knowledge(&canonical.key, entry)?;
                let (outlook, proved) =
                    (knowledge.outlook(mover).unwrap_or_default(), knowledge.proved.is_some());
                let comment = self.comment(&canonical.key)?.replace('"', "\"\"");
                // A spreadsheet would take such a text for a formula.
                let guard = if comment.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" };
                text += &format!(
                    "{rule},{size},{black},{white},{mover},{outlook},{proved},\"{guard}{comment}\"\n"
                );
            }
            Ok(())
        };
        self.read(|| self.walk(part, &mut add))?;
        Ok(text)
    }

    /// A tree for each start. A position that is met again ends its line.
    fn records(&self, part: Part) -> Result<(Vec<Record>, Exported)> {
        let (mut records, mut nodes) = (Vec::new(), Vec::<NodeId>::new());
        let (mut positions, mut hidden) = (0, 0);
        self.walk(part, &mut |Visit { position, canonical, entry, line, is_repeat }| {
            nodes.truncate(line.len());
            if line.is_empty() {
                records.push(
                    part.from.map_or_else(|| Record::from_position(position), Record::from_game),
                );
            }
            let record = records.last_mut().expect("a walk starts with no moves");
            let node = match nodes.last().zip(line.last()) {
                Some((&parent, &point)) => {
                    let outcome = self.proof(&canonical.key)?.or(entry.imported);
                    let label = outcome.and_then(|it| result_label(it.before(), position));
                    let is_labelled = record.notes(parent).labels.iter().any(|it| it.0 == point);
                    match label {
                        Some(_) if is_labelled => hidden += 1,
                        Some(label) => record.notes_mut(parent).labels.push((point, label)),
                        None => {}
                    }
                    record.add(parent, Move { colour: !position.mover(), point: Some(point) })
                }
                None => *record.main_line().last().expect("a line has its root"),
            };
            nodes.push(node);
            if !is_repeat {
                positions += 1;
                let comment = self.comment(&canonical.key)?;
                if !comment.is_empty() || !entry.labels.is_empty() {
                    let notes = record.notes_mut(node);
                    let label = |(at, text): &(_, String)| (canonical.point(*at), text.clone());
                    (notes.comment, notes.labels) =
                        (comment, entry.labels.iter().map(label).collect());
                }
            }
            Ok(())
        })?;
        let loss = format!("the results of moves that have a label, which a .db keeps ({hidden})");
        Ok((records, Exported { positions, dropped: Vec::from_iter((hidden > 0).then_some(loss)) }))
    }
}

/// A move's outcome as Rapfi labels it in a library: `W41` wins with a five at the game's 41st move,
/// and `L40` loses to one at the 40th. The position is the one after the move.
fn result_label(outcome: Outcome, position: &Position) -> Option<String> {
    let letter = if outcome.is_win() { 'W' } else { outcome.is_loss().then_some('L')? };
    let last =
        outcome.plies().map(|plies| (position.moves().len() - 1 + usize::from(plies)).to_string());
    Some(format!("{letter}{}", last.unwrap_or_default()))
}

/// The reverse, from the position before the move. A letter without a fitting number is only a label.
pub(super) fn parse_result_label(label: &str, position: &Position) -> Option<Outcome> {
    let (letter, last) = label.split_at_checked(1)?;
    let last = last.parse::<usize>().ok().filter(|&last| last <= position.size().area() + 1)?;
    let plies = last.checked_sub(position.moves().len()).filter(|&plies| plies > 0)? as u16;
    match (letter, plies % 2) {
        ("W", 1) => Some(Outcome::Win(Some(plies))),
        ("L", 0) => Some(Outcome::Loss(Some(plies))),
        _ => None,
    }
}
