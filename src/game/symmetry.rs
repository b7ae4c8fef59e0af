//! The rotations and reflections of a board.

use super::{Point, Size};

/// Swaps the axes or not, and then reverses neither, either or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    swaps_axes: bool,
    reverses: [bool; 2],
}

impl Symmetry {
    pub const fn new(swaps_axes: bool, reverses: [bool; 2]) -> Self {
        Self { swaps_axes, reverses }
    }

    /// All eight, of which the first four keep the axes. The first moves nothing.
    pub fn eight() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            swaps_axes: bits & 4 != 0,
            reverses: [bits & 1 != 0, bits & 2 != 0],
        })
    }

    /// The eight of a square board, or the four of any other.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        Self::eight().take(if size.width() == size.height() { 8 } else { 4 })
    }

    /// Where an offset from the centre of the rotation goes.
    pub fn turn(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        (if self.reverses[0] { -x } else { x }, if self.reverses[1] { -y } else { y })
    }

    /// The one that undoes this one.
    pub fn inverse(self) -> Self {
        let [x, y] = self.reverses;
        Self { reverses: if self.swaps_axes { [y, x] } else { [x, y] }, ..self }
    }

    /// What a board of this size becomes.
    pub fn size(self, size: Size) -> Size {
        let swapped = || Size::new(size.height(), size.width()).expect("the sides are in range");
        if self.swaps_axes { swapped() } else { size }
    }

    /// Where a point goes. One that is off the board stays where it is.
    pub fn image(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        // In half points, as the centre of an even side lies between two.
        let spans = |size: Size| (size.width() as i64 - 1, size.height() as i64 - 1);
        let (width, height) = spans(size);
        let (x, y) = self.turn((2 * point.x() as i64 - width, 2 * point.y() as i64 - height));
        let size = self.size(size);
        let (width, height) = spans(size);
        size.point((x + width) / 2, (y + height) / 2).expect("a symmetry keeps points on the board")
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
