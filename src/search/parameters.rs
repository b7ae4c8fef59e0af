//! Every tunable number of the search.
//!
//! Depths are in 64ths of a ply, margins in the points of a score, and ratings in the units of
//! [`RATING_PER_LOGIT`](crate::eval::RATING_PER_LOGIT).

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $range:expr, $patterns:expr, $network:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Parameters {
            /// Without this, every move is searched to full depth, as in the reference searches.
            pub selective: bool,
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Parameters {
            pub const PATTERNS: Self = Self { selective: true, $($name: $patterns,)* };
            pub const NETWORK: Self = Self { selective: true, $($name: $network,)* };

            /// The name, range and value of each number.
            #[cfg(feature = "cli")]
            pub fn tunables(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

// Each has its range, its value with the patterns, and its value with the network.
parameters! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_window: 10..=150, 31, 23;

    /// How far above beta an evaluation must be to stand for a search.
    futility_margin: -50..=200, -9, 40;
    futility_per_ply: 10..=200, 44, 84;
    /// Taken off that margin when the evaluation has risen since the mover's last turn.
    futility_improving: 0..=150, 33, 27;
    /// Added to it when the opponent threatens to win.
    futility_danger: 0..=600, 600, 86;
    /// What the margin grows by, in 64ths, for each step of doubt above the usual.
    futility_doubt: -4..=20, 0, 11;
    /// The share of the lead over beta that is then returned, in 64ths.
    futility_trust: 0..=64, 64, 53;
    /// How far below alpha an evaluation must be for only fours to be tried.
    razor_margin: 0..=500, 103, 263;
    razor_per_ply: 10..=300, 88, 160;
    razor_doubt: -4..=28, 0, 16;

    /// The number of moves tried, in 16ths: a base, and more for each ply and its square.
    move_count: 4..=96, 16, 24;
    move_count_per_ply: 0..=64, 19, 26;
    move_count_per_square: 0..=16, 7, 6;
    move_count_doubt: -10..=10, 0, -2;
    /// The share of those, in 64ths, that is left when the evaluation is not improving.
    move_count_worsening: 24..=64, 42, 36;
    /// A move rated this far below the best is not tried.
    rating_gap: 64..=640, 475, 348;
    rating_gap_per_ply: 8..=160, 74, 87;

    /// The reduction of every move but the first.
    reduction: -96..=64, -38, -68;
    /// For each doubling of the depth, times each doubling of the move's number.
    reduction_late: 0..=40, 17, 6;
    /// For each logit that the move is rated below the best.
    reduction_rating: 0..=80, 33, 48;
    reduction_cut_node: 0..=240, 91, 156;
    reduction_worsening: -32..=96, 4, 20;
    reduction_principal: -128..=32, -34, -12;
    reduction_three: -128..=64, -56, 2;
    reduction_four: -64..=128, 45, -6;
    reduction_in_danger: -64..=96, 33, 40;
    /// For each step of doubt above the usual.
    reduction_doubt: -20..=20, 0, -12;
    /// For each 200 points that the evaluation lies below alpha.
    reduction_behind: 0..=96, 10, 22;
    /// Taken off a node's depth when the table has no move for it.
    reduction_unknown: 0..=96, 3, 18;
    /// Taken off it for each 200 points that its estimate lies above beta.
    reduction_ahead: 0..=160, 0, 14;
    /// Taken off it for each step of doubt below the usual.
    reduction_calm: -8..=24, 0, 6;
    /// Taken off it when a move raises alpha.
    reduction_improved: 0..=96, 0, 32;

    /// What a reply to an open three or a four-three gets back of its ply.
    refund_danger: 0..=60, 24, 20;
    /// What the block of a four adds, beyond costing nothing.
    refund_block: 0..=56, 16, 8;
    /// What the best-rated move or the table's move gets back of its ply.
    refund_first: -16..=32, 2, 22;
    /// What a reduced move gains if it comes out 200 points above alpha.
    refund_surprise: -32..=96, 0, 22;
    singular_depth: 192..=768, 487, 484;
    singular_margin_per_ply: 2..=40, 17, 16;
    singular_extension: 0..=128, 54, 36;

    /// What a cut-off adds to a move's history, for each ply of depth.
    history_per_ply: 32..=1024, 412, 614;
    /// The rating that a perfect history is worth.
    history_rating: 0..=400, 229, 196;
    killer_rating: 0..=400, 130, 24;
    counter_rating: 0..=300, 96, 123;
}
