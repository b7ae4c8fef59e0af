//! The network's sizes and scales, which the engine and the trainer share.
//!
//! All weights are rows of [`WIDTH`] numbers, in one list: windows, then shapes, then heads.

use super::window::WINDOWS;
use crate::engine::eval::context::{OFFSET_FEATURES, VARIANTS, variant};
use crate::game::{Board, Colour, Direction, LineClass, Point, Rule, Shape, Size, Threat};

/// The channels of a point as one colour sees it, and the width of each part of a layer.
pub const WIDTH: usize = 32;

/// Window and shape rows are bytes, at this many to the unit. So is a point's vector.
pub const FEATURE_UNIT: i32 = 32;
/// Head weights and activations are 16-bit numbers, at this many to the unit.
pub const HEAD_UNIT: i32 = 512;
/// These bounds keep every sum of products within 32 bits.
pub const MAX_ACTIVATION: i32 = 16 * HEAD_UNIT - 1;
pub const MAX_HEAD_WEIGHT: i32 = 4 * HEAD_UNIT - 1;
/// The weights of a layer of bytes, at this many to the unit.
pub const BYTE_UNIT: i32 = 64;
/// The policy's weight on each channel of a point is a byte, at this many to the unit.
pub const POLICY_WEIGHT_UNIT: i32 = 64;
/// The steps of an evaluation's uncertainty to the unit of the network's.
pub const UNCERTAINTY_UNIT: i32 = 20;

pub const SHAPE_ROWS: usize = 2 * WINDOWS;
pub const HEAD_ROWS: usize = SHAPE_ROWS + VARIANTS * 2 * Shape::COMBINATIONS;
/// One for each variant, and one more for freestyle on large boards, where draws are rare.
pub const HEADS: usize = VARIANTS + 1;

pub const THREAT_INPUTS: usize = 2 * (Threat::ALL.len() - 1);

/// Every board is cut into this many blocks each way. It is odd, so that the cuts are symmetric.
pub const BLOCKS_ACROSS: usize = 5;
pub const BLOCKS: usize = BLOCKS_ACROSS.pow(2);
/// A region is two blocks by two, so neighbouring regions overlap.
pub const REGIONS_ACROSS: usize = BLOCKS_ACROSS - 1;
pub const REGIONS: usize = REGIONS_ACROSS.pow(2);
/// What divides the sum of a region's points, of all regions, and of those around a block.
pub const REGION_SHRINK: i32 = 4;
pub const POOL_SHRINK: i32 = 4;
pub const BLOCK_SHRINK: i32 = 2;

/// The policy is refined for the moves whose base logit is within this much of the best.
pub const SHORTLIST_MARGIN: i32 = 448;
/// The refinement looks this far each way along a move's lines.
pub const LINE_REACH: isize = 3;

/// A layer of a head. Its outputs come in parts of [`WIDTH`]. Each part has a row for each input,
/// and then its bias.
#[derive(Clone, Copy)]
pub struct Layer {
    pub start: usize,
    pub inputs: usize,
    pub parts: usize,
}

