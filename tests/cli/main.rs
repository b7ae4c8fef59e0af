//! Runs the `wuzi` binary as its users do.
//!
//! This program is also the small, misbehaving engine that the matches are played with, so that
//! no third binary is built or installed. Hence it has a `main` of its own.

mod book;
mod collections;
mod config;
mod diagrams;
mod evidence;
mod folders;
mod forfeits;
mod formats;
mod launching;
mod learning;
mod matches;
mod mock;
mod opening_rules;
mod positions;
mod puzzles;
mod records;
mod released;
mod results;
mod reviews;
mod solving;
mod support;
mod training;
mod yixin_database;

use libtest_mimic::{Arguments, Trial};

/// Lists a module's tests.
#[macro_export]
macro_rules! tests {
    ($($(#[$condition:meta])? $name:ident),* $(,)?) => {
        pub const TESTS: &[(&str, fn())] = &[$($(#[$condition])? (stringify!($name), $name)),*];
    };
}

fn main() {
    if std::env::args().nth(1).as_deref() == Some("mock") {
        return mock::run(std::env::args().skip(2));
    }
    let tests = [
        book::TESTS,
        collections::TESTS,
        config::TESTS,
        diagrams::TESTS,
        evidence::TESTS,
        folders::TESTS,
        forfeits::TESTS,
        formats::TESTS,
        launching::TESTS,
        learning::TESTS,
        matches::TESTS,
        opening_rules::TESTS,
        positions::TESTS,
        puzzles::TESTS,
        records::TESTS,
        released::TESTS,
        results::TESTS,
        reviews::TESTS,
        solving::TESTS,
        training::TESTS,
        yixin_database::TESTS,
    ]
    .concat();
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let mut trials: Vec<_> = tests.into_iter().map(trial).collect();
    let spread = trial(("gnu_parallel_spreads_a_match", folders::gnu_parallel_spreads_a_match));
    trials.push(spread.with_ignored_flag(!folders::has_gnu_parallel()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
