//! Reading a library.

use anyhow::{Context, Result, ensure};

use super::{END_OF_TITLE, HEADER_LENGTH, HOTSPOT, MAX_DEPTH, NO_POINT, SIGNATURE, VERSION, flag};
use crate::record::limits::{Collector, Sink};
use crate::record::message::{self, Within};
use crate::record::text::Charset;
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Move, Point, Rule, Size};

/// The moves in each part of a library that is passed on.
const PART_NODES: usize = 50_000;

pub fn parse(bytes: &[u8], charset: Charset) -> Result<Record> {
    read(bytes, charset, Collector::default()).map(|reader| reader.record)
}

/// Passes the library on in parts, each of which starts with the line that leads to its moves.
pub fn stream(bytes: &[u8], charset: Charset, take: Sink) -> Result<()> {
    let Reader { record, mut collector, .. } = read(bytes, charset, Collector::passing_to(take))?;
    collector.push(record)
}

/// A library names no rule, and RenLib's is renju.
fn read<'a, 'b>(
    bytes: &'a [u8],
    charset: Charset,
    collector: Collector<'b>,
) -> Result<Reader<'a, 'b>> {
    let mut body = bytes;
    if bytes.starts_with(SIGNATURE) {
        body = bytes.get(HEADER_LENGTH..).with_context(message::cut_short)?;
        let version = bytes[SIGNATURE.len()];
        ensure!(version <= VERSION, message::newer_library(version, VERSION));
    }
    let record = Record::new(Size::HOME, Some(Rule::Renju));
    let mut reader = Reader { rest: body, record, collector, charset };
    reader.tree().within(|| message::at_byte(bytes.len() - reader.rest.len()))?;
    Ok(reader)
}

struct Reader<'a, 'b> {
    rest: &'a [u8],
    record: Record,
    collector: Collector<'b>,
    charset: Charset,
}

/// A node, and the number of moves up to it.
type Place = (NodeId, usize);

impl Reader<'_, '_> {
    fn tree(&mut self) -> Result<()> {
        let (mut parent, mut forks) = ((NodeId::ROOT, 0), Vec::new());
        let mut is_first = true;
        // RenLib's Extract Branch leaves flags that promise more nodes than it writes.
        while !self.rest.is_empty() {
            let [point, flags] = self.pair()?;
            let place = if is_first && point == NO_POINT {
                parent
            } else {
                self.add(parent, point, flags)?
            };
            is_first = false;
            self.read_notes(parent.0, place.0, point, flags)?;
            if flags & flag::HAS_SIBLING != 0 {
                forks.push(parent);
                ensure!(forks.len() <= MAX_DEPTH, message::too_deep(MAX_DEPTH));
            }
            let next = if flags & flag::IS_LEAF == 0 { Some(place) } else { forks.pop() };
            let Some(next) = next else {
                ensure!(self.rest.is_empty(), message::after_the_tree());
                return Ok(());
            };
            parent = next;
            if self.collector.passes_on() && self.record.nodes().len() > PART_NODES {
                let line = self.start_part(parent.0)?;
                forks.iter_mut().chain([&mut parent]).for_each(|place| place.0 = line[place.1]);
            }
        }
        self.record.remarks.extend((!is_first).then(message::open_branches));
        Ok(())
    }

    /// Passes on the record, and starts one with the line to this node. It gives that line.
    fn start_part(&mut self, end: NodeId) -> Result<Vec<NodeId>> {
        // The nodes were added depth first, so the way to one is by the last child before it.
        let towards = |&node: &NodeId| self.record.children(node).filter(|&it| it <= end).last();
        let line = std::iter::successors(Some(NodeId::ROOT), towards);
        let turns = Vec::from_iter(line.filter_map(|node| Some(self.record.played(node)?.point)));
        let next = Record::from_turns(Size::HOME, Some(Rule::Renju), &turns);
        self.collector.push(std::mem::replace(&mut self.record, next))?;
        Ok(self.record.main_line())
    }

    fn add(&mut self, (parent, depth): Place, point: u8, flags: u8) -> Result<Place> {
        // Such a node is there only to put a label on the board.
        if flags & flag::NOT_A_MOVE != 0 {
            return Ok((parent, depth));
        }
        ensure!(depth < MAX_DEPTH, message::too_long(MAX_DEPTH));
        self.collector.check(&self.record)?;
        let played = Move { colour: Colour::BOTH[depth % 2], point: parse_point(point)? };
        Ok((self.record.add(parent, played), depth + 1))
    }

    fn read_notes(&mut self, parent: NodeId, node: NodeId, point: u8, flags: u8) -> Result<()> {
        let has_label = flags & flag::EXTENDED != 0 && self.pair()?[1] & flag::LABEL != 0;
        if flags & (flag::COMMENT | flag::OLD_COMMENT) != 0 {
            let text = if flags & flag::COMMENT != 0 { self.text()? } else { self.old_text()? };
            let comment = text.trim_start_matches(END_OF_TITLE).replace(END_OF_TITLE, "\n");
            self.record.notes_mut(node).add_comment(&comment);
        }
        // A label names the move while it is still to be played.
        if has_label && let (label, Some(point)) = (self.text()?, parse_point(point)?) {
            self.record.notes_mut(parent).labels.push((point, label));
        }
        if flags & flag::MARKED != 0 {
            self.collector.count_note()?;
            self.record.notes_mut(node).other = vec![(HOTSPOT.into(), "1".into())];
        }
        Ok(())
    }

    fn pair(&mut self) -> Result<[u8; 2]> {
        let (pair, rest) = self.rest.split_first_chunk().with_context(message::cut_short)?;
        self.rest = rest;
        Ok(*pair)
    }

    /// Whole pairs, up to the first that holds a byte which ends a text.
    fn pairs_until(&mut self, is_end: fn(u8) -> bool) -> Result<Vec<u8>> {
        self.collector.count_note()?;
        let mut bytes = Vec::new();
        loop {
            let pair = self.pair()?;
            bytes.extend(pair);
            if pair.into_iter().any(is_end) {
                return Ok(bytes);
            }
        }
    }

    fn text(&mut self) -> Result<String> {
        let bytes = self.pairs_until(|byte| byte == 0)?;
        let decoded =
            self.charset.decode_part(bytes.split(|&byte| byte == 0).next().unwrap_or(&[]));
        self.record.invalid_in = self.record.invalid_in.or(decoded.invalid_in);
        Ok(decoded.text.into())
    }

    /// ASCII, in which the top bit marks the end.
    fn old_text(&mut self) -> Result<String> {
        let bytes = self.pairs_until(|byte| !byte.is_ascii())?;
        Ok(bytes.iter().map(|byte| char::from(byte & 0x7f)).filter(|&c| c != '\0').collect())
    }
}

fn parse_point(byte: u8) -> Result<Option<Point>> {
    let point = Size::HOME.point(i64::from(byte % 16) - 1, (byte / 16).into());
    ensure!(
        point.is_some() || byte == NO_POINT,
        message::not_a_point(format!("{byte:#04x}"), Size::HOME)
    );
    Ok(point)
}