impl Layer {
    pub(super) const fn new(start: usize, inputs: usize, parts: usize) -> Self {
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

/// From the mover's sums over the board, the opponent's, the threat counts and the regions.
pub const FIRST_LAYER: Layer = Layer::new(0, 3 * WIDTH + THREAT_INPUTS, 2);
pub const SECOND_LAYER: Layer = Layer::new(FIRST_LAYER.end(), 2 * WIDTH, 1);
/// Like every policy layer, it has a part for the mover's channels and one for the opponent's.
pub const BASE_POLICY: Layer = Layer::new(SECOND_LAYER.end(), WIDTH, 2);
/// A row of weights for the value, one for the uncertainty, and one that starts with their biases.
pub const OUTPUT_ROWS: usize = BASE_POLICY.end();
/// The policy's biases for where a move lies from the last two.
pub const OFFSET_ROWS: usize = OUTPUT_ROWS + 3;
/// A layer of bytes, which all regions share.
pub const REGION: Layer = Layer::new(OFFSET_ROWS + OFFSET_FEATURES / WIDTH, 2 * WIDTH, 1);
/// A layer of bytes: from the regions around a move to more policy weights for its point.
pub const BLOCK_POLICY: Layer = Layer::new(REGION.end(), WIDTH, 2);
/// From the second layer to policy weights for the points on a move's lines.
pub const LINE_POLICY: Layer = Layer::new(BLOCK_POLICY.end(), WIDTH, 2);
/// Factors on those, by what the move makes of the line for either side.
pub const GATES: usize = LINE_POLICY.end();
/// A line counts if the move makes at least a two on it.
pub const GATED_CLASSES: usize = LineClass::ALL.len() - LineClass::Two as usize;
pub const HEAD_LENGTH: usize = GATES + 2 * 2 * GATED_CLASSES;
pub const ALL_ROWS: usize = HEAD_ROWS + HEADS * HEAD_LENGTH;

/// The number of a pair of gates. Side 0 is the mover.
#[inline(always)]
pub fn gate(side: usize, class: LineClass) -> Option<usize> {
    Some(side * GATED_CLASSES + (class as usize).checked_sub(LineClass::Two as usize)?)
}

/// Whether this row of a head holds bytes, at [`BYTE_UNIT`].
pub fn holds_bytes(row: usize) -> bool {
    let holds = |layer: Layer| layer.contains(row) && !layer.is_bias(row);
    holds(REGION) || holds(BLOCK_POLICY) || row >= GATES
}

pub fn block(size: Size, point: Point) -> usize {
    let cut = |place: usize, side: usize| (2 * place + 1) * BLOCKS_ACROSS / (2 * side);
    cut(point.y(), size.height()) * BLOCKS_ACROSS + cut(point.x(), size.width())
}

#[inline(always)]
pub fn blocks_of(region: usize) -> [usize; 4] {
    let corner = region + region / REGIONS_ACROSS;
    [corner, corner + 1, corner + BLOCKS_ACROSS, corner + BLOCKS_ACROSS + 1]
}

/// The one to four regions that hold a block.
#[inline(always)]
pub fn regions_of(block: usize) -> impl Iterator<Item = usize> {
    let span = |place: usize| place.saturating_sub(1)..(place + 1).min(REGIONS_ACROSS);
    let rows = span(block / BLOCKS_ACROSS);
    rows.flat_map(move |row| span(block % BLOCKS_ACROSS).map(move |x| row * REGIONS_ACROSS + x))
}

/// Straight and diagonal lines have separate tables.
#[inline(always)]
pub fn window_table(direction: Direction) -> usize {
    usize::from(matches!(direction, Direction::Falling | Direction::Rising))
}

#[inline(always)]
pub fn window_row(direction: Direction, window: usize) -> usize {
    window_table(direction) * WINDOWS + window
}

/// The row for one of the `owner`'s shapes, as the `viewer` sees it.
pub fn shape_row(rule: Rule, viewer: Colour, owner: Colour, combination: usize) -> usize {
    SHAPE_ROWS
        + (variant(rule, viewer) * 2 + usize::from(owner != viewer)) * Shape::COMBINATIONS
        + combination
}

pub fn head(rule: Rule, size: Size, mover: Colour) -> usize {
    if rule == Rule::Freestyle && size.area() >= 18 * 18 { VARIANTS } else { variant(rule, mover) }
}

/// How many points each side has of each threat, the mover first, as activations.
#[inline(always)]
pub fn threat_inputs(board: &Board) -> [i16; THREAT_INPUTS] {
    let mut inputs = [0; THREAT_INPUTS];
    let counts = [board.mover(), !board.mover()].map(|colour| board.counts(colour));
    for (input, &count) in inputs.iter_mut().zip(counts.as_flattened()) {
        *input = i16::from(count.min(12)) * (HEAD_UNIT / 4) as i16;
    }
    inputs
}
