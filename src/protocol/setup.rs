//! Builds positions from what managers say about them.

use anyhow::{Result, ensure};

use super::command::{Field, Pair};
use crate::{Colour, Point, Position, Rule, Size, Stone};

/// The position of a `BOARD` block, with the engine to move.
pub fn position(rule: Rule, size: Size, stones: &[(Point, Field)]) -> Result<Position> {
    let own = own_colour(stones);
    let mut position = Position::new(rule, size);
    position.set_mover(own);
    for &(point, field) in stones {
        let stone = match field {
            Field::Own => Stone::Live(own),
            Field::Opponent => Stone::Live(!own),
            Field::Dead => Stone::Dead,
        };
        check_empty(&position, point)?;
        position.place(point, stone)?;
    }
    Ok(position)
}

/// The fields name no colours and only renju promises their order, so the counts must tell.
fn own_colour(stones: &[(Point, Field)]) -> Colour {
    let count = |wanted| stones.iter().filter(|&&(_, field)| field == wanted).count();
    let is_white = match count(Field::Dead) {
        0 => count(Field::Opponent) > count(Field::Own),
        _ => stones.len() % 2 == 1,
    };
    if is_white { Colour::White } else { Colour::Black }
}

/// The position after the mover's stone on `point`.
pub fn after(mut position: Position, point: Point) -> Result<Position> {
    check_empty(&position, point)?;
    position.play(point)?;
    Ok(position)
}

/// The position without the stone on `point`.
pub fn before(mut position: Position, point: Point) -> Result<Position> {
    ensure!(position.stone(point).is_some(), "{} has no stone", Pair(point));
    position.take_back(point)?;
    Ok(position)
}

/// [`Position`] checks this too, but would not name the point as the manager did.
fn check_empty(position: &Position, point: Point) -> Result<()> {
    let size = position.size();
    ensure!(size.contains(point), "{} is off the {size} board", Pair(point));
    ensure!(position.is_empty(point), "{} is occupied", Pair(point));
    Ok(())
}
