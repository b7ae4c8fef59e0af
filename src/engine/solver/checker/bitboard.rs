//! Replaying fours against every move on a plain bitboard, for proofs too large for the referee.
//!
//! It knows only freestyle, on boards of up to 16x16, and shares no code with the engine's board.

use std::array::from_fn;

use crate::game::{Colour, Point, Position, Rule};

const SIDE: usize = 16;
/// Rows beyond each edge, which stay empty.
const MARGIN: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
struct Bits([u16; MARGIN + SIDE + MARGIN]);

impl Bits {
    fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::default(), Self::flip)
    }

    fn flip(mut self, point: Point) -> Self {
        self.0[MARGIN + point.y()] ^= 1 << point.x();
        self
    }

    fn has(&self, point: Point) -> bool {
        self.0[MARGIN + point.y()] >> point.x() & 1 == 1
    }

    /// Those of the `empty` points where one more of these stones makes five in a row.
    fn five_points(&self, empty: &Self) -> Self {
        let lines = [
            self.along::<1, 0>(),
            self.along::<0, 1>(),
            self.along::<1, 1>(),
            self.along::<1, -1>(),
        ];
        let mut fives = Self::default();
        for (y, row) in fives.0[MARGIN..][..SIDE].iter_mut().enumerate() {
            *row = empty.0[MARGIN + y] & (lines[0][y] | lines[1][y] | lines[2][y] | lines[3][y]);
        }
        fives
    }

    #[inline(always)]
    fn along<const DX: isize, const DY: isize>(&self) -> [u16; SIDE] {
        from_fn(|y| {
            let at = |steps: isize| {
                let row = self.0[(MARGIN + y).wrapping_add_signed(DY * steps)];
                if steps < 0 { row << (-DX * steps) } else { row >> (DX * steps) }
            };
            let (a, b, c, d) = (at(-4), at(-3), at(-2), at(-1));
            let (e, f, g, h) = (at(1), at(2), at(3), at(4));
            (a & b & c & d) | (b & c & d & e) | (c & d & e & f) | (d & e & f & g) | (e & f & g & h)
        })
    }

    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    fn first(&self) -> Option<Point> {
        let y = self.0.iter().position(|&row| row != 0)?;
        Point::new(self.0[y].trailing_zeros() as usize, y - MARGIN)
    }
}

#[derive(Clone, Copy)]
struct Stones {
    attacker: Bits,
    defender: Bits,
    empty: Bits,
}

/// The moves that make five for the mover, or that the opponent beats neither by a five nor by these
/// fours, within this many plies.
pub(super) fn defences(position: &Position, fours: &[Point], plies: usize) -> Vec<Point> {
    let size = position.size();
    assert!(position.rule() == Rule::Freestyle && size.width().max(size.height()) <= SIDE);
    let of = |colour: Colour| Bits::of(position.stones(colour));
    let (attacker, defender) = (of(!position.mover()), of(position.mover()));
    let empty = Bits::of(position.empty_points());
    let [threats, fives] = [attacker, defender].map(|stones| stones.five_points(&empty));
    let threat_count = threats.count();
    let holds = |&point: &Point| {
        let is_five_left = threat_count > u32::from(threats.has(point));
        let next = || Stones { attacker, defender: defender.flip(point), empty: empty.flip(point) };
        fives.has(point) || !(is_five_left || next().falls_to(fours, plies))
    };
    position.empty_points().filter(holds).collect()
}

impl Stones {
    /// Whether these fours win for the attacker, who is to move and has no five-point.
    fn falls_to(mut self, fours: &[Point], plies: usize) -> bool {
        for &four in fours.iter().take(plies.saturating_sub(1) / 2) {
            if !self.empty.has(four) {
                return false;
            }
            (self.attacker, self.empty) = (self.attacker.flip(four), self.empty.flip(four));
            let fives = self.attacker.five_points(&self.empty);
            let is_forcing = self.defender.five_points(&self.empty).is_empty();
            let Some(block) = fives.first().filter(|_| is_forcing) else { return false };
            if !fives.flip(block).is_empty() {
                return true;
            }
            (self.defender, self.empty) = (self.defender.flip(block), self.empty.flip(block));
        }
        false
    }
}
