//! The ways to flip a board that leave a position as it is.

use crate::opening::Symmetry;
use crate::{Point, Position, Size};

/// Swaps the axes or not, then reverses neither, either or both.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    size: Size,
    swaps_axes: bool,
    reverses: [bool; 2],
}

impl Mirror {
    /// Never empty, as one of them moves nothing.
    pub fn all_that_keep(position: &Position) -> Vec<Self> {
        let size = position.size();
        let count = if size.width() == size.height() { 8 } else { 4 };
        let mirror = |bits| Self {
            size,
            swaps_axes: bits & 4 != 0,
            reverses: [bits & 1 != 0, bits & 2 != 0],
        };
        let keeps = |mirror: &Self| {
            position
                .moves()
                .iter()
                .all(|&at| position.stone(mirror.image(at)) == position.stone(at))
        };
        (0..count).map(mirror).filter(keeps).collect()
    }

    pub fn image(self, point: Point) -> Point {
        let (x, y) = if self.swaps_axes { (point.y(), point.x()) } else { (point.x(), point.y()) };
        let x = if self.reverses[0] { self.size.width() - 1 - x } else { x };
        let y = if self.reverses[1] { self.size.height() - 1 - y } else { y };
        Point::new(x, y).expect("a mirror keeps points on the board")
    }
}

/// The empty points to leave out of a search, so that of each set of moves that are mirror images
/// of each other only the first is left.
pub fn mirror_images(position: &Position) -> Vec<Point> {
    let mirrors = Mirror::all_that_keep(position);
    let has_earlier = |&point: &Point| mirrors.iter().any(|mirror| mirror.image(point) < point);
    position.empty_points().filter(has_earlier).collect()
}

/// The points to leave out so that no two moves are symmetric: the `barred` ones, and all but the
/// most central of each set of the others. Fifth moves go by the opening rules' stricter test.
pub fn symmetric_moves(position: &Position, barred: &[Point]) -> Vec<Point> {
    let mirrors = Mirror::all_that_keep(position);
    let shape = (position.moves().len() == 4).then(|| Symmetry::of(position));
    let images = |point| match &shape {
        Some(shape) => shape.images(point),
        None => mirrors.iter().map(|mirror| mirror.image(point)).collect(),
    };
    let rank = |point: Point| (point.distance(position.size().centre()), point);
    let is_left_out = |&point: &Point| {
        let goes_first = |image: &Point| rank(*image) < rank(point) && !barred.contains(image);
        barred.contains(&point) || images(point).iter().any(goes_first)
    };
    position.empty_points().filter(is_left_out).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::game::testing::{points, position};

    #[test]
    fn of_symmetric_moves_the_most_central_that_is_not_barred_is_left() {
        let left = |barred| {
            let out = symmetric_moves(&position(Rule::Renju, "h8i9i8h9"), &points(barred));
            points("g7j7").into_iter().filter(|point| !out.contains(point)).collect::<Vec<_>>()
        };
        assert_eq!([left("a1"), left("g7")], [points("g7"), points("j7")]);
    }

    #[test]
    fn stones_and_unequal_sides_rule_out_mirrors() {
        let count = |moves| Mirror::all_that_keep(&position(Rule::Freestyle, moves)).len();
        assert_eq!(["h8", "h8h9", "g8i8", "h8i10"].map(count), [8, 2, 2, 1]);
        let oblong = Position::new(Rule::Freestyle, Size::new(20, 6).unwrap());
        assert_eq!(Mirror::all_that_keep(&oblong).len(), 4);
    }
}
