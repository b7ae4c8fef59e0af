//! The commands that give an engine a position.

use crate::{Point, Position, Stone};

pub fn coordinates(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// The lines that ask for a move in this position.
pub fn board(position: &Position) -> Vec<String> {
    block("BOARD", position.moves(), |point| {
        let is_own = position.stone(point) == Some(Stone::Live(position.mover()));
        format!("{},{}", coordinates(point), if is_own { 1 } else { 2 })
    })
}

/// A command, a line for each point, and DONE.
pub fn block(command: &str, points: &[Point], line: impl Fn(Point) -> String) -> Vec<String> {
    let stones = points.iter().copied().map(line);
    [command.into()].into_iter().chain(stones).chain(["DONE".into()]).collect()
}
