//! The pattern evaluation: sums of fitted weights, one for each feature of a position or a move.

use std::sync::LazyLock;

use anyhow::Result;

use super::context::{VARIANTS, move_offsets, situation, variant};
use super::weights_file::Format;
use super::{Evaluation, Evaluator, Score};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Colour, Point, Shape, Threat};

/// Where each table starts within the weights of one variant.
pub(crate) mod layout {
    use crate::engine::eval::context::{OFFSET_FEATURES, SITUATIONS};
    use crate::game::{Shape, Threat};

    pub const SHAPES: usize = Shape::COMBINATIONS;
    pub const THREATS: usize = Threat::ALL.len();
    /// Counts stop one short of this.
    pub const STEPS: usize = 8;

    pub const MOVER_SHAPE: usize = 0;
    pub const WAITER_SHAPE: usize = MOVER_SHAPE + SHAPES;
    pub const MAKES: usize = WAITER_SHAPE + SHAPES;
    pub const DENIES: usize = MAKES + SITUATIONS * SHAPES;
    pub const STANCE: usize = DENIES + SITUATIONS * SHAPES;
    pub const MOVER_ATTACKS: usize = STANCE + THREATS * THREATS;
    pub const WAITER_ATTACKS: usize = MOVER_ATTACKS + THREATS * STEPS;
    pub const OFFSET: usize = WAITER_ATTACKS + THREATS * STEPS;
    pub const LENGTH: usize = OFFSET + OFFSET_FEATURES;
}
use layout::*;

/// Values are stored this much finer than scores, as a position adds up many small ones.
pub(crate) const VALUE_PER_POINT: i32 = 8;

/// The features of a position besides its shapes. They carry the initiative, which no sum can.
#[inline(always)]
pub(crate) fn stance_features(board: &Board) -> [usize; 3] {
    let (us, them) = (board.mover(), !board.mover());
    let (ours, theirs) = (board.strongest(us) as usize, board.strongest(them) as usize);
    let attacks = |colour| {
        let count = board.count(colour, Threat::Three) + board.count(colour, Threat::SupportedFour);
        count.div_ceil(2).min(STEPS - 1)
    };
    [
        STANCE + ours * THREATS + theirs,
        MOVER_ATTACKS + theirs * STEPS + attacks(us),
        WAITER_ATTACKS + ours * STEPS + attacks(them),
    ]
}

/// Lists the features of any move in this position.
#[inline(always)]
pub(crate) fn move_features(board: &Board) -> impl Fn(Point) -> [usize; 4] {
    let (us, them) = (board.mover(), !board.mover());
    let (shapes, offsets) = (situation(board) * SHAPES, move_offsets(board));

    #[inline(always)]
    move |point| {
        let [last, own_last] = offsets(point);
        [
            MAKES + shapes + board.shape(point, us).combination(),
            DENIES + shapes + board.shape(point, them).combination(),
            OFFSET + last,
            OFFSET + own_last,
        ]
    }
}

pub(crate) static BUILT_IN: &[u8] = include_bytes!("../../../weights/patterns.bin");

/// The weights of one variant, padded so that no shape needs a bounds check.
type Table = [i16; LENGTH + Shape::PADDED];

/// The weights of every variant.
pub(crate) struct PatternWeights(Vec<Table>);

impl PatternWeights {
    pub const FORMAT: Format =
        Format { name: "patterns", magic: *b"WUZIPATT", version: 1, length: VARIANTS * LENGTH * 2 };

    pub fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<PatternWeights> = LazyLock::new(|| {
            PatternWeights::read(BUILT_IN).expect("the built-in weights are sound")
        });
        &WEIGHTS
    }

    pub fn read(file: &[u8]) -> Result<Self> {
        let (weights, _) = Self::FORMAT.open(file)?.as_chunks();
        let table = |weights: &[[u8; 2]]| {
            std::array::from_fn(|index| {
                weights.get(index).map_or(0, |&bytes| i16::from_le_bytes(bytes))
            })
        };
        Ok(Self(weights.chunks(LENGTH).map(table).collect()))
    }
}

/// The sum over all points, with black and with white to move, in the position with this key.
#[derive(Clone, Copy, Default)]
struct Sums {
    key: u64,
    by_mover: [i32; 2],
}

pub(crate) struct Patterns<'a> {
    /// By the side to move.
    tables: [&'a Table; 2],
    /// For each ply of the line that was last evaluated.
    sums: Vec<Sums>,
}

impl<'a> Patterns<'a> {
    pub fn new(weights: &'a PatternWeights, board: &Board) -> Self {
        assert_eq!(board.ply(), 0);
        let tables = Colour::BOTH.map(|mover| &weights.0[variant(board.rule(), mover)]);
        let mut patterns = Self { tables, sums: vec![Sums::default(); board.size().area() + 1] };
        let by_mover = Colour::BOTH.map(|mover| {
            let shapes = |point| Colour::BOTH.map(|colour| board.shape(point, colour));
            let worth = |point| patterns.worth(shapes(point), mover);
            board.size().points().map(worth).sum()
        });
        patterns.sums[0] = Sums { key: board.key(), by_mover };
        patterns
    }

    #[inline(always)]
    fn worth(&self, shapes: [Shape; 2], mover: Colour) -> i32 {
        let table = self.tables[mover];
        i32::from(table[MOVER_SHAPE + shapes[mover].combination()])
            + i32::from(table[WAITER_SHAPE + shapes[!mover].combination()])
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board) {
        let known = (1..=board.ply()).rfind(|&ply| self.sums[ply].key == board.key_at(ply));
        for ply in known.unwrap_or(0) + 1..=board.ply() {
            let mut by_mover = self.sums[ply - 1].by_mover;
            for change in board.changes_at(ply) {
                for mover in Colour::BOTH {
                    by_mover[mover] +=
                        self.worth(change.after, mover) - self.worth(change.before, mover);
                }
            }
            self.sums[ply] = Sums { key: board.key_at(ply), by_mover };
        }
    }
}

#[inline(always)]
fn total<const N: usize>(table: &Table, features: [usize; N]) -> i32 {
    features.iter().map(|&feature| i32::from(table[feature])).sum()
}

impl Evaluator for Patterns<'_> {
    #[inline(always)]
    fn evaluate(&mut self, _: impl InstructionSet, board: &Board) -> Evaluation {
        self.catch_up(board);
        let mover = board.mover();
        let shapes = self.sums[board.ply()].by_mover[mover];
        let value = shapes + total(self.tables[mover], stance_features(board));
        Evaluation {
            score: Score::estimate(value / VALUE_PER_POINT),
            uncertainty: Evaluation::USUAL_UNCERTAINTY,
        }
    }

    #[inline(always)]
    fn policy(
        &mut self,
        _: impl InstructionSet,
        board: &Board,
        points: &[Point],
        logits: &mut [i32],
    ) {
        let (table, features) = (self.tables[board.mover()], move_features(board));
        for (&point, logit) in points.iter().zip(logits) {
            *logit = total(table, features(point));
        }
    }
}
