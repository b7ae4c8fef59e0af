//! Every tunable number of the search.
//!
//! Depths are in 64ths of a ply, margins in the points of a score, and ratings in the units of
//! [`RATING_PER_LOGIT`](crate::eval::RATING_PER_LOGIT).

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $range:expr, $patterns:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Parameters {
            /// Without this, every move is searched to full depth, as in the reference searches.
            pub selective: bool,
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Parameters {
            pub const PATTERNS: Self = Self { selective: true, $($name: $patterns,)* };

            /// The name, range and value of each number.
            #[cfg(feature = "cli")]
            pub fn tunables(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

parameters! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_window: 10..=150, 50;

    /// How far above beta an evaluation must be to stand for a search.
    futility_margin: -50..=200, 20;
    futility_per_ply: 10..=200, 70;
    /// Taken off that margin when the evaluation has risen since the mover's last turn.
    futility_improving: 0..=150, 30;
    /// Added to it when the opponent has a four to play.
    futility_enemy_four: 0..=200, 30;
    /// How far below alpha an evaluation must be for only fours to be tried.
    razor_margin: 0..=600, 150;
    razor_per_ply: 30..=400, 150;

    /// The number of moves tried, in 16ths: a base, and more for each ply and its square.
    move_count: 16..=128, 48;
    move_count_per_ply: 0..=64, 20;
    move_count_per_square: 0..=16, 2;
    /// The share of those, in 64ths, that is left when the evaluation is not improving.
    move_count_worsening: 24..=64, 44;
    /// A move rated this far below the best is not tried.
    rating_gap: 64..=640, 256;
    rating_gap_per_ply: 8..=160, 56;

    /// The reduction of every move but the first.
    reduction: -64..=96, 16;
    /// For each doubling of the depth, times each doubling of the move's number.
    reduction_late: 0..=40, 14;
    /// For each logit that the move is rated below the best.
    reduction_rating: 0..=80, 32;
    reduction_cut_node: 0..=160, 56;
    reduction_worsening: 0..=96, 16;
    reduction_principal: -160..=0, -56;
    reduction_three: -96..=64, -16;
    reduction_four: -96..=96, 0;
    reduction_in_danger: -96..=64, -16;
    /// For each 200 points that the evaluation lies below alpha.
    reduction_behind: 0..=96, 24;
    /// Taken off a node's depth when the table has no move for it.
    reduction_unknown: 0..=96, 32;

    /// What a reply to an open three or a four-three gets back of its ply.
    refund_danger: 0..=60, 36;
    /// What the block of a four adds, beyond costing nothing.
    refund_block: 0..=56, 12;
    /// What the best-rated move or the table's move gets back of its ply.
    refund_first: 0..=32, 6;
    singular_depth: 192..=768, 384;
    singular_margin_per_ply: 2..=40, 12;
    singular_extension: 0..=128, 64;

    /// What a cut-off adds to a move's history, for each ply of depth.
    history_per_ply: 32..=1024, 256;
    /// The rating that a perfect history is worth.
    history_rating: 0..=400, 128;
    killer_rating: 0..=400, 96;
    counter_rating: 0..=300, 48;
}
