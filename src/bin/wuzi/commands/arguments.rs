//! Arguments and kinds of value that several subcommands share.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wuzi::opening::OpeningRule;
use wuzi::{Engine, Rule, Size};

/// The league: `--rule` and `--size`.
#[derive(clap::Args, Clone, Copy)]
pub struct RuleAndSize {
    /// freestyle, standard, renju, caro or caro-six
    #[arg(long, default_value = "freestyle")]
    pub rule: Rule,
    /// The side of the board, from 5 to 22
    #[arg(long, default_value = "15", value_parser = size)]
    pub size: Size,
}

/// The evaluation: `--weights`.
#[derive(clap::Args)]
pub struct Weights {
    /// Evaluate with weights from `train` or `fit`, or with `patterns` for no network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Weights {
    pub fn engine(&self) -> Result<Engine> {
        self.weights.as_deref().map_or(Ok(Engine::new()), Engine::with_weights)
    }
}

/// The cores for a long job: `--threads`.
#[derive(clap::Args)]
pub struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

/// An engine's file, or else its command line, split as a shell would.
pub fn command(line: &str) -> Result<Vec<String>> {
    if std::path::Path::new(line).is_file() {
        return Ok(vec![line.into()]);
    }
    // On Windows a backslash parts folders, and escapes nothing.
    let line = if cfg!(windows) { line.replace('\\', r"\\") } else { line.into() };
    let words = shell_words::split(&line).context("cannot split the command")?;
    ensure!(!words.is_empty(), "the command is empty");
    Ok(words)
}

/// The help for `--opening-rule`: these words, and then the names.
pub fn opening_rule_help(start: &str) -> String {
    let names: Vec<_> = OpeningRule::ALL.iter().map(OpeningRule::to_string).collect();
    format!("{start} one of {}", names.join(", "))
}

/// Where studies and the book are kept, unless the user names other places.
pub fn data_folder() -> Option<PathBuf> {
    // `dirs` would import a DLL that Windows 7 lacks.
    #[cfg(windows)]
    let folder = PathBuf::from(std::env::var_os("APPDATA")?);
    #[cfg(unix)]
    let folder = dirs::data_dir()?;
    Some(folder.join("wuzi"))
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Reads the side of a square board.
pub fn size(text: &str) -> Result<Size> {
    Size::square(text.parse().context("expected the side of the board, such as 15")?)
}

/// Reads a time with its unit, such as `200ms`, `1.5s` or `2min`.
pub fn duration(text: &str) -> Result<Duration> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = humantime::parse_duration(text)
        .context("expected a time with its unit, such as 200ms, 1.5s or 2min")?;
    ensure!(time <= YEAR, "a time can be a year at most");
    Ok(time)
}

/// Reads a number of bytes, such as `100MiB`. As at Gomocup, a megabyte is 1024 kilobytes.
pub fn bytes(text: &str) -> Result<u64> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = match unit {
        "" | "b" => Some(1),
        "k" | "kb" | "kib" => Some(1 << 10),
        "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let bytes = || number.trim().parse::<u64>().ok()?.checked_mul(scale?);
    bytes().context("expected a whole number of bytes, KiB, MiB or GiB, such as 350MiB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit() {
        assert_eq!(duration("200ms").unwrap(), Duration::from_millis(200));
        assert_eq!(duration("1.5s").unwrap(), Duration::from_millis(1500));
        assert!(duration("200").is_err() && duration("-1s").is_err() && duration("9y").is_err());
    }

    #[test]
    fn a_megabyte_is_binary() {
        assert_eq!(bytes("350MB").unwrap(), 367_001_600);
        assert_eq!(bytes("100 MiB").unwrap(), 104_857_600);
        assert_eq!(bytes("4096").unwrap(), 4096);
        assert!(bytes("1.5GB").is_err() && bytes("99999999999GB").is_err() && bytes("").is_err());
    }
}
