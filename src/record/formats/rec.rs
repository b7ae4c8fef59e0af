//! Gomotur's .rec: two names, `x,y,ms` for each move counted from 0, and perhaps a lone number.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::record::message;
use crate::record::text::{self, excerpt};
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Size};

/// The board is not stored. Piskvork takes one of at least this side.
const SIDE: usize = 20;

/// Whether the text has two names and then a move, which no move list can be taken for.
pub fn is_rec(text: &str) -> bool {
    let is_move = |(_, line): (_, &str)| text::numbers::<3>(line).is_some();
    lines(text).take(3).position(is_move) == Some(2)
}

/// A name may hold any character, so only whole lines are comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let says_something = |line: &str| text::fields(line).next().is_some() && !line.starts_with('#');
    text::lines(text).filter(move |(_, line)| says_something(line))
}

pub fn parse(text: &str, size: Option<Size>) -> Result<Record> {
    let mut lines = lines(text).peekable();
    let players = [(); 2].map(|()| lines.next().map_or(String::new(), |(_, name)| name.into()));
    let board = size.unwrap_or(Size::square(Size::MAX_SIDE)?);
    let (mut record, mut node, mut side) = (Record::new(board, None), NodeId::ROOT, SIDE);
    for index in 0.. {
        let Some((number, line)) = lines.next() else { break };
        if text::numbers::<1>(line).is_some() && lines.peek().is_none() {
            break;
        }
        ensure!(index < board.area(), message::at_line(number).because(message::too_many_moves()));
        let played = text::numbers(line).and_then(|[x, y, ms]| Some((board.point(x, y)?, ms)));
        let (point, ms) = played.with_context(|| {
            message::at_line(number).because(message::not_a_point(excerpt(line), board))
        })?;
        node = record.add_line(node, Colour::BOTH[index % 2], &[point]);
        record.set_file_line(node, number);
        record.notes_mut(node).time = Duration::from_millis(ms.try_into().unwrap_or(0));
        side = side.max(point.x().max(point.y()) + 1);
    }
    record.header.size = size.unwrap_or(Size::square(side)?);
    record.header.players = players;
    Ok(record)
}
