//! The network's sizes and scales, which the engine and the trainer share.
//!
//! All weights are rows of [`WIDTH`] numbers, in one list. Each part of a point has a table of
//! windows and then shapes. The heads follow.

mod head;

pub use head::*;

use super::window::WINDOWS;
use crate::engine::eval::context::{VARIANTS, variant};
use crate::game::{Board, Colour, Direction, LineClass, Point, Rule, Shape, Size};

/// A file with smaller sizes grows to these as it is read.
pub const SIZES: Sizes = Sizes { point: 1, region: 1, threat: 1, first: 2, second: 1 };
pub const HEAD: HeadLayout = HeadLayout::new(SIZES);

/// Window and shape rows are bytes, at this many to the unit. So is a point's vector.
pub const FEATURE_UNIT: i32 = 32;
/// Head weights and activations are 16-bit numbers, at this many to the unit.
pub const HEAD_UNIT: i32 = 512;
pub const MAX_ACTIVATION: i32 = 16 * HEAD_UNIT - 1;
pub const MAX_HEAD_WEIGHT: i32 = 4 * HEAD_UNIT - 1;
/// The most that one unit's weights may add up to, without their signs. It keeps a sum within 32 bits.
pub const MAX_UNIT_WEIGHT: i32 = (i32::MAX - HEAD_UNIT) / MAX_ACTIVATION;
/// The weights of a layer of bytes, at this many to the unit.
pub const BYTE_UNIT: i32 = 64;
/// The policy's weight on each channel of a point is a byte, at this many to the unit.
pub const POLICY_WEIGHT_UNIT: i32 = 64;
/// The steps of an evaluation's uncertainty to the unit of the network's.
pub const UNCERTAINTY_UNIT: i32 = 20;

pub const SHAPE_ROWS: usize = 2 * WINDOWS;
pub const TABLE_LENGTH: usize = SHAPE_ROWS + VARIANTS * 2 * Shape::COMBINATIONS;
pub const HEAD_ROWS: usize = SIZES.point * TABLE_LENGTH;
/// One for each variant, and one more for freestyle on large boards, where draws are rare.
pub const HEADS: usize = VARIANTS + 1;
pub const ALL_ROWS: usize = HEAD_ROWS + HEADS * HEAD.length;

/// Every board is cut into this many blocks each way. It is odd, so that the cuts are symmetric.
pub const BLOCKS_ACROSS: usize = 5;
pub const BLOCKS: usize = BLOCKS_ACROSS.pow(2);
/// A region is two blocks by two, so neighbouring regions overlap.
pub const REGIONS_ACROSS: usize = BLOCKS_ACROSS - 1;
pub const REGIONS: usize = REGIONS_ACROSS.pow(2);
/// What divides the sum of a region's points, of all regions or threats, and of the regions
/// around a block.
pub const REGION_SHRINK: i32 = 4;
pub const POOL_SHRINK: i32 = 4;
pub const BLOCK_SHRINK: i32 = 2;

/// The policy is refined for the moves whose base logit is within this much of the best.
pub const SHORTLIST_MARGIN: i32 = 448;
/// The threat layer and the refinement look this far each way along a point's lines.
pub const LINE_REACH: isize = 3;

/// The number of a gate. Side 0 is the mover.
#[inline(always)]
pub fn gate(side: usize, class: LineClass) -> Option<usize> {
    Some(side * GATED_CLASSES + (class as usize).checked_sub(LineClass::Two as usize)?)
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
pub fn threat_counts(board: &Board) -> [i16; THREAT_COUNTS] {
    let mut inputs = [0; THREAT_COUNTS];
    let counts = [board.mover(), !board.mover()].map(|colour| board.counts(colour));
    for (input, &count) in inputs.iter_mut().zip(counts.as_flattened()) {
        *input = i16::from(count.min(12)) * (HEAD_UNIT / 4) as i16;
    }
    inputs
}
