//! The subcommands, one to a file: arguments and printing only.
//!
//! They print with `writeln!(..)?`, as `println!` panics on a closed pipe or a full disk.

mod analyse;
mod arguments;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search a position and show the best lines
    Analyse(analyse::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Analyse(args) => analyse::run(args),
        }
    }
}
