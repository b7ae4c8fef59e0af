//! The subcommands, one to a file: arguments and printing only.
//!
//! They print with `writeln!(..)?`, as `println!` panics on a closed pipe or a full disk.

mod analyse;
mod arguments;
mod batch;
mod bench;
mod board;
mod book;
mod completions;
mod convert;
mod destination;
mod effort;
pub mod engine;
pub mod examples;
#[cfg(feature = "training")]
mod fit;
mod folders;
mod inputs;
mod interrupt;
#[cfg(feature = "training")]
mod learn;
mod matches;
mod measure;
mod openings;
mod play;
mod players;
mod progress_bar;
mod puzzles;
mod report;
mod results;
mod review;
#[cfg(feature = "training")]
mod selfplay;
mod solve;
mod source;
mod summary;
mod table;
#[cfg(feature = "training")]
mod train;
#[cfg(feature = "training")]
mod tune;
mod web;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play, analyse and review on a board in the browser
    Web(web::Args),
    /// Play a match between engines that speak the Gomocup protocol
    Match(Box<matches::Args>),
    /// Show the result of a match, or merge its shards
    Report(report::Args),
    /// Search a position and show the best lines
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Prove a forced win, or say which kinds are ruled out
    Solve(solve::Args),
    /// Judge each move of some games, and total a player's mistakes
    Review(review::Args),
    /// Make proved puzzles from the missed wins and the only defences of some games
    Puzzles(puzzles::Args),
    /// Keep analysis, libraries and games in an opening book, found by position
    #[command(subcommand)]
    Book(book::Command),
    /// Play against the engine in the terminal
    Play(play::Args),
    /// Convert game records from one format to another, or draw them
    Convert(convert::Args),
    /// Generate balanced openings
    Openings(openings::Args),
    /// Measure the engine's speed, and print a signature of its play
    Bench(bench::Args),
    /// Compare any engines' speed, or their time to find wins
    Measure(measure::Args),
    /// Improve the network by self-play and training, for as long as it runs
    #[cfg(feature = "training")]
    Learn(learn::Args),
    /// Play the engine against itself, and keep the games to train on
    #[cfg(feature = "training")]
    Selfplay(selfplay::Args),
    /// Fit the pattern evaluation to self-play games
    #[cfg(feature = "training")]
    Fit(fit::Args),
    /// Train the network on self-play games
    #[cfg(feature = "training")]
    Train(train::Args),
    /// Tune the search parameters by SPSA, with a pair of games for each of --games
    #[cfg(feature = "training")]
    #[command(mut_arg("nodes", |nodes| nodes.default_value("5000")))]
    Tune(tune::Args),
    /// Print a script that lets a shell complete these commands and their flags
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Web(args) => web::run(args),
            Self::Match(args) => matches::run(*args),
            Self::Report(args) => report::run(args),
            Self::Analyse(args) => analyse::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Review(args) => review::run(args),
            Self::Puzzles(args) => puzzles::run(args),
            Self::Book(command) => book::run(command),
            Self::Measure(args) => measure::run(args),
            Self::Play(args) => play::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Openings(args) => openings::run(args),
            Self::Bench(args) => bench::run(args),
            #[cfg(feature = "training")]
            Self::Learn(args) => learn::run(args),
            #[cfg(feature = "training")]
            Self::Selfplay(args) => selfplay::run(args),
            #[cfg(feature = "training")]
            Self::Fit(args) => fit::run(args),
            #[cfg(feature = "training")]
            Self::Train(args) => train::run(args),
            #[cfg(feature = "training")]
            Self::Tune(args) => tune::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
