//! The numbers of the search that are tuned by play.
//!
//! Depths are in 64ths of a ply, margins in the points of a score, and ratings in the units of
//! [`RATING_PER_LOGIT`](crate::engine::eval::RATING_PER_LOGIT).

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $range:expr, $patterns:expr, $first:expr, $network:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Parameters {
            /// Without this, every move is searched to full depth, as in the reference searches.
            pub selective: bool,
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Parameters {
            pub const PATTERNS: Self = Self { selective: true, $($name: $patterns,)* };
            pub const FIRST_NETWORK: Self = Self { selective: true, $($name: $first,)* };
            pub const NETWORK: Self = Self { selective: true, $($name: $network,)* };

            /// The name, range and value of each number.
            pub fn tunables(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

// Each has its range, and its values with the patterns and with the network's versions 1 and 2.
parameters! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_window: 10..=150, 31, 31, 31;

    /// How far above beta an evaluation must be to stand for a search.
    futility_margin: -50..=200, -9, 49, 20;
    futility_per_ply: 10..=200, 44, 62, 44;
    /// Taken off that margin when the evaluation has risen since the mover's last turn.
    futility_improving: 0..=150, 33, 12, 8;
    /// Added to it when the opponent threatens to win.
    futility_danger: 0..=600, 600, 152, 102;
    /// What the margin grows by, in 64ths, for each step of doubt above the usual.
    futility_doubt: -4..=20, 0, 13, 13;
    /// The share of the lead over beta that is then returned, in 64ths.
    futility_trust: 0..=64, 64, 52, 52;
    /// How far below alpha an evaluation must be for only fours to be tried.
    razor_margin: 0..=500, 103, 285, 145;
    razor_per_ply: 10..=300, 88, 153, 80;
    razor_doubt: -4..=28, 0, 17, 17;

    /// The number of moves tried, in 16ths: a base, and more for each ply and its square.
    move_count: 4..=96, 16, 11, 7;
    move_count_per_ply: 0..=64, 19, 34, 22;
    move_count_per_square: 0..=16, 7, 8, 5;
    move_count_doubt: -10..=10, 0, -2, -2;
    /// The share of those, in 64ths, that is left when the evaluation is not improving.
    move_count_worsening: 24..=64, 42, 41, 41;
    /// A move rated this far below the best is not tried.
    rating_gap: 64..=640, 475, 434, 460;
    rating_gap_per_ply: 8..=160, 74, 105, 112;

    /// The reduction of every move but the first.
    reduction: -160..=32, -38, -88, -58;
    /// For each doubling of the depth, times each doubling of the move's number.
    reduction_late: 0..=40, 17, 8, 7;
    /// For each logit that the move is rated below the best.
    reduction_rating: 0..=80, 33, 48, 58;
    reduction_cut_node: 0..=288, 91, 192, 192;
    reduction_worsening: -32..=96, 4, 24, 34;
    reduction_principal: -128..=32, -34, -44, -44;
    reduction_three: -128..=64, -56, -45, 12;
    reduction_four: -64..=128, 45, -13, 48;
    reduction_in_danger: -64..=96, 33, 33, 33;
    /// For each step of doubt above the usual.
    reduction_doubt: -20..=20, 0, -10, -12;
    /// For each 200 points that the evaluation lies below alpha.
    reduction_behind: 0..=96, 10, 13, 24;
    /// Taken off a node's depth when the table has no move for it.
    reduction_unknown: 0..=96, 3, 34, 62;
    /// Taken off it for each 200 points that its estimate lies above beta.
    reduction_ahead: 0..=160, 0, 6, 3;
    /// Taken off it for each step of doubt below the usual.
    reduction_calm: -8..=24, 0, 6, 6;
    /// Taken off it when a move raises alpha.
    reduction_improved: 0..=96, 0, 26, 38;

    /// What a reply to an open three or a four-three gets back of its ply.
    refund_danger: 0..=60, 24, 27, 21;
    /// What the block of a four adds, beyond costing nothing.
    refund_block: 0..=56, 16, 7, 2;
    /// What the best-rated move or the table's move gets back of its ply.
    refund_first: -16..=32, 2, 21, 15;
    /// What a reduced move gains if it comes out 200 points above alpha.
    refund_surprise: -32..=96, 0, 4, 18;
    singular_depth: 192..=768, 487, 499, 700;
    singular_margin_per_ply: 2..=40, 17, 12, 12;
    singular_extension: 0..=128, 54, 24, 24;

    /// What a cut-off adds to a move's history, for each ply of depth.
    history_per_ply: 32..=1024, 412, 482, 482;
    /// The rating that a perfect history is worth.
    history_rating: 0..=400, 229, 266, 161;
    /// The same for its history as a reply to the last move, and as a sequel to the mover's own.
    reply_rating: 0..=500, 0, 236, 143;
    sequel_rating: 0..=400, 0, 106, 64;
    killer_rating: 0..=200, 130, 11, 7;
    counter_rating: 0..=200, 96, 65, 39;

    /// The share, in 64ths, of the evaluation's usual error after two moves that is corrected.
    correction: 0..=64, 0, 0, 24;
    /// How far a search moves that usual error, in 256ths, for each ply of its depth.
    correction_per_ply: 0..=48, 0, 0, 12;
    /// The nodes that a new position may spend on its fours before it tries its moves.
    early_fours: 0..=256, 0, 0, 128;
}
