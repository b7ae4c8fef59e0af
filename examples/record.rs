//! Reads a record of any format, and gives the engine's view of its first game's last position.
//!
//!     cargo run --release --example record -- game.sgf

use std::env;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use wuzi::record::{self, ReadOptions};
use wuzi::{Engine, Limits, Notation};

fn main() -> Result<()> {
    let path = env::args_os().nth(1).context("name a record file")?;
    let collection = record::read(Path::new(&path), &ReadOptions::default())?;
    let record = &collection.records[0];
    let game = record.replay(&record.main_line(), collection.rows)?.before_the_end()?;

    let mut limits = Limits::default();
    limits.turn_time = Some(Duration::from_secs(1));
    let report = Engine::new().think(game.position(), &limits, |_| {});
    let report = report.context("the board is full")?;

    let notation = Notation { rows: collection.rows, size: record.header.size };
    let (mover, best) = (game.mover(), notation.name(report.best_move()));
    println!("{mover} should play {best}, which scores {}", report.score());
    Ok(())
}
