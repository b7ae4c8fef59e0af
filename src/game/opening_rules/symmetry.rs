//! The rotations and reflections that keep a shape of stones, wherever it lies on the board.

use crate::game::Symmetry;
use crate::{Point, Position, Size};

/// A place that may be off the board.
pub(super) type Offset = (i64, i64);

pub(super) fn offset(point: Point) -> Offset {
    (point.x() as i64, point.y() as i64)
}

/// The maps that take each stone to one of its colour. Their axes need not pass through the
/// centre, and the edge is ignored: renju's test for fifth moves that count as one.
pub(crate) struct ShapeSymmetry {
    size: Size,
    /// Each symmetry, and the shift that follows it.
    maps: Vec<(Symmetry, Offset)>,
}

impl ShapeSymmetry {
    pub fn of(position: &Position) -> Self {
        let (size, stones) = (position.size(), position.moves());
        let anchor = stones.first().copied().unwrap_or(size.centre());
        let keeps = |map: &(Symmetry, Offset)| {
            let stone_at_image = |&at: &Point| position.stone(image(size, *map, at)?);
            stones.iter().all(|at| stone_at_image(at) == position.stone(*at))
        };
        // The first stone must land on some stone, which fixes the shift.
        let targets = if stones.is_empty() { &[anchor] } else { stones };
        let maps = Symmetry::eight().flat_map(|symmetry| {
            let (x, y) = symmetry.turn(offset(anchor));
            targets.iter().map(move |&to| (symmetry, (offset(to).0 - x, offset(to).1 - y)))
        });
        Self { size, maps: maps.filter(keeps).collect() }
    }

    /// The points on the board that count as this one, itself included.
    pub fn images(&self, point: Point) -> Vec<Point> {
        self.maps.iter().filter_map(|&map| image(self.size, map, point)).collect()
    }

    #[cfg(test)]
    pub(super) fn count(&self) -> usize {
        self.maps.len()
    }
}

fn image(size: Size, (symmetry, shift): (Symmetry, Offset), point: Point) -> Option<Point> {
    let (x, y) = symmetry.turn(offset(point));
    size.point(x + shift.0, y + shift.1)
}
