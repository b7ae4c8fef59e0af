//! The versions of the network: which layers each has, and where their rows lie within a head.

use anyhow::Result;

use super::layout::{HEAD_ROWS, HEADS, THREAT_INPUTS, WIDTH};
use crate::engine::eval::context::OFFSET_FEATURES;
use crate::engine::eval::weights_file::{Format, stated_version};
use crate::game::LineClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// One sum over the board, and one look at each move.
    One = 1,
    /// Adds regions, a wider first layer, and a second look at the best moves.
    Two = 2,
}

/// Its outputs come in parts of [`WIDTH`]. Each part has a row for each input, and then its bias.
#[derive(Clone, Copy)]
pub struct Layer {
    pub start: usize,
    pub inputs: usize,
    pub parts: usize,
}

impl Layer {
    const fn new(start: usize, inputs: usize, parts: usize) -> Self {
        Self { start, inputs, parts }
    }

    /// The first row of a part.
    #[inline(always)]
    pub const fn part(self, part: usize) -> usize {
        self.start + part * (self.inputs + 1)
    }

    #[inline(always)]
    pub const fn bias(self, part: usize) -> usize {
        self.part(part) + self.inputs
    }

    pub const fn end(self) -> usize {
        self.part(self.parts)
    }

    pub fn contains(self, row: usize) -> bool {
        (self.start..self.end()).contains(&row)
    }

    pub fn is_bias(self, row: usize) -> bool {
        (0..self.parts).any(|part| self.bias(part) == row)
    }
}

pub struct Design {
    pub version: Version,
    /// From the mover's sums over the board, the opponent's, the threat counts and any regions.
    pub first: Layer,
    pub second: Layer,
    /// Like all wishes, they have a part for the mover's channels and one for the opponent's.
    pub wishes: Layer,
    /// A row of weights for the value, one for the doubt, and one that starts with their biases.
    pub outputs: usize,
    pub offsets: usize,
    pub head_length: usize,
}

/// The rows that only version 2 has.
pub mod local {
    use super::*;

    /// A layer of bytes, which all regions share.
    pub const REGION: Layer = Layer::new(Design::shared(Version::Two).head_length, 2 * WIDTH, 1);
    /// A layer of bytes: from the regions around a move to more wishes of its point.
    pub const BLOCK_WISHES: Layer = Layer::new(REGION.end(), WIDTH, 2);
    /// From the second layer to wishes of the points on a move's lines.
    pub const LINE_WISHES: Layer = Layer::new(BLOCK_WISHES.end(), WIDTH, 2);
    /// Factors on those, by what the move makes of the line for either side.
    pub const GATES: usize = LINE_WISHES.end();
    pub const END: usize = GATES + 2 * 2 * GATED_CLASSES;

    /// A line counts if the move makes at least a two on it.
    pub const GATED_CLASSES: usize = LineClass::ALL.len() - LineClass::Two as usize;

    /// The number of a pair of gates. Side 0 is the mover.
    #[inline(always)]
    pub fn gate(side: usize, class: LineClass) -> Option<usize> {
        Some(side * GATED_CLASSES + (class as usize).checked_sub(LineClass::Two as usize)?)
    }
}

impl Design {
    pub const ONE: Self = Self::shared(Version::One);
    pub const TWO: Self = Self { head_length: local::END, ..Self::shared(Version::Two) };

    const fn shared(version: Version) -> Self {
        let (sums, parts) = if matches!(version, Version::One) { (2, 1) } else { (3, 2) };
        let first = Layer::new(0, sums * WIDTH + THREAT_INPUTS, parts);
        let second = Layer::new(first.end(), parts * WIDTH, 1);
        let wishes = Layer::new(second.end(), WIDTH, 2);
        let (outputs, offsets) = (wishes.end(), wishes.end() + 3);
        let head_length = offsets + OFFSET_FEATURES / WIDTH;
        Self { version, first, second, wishes, outputs, offsets, head_length }
    }

    pub fn layers(&self) -> Vec<Layer> {
        let local = [local::REGION, local::BLOCK_WISHES, local::LINE_WISHES];
        let all = [self.first, self.second, self.wishes].into_iter().chain(local);
        all.filter(|layer| layer.end() <= self.head_length).collect()
    }

    pub fn rows(&self) -> usize {
        HEAD_ROWS + HEADS * self.head_length
    }

    /// Whether this row of a head holds bytes, at `BYTE_UNIT`.
    pub fn is_bytes(row: usize) -> bool {
        let holds = |layer: Layer| layer.contains(row) && !layer.is_bias(row);
        holds(local::REGION) || holds(local::BLOCK_WISHES) || row >= local::GATES
    }

    pub fn format(&self) -> Format {
        let length = (HEAD_ROWS + 2 * HEADS * self.head_length) * WIDTH;
        Format { name: "network", magic: *b"WUZINETW", version: self.version as u32, length }
    }

    /// The design of a file, and the weights inside it.
    pub fn open(file: &[u8]) -> Result<(&'static Self, &[u8])> {
        let design = if stated_version(file) == Some(1) { &Self::ONE } else { &Self::TWO };
        Ok((design, design.format().open(file)?))
    }
}
