//! Yixin-Board's .sav: the side twice, the number of moves, then `row column` for each, from 0.

use anyhow::{Context, Result, ensure};

use crate::record::message;
use crate::record::text::{self, excerpt};
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Point, Size};

/// No move list starts with a lone number, and a hex code is longer.
pub fn is_start(line: &str) -> bool {
    text::numbers::<1>(line).is_some_and(|[side]| side < 100)
}

pub fn parse(text: &str) -> Result<Record> {
    let mut lines = text::content_lines(text);
    let mut lone_number = || {
        let (number, line) = lines.next().with_context(message::cut_short)?;
        let value = text::numbers(line).and_then(|[value]| usize::try_from(value).ok());
        value.with_context(|| {
            message::at_line(number).because(message::not_a_sav_number(excerpt(line)))
        })
    };
    let [width, height, count] = [lone_number()?, lone_number()?, lone_number()?];
    ensure!(width == height, message::not_square());
    let size = text::board(width, height)?;
    ensure!(count <= size.area(), message::too_many_moves());

    let (mut record, mut node) = (Record::new(size, None), NodeId::ROOT);
    for (index, (number, line)) in lines.by_ref().take(count).enumerate() {
        let point = text::numbers(line).and_then(|[row, column]| size.point(column, row));
        let point = point.with_context(|| {
            message::at_line(number).because(message::not_a_point(excerpt(line), size))
        })?;
        node = record.add_line(node, Colour::BOTH[index % 2], &[point]);
        record.set_file_line(node, number);
    }
    let held = record.nodes().len() - 1 + lines.count();
    ensure!(held == count, message::wrong_count(count, held));
    Ok(record)
}

pub fn write(size: Size, points: &[Point]) -> Result<String> {
    ensure!(size.width() == size.height(), message::not_square());
    let moves: String =
        points.iter().map(|point| format!("{} {}\n", point.y(), point.x())).collect();
    Ok(format!("{0}\n{0}\n{1}\n{moves}", size.width(), points.len()))
}
