//! Line classes for both colours, looked up from the bits of a line.
//!
//! A table of whole windows would take a megabyte. Halves come in under 256 kinds, so a lookup
//! in two steps stays in the first-level cache.

use super::line_class::{Classifier, Half, SIDE, Window, intern};
use super::{Colour, Rule};

/// Eleven cells at two bits each, from five steps back to five ahead: 0 for empty, 1 for black,
/// 2 for white and 3 for a wall. Higher bits are ignored.
pub(super) type LineBits = u64;

const BEHIND_AND_CENTRE: usize = Half::COUNT * 4;
const PAIRS: usize = 1 << 16;

/// The kind of every half behind an occupied centre. Its lines are dead for both colours.
const OCCUPIED: u8 = u8::MAX;

pub(super) struct LineTable {
    /// The kind, times 256.
    behind: [u16; BEHIND_AND_CENTRE],
    ahead: [u8; Half::COUNT],
    /// Padded, so that no sum of kinds needs a bounds check.
    classes: Box<[u8; PAIRS + 256]>,
    spoilers: Vec<[u16; 2]>,
}

impl LineTable {
    pub fn new(rule: Rule) -> Self {
        let mut classifiers = Colour::BOTH.map(|colour| Classifier::new(rule, colour));
        let (mut kinds, mut examples) = (Vec::new(), Vec::new());
        let ahead: [u8; Half::COUNT] = std::array::from_fn(|bits| {
            let views = [Half(bits as u16), Half(swap_colours(bits as u16))];
            let kind = intern(&mut kinds, Colour::BOTH.map(|c| classifiers[c].kind(views[c])));
            examples.resize(kinds.len(), views);
            kind
        });
        let behind = std::array::from_fn(|bits| {
            u16::from(if bits < Half::COUNT { ahead[reverse_cells(bits)] } else { OCCUPIED }) << 8
        });

        let mut classes = Box::new([0; _]);
        let mut spoilers = vec![[0; 2]; PAIRS];
        for (back_kind, back) in examples.iter().enumerate() {
            for (front_kind, front) in examples.iter().enumerate() {
                let pair = back_kind << 8 | front_kind;
                for colour in Colour::BOTH {
                    let window = Window([back[colour], front[colour]]);
                    let class = classifiers[colour].class(window);
                    classes[pair] |= (class as u8) << (4 * colour as u8);
                    spoilers[pair][colour] = classifiers[colour].spoilers(window);
                }
            }
        }
        Self { behind, ahead, classes, spoilers }
    }

    #[inline(always)]
    fn pair(&self, bits: LineBits) -> usize {
        let behind = self.behind[bits as usize % BEHIND_AND_CENTRE];
        let ahead = self.ahead[(bits >> (2 * SIDE + 2)) as usize % Half::COUNT];
        usize::from(behind) + usize::from(ahead)
    }

    /// Black's class in the low four bits, and white's in the high four.
    #[inline(always)]
    pub fn classes(&self, bits: LineBits) -> u8 {
        self.classes[self.pair(bits)]
    }

    /// See [`Classifier::spoilers`].
    #[inline(always)]
    pub fn spoilers(&self, bits: LineBits, colour: Colour) -> u16 {
        self.spoilers[self.pair(bits)][colour]
    }
}

fn swap_colours(bits: u16) -> u16 {
    (bits & 0x5555) << 1 | (bits & 0xAAAA) >> 1
}

fn reverse_cells(bits: usize) -> usize {
    (0..SIDE).fold(0, |reversed, cell| reversed << 2 | (bits >> (2 * cell) & 3))
}
