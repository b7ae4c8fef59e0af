//! RenLib's .pos: the number of moves in a byte, then a byte for each, on 15x15.

use anyhow::{Context, Result, ensure};

use crate::record::message;
use crate::record::tree::Record;
use crate::{Point, Size};

pub fn parse(bytes: &[u8]) -> Result<Record> {
    let (&count, moves) = bytes.split_first().with_context(message::empty_file)?;
    ensure!(moves.len() == usize::from(count), message::wrong_count(count, moves.len()));
    let mut points = Vec::new();
    for (&byte, number) in moves.iter().zip(1..) {
        let point = Size::HOME.point((byte % 15).into(), (byte / 15).into());
        let point = point.filter(|point| !points.contains(point));
        points.push(point.with_context(|| message::at_move(number).because(message::taken()))?);
    }
    Ok(Record::from_points(Size::HOME, None, &points))
}

pub fn write(size: Size, points: &[Point]) -> Result<Vec<u8>> {
    ensure!(size == Size::HOME, message::not_15x15());
    let moves = points.iter().map(|point| 15 * point.y() + point.x());
    Ok([points.len()].into_iter().chain(moves).map(|number| number as u8).collect())
}
