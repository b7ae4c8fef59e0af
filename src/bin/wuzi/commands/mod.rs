//! The subcommands, one to a file: arguments and printing only.
//!
//! They print with `writeln!(..)?`, as `println!` panics on a closed pipe or a full disk.

mod analyse;
mod arguments;
mod board;
mod matches;
mod play;
mod report;
mod source;
mod summary;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a match between engines that speak the Gomocup protocol
    Match(Box<matches::Args>),
    /// Show the result of a match, or merge its shards
    Report(report::Args),
    /// Search a position and show the best lines
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Play against the engine in the terminal
    Play(play::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Match(args) => matches::run(*args),
            Self::Report(args) => report::run(args),
            Self::Analyse(args) => analyse::run(args),
            Self::Play(args) => play::run(args),
        }
    }
}
