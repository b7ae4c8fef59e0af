//! The rotations and reflections that keep a shape of stones, wherever it lies on the board.

use crate::{Point, Position, Size};

/// A place that may be off the board.
pub(super) type Offset = (i64, i64);

/// The eight images of an offset under rotation and reflection, always in the same order.
pub(super) fn turned((x, y): Offset) -> [Offset; 8] {
    [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)]
}

pub(super) fn offset(point: Point) -> Offset {
    (point.x() as i64, point.y() as i64)
}

/// The maps that take each stone to one of its colour. Their axes need not pass through the
/// centre, and the edge is ignored: renju's test for fifth moves that count as one.
pub(crate) struct ShapeSymmetry {
    size: Size,
    /// Which of the [`turned`] images, and the shift that follows it.
    maps: Vec<(usize, Offset)>,
}

impl ShapeSymmetry {
    pub fn of(position: &Position) -> Self {
        let (size, stones) = (position.size(), position.moves());
        let anchor = stones.first().copied().unwrap_or(size.centre());
        let keeps = |map: &(usize, Offset)| {
            let stone_at_image = |&at: &Point| position.stone(image(size, *map, at)?);
            stones.iter().all(|at| stone_at_image(at) == position.stone(*at))
        };
        // The first stone must land on some stone, which fixes the shift.
        let targets = if stones.is_empty() { &[anchor] } else { stones };
        let maps = turned(offset(anchor)).into_iter().enumerate().flat_map(|(turn, (x, y))| {
            targets.iter().map(move |&to| (turn, (offset(to).0 - x, offset(to).1 - y)))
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

fn image(size: Size, (turn, shift): (usize, Offset), point: Point) -> Option<Point> {
    let (x, y) = turned(offset(point))[turn];
    size.point(x + shift.0, y + shift.1)
}
