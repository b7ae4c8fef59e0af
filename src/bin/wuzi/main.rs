//! The `wuzi` command line: matches, analysis and play.
//!
//! It reads arguments and prints. The library does the work.

mod commands;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::process::ExitCode;
use std::sync::Once;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Gomoku and Renju: scripted matches, analysis and play.
#[derive(Parser)]
#[command(name = "wuzi", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = (!commands::engine::is_wanted()).then(|| {
        let arguments = commands::examples::add(Cli::command()).get_matches();
        Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit())
    });
    let run = || cli.map_or_else(commands::engine::run, |cli| cli.command.run());
    panic::set_hook(Box::new(report_panic));
    let Ok(outcome) = panic::catch_unwind(AssertUnwindSafe(run)) else {
        return ExitCode::FAILURE;
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that has seen enough, such as `head`, is no reason to complain.
        Err(error) if error.downcast_ref().is_some_and(wuzi::is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Gives the first panic one line, as later ones follow from it. There is no backtrace, since
/// printing one hangs when the memory has run out.
fn report_panic(panic: &PanicHookInfo) {
    static REPORTED: Once = Once::new();
    REPORTED.call_once(|| {
        let payload = panic.payload();
        let text = payload.downcast_ref().map(String::as_str).or(payload.downcast_ref().copied());
        let cause = text.unwrap_or("an unknown fault").replace('\n', " ");
        let place = panic.location().map_or(String::new(), |at| format!(" (panicked at {at})"));
        let _ = writeln!(io::stderr(), "error: {cause}{place}");
    });
}
