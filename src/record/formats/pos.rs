//! RenLib's .pos: the number of moves in a byte, then a byte for each, on 15x15.

use anyhow::{Context, Result, ensure};

use crate::record::Record;
use crate::{Point, Size};

pub fn parse(bytes: &[u8]) -> Result<Record> {
    let (&count, moves) = bytes.split_first().context("the file is empty")?;
    ensure!(
        moves.len() == usize::from(count),
        "it announces {count} moves and holds {}",
        moves.len()
    );
    let mut points = Vec::new();
    for (&byte, number) in moves.iter().zip(1..) {
        let point = Size::HOME.point((byte % 15).into(), (byte / 15).into());
        let point = point.filter(|point| !points.contains(point));
        points.push(point.with_context(|| format!("move {number} is on no free point"))?);
    }
    Ok(Record::from_points(Size::HOME, None, &points))
}

pub fn write(size: Size, points: &[Point]) -> Result<Vec<u8>> {
    ensure!(size == Size::HOME, "its board is not 15x15");
    let moves = points.iter().map(|point| 15 * point.y() + point.x());
    Ok([points.len()].into_iter().chain(moves).map(|number| number as u8).collect())
}
