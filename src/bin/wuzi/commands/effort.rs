//! The arguments that say how hard to search one position.

use std::time::Duration;

use anyhow::Result;
use wuzi::{Engine, Limits, Settings};

use super::{arguments, interrupt};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Effort {
    /// How long to think; Ctrl-C stops sooner [default: 5s, if there is no other limit]
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// The most nodes to search
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The greatest depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// The number of threads [default: 1]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Effort {
    /// Limits that Ctrl-C cuts short.
    pub fn limits(&self) -> Result<Limits> {
        let mut limits = interruptible()?;
        let is_unlimited = self.nodes.is_none() && self.depth.is_none();
        limits.turn_time = self.time.or(is_unlimited.then_some(DEFAULT_TIME));
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.needs_score = true;
        Ok(limits)
    }

    /// An engine whose threads share one search.
    pub fn engine(&self) -> Engine {
        let (mut engine, mut settings) = (Engine::new(), Settings::default());
        settings.threads = self.threads.map_or(1, usize::from);
        engine.configure(settings);
        engine
    }
}

/// No limit but Ctrl-C. A program can ask for this only once.
pub fn interruptible() -> Result<Limits> {
    let limits = Limits::default();
    interrupt::raise_on_signal(&limits.stop)?;
    Ok(limits)
}
