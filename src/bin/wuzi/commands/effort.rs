//! The arguments that say how hard to search one position.

use std::time::Duration;

use anyhow::Result;
use wuzi::{Engine, Limits, Settings};

use super::arguments;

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
    /// The number of search threads
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: u16,
}

impl Effort {
    /// An engine, and limits that Ctrl-C cuts short.
    pub fn start(&self) -> Result<(Engine, Limits)> {
        let mut limits = Limits::default();
        let is_unlimited = self.nodes.is_none() && self.depth.is_none();
        limits.turn_time = self.time.or(is_unlimited.then_some(DEFAULT_TIME));
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.needs_score = true;
        let stop = limits.stop.clone();
        ctrlc::set_handler(move || stop.raise())?;

        let (mut engine, mut settings) = (Engine::new(), Settings::default());
        settings.threads = self.threads.into();
        engine.configure(settings);
        Ok((engine, limits))
    }
}
