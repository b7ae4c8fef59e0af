//! The moves to leave out of a search: mirror images of others, and those that a person has barred.

use crate::game::Symmetry;
use crate::game::opening_rules::ShapeSymmetry;
use crate::referee::{Verdict, judge};
use crate::{Point, Position};

/// Never empty, as one of them moves nothing.
pub(super) fn symmetries_of(position: &Position) -> Vec<Symmetry> {
    let size = position.size();
    let keeps = |symmetry: &Symmetry| {
        let is_kept = |&at: &Point| position.stone(symmetry.image(at, size)) == position.stone(at);
        position.moves().iter().all(is_kept)
    };
    Symmetry::all(size).filter(keeps).collect()
}

/// The empty points to leave out of a search, so that of each set of moves that are mirror images
/// of each other only the first is left.
pub fn mirror_images(position: &Position) -> Vec<Point> {
    let mirrors = symmetries_of(position);
    let has_earlier =
        |&point: &Point| mirrors.iter().any(|mirror| mirror.image(point, position.size()) < point);
    position.empty_points().filter(has_earlier).collect()
}

/// The points to leave out so that no two moves are symmetric: the `barred` ones, and all but the
/// most central of each set of the others. Fifth moves go by the opening rules' stricter test.
pub fn symmetric_moves(position: &Position, barred: &[Point]) -> Vec<Point> {
    let mirrors = symmetries_of(position);
    let shape = (position.moves().len() == 4).then(|| ShapeSymmetry::of(position));
    let images = |point| match &shape {
        Some(shape) => shape.images(point),
        None => mirrors.iter().map(|mirror| mirror.image(point, position.size())).collect(),
    };
    let rank = |point: Point| (point.distance(position.size().centre()), point);
    let is_left_out = |&point: &Point| {
        let goes_first = |image: &Point| rank(*image) < rank(point) && !barred.contains(image);
        barred.contains(&point) || images(point).iter().any(goes_first)
    };
    position.empty_points().filter(is_left_out).collect()
}

/// The points to leave out of a search that must not start with an `excluded` move, and must start
/// with one of the `only` ones if there are any. There is no answer if that leaves no legal move.
pub fn barred_moves(position: &Position, excluded: &[Point], only: &[Point]) -> Option<Vec<Point>> {
    let is_barred =
        |point: &Point| excluded.contains(point) || !(only.is_empty() || only.contains(point));
    let (barred, left): (Vec<_>, Vec<_>) = position.empty_points().partition(is_barred);
    left.into_iter().any(|point| judge(position, point) != Verdict::Foul).then_some(barred)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{points, position};
    use crate::{Rule, Size};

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
        let count = |moves| symmetries_of(&position(Rule::Freestyle, moves)).len();
        assert_eq!(["h8", "h8h9", "g8i8", "h8i10"].map(count), [8, 2, 2, 1]);
        let oblong = Position::new(Rule::Freestyle, Size::new(20, 6).unwrap());
        assert_eq!(symmetries_of(&oblong).len(), 4);
    }
}
