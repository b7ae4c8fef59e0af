//! renju.net's database: XML with tables of rules, players and tournaments, and then the games.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use crate::record::header::rule_named;
use crate::record::limits::Shelf;
use crate::record::{Charset, GameResult, Header, Record, moves, text};
use crate::{Colour, Notation, Rows, Rule, Size};

const NOTATION: Notation = Notation { rows: Rows::Bottom, size: Size::HOME };
/// Every game gets a copy of the names that it refers to, so a name must be short.
const MAX_NAME: usize = 200;

/// Reads every game, and says whether its texts may be garbled.
pub fn parse(bytes: &[u8], charset: Option<Charset>) -> Result<(Vec<Record>, bool)> {
    let charset = charset.or_else(|| declared_charset(bytes));
    let decoded = text::decode_as(bytes, charset.unwrap_or(Charset::UTF_8));
    let mut reader = Reader::from_str(&decoded.text);
    reader.config_mut().expand_empty_elements = true;
    let mut database = Database::default();
    database.read(&mut reader).with_context(|| {
        let read = decoded.text.bytes().take(reader.buffer_position() as usize);
        format!("line {}", read.filter(|&byte| byte == b'\n').count() + 1)
    })?;
    let mut records = database.shelf.finish()?;
    for (record, ids) in records.iter_mut().zip(&database.ids) {
        database.tables.fill(&mut record.header, ids);
    }
    Ok((records, decoded.has_errors))
}

fn declared_charset(bytes: &[u8]) -> Option<Charset> {
    match Reader::from_reader(bytes).read_event().ok()? {
        Event::Decl(declaration) => Charset::named(&declaration.encoding()?.ok()?),
        _ => None,
    }
}

#[derive(Default)]
struct Database {
    tables: Tables,
    shelf: Shelf,
    /// For each game. They are looked up last, as the tables may come in any order.
    ids: Vec<Ids>,
}

type Id = Option<u32>;

#[derive(Default)]
struct Ids {
    rule: Id,
    tournament: Id,
    players: [Id; 2],
}

#[derive(Default)]
struct Tables {
    rules: HashMap<Id, String>,
    players: HashMap<Id, String>,
    /// The name and the first day.
    tournaments: HashMap<Id, [String; 2]>,
}

impl Database {
    fn read(&mut self, reader: &mut Reader<&[u8]>) -> Result<()> {
        let mut is_open = false;
        loop {
            match reader.read_event()? {
                Event::Start(element) if is(&element, "database") => is_open = true,
                Event::Start(_) if !is_open => bail!("it is XML, but not renju.net's database"),
                Event::Start(element) if is(&element, "game") => {
                    self.read_game(reader, &element)?
                }
                Event::Start(element) => {
                    self.shelf.count_note()?;
                    self.tables.read_row(&element)?;
                }
                Event::End(end) if end.name().0.eq_ignore_ascii_case(b"database") => {
                    is_open = false
                }
                Event::Eof if is_open => bail!("the database is cut short"),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn read_game(&mut self, reader: &mut Reader<&[u8]>, game: &BytesStart) -> Result<()> {
        let (mut names, mut info) = (String::new(), String::new());
        loop {
            match reader.read_event()? {
                Event::Start(child) => {
                    let content = reader.read_text(child.name())?;
                    ensure!(!is(&child, "game"), "there is a game inside a game");
                    if is(&child, "move") {
                        names.extend([&content, " "]);
                    } else if is(&child, "info") {
                        info += &unescape(content.trim());
                    }
                }
                Event::End(_) => break,
                Event::Eof => bail!("the database is cut short"),
                _ => {}
            }
        }
        let keys =
            ["id", "round", "alt", "swap", "bresult", "rule", "tournament", "black", "white"];
        let [id, round, alt, swap, result, references @ ..] = attributes(game, keys)?;
        // One damaged game must not close the whole database.
        let points = moves::parse_names(&names, NOTATION);
        let mut record = Record::from_points(Size::HOME, None, points.as_deref().unwrap_or(&[]));
        record.fault = points.err().map(|error| format!("{error:#}"));
        let facts = [
            ("Game ", id),
            ("Round ", round),
            ("Other fifth moves: ", alt),
            ("Swaps: ", swap),
            ("", info),
        ];
        let facts = facts.iter().filter(|(_, fact)| !fact.is_empty());
        record.header.summary = facts
            .map(|(title, fact)| [title, fact.as_str()].concat())
            .collect::<Vec<_>>()
            .join("\n");
        record.header.result = match result.parse::<f32>() {
            Ok(1.0) => Some(GameResult::new(Some(Colour::Black))),
            Ok(0.5) => Some(GameResult::new(None)),
            Ok(0.0) => Some(GameResult::new(Some(Colour::White))),
            _ => None,
        };
        let [rule, tournament, players @ ..] = references.map(|id| id.parse().ok());
        self.ids.push(Ids { rule, tournament, players });
        self.shelf.push(record)
    }
}

impl Tables {
    fn read_row(&mut self, row: &BytesStart) -> Result<()> {
        let [id, name, surname, start] = attributes(row, ["id", "name", "surname", "start"])?
            .map(|text| text.chars().take(MAX_NAME).collect::<String>());
        let Ok(id) = id.parse().map(Some) else { return Ok(()) };
        if is(row, "rule") {
            self.rules.insert(id, name);
        } else if is(row, "player") {
            self.players.insert(id, format!("{name} {surname}").trim().into());
        } else if is(row, "tournament") {
            self.tournaments.insert(id, [name, start]);
        }
        Ok(())
    }

    fn fill(&self, header: &mut Header, ids: &Ids) {
        header.players = ids.players.map(|id| self.players.get(&id).cloned().unwrap_or_default());
        [header.event, header.date] =
            self.tournaments.get(&ids.tournament).cloned().unwrap_or_default();
        if let Some(name) = self.rules.get(&ids.rule) {
            // The federation's Gomoku is won by exactly five.
            let is_gomoku = name.to_lowercase().contains("gomoku");
            header.rule = if is_gomoku { Some(Rule::Standard) } else { rule_named(name) };
            header.rule_name = name.clone();
        }
    }
}

fn is(element: &BytesStart, name: &str) -> bool {
    element.name().0.eq_ignore_ascii_case(name.as_bytes())
}

/// The value of each key, which is empty if the element lacks it.
fn attributes<const N: usize>(element: &BytesStart, keys: [&str; N]) -> Result<[String; N]> {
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
    escape::unescape(text).unwrap_or(text.into())
}
