//! Writing a library.

use anyhow::{Result, ensure};

use super::{END_OF_TITLE, HEADER_LENGTH, HOTSPOT, MAX_DEPTH, NO_POINT, SIGNATURE, VERSION, flag};
use crate::record::formats::sgf::JUDGEMENT;
use crate::record::losses::Losses;
use crate::record::text::Charset;
use crate::record::tree::{NodeId, Notes, Record};
use crate::record::{linear, message, replay};
use crate::{Colour, Move, Point, Position, Rule, Size};

/// Records gathered into one tree, in which every node is a move and colours alternate.
pub struct Library {
    tree: Record,
    /// Whether games that start alike share their nodes.
    merges: bool,
}

/// A node of the library, and the number of moves up to it.
type Place = (NodeId, usize);

impl Library {
    pub fn new(merges: bool) -> Self {
        Self { tree: Record::new(Size::HOME, None), merges }
    }

    /// Adds a record. A diagram becomes moves, and a side that has run out of stones passes.
    pub fn add(&mut self, record: &Record, losses: &mut Losses) -> Result<()> {
        ensure!(record.header.size == Size::HOME, message::not_15x15());
        let mut start = Position::new(Rule::default(), Size::HOME);
        let setup = &record.notes(NodeId::ROOT).setup;
        if !setup.is_empty() {
            replay::set_up(&mut start, setup, record.next_mover(&[NodeId::ROOT], 0))?;
            losses.add(message::lost_diagrams, 1);
        }
        let turns = linear::alternate(&start).into_iter();
        let start = turns.fold((NodeId::ROOT, 0), |place, point| self.step(place, point));
        let mut waiting = vec![(NodeId::ROOT, start)];
        while let Some((node, before)) = waiting.pop() {
            waiting.extend(record.next_sibling(node).map(|sibling| (sibling, before)));
            let notes = record.notes(node);
            // A node can take a pass, a move and another pass.
            if (node != NodeId::ROOT && !notes.setup.is_empty()) || before.1 + 3 > MAX_DEPTH {
                losses.add(message::lost_lines, 1);
                continue;
            }
            let mut place = before;
            if let Some(Move { colour, point }) = record.played(node) {
                place = self.give_turn(place, colour);
                place = self.step(place, point);
            }
            place = notes.mover.map_or(place, |mover| self.give_turn(place, mover));
            self.copy_notes(notes, place.0, losses);
            waiting.extend(record.first_child(node).map(|child| (child, place)));
        }
        losses.add_details(&record.header);
        losses.add(message::lost_rules, (record.header.rule != Some(Rule::Renju)).into());
        losses.add_players_and_result(&record.header);
        losses.add_times(record);
        Ok(())
    }

    fn step(&mut self, (node, depth): Place, point: Option<Point>) -> Place {
        let played = Move { colour: Colour::BOTH[depth % 2], point };
        let is_same = |&child: &NodeId| self.tree.played(child) == Some(played);
        let known = self.merges.then(|| self.tree.children(node).find(is_same)).flatten();
        (known.unwrap_or_else(|| self.tree.add(node, played)), depth + 1)
    }

    fn give_turn(&mut self, place: Place, colour: Colour) -> Place {
        if Colour::BOTH[place.1 % 2] == colour { place } else { self.step(place, None) }
    }

    fn copy_notes(&mut self, notes: &Notes, node: NodeId, losses: &mut Losses) {
        if *notes != Notes::default() {
            let marks = notes.other.iter().filter(|(name, _)| name == HOTSPOT);
            let lost = notes.other.iter().filter(|(name, _)| name != HOTSPOT && name != JUDGEMENT);
            losses.add(message::lost_marks, lost.count());
            let copy = self.tree.notes_mut(node);
            if copy.comment != notes.comment {
                copy.add_comment(&notes.comment);
            }
            copy.labels.extend_from_slice(&notes.labels);
            copy.other.extend(marks.cloned());
        }
    }

    /// The file. Fails if the character set lacks a character of its texts.
    pub fn finish(self, charset: Charset, losses: &mut Losses) -> Result<Vec<u8>> {
        let tree = &self.tree;
        let mut bytes = [SIGNATURE, &[VERSION, 0]].concat();
        bytes.resize(HEADER_LENGTH, 0xff);
        let mut unwritten_labels: usize = tree.all_notes().map(|notes| notes.labels.len()).sum();
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((node, parent)) = waiting.pop() {
            let (sibling, child) = (tree.next_sibling(node), tree.first_child(node));
            waiting.extend(sibling.map(|sibling| (sibling, parent)));
            waiting.extend(child.map(|child| (child, node)));
            if node == NodeId::ROOT && !self.needs_root() {
                continue;
            }
            let (notes, point) = (tree.notes(node), self.point(node));
            let label = tree.notes(parent).labels.iter().find(|(at, _)| Some(*at) == point);
            let flags = [
                (sibling.is_some(), flag::HAS_SIBLING),
                (child.is_none(), flag::IS_LEAF),
                (!notes.other.is_empty(), flag::MARKED),
                (!notes.comment.is_empty(), flag::COMMENT),
                (label.is_some(), flag::EXTENDED),
            ];
            bytes.push(point.map_or(NO_POINT, |point| (16 * point.y() + point.x() + 1) as u8));
            bytes.push(flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum());
            if label.is_some() {
                bytes.extend([0, flag::LABEL]);
            }
            if !notes.comment.is_empty() {
                let comment = notes.comment.replacen('\n', END_OF_TITLE, 1).replace('\n', "\r\n");
                write_text(&mut bytes, &comment, charset)?;
            }
            if let Some((_, label)) = label {
                write_text(&mut bytes, label, charset)?;
                unwritten_labels = unwritten_labels.saturating_sub(1);
            }
        }
        losses.add(message::lost_free_labels, unwritten_labels);
        Ok(bytes)
    }

    fn point(&self, node: NodeId) -> Option<Point> {
        self.tree.played(node)?.point
    }

    /// RenLib takes the first node without a point for the empty root, wherever it is. So the
    /// root is written if there is a pass, and otherwise only to hold notes.
    fn needs_root(&self) -> bool {
        let notes = self.tree.notes(NodeId::ROOT);
        let has_pass = self.tree.nodes().skip(1).any(|node| self.point(node).is_none());
        has_pass
            || self.tree.nodes().len() == 1
            || !notes.comment.is_empty()
            || !notes.other.is_empty()
    }
}

fn write_text(bytes: &mut Vec<u8>, text: &str, charset: Charset) -> Result<()> {
    bytes.extend(charset.encode(text)?.iter().filter(|&&byte| byte != 0));
    bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
    Ok(())
}
