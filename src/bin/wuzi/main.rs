//! The `wuzi` command line: matches, analysis and play.
//!
//! It reads arguments and prints. The library does the work.

mod commands;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Gomoku and Renju: scripted matches, analysis and play.
#[derive(Parser)]
#[command(name = "wuzi", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let arguments = commands::examples::add(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    match cli.command.run() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that has seen enough, such as `head`, is no reason to complain.
        Err(error) if error.downcast_ref().is_some_and(wuzi::is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
