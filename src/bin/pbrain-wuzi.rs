//! The engine that managers load. It speaks the Gomocup protocol on its standard streams.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::time::Instant;
use std::{env, panic};

use anyhow::{Context, Result};
use env_logger::Target;
use log::LevelFilter;
use wuzi::Engine;

const VERSION: &str = concat!("pbrain-wuzi ", env!("CARGO_PKG_VERSION"));

const HELP: &str = "\
Wuzi, a Gomoku and Renju engine for Piskvork, Yixin-Board and other Gomocup managers.

Usage: pbrain-wuzi [--weights FILE] [--help] [--version]

It reads commands on standard input and answers on standard output. To try it, type:
  START 15                 a new game on a 15x15 board
  INFO timeout_turn 1000   think for at most a second a move
  TURN 7,7                 play at column 7, row 7, and get the engine's move
  END                      quit

Options:
  --weights FILE  evaluate with weights from `wuzi train` or `wuzi fit`; `patterns` for no network

Environment:
  WUZI_SIMD       use this instruction set: portable, avx2, avx512 or neon
  WUZI_LOG        log at this level: error, warn, info, debug (the dialogue) or trace
  WUZI_LOG_FILE   append the log to this file instead of standard error";

fn main() -> ExitCode {
    start_logging();
    // Piskvork reads standard error as moves, and the engine plays on if a search panics.
    panic::set_hook(Box::new(|panic| log::error!("{panic}")));

    // Other arguments are ignored, as some managers pass flags meant for other engines.
    let has_flag = |names: [&str; 2]| env::args_os().any(|flag| names.iter().any(|&n| flag == n));
    let outcome = if has_flag(["--help", "-h"]) {
        writeln!(io::stdout(), "{HELP}")
    } else if has_flag(["--version", "-V"]) {
        writeln!(io::stdout(), "{VERSION}")
    } else {
        match engine() {
            Ok(engine) => wuzi::serve(engine, io::stdin(), io::stdout()),
            // On standard output, where a manager will show it.
            Err(error) => {
                writeln!(io::stdout(), "ERROR {error:#}").and(Err(ErrorKind::InvalidData.into()))
            }
        }
    };
    match outcome {
        Err(error) if !wuzi::is_closed_pipe(&error) => {
            log::error!("{error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The engine that `--weights` asks for.
fn engine() -> Result<Engine> {
    let mut arguments = env::args_os();
    while let Some(argument) = arguments.next() {
        if argument == "--weights" {
            let path = arguments.next().context("--weights needs a file")?;
            return Engine::with_weights(path.as_ref());
        }
        if let Some(path) = argument.to_string_lossy().strip_prefix("--weights=") {
            return Engine::with_weights(path.as_ref());
        }
    }
    Ok(Engine::new())
}

fn start_logging() {
    let Some(level) = env::var("WUZI_LOG").ok().filter(|level| !level.is_empty()) else { return };
    let launched = Instant::now();
    let mut logger = env_logger::Builder::new();
    logger.filter_level(level.parse().unwrap_or(LevelFilter::Debug)).format(move |line, record| {
        let seconds = launched.elapsed().as_secs_f64();
        writeln!(line, "{seconds:9.3} {:5} {}", record.level(), record.args())
    });

    let Some(path) = env::var_os("WUZI_LOG_FILE") else { return logger.init() };
    match File::options().create(true).append(true).open(&path) {
        Ok(file) => logger.target(Target::Pipe(Box::new(file))).init(),
        Err(error) => {
            logger.init();
            log::error!("cannot open the log file {}: {error}", path.display());
        }
    }
}
