//! Conditioning the heads on how deeply a game was searched.
//!
//! Shallow games are cheap, and teach as well as deep ones what to look at. But they teach what it
//! is worth between weak players. So in training, each weight of a head that is in no matrix has a
//! *deep offset*, which counts for the deep games only. The engine gets the sums.

use crate::engine::eval::nnue::layout::{ALL_ROWS, HEAD, HEAD_ROWS};
use crate::training::dataset::TrainingGame;

/// The network's rows, and then the deep offset of each row of its heads.
pub(super) const MODEL_ROWS: usize = deep_offset(ALL_ROWS);

#[inline(always)]
pub(super) const fn deep_offset(row: usize) -> usize {
    row + ALL_ROWS - HEAD_ROWS
}

/// Whether this row of a head has one. The others stay zero.
pub(super) fn has_deep_offset(row: usize) -> bool {
    HEAD.layers().iter().all(|layer| !layer.contains(row) || layer.is_bias(row))
}

/// The logarithms of the fewest and the most nodes among some games.
#[derive(Clone, Copy)]
pub(super) struct DepthScale([f32; 2]);

impl DepthScale {
    pub fn of(games: &[TrainingGame]) -> Self {
        let nodes = || games.iter().map(|game| game.nodes);
        Self([nodes().min(), nodes().max()].map(|nodes| logarithm(nodes.unwrap_or_default())))
    }

    /// How much of the offsets counts for a game: none for the shallowest, and all for the deepest.
    /// Where all games are alike, they teach the very weights that the engine gets.
    pub fn share(self, game: &TrainingGame) -> f32 {
        let Self([least, most]) = self;
        if most > least { (logarithm(game.nodes) - least) / (most - least) } else { 1.0 }
    }
}

fn logarithm(nodes: u64) -> f32 {
    (nodes.max(1) as f32).log2()
}
