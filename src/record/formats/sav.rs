//! Yixin-Board's .sav: the side twice, the number of moves, then `row column` for each, from 0.

use anyhow::{Context, Result, ensure};

use crate::record::text::{self, excerpt};
use crate::record::{NodeId, Record};
use crate::{Colour, Point, Size};

/// No move list starts with a lone number.
pub fn is_start(line: &str) -> bool {
    text::numbers::<1>(line).is_some()
}

pub fn parse(text: &str) -> Result<Record> {
    let mut lines = text::content_lines(text).filter(|(_, line)| text::fields(line).count() > 0);
    let mut lone_number = |what: &str| {
        let (number, line) =
            lines.next().with_context(|| format!("the file ends before {what}"))?;
        let value = text::numbers(line).and_then(|[value]| usize::try_from(value).ok());
        value.with_context(|| format!("line {number}: expected {what}, not {}", excerpt(line)))
    };
    let sides =
        [lone_number("the side of a .sav board")?, lone_number("the side of a .sav board")?];
    ensure!(sides[0] == sides[1], "a .sav board is square, not {} by {}", sides[0], sides[1]);
    let (size, count) = (Size::square(sides[0])?, lone_number("the number of moves")?);
    ensure!(count <= size.area(), "more moves than the board has points");

    let (mut record, mut node) = (Record::new(size, None), NodeId::ROOT);
    for (index, (number, line)) in lines.by_ref().take(count).enumerate() {
        let point = text::numbers(line).and_then(|[row, column]| size.point(column, row));
        let point = point.with_context(|| {
            format!("line {number}: {} is no point of the {size} board", excerpt(line))
        })?;
        node = record.add_line(node, Colour::BOTH[index % 2], &[point]);
        record.set_file_line(node, number);
    }
    let held = record.nodes().len() - 1 + lines.count();
    ensure!(held == count, "it announces {count} moves and holds {held}");
    Ok(record)
}

pub fn write(size: Size, points: &[Point]) -> Result<String> {
    ensure!(size.width() == size.height(), "its board is not square");
    let moves: String =
        points.iter().map(|point| format!("{} {}\n", point.y(), point.x())).collect();
    Ok(format!("{0}\n{0}\n{1}\n{moves}", size.width(), points.len()))
}
