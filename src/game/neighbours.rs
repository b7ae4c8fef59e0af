//! The points that share a line with a stone, and lie near enough for it to matter.

use std::ops::{BitAnd, BitOr};

use super::line_class::SIDE;
use super::{CELLS, Direction, GRID, Point, Size};

/// Some of the cells up to five steps from a centre. Each of the eight rays has a byte, nearest
/// cell lowest: a direction's ray behind the centre, and then its ray ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Neighbours(u64);

/// A cell's place among the neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour(usize);

/// The centre has a place that no ray needs.
const CENTRE: usize = 63;

const fn ray_and_steps(place: usize) -> (Direction, isize) {
    let steps = if place == CENTRE { 0 } else { place as isize % 8 + 1 };
    (Direction::ALL[place / 16], if place % 16 < 8 { -steps } else { steps })
}

/// What each place adds to the centre's index.
const OFFSETS: [i16; 64] = {
    let (mut offsets, mut place) = ([0; _], 0);
    while place < offsets.len() {
        let (direction, steps) = ray_and_steps(place);
        offsets[place] = (direction.stride() * steps) as i16;
        place += 1;
    }
    offsets
};

/// For the left, right, top and bottom edge, and each distance from it, the cells on this side.
static INSIDE: [[Neighbours; GRID]; 4] = {
    let (mut inside, mut pair) = ([[Neighbours(0); _]; _], 0);
    while pair < GRID * 64 {
        let (room, place) = (pair / 64, pair % 64);
        let (direction, steps) = ray_and_steps(place);
        let (x, y) = [(1, 0), (0, 1), (1, 1), (1, -1)][direction as usize];
        let (outwards, mut edge) = ([-x, x, -y, y], 0);
        while edge < 4 {
            inside[edge][room].0 |= ((outwards[edge] * steps <= room as isize) as u64) << place;
            edge += 1;
        }
        pair += 1;
    }
    inside
};

/// For the difference of two points' indices, the first's neighbours that lie in line with the
/// second too, and within four steps of it.
static SHARED: [Neighbours; CELLS] = {
    let (mut shared, mut pair) = ([Neighbours(0); _], 0);
    while pair < 64 * 64 {
        let (own, other) = (pair / 64, pair % 64);
        let difference = (OFFSETS[own] - OFFSETS[other]) as usize % CELLS;
        shared[difference].0 |= (Neighbours::within(4).0 >> other & 1) << own;
        pair += 1;
    }
    shared
};

impl Neighbours {
    /// With the centre.
    pub const MOST: usize = 1 + 8 * SIDE;
    pub(super) const RAYS: usize = 8;

    /// The centre, and the cells up to this many steps from it.
    pub const fn within(steps: usize) -> Self {
        Self(u64::from_le_bytes([(1 << steps) - 1; Self::RAYS]) | 1 << CENTRE)
    }

    #[inline(always)]
    pub(super) fn of_ray(ray: usize, cells: u8) -> Self {
        Self(u64::from(cells) << (8 * ray))
    }

    /// Without those that lie off the board.
    #[inline(always)]
    pub fn on_board(self, centre: Point, size: Size) -> Self {
        let (x, y) = (centre.x(), centre.y());
        let rooms = [x, size.width() - 1 - x, y, size.height() - 1 - y];
        INSIDE.iter().zip(rooms).fold(self, |kept, (inside, room)| kept & inside[room % GRID])
    }

    /// Without those that are among the other point's neighbours within four steps.
    #[inline(always)]
    pub fn apart_from(self, centre: Point, other: Point) -> Self {
        Self(self.0 & !SHARED[other.index().wrapping_sub(centre.index()) % CELLS].0)
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Removes the first, which must exist. A loop that knows the count thus needs no other test.
    #[inline(always)]
    pub fn take(&mut self) -> Neighbour {
        let place = self.0.trailing_zeros() as usize % 64;
        self.0 &= self.0 - 1;
        Neighbour(place)
    }
}

impl BitAnd for Neighbours {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Neighbours {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Neighbour {
    #[inline(always)]
    pub fn of(self, centre: Point) -> Point {
        Point::from_index(centre.index().wrapping_add_signed(OFFSETS[self.0].into()))
    }

    /// The place of its line in [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn line(self) -> usize {
        self.0 / 16
    }

    /// Its byte, where each ray has a word.
    #[inline(always)]
    pub(super) fn byte_in(self, rays: &[[u8; 8]; Neighbours::RAYS]) -> u8 {
        rays.as_flattened()[self.0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(mut neighbours: Neighbours, centre: Point) -> Vec<Point> {
        let mut points =
            Vec::from_iter((0..neighbours.count()).map(|_| neighbours.take().of(centre)));
        points.sort();
        points
    }

    fn is_in_reach(point: Point, centre: Point, reach: usize) -> bool {
        let (across, down) = (point.x().abs_diff(centre.x()), point.y().abs_diff(centre.y()));
        (across == 0 || down == 0 || across == down) && point.distance(centre) <= reach
    }

    #[test]
    fn neighbours_are_the_points_in_line_and_in_reach() {
        let size = Size::new(22, 7).unwrap();
        for (centre, other) in size.points().flat_map(|a| size.points().map(move |b| (a, b))) {
            let neighbours = Neighbours::within(5).on_board(centre, size);
            let mut expected =
                Vec::from_iter(size.points().filter(|&point| is_in_reach(point, centre, 5)));
            assert_eq!(points(neighbours, centre), expected);
            expected.retain(|&point| !is_in_reach(point, other, 4));
            assert_eq!(points(neighbours.apart_from(centre, other), centre), expected);
        }
    }
}
