//! The network's sizes and scales, which the engine and the trainer share.
//!
//! All weights are rows of [`WIDTH`] numbers, in one list: windows, then shapes, then heads.

use super::window::WINDOWS;
use crate::eval::context::{OFFSET_FEATURES, VARIANTS, variant};
use crate::game::{Board, Colour, Direction, Rule, Shape, Size, Threat};

/// The channels of a point as one colour sees it, and the width of each hidden layer.
pub const WIDTH: usize = 32;

/// Window and shape rows are bytes, at this many to the unit. So is a point's vector.
pub const FEATURE_UNIT: i32 = 32;
/// Head weights and activations are 16-bit numbers, at this many to the unit.
pub const HEAD_UNIT: i32 = 512;
/// These bounds keep every sum of products within 32 bits.
pub const MAX_ACTIVATION: i32 = 16 * HEAD_UNIT - 1;
pub const MAX_HEAD_WEIGHT: i32 = 4 * HEAD_UNIT - 1;
/// What the policy wishes of each channel is a byte, at this many to the unit.
pub const WISH_UNIT: i32 = 64;
/// The steps of an evaluation's doubt to the unit of the network's.
pub const DOUBT_UNIT: i32 = 20;

pub const SHAPE_ROWS: usize = 2 * WINDOWS;
pub const HEAD_ROWS: usize = SHAPE_ROWS + VARIANTS * 2 * Shape::COMBINATIONS;
/// One for each variant, and one more for freestyle on large boards, where draws are rare.
pub const HEADS: usize = VARIANTS + 1;
pub const ROWS: usize = HEAD_ROWS + HEADS * head::LENGTH;

/// The mover's sums over the board, the opponent's, and the threat counts.
pub const INPUTS: usize = 2 * WIDTH + THREAT_INPUTS;
pub const THREAT_INPUTS: usize = 2 * (Threat::ALL.len() - 1);

/// Where each part starts within a head. A layer has a row for each input, and then its bias.
pub mod head {
    use super::{INPUTS, OFFSET_FEATURES, WIDTH};

    pub const FIRST: usize = 0;
    pub const SECOND: usize = FIRST + INPUTS + 1;
    /// Two layers: for the mover's channels, and for the opponent's.
    pub const WISHES: [usize; 2] = [SECOND + WIDTH + 1, SECOND + 2 * (WIDTH + 1)];
    /// A row of weights for the value, one for the doubt, and one that starts with their biases.
    pub const OUTPUTS: usize = WISHES[1] + WIDTH + 1;
    pub const OFFSETS: usize = OUTPUTS + 3;
    pub const LENGTH: usize = OFFSETS + OFFSET_FEATURES / WIDTH;
}

/// Straight and diagonal lines have separate tables.
#[inline(always)]
pub fn window_row(direction: Direction, window: usize) -> usize {
    usize::from(matches!(direction, Direction::Falling | Direction::Rising)) * WINDOWS + window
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
