//! The rotations and reflections of a board.

use super::{Point, Size};

/// Swaps the axes or not, and then reverses neither, either or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    swaps_axes: bool,
    reverses: [bool; 2],
}

impl Symmetry {
    /// The eight of a square board, or the four of any other. The first moves nothing.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(|bits| Self {
            swaps_axes: bits & 4 != 0,
            reverses: [bits & 1 != 0, bits & 2 != 0],
        })
    }

    /// The one that undoes this one.
    pub fn inverse(self) -> Self {
        let [x, y] = self.reverses;
        Self { reverses: if self.swaps_axes { [y, x] } else { [x, y] }, ..self }
    }

    /// Where a point goes. One that is off the board stays where it is.
    pub fn image(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let (x, y) = if self.swaps_axes { (point.y(), point.x()) } else { (point.x(), point.y()) };
        let x = if self.reverses[0] { size.width() - 1 - x } else { x };
        let y = if self.reverses[1] { size.height() - 1 - y } else { y };
        Point::new(x, y).expect("a symmetry keeps points on the board")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_point_off_every_axis_has_eight_images_that_lead_back_to_it() {
        let (point, size) = (Point::new(1, 3).unwrap(), Size::HOME);
        let images: BTreeSet<_> = Symmetry::all(size).map(|it| it.image(point, size)).collect();
        assert_eq!(images.len(), 8);
        for symmetry in Symmetry::all(size) {
            assert_eq!(symmetry.inverse().image(symmetry.image(point, size), size), point);
        }
    }
}
