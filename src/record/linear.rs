//! A record for the formats that hold only one line of alternating turns.

use anyhow::{Context, Result};

use super::losses::Losses;
use super::tree::Record;
use super::{message, replay};
use crate::{Colour, Point, Position, Rule, Stone};

/// The main line's stones, black first. Fails if they are a diagram that no such order reaches.
pub fn points(record: &Record, losses: &mut Losses) -> Result<Vec<Point>> {
    let mut line = MainLine::of(record)?;
    // Passes after the last stone are usually an agreed draw, and need no stone.
    let closing_passes = line.turns.iter().rev().take_while(|turn| turn.is_none()).count();
    if closing_passes % 2 == 1 {
        line.end.set_mover(!line.end.mover());
    }
    let points = alternate(&line.end).into_iter().collect::<Option<_>>();
    let points = points.with_context(message::no_alternating_order)?;
    losses.add(message::lost_passes, line.turns.iter().filter(|turn| turn.is_none()).count());
    line.count_losses(record, losses);
    Ok(points)
}

/// The main line's stones and passes, black first. A diagram becomes such turns too.
pub fn turns(record: &Record, losses: &mut Losses) -> Result<Vec<Option<Point>>> {
    let line = MainLine::of(record)?;
    line.count_losses(record, losses);
    Ok(if line.is_diagram { alternate(&line.end) } else { line.turns })
}

struct MainLine {
    end: Position,
    turns: Vec<Option<Point>>,
    /// Whether the turns alone do not lead to the end.
    is_diagram: bool,
}

impl MainLine {
    fn of(record: &Record) -> Result<Self> {
        let mut end = Position::new(Rule::default(), record.header.size);
        let (line, mut turns, mut is_diagram) = (record.main_line(), Vec::new(), false);
        for (index, &node) in line.iter().enumerate() {
            let notes = record.notes(node);
            if !notes.setup.is_empty() {
                replay::set_up(&mut end, &notes.setup, record.next_mover(&line, index))?;
                is_diagram = true;
            }
            if let Some(played) = record.played(node) {
                is_diagram |= played.colour != end.mover();
                turns.push(played.point);
                if let Some(point) = played.point {
                    let placed = end.place(point, Stone::Live(played.colour)).ok();
                    placed
                        .with_context(|| message::at_move(turns.len()).because(message::taken()))?;
                }
                end.set_mover(!played.colour);
            }
            is_diagram |= notes.mover == Some(!end.mover());
            end.set_mover(notes.mover.unwrap_or(end.mover()));
        }
        Ok(Self { end, turns, is_diagram })
    }

    fn count_losses(&self, record: &Record, losses: &mut Losses) {
        losses.add(message::lost_variations, record.line_count() - 1);
        losses.add(message::lost_diagrams, self.is_diagram.into());
        losses.add_notes(message::lost_comments, record, |notes| !notes.comment.is_empty());
        losses.add_notes(message::lost_labels, record, |notes| !notes.labels.is_empty());
        losses.add_notes(message::lost_marks, record, |notes| !notes.other.is_empty());
        losses.add_details(&record.header);
    }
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
