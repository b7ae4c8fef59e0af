//! Drives the built `pbrain-wuzi` over pipes, as a manager would.
//!
//! Set `WUZI_TEST_ENGINE` to test another build. Outside Windows, an `.exe` runs under wine.
//!
//! Only the tests of the clocks measure time, with Gomocup's tolerance. Any other that needs an
//! early answer allows the engine an hour, so that ignoring the reason to hurry runs into the
//! driver's patience.

mod engine;
mod games;
mod limits;
mod process;
mod random_commands;
mod styles;
mod transcript;

/// Makes a test of each file in `transcripts/`.
macro_rules! transcripts {
    ($($name:ident)*) => {
        mod transcripts {
            $(#[test]
            fn $name() {
                let text = include_str!(concat!("transcripts/", stringify!($name), ".txt"));
                crate::transcript::replay(text);
            })*

            #[test]
            fn none_is_left_out() {
                let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/protocol-tests/transcripts");
                let files = std::fs::read_dir(folder).unwrap().count();
                assert_eq!(files, [$(stringify!($name)),*].len());
            }
        }
    };
}

transcripts! {
    bad_input c_gomoku_cli commands gomocup_judge liskvork opening_rules piskvork pitfalls pygomo
    qpiskvork soosorv stopping swap2 yixin_board_2018 yixin_board_2025 yixin_board_database
}
