//! A record for the formats that hold only one line of alternating stones.

use anyhow::{Context, Result};

use super::losses::Losses;
use super::{Record, replay};
use crate::{Colour, Point, Position, Rule, Stone};

/// The main line's stones, black first. Fails if they are a diagram that no such order reaches.
pub fn points(record: &Record, losses: &mut Losses) -> Result<Vec<Point>> {
    let mut position = Position::new(Rule::default(), record.header.size);
    let (line, mut passes) = (record.main_line(), 0);
    let mut is_reordered = false;
    for (index, &node) in line.iter().enumerate() {
        let notes = record.notes(node);
        if !notes.setup.is_empty() {
            replay::set_up(&mut position, &notes.setup, record.next_mover(&line, index))?;
            is_reordered = true;
        }
        match record.played(node).map(|played| (played.colour, played.point)) {
            Some((colour, Some(point))) => {
                is_reordered |= colour != position.mover();
                let placed = position.place(point, Stone::Live(colour));
                placed.ok().context("a move is on no free point")?;
                position.set_mover(!colour);
            }
            Some((_, None)) => passes += 1,
            None => {}
        }
        position.set_mover(notes.mover.unwrap_or(position.mover()));
    }
    let points = alternate(&position).into_iter().collect::<Option<_>>();
    let points = points.context("its stones and its mover fit no order of alternating moves")?;
    losses.add("variations", record.line_count() - 1);
    losses.add("passes", passes);
    losses.add("diagrams, whose stones became moves", is_reordered.into());
    losses.add_notes("comments", record, |notes| !notes.comment.is_empty());
    losses.add_notes("labels", record, |notes| !notes.labels.is_empty());
    losses.add_notes("marks and other properties", record, |notes| !notes.other.is_empty());
    losses.add_details(&record.header);
    Ok(points)
}

impl Record {
    /// The main line's stones as moves, black first. Fails for a diagram that no such moves reach.
    pub fn alternating_points(&self) -> Result<Vec<Point>> {
        self.check_whole()?;
        points(self, &mut Losses::default())
    }
}

/// Turns from black's first to the mover's next, in which a side that has no stone left passes.
pub fn alternate(position: &Position) -> Vec<Option<Point>> {
    let mut stones = Colour::BOTH.map(|colour| position.stones(colour).into_iter());
    let (mut turns, mut colour) = (Vec::new(), Colour::Black);
    while stones.iter().any(|left| left.len() > 0) || colour != position.mover() {
        turns.push(stones[colour].next());
        colour = !colour;
    }
    turns
}
