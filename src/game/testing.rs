//! Positions for tests.

use super::referee::{self, Verdict};
use super::{Point, Position, Rule, Size};
use crate::random::Random;

/// The points of a text such as `h8i9`.
pub fn points(text: &str) -> Vec<Point> {
    let starts: Vec<_> = text.match_indices(char::is_alphabetic).map(|(start, _)| start).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| text[start..end].parse().unwrap()).collect()
}

/// The position after these moves on the home board.
pub fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Size::HOME, &points(moves)).unwrap()
}

/// A position with no five on it. Stones tend to lie near earlier ones of their colour, so
/// threats, overlines and fouls are common.
pub fn crowded_position(rule: Rule, size: Size, stones: usize, random: &mut Random) -> Position {
    let mut position = Position::new(rule, size);
    for _ in 0..stones * 10 {
        let played = position.moves().len();
        let (x, y) = if played < 2 || random.one_in(6) {
            (random.below(size.width()) as i64, random.below(size.height()) as i64)
        } else {
            let friend = position.moves()[played - 2 - 2 * random.below(played / 2)];
            (friend.x() as i64 + random.between(-2, 2), friend.y() as i64 + random.between(-2, 2))
        };
        let point =
            size.point(x, y).filter(|&point| referee::judge(&position, point) == Verdict::Legal);
        if let Some(point) = point.filter(|_| played < stones) {
            position.play(point).unwrap();
        }
    }
    position
}

/// Looks at the position after a move.
pub fn after<T>(position: &mut Position, point: Point, look: impl FnOnce(&mut Position) -> T) -> T {
    position.play(point).unwrap();
    let seen = look(position);
    position.take_back(point).unwrap();
    seen
}

/// Whether the referee finds that the mover wins within this many plies against every defence.
/// `attack` suggests the mover's moves, and is not trusted.
pub fn wins_by_referee(
    position: &mut Position,
    plies: usize,
    attack: &mut impl FnMut(&Position) -> Option<Point>,
) -> bool {
    let plies =
        plies.min(position.rule().stones_for_draw(position.size()) - position.moves().len());
    let Some(point) = attack(position).filter(|_| plies > 0) else { return false };
    match referee::judge(position, point) {
        Verdict::Five => true,
        Verdict::Legal if plies >= 3 => after(position, point, |position| {
            let replies: Vec<_> = position.empty_points().collect();
            replies.into_iter().all(|reply| match referee::judge(position, reply) {
                Verdict::Legal => {
                    after(position, reply, |next| wins_by_referee(next, plies - 2, attack))
                }
                verdict => verdict == Verdict::Foul,
            })
        }),
        _ => false,
    }
}
