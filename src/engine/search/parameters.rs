//! The numbers of the search that are tuned by play.
//!
//! Depths are in 64ths of a ply, margins in the points of a score, and policy logits and bonuses in
//! the units of [`LOGIT_UNIT`](crate::engine::eval::LOGIT_UNIT).

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $range:expr, $patterns:expr, $network:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Parameters {
            /// Without this, every move is searched to full depth, as in the reference searches.
            pub selective: bool,
            /// Whether the nodes of a VCF search count for as little as they cost. Under a limit
            /// on nodes, that makes a comparison of parameters like one at equal time.
            pub counts_by_cost: bool,
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Parameters {
            pub const PATTERNS: Self = Self { selective: true, counts_by_cost: false, $($name: $patterns,)* };
            pub const NETWORK: Self = Self { selective: true, counts_by_cost: false, $($name: $network,)* };

            /// The name, range and value of each number.
            pub fn tunables(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

// Each has its range, and its values with the patterns and with the network.
parameters! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_window: 10..=150, 31, 31;

    /// Reverse futility: how far above beta an evaluation must be to stand for a search.
    futility_margin: -50..=200, -9, 20;
    futility_per_ply: 10..=200, 44, 44;
    /// Taken off that margin when the evaluation has risen since the mover's last turn.
    futility_improving: 0..=150, 33, 8;
    /// Added to it when the opponent threatens to win.
    futility_danger: 0..=600, 600, 102;
    /// What the margin grows by, in 64ths, for each step of uncertainty above the usual.
    futility_uncertainty: -4..=20, 0, 13;
    /// The share of the lead over beta that is then returned, in 64ths.
    futility_trust: 0..=64, 64, 52;
    /// Razoring: how far below alpha an evaluation must be for only fours to be tried.
    razor_margin: 0..=500, 103, 145;
    razor_per_ply: 10..=300, 88, 80;
    razor_uncertainty: -4..=28, 0, 17;

    /// Late move pruning: the moves tried, in 16ths, with more for each ply and its square.
    move_count: 4..=96, 16, 7;
    move_count_per_ply: 0..=64, 19, 22;
    move_count_per_square: 0..=16, 7, 5;
    move_count_uncertainty: -10..=10, 0, -2;
    /// The share of those, in 64ths, that is left when the evaluation is not improving.
    move_count_worsening: 24..=64, 42, 41;
    /// A move whose logit is this far below the best is not tried.
    policy_gap: 64..=640, 475, 460;
    policy_gap_per_ply: 8..=160, 74, 112;

    /// The reduction of every move but the first.
    reduction: -160..=32, -38, -58;
    /// For each doubling of the depth, times each doubling of the move's number.
    reduction_late: 0..=40, 17, 7;
    /// For each logit that the move lies below the best.
    reduction_policy: 0..=80, 33, 58;
    reduction_cut_node: 0..=288, 91, 192;
    reduction_worsening: -32..=96, 4, 34;
    reduction_pv: -128..=32, -34, -44;
    reduction_three: -128..=64, -56, 12;
    reduction_four: -64..=128, 45, 48;
    reduction_in_danger: -64..=96, 33, 33;
    /// For each step of uncertainty above the usual.
    reduction_uncertainty: -20..=20, 0, -12;
    /// For each 200 points that the evaluation lies below alpha.
    reduction_behind: 0..=96, 10, 24;
    /// Taken off a node's depth when the table has no move for it.
    reduction_unknown: 0..=96, 3, 62;
    /// Taken off it for each 200 points that its estimate lies above beta.
    reduction_ahead: 0..=160, 0, 3;
    /// Taken off it for each step of uncertainty below the usual.
    reduction_calm: -8..=24, 0, 6;
    /// Taken off it when a move raises alpha.
    reduction_improved: 0..=96, 0, 38;

    /// The extension of a reply to an open three or a four-three.
    extension_danger: 0..=60, 24, 21;
    /// What the block of a four adds, beyond costing nothing.
    extension_block: 0..=56, 16, 2;
    /// The extension of a node's first move.
    extension_first: -16..=32, 2, 15;
    /// What a reduced move gains if it comes out 200 points above alpha.
    extension_surprise: -32..=96, 0, 18;
    singular_depth: 192..=768, 487, 700;
    singular_margin_per_ply: 2..=40, 17, 12;
    singular_extension: 0..=128, 54, 24;

    /// What a cut-off adds to a move's history, for each ply of depth.
    history_per_ply: 32..=1024, 412, 482;
    /// The move-ordering bonus for a perfect history.
    history_bonus: 0..=400, 229, 161;
    /// The same for its continuation history after the last move, and after the one before.
    continuation_1_bonus: 0..=500, 0, 143;
    continuation_2_bonus: 0..=400, 0, 64;
    killer_bonus: 0..=200, 130, 7;
    counter_bonus: 0..=200, 96, 39;

    /// The share, in 64ths, of the evaluation's usual error after two moves that is corrected.
    correction: 0..=64, 0, 24;
    /// How far a search moves that usual error, in 256ths, for each ply of its depth.
    correction_per_ply: 0..=48, 0, 12;
    /// The nodes that a new position may spend on a VCF search before it tries its moves.
    early_vcf: 0..=256, 0, 128;

    /// The thousands of nodes that a search has before the solver gets any.
    solver_start: 0..=200, 30, 30;
    /// The solver's nodes, in 64ths of the search's, for refuting the best move.
    solver_share: 0..=16, 4, 4;
    /// From this score on it looks for a win instead, with twice that share.
    solver_attack: 0..=600, 250, 250;
    /// The share doubles again for each of these steps in the score.
    solver_doubling: 50..=400, 150, 150;
}
