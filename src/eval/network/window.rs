//! Numbering the contents of a window: a point and four cells on each side of it.
//!
//! Mirror images share a number, so the network sees all eight symmetries of a board alike.

/// Cells on each side of the centre.
pub const REACH: usize = 4;

/// A side holds empty, black and white cells up to the edge, and then only wall.
const SIDES: usize = 81 + 27 + 9 + 3 + 1;
const SIDE_PAIRS: usize = SIDES * (SIDES + 1) / 2;
pub const WINDOWS: usize = 3 * SIDE_PAIRS;

const WALL: usize = 3;

/// The number of a side from its two bits a cell: behind the centre, and ahead of it.
static SIDE_NUMBERS: [[u8; 256]; 2] = {
    let mut numbers = [[0; 256]; 2];
    let (mut bits, mut count) = (0, 0);
    while bits < 256 {
        if is_possible(bits) {
            numbers[0][reversed(bits)] = count;
            numbers[1][bits] = count;
            count += 1;
        }
        bits += 1;
    }
    numbers
};

/// Whether only walls follow a wall, from the lowest bits up.
const fn is_possible(side: usize) -> bool {
    let walls = side & side >> 1 & 0b0101_0101;
    (walls << 2) & 0xFF & !walls == 0
}

const fn reversed(side: usize) -> usize {
    (side & 3) << 6 | (side & 12) << 2 | (side >> 2 & 12) | side >> 6
}

/// Nine cells from the lowest bits up, at two bits each: empty, black, white or wall.
#[derive(Clone, Copy)]
pub struct Window(pub u64);

impl Window {
    #[inline(always)]
    pub fn cell(self, place: usize) -> usize {
        (self.0 >> (2 * place) & 3) as usize
    }

    #[inline(always)]
    pub fn is_off_board(self) -> bool {
        self.cell(REACH) == WALL
    }

    /// Below [`WINDOWS`], if the centre is on the board.
    #[inline(always)]
    pub fn number(self) -> usize {
        let behind = usize::from(SIDE_NUMBERS[0][self.0 as usize & 0xFF]);
        let ahead = usize::from(SIDE_NUMBERS[1][(self.0 >> (2 * REACH + 2)) as usize & 0xFF]);
        let (low, high) = (behind.min(ahead), behind.max(ahead));
        self.cell(REACH) * SIDE_PAIRS + high * (high + 1) / 2 + low
    }

    /// Weights are stored as black sees them. White sees the same with the colours swapped.
    #[inline(always)]
    pub fn swap_colours(self) -> Self {
        Self((self.0 & 0x1_5555) << 1 | (self.0 >> 1 & 0x1_5555))
    }

    /// One window for each number, in order.
    pub fn all() -> Vec<Self> {
        let sides: Vec<_> = (0..256).filter(|&side| is_possible(side)).collect();
        let mut windows = Vec::with_capacity(WINDOWS);
        for centre in 0..WALL {
            for (place, &high) in sides.iter().enumerate() {
                let window = |&low: &usize| Self((reversed(low) | centre << 8 | high << 10) as u64);
                windows.extend(sides[..=place].iter().map(window));
            }
        }
        windows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_window_has_its_own_number_and_shares_it_with_its_mirror_image() {
        let windows = Window::all();
        assert_eq!(windows.len(), 22_143);
        for (number, window) in windows.into_iter().enumerate() {
            let mirror =
                Window((0..9).fold(0, |bits, place| bits << 2 | window.cell(place) as u64));
            assert_eq!((window.number(), mirror.number()), (number, number));
        }
    }
}
