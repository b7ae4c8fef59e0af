//! `wuzi measure`: benchmarks of any engines, side by side.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use wuzi::arena::process::probe::Probe;
use wuzi::arena::process::reply::{self, Expected};
use wuzi::arena::store::sets::positions;
use wuzi::{Position, Stop};

use super::{arguments, interrupt, progress_bar};

/// So long that no engine's time management cuts the search for a win short.
const WIN_TURN_TIME: Duration = Duration::from_secs(20);
/// Beyond its move limit, an engine gets this long to answer.
const TOLERANCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    what: Benchmark,
    /// An engine's command line; give as many as you like
    #[arg(long = "engine", value_name = "CMD", required = true)]
    engines: Vec<String>,
    /// A file with a league and moves on each line, as in "renju15 h8i9" [default: our own]
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// The time for each position
    #[arg(long, default_value = "2s", value_parser = arguments::duration)]
    time: Duration,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Benchmark {
    /// Nodes a second, by each engine's own count
    Speed,
    /// The time to announce a win, where a miss counts as twice --time
    Wins,
}

/// What an engine said of one position: its nodes, or 1 for a win. And when, in seconds.
type Measurement = (f64, f64);

impl Benchmark {
    fn read(
        self,
        command: &str,
        position: &Position,
        time: Duration,
        stop: &Stop,
    ) -> Result<Measurement> {
        let command = arguments::command(command)?;
        let mut reading = None;
        match self {
            Self::Speed => {
                let probe = Probe::start(&command, position, time, stop)?;
                probe.listen(Expected::Move, time + TOLERANCE, |message, time| {
                    reading = reply::nodes(message).map(|n| (n, time.as_secs_f64())).or(reading);
                    false
                })?;
                reading.context("none of its messages gives a count of nodes")
            }
            Self::Wins => {
                let probe = Probe::start(&command, position, WIN_TURN_TIME.max(10 * time), stop)?;
                probe.listen(Expected::Move, time, |message, time| {
                    let wins = reply::evaluation(message).is_some_and(|e| e.starts_with("+M"));
                    reading = wins.then_some((1.0, time.as_secs_f64()));
                    wins
                })?;
                Ok(reading.unwrap_or((0.0, 2.0 * time.as_secs_f64())))
            }
        }
    }

    fn summarise(self, readings: &[Measurement]) -> String {
        let total = |part: fn(&Measurement) -> f64| readings.iter().map(part).sum::<f64>();
        let (count, all) = (total(|reading| reading.0), readings.len());
        match self {
            Self::Speed => format!("{:.0} nodes a second", count / total(|reading| reading.1)),
            Self::Wins => {
                let mean = 1000.0 * (total(|reading| reading.1.ln()) / all as f64).exp();
                format!("{count} of {all} wins announced, geometric mean {mean:.1} ms")
            }
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let own = match args.what {
        Benchmark::Speed => positions::MIDDLE_GAMES,
        Benchmark::Wins => positions::WINS,
    };
    let positions = positions::read(args.positions.as_deref(), own)?;
    let stop = Stop::default();
    interrupt::raise_on_signal(&stop)?;
    let bar = progress_bar::new(positions.len());
    // The engines take turns, so that a change in the machine's pace falls on all alike.
    let mut rounds = Vec::new();
    let outcome = positions.iter().zip(1..).try_for_each(|(position, number)| {
        let read = |engine: &String| {
            let reading = args.what.read(engine, position, args.time, &stop);
            reading.with_context(|| format!("{engine}, position {number}"))
        };
        rounds.push(args.engines.iter().map(read).collect::<Result<Vec<_>>>()?);
        bar.inc(1);
        Ok(())
    });
    drop(bar);
    // After an interruption, the positions that every engine has had are still worth a result.
    if outcome.is_ok() || (stop.is_raised() && !rounds.is_empty()) {
        for (index, engine) in args.engines.iter().enumerate() {
            let readings: Vec<_> = rounds.iter().map(|round| round[index]).collect();
            writeln!(io::stdout(), "{engine}: {}", args.what.summarise(&readings))?;
        }
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speed_is_a_ratio_of_totals_and_time_a_geometric_mean() {
        assert_eq!(Benchmark::Speed.summarise(&[(900.0, 1.0), (300.0, 3.0)]), "300 nodes a second");
        assert_eq!(
            Benchmark::Wins.summarise(&[(1.0, 0.01), (0.0, 4.0)]),
            "1 of 2 wins announced, geometric mean 200.0 ms"
        );
    }
}
