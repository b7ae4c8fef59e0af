//! How a new stone changes the line classes of its neighbours.
//!
//! A search meets the same few thousand cases again and again, so they are remembered.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::line_class::SIDE;
use super::line_table::{LineBits, LineTable};

const PLACE_BITS: u32 = 14;
const TAG_BITS: u32 = u32::BITS - PLACE_BITS;
/// Multiplying by an odd number loses nothing, so a place and a tag tell the whole case.
const MIXER: u32 = 0x9E37_79B1;

/// For the cells of one ray, nearest first, a byte each with the bits of its classes that flip.
/// A bit for each cell that changes comes next, and then the tag.
#[derive(Clone, Copy)]
pub(super) struct Flips(u64);

impl Flips {
    const CHANGED_SHIFT: usize = 8 * SIDE;
    const TAG_SHIFT: u32 = u64::BITS - TAG_BITS;

    #[inline(always)]
    pub fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub fn changed(self) -> u8 {
        (self.0 >> Self::CHANGED_SHIFT) as u8 % (1 << SIDE)
    }
}

/// All threads share it. Each case is one word, so none can be torn.
pub(super) struct FlipCache {
    known: [AtomicU64; 1 << PLACE_BITS],
    reach: usize,
    /// The cells that matter to the ray behind a stone, and to the ray ahead.
    masks: [LineBits; 2],
}

impl FlipCache {
    pub fn new(reach: usize) -> Self {
        let cells = (1 << (2 * 3 * reach)) - 1;
        let firsts = [2 * SIDE - 2 * reach, 2 * SIDE + 1 - reach];
        let masks = firsts.map(|first| cells << (2 * first));
        Self { known: [const { AtomicU64::new(0) }; _], reach, masks }
    }

    /// The `line` starts ten cells behind the new stone.
    #[inline(always)]
    pub fn flips(&self, lines: &LineTable, line: LineBits, is_ahead: bool) -> Flips {
        let line = line & self.masks[usize::from(is_ahead)];
        let cells = (if is_ahead { line >> (2 * (SIDE + 1)) } else { line }) as u32;
        // The case is odd, and so is its tag, which an empty place therefore never matches.
        let mixed = (cells << 2 | u32::from(is_ahead) << 1 | 1).wrapping_mul(MIXER);
        let (place, tag) = (&self.known[(mixed >> TAG_BITS) as usize], mixed % (1 << TAG_BITS));
        let known = place.load(Relaxed);
        if known >> Flips::TAG_SHIFT == u64::from(tag) {
            return Flips(known);
        }
        let found = self.work_out(lines, line, is_ahead);
        place.store(found.0 | u64::from(tag) << Flips::TAG_SHIFT, Relaxed);
        found
    }

    #[cold]
    fn work_out(&self, lines: &LineTable, line: LineBits, is_ahead: bool) -> Flips {
        let before = line & !(3 << (2 * 2 * SIDE));
        let cell = |cell: usize| {
            let shift = 2 * if is_ahead { SIDE + cell + 1 } else { SIDE - cell - 1 };
            let flips = lines.classes(line >> shift) ^ lines.classes(before >> shift);
            u64::from(flips) << (8 * cell) | u64::from(flips != 0) << (Flips::CHANGED_SHIFT + cell)
        };
        Flips((0..self.reach).map(cell).sum())
    }
}
