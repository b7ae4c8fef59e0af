//! lfz084's puzzle collections: JSON with default settings and a list of diagrams.

use anyhow::{Error, Result, ensure};
use serde::Deserialize;

use super::moves;
use crate::engine::solver::Kind;
use crate::record::format::Format;
use crate::record::limits::{self, Collector};
use crate::record::message::{self, Within};
use crate::record::task::Task;
use crate::record::text;
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Notation, Point, Rows, Rule, Size};

/// Even a smaller board's points are named as those in the top left of this one.
const NOTATION: Notation = Notation { rows: Rows::Bottom, size: Size::HOME };
/// Stands for a turn without a stone.
const FILLER: &str = "a0";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    #[serde(default, alias = "defaultsettings")]
    default_settings: Entry,
    puzzles: Vec<Box<serde_json::value::RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    title: Option<String>,
    comment: Option<String>,
    size: Option<usize>,
    rule: Option<u32>,
    side: Option<u32>,
    mode: Option<u32>,
    stones: Option<String>,
    #[serde(alias = "blackstones")]
    black_stones: Option<String>,
    #[serde(alias = "whitestones")]
    white_stones: Option<String>,
    labels: Option<Vec<String>>,
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let file: File =
        serde_json::from_str(text).map_err(Error::from).within(message::not_puzzles)?;
    let defaults = &file.default_settings;
    let texts = [
        &defaults.title,
        &defaults.comment,
        &defaults.stones,
        &defaults.black_stones,
        &defaults.white_stones,
    ];
    let copied = texts.into_iter().flatten().map(String::len).sum::<usize>();
    // Each puzzle gets a copy of the defaults.
    limits::check_length(copied.saturating_mul(file.puzzles.len()), Format::Puzzles)?;

    let mut collector = Collector::default();
    for (entry, number) in file.puzzles.iter().zip(1..) {
        let entry = serde_json::from_str(entry.get()).map_err(Into::into);
        let record = entry.and_then(|entry| to_record(&entry, defaults));
        let stones = record.as_ref().map_or(0, |record| record.notes(NodeId::ROOT).setup.len());
        collector.count_stones(stones)?;
        collector.push_outcome(record.within(|| message::in_puzzle(number)))?;
    }
    collector.finish()
}

fn to_record(entry: &Entry, defaults: &Entry) -> Result<Record> {
    let number = |field: fn(&Entry) -> Option<u32>| field(entry).or(field(defaults));
    let text = |field: fn(&Entry) -> &Option<String>| {
        field(entry).as_ref().or(field(defaults).as_ref()).cloned().unwrap_or_default()
    };
    let size =
        entry.size.or(defaults.size).map_or(Ok(Size::HOME), |side| text::board(side, side))?;
    let mut record = Record::new(size, None);
    match number(|entry| entry.rule) {
        Some(2) => record.header.rule = Some(Rule::Renju),
        Some(other) => record.header.rule_name = format!("number {other}"),
        None => {}
    }
    record.header.event = text(|entry| &entry.title);
    if let Some((summary, task)) = number(|entry| entry.mode).and_then(task) {
        record.header.summary = summary;
        record.set_task(task, None);
    }

    let turns = alternating(&text(|entry| &entry.stones))?;
    let unordered = [text(|entry| &entry.black_stones), text(|entry| &entry.white_stones)];
    let side = number(|entry| entry.side);
    let mover = side.and_then(|side| Colour::BOTH.get((side as usize).checked_sub(1)?).copied());
    if let (Some(side), None) = (side, mover) {
        record.remarks.push(message::no_side(side));
    }
    let mut setup = turns;
    for colour in Colour::BOTH {
        setup.extend(
            moves::parse_names(&unordered[colour], NOTATION)?
                .into_iter()
                .map(|point| (point, colour)),
        );
    }
    record.set_stones(&setup, mover, NOTATION)?;
    if setup.is_empty() {
        record.remarks.push(message::cover_page());
    }
    let notes = record.notes_mut(NodeId::ROOT);
    notes.comment = text(|entry| &entry.comment);
    let label = |label: &String| {
        let (name, text) = label.split_once(',')?;
        Some((NOTATION.parse(name).ok().filter(|&point| size.contains(point))?, text.to_owned()))
    };
    notes.labels = entry.labels.iter().flatten().filter_map(label).take(size.area()).collect();
    Ok(record)
}

/// Stones whose colours alternate. Their order need not be that of play.
fn alternating(names: &str) -> Result<Vec<(Point, Colour)>> {
    let (mut stones, mut colour) = (Vec::new(), Colour::Black);
    for run in names.to_ascii_lowercase().split(FILLER) {
        for point in moves::parse_names(run, NOTATION)? {
            stones.push((point, colour));
            colour = !colour;
        }
        ensure!(stones.len() <= NOTATION.size.area(), message::too_many_moves());
        colour = !colour;
    }
    Ok(stones)
}

/// What a mode asks, in words and as a task.
fn task(mode: u32) -> Option<(String, Task)> {
    let win = |by, within| Task::Win { by, within };
    Some(match mode {
        0 => (String::new(), Task::Other),
        32 => ("Win by VCF".into(), win(Kind::Fours, None)),
        64 => ("Win by VCT".into(), win(Kind::Threats, None)),
        // It counts the moves up to the four-three, and not all of them, so it sets no exact limit.
        67 => ("Win in three".into(), win(Kind::Threats, None)),
        96 => (String::new(), win(Kind::Any, None)),
        161..192 => {
            let stones = mode as usize - 160;
            (format!("Win within {stones} stones"), win(Kind::Any, Some(stones)))
        }
        192.. => ("Mark the points".into(), Task::Other),
        _ => return None,
    })
}
