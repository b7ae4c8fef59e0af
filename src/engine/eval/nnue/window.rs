//! Numbering the contents of a window: a point and four cells on each side of it.
//!
//! Mirror images share a number, so the network sees all eight symmetries of a board alike.

/// Cells on each side of the centre.
pub const REACH: usize = 4;

/// A side holds empty, black and white cells up to the edge, and then only wall.
const SIDES: usize = 81 + 27 + 9 + 3 + 1;
const SIDE_PAIRS: usize = SIDES * (SIDES + 1) / 2;
pub const WINDOWS: usize = 3 * SIDE_PAIRS;

/// Codes tell mirror images apart.
pub const CODES: usize = SIDES * 3 * SIDES;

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

/// The code of a side from its two bits a cell, nearest first. The stones are its digits in base
/// three, after the codes of all shorter sides.
static SIDE_CODES: [u8; 256] = {
    let (mut codes, mut bits) = ([0; 256], 0);
    while bits < 256 {
        let mut step = 0;
        while step < REACH && bits >> (2 * step) & 3 != WALL {
            codes[bits] += (1 + (bits >> (2 * step) & 3) as u8) * 3_u8.pow(step as u32);
            step += 1;
        }
        bits += 1;
    }
    codes
};

/// What a black stone adds to the code of each window that holds it, from the one behind it to the
/// one ahead. A white stone adds twice as much.
pub const STONE_CODES: [u16; 2 * REACH + 1] = {
    let centre = SIDES as u16;
    [27, 9, 3, 1, centre, 3 * centre, 9 * centre, 27 * centre, 81 * centre]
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

    /// Below [`WINDOWS`], if the centre is on the board.
    #[inline(always)]
    pub fn number(self) -> usize {
        let behind = usize::from(SIDE_NUMBERS[0][self.0 as usize & 0xFF]);
        let ahead = usize::from(SIDE_NUMBERS[1][(self.0 >> (2 * REACH + 2)) as usize & 0xFF]);
        let (low, high) = (behind.min(ahead), behind.max(ahead));
        self.cell(REACH) * SIDE_PAIRS + high * (high + 1) / 2 + low
    }

    /// Below [`CODES`], if the centre is on the board. Unlike a number, it follows a stone by one
    /// sum.
    #[inline(always)]
    pub fn code(self) -> u16 {
        let behind = SIDE_CODES[reversed(self.0 as usize & 0xFF)];
        let ahead = SIDE_CODES[(self.0 >> (2 * REACH + 2)) as usize & 0xFF];
        (u16::from(behind) * 3 + self.cell(REACH) as u16) * SIDES as u16 + u16::from(ahead)
    }

    pub fn mirrored(self) -> Self {
        Self((0..=2 * REACH).fold(0, |bits, place| bits << 2 | self.cell(place) as u64))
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
            assert_eq!((window.number(), window.mirrored().number()), (number, number));
        }
    }

    #[test]
    fn each_window_has_its_own_code_which_a_stone_raises_by_a_fixed_amount() {
        let mut by_code = vec![None; CODES];
        for window in Window::all().into_iter().flat_map(|window| [window, window.mirrored()]) {
            assert_eq!(*by_code[usize::from(window.code())].get_or_insert(window.0), window.0);
            for place in (0..=2 * REACH).filter(|&place| window.cell(place) == 0) {
                let with_white = Window(window.0 | 2 << (2 * place));
                assert_eq!(with_white.code(), window.code() + 2 * STONE_CODES[2 * REACH - place]);
            }
        }
        assert!(by_code.iter().all(Option::is_some));
    }
}
