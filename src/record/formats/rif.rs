//! renju.net's database: XML with tables of rules, players and tournaments, and then the games.

use std::collections::HashMap;

use anyhow::{Result, bail};
use quick_xml::events::{BytesStart, Event};

use super::moves;
use super::xml::{self, Reader, attributes, is};
use crate::record::header::{GameResult, Header, rule_named};
use crate::record::limits::{Collector, Sink};
use crate::record::message;
use crate::record::tree::Record;
use crate::{Colour, Notation, Rows, Rule, Size};

const NOTATION: Notation = Notation { rows: Rows::Bottom, size: Size::HOME };
/// Every game gets a copy of the names that it refers to, so a name must be short.
const MAX_NAME: usize = 200;

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let mut database = Database::default();
    xml::read(text, |reader| database.read(reader))?;
    let mut records = database.collector.finish()?;
    for (record, ids) in records.iter_mut().zip(&database.ids) {
        database.tables.fill(&mut record.header, ids);
    }
    Ok(records)
}

/// Passes on each game. The text is read twice, first for its tables.
pub fn stream(text: &str, take: Sink) -> Result<()> {
    let read = |sink: Sink| {
        let mut database =
            Database { collector: Collector::passing_to(sink), ..Default::default() };
        xml::read(text, |reader| database.read(reader))?;
        database.collector.finish().map(|_| (database.tables, database.ids))
    };
    let (tables, ids) = read(&mut |_| Ok(()))?;
    let mut ids = ids.iter();
    read(&mut |mut record| {
        ids.next().inspect(|ids| tables.fill(&mut record.header, ids));
        take(record)
    })
    .map(drop)
}

#[derive(Default)]
struct Database<'a> {
    tables: Tables,
    collector: Collector<'a>,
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
    /// The opening rule's name, and the rule that it is played with.
    rules: HashMap<Id, (String, Option<Rule>)>,
    players: HashMap<Id, String>,
    /// The name and the first day.
    tournaments: HashMap<Id, [String; 2]>,
}

impl Database<'_> {
    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        let mut is_open = false;
        loop {
            match reader.read_event()? {
                Event::Start(element) if is(&element, "database") => is_open = true,
                Event::Start(_) if !is_open => bail!(message::unknown_xml()),
                Event::Start(element) if is(&element, "game") => {
                    self.read_game(reader, &element)?
                }
                Event::Start(element) => {
                    self.collector.count_note()?;
                    self.tables.read_row(&element)?;
                }
                Event::End(end) if end.name().0.eq_ignore_ascii_case(b"database") => {
                    is_open = false
                }
                Event::Eof if is_open => bail!(message::cut_short()),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn read_game(&mut self, reader: &mut Reader, game: &BytesStart) -> Result<()> {
        let [names, info] = xml::children(reader, ["move", "info"])?;
        let keys =
            ["id", "round", "alt", "swap", "bresult", "rule", "tournament", "black", "white"];
        let [id, round, alt, swap, result, references @ ..] = attributes(game, keys)?;
        let mut record = match moves::parse_turns(&names, NOTATION) {
            Ok(turns) => Record::from_turns(Size::HOME, None, &turns),
            Err(error) => Record::new(Size::HOME, None).damaged(&error),
        };
        record.header.set_summary(&[
            ("Game ", &id),
            ("Round ", &round),
            ("Other fifth moves: ", &alt),
            ("Swaps: ", &swap),
            ("", &info),
        ]);
        record.header.result = match result.parse::<f32>() {
            Ok(1.0) => Some(GameResult::new(Some(Colour::Black))),
            Ok(0.5) => Some(GameResult::new(None)),
            Ok(0.0) => Some(GameResult::new(Some(Colour::White))),
            _ => None,
        };
        let [rule, tournament, players @ ..] = references.map(|id| id.parse().ok());
        self.ids.push(Ids { rule, tournament, players });
        self.collector.push(record)
    }
}

impl Tables {
    fn read_row(&mut self, row: &BytesStart) -> Result<()> {
        let keys = ["id", "name", "surname", "start", "category"];
        let [id, name, surname, start, category] =
            attributes(row, keys)?.map(|text| text.chars().take(MAX_NAME).collect::<String>());
        let Ok(id) = id.parse().map(Some) else { return Ok(()) };
        if is(row, "rule") {
            // The federation's Gomoku is won by exactly five. Its first category is renju.
            let gomoku = name.to_lowercase().contains("gomoku").then_some(Rule::Standard);
            let rule = gomoku.or(rule_named(&name)).or((category == "1").then_some(Rule::Renju));
            self.rules.insert(id, (name, rule));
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
        (header.rule_name, header.rule) = self.rules.get(&ids.rule).cloned().unwrap_or_default();
    }
}
