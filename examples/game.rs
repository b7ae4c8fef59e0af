//! Two engines play a game of renju, and each move is printed with its score.
//!
//!     cargo run --release --example game

use std::time::Duration;

use anyhow::Result;
use wuzi::referee::{self, Verdict};
use wuzi::{Engine, Limits, Position, Rule, Size};

fn main() -> Result<()> {
    let opening = ["h8".parse()?, "i9".parse()?, "f10".parse()?];
    let mut position = Position::from_moves(Rule::Renju, Size::HOME, &opening)?;
    let mut engines = [Engine::new(), Engine::new()];
    let mut limits = Limits::default();
    limits.turn_time = Some(Duration::from_millis(100));

    // There is no report once the board is full.
    while let Some(report) = engines[position.mover()].think(&position, &limits, |_| {}) {
        let (mover, point) = (position.mover(), report.best_move());
        println!("{mover} plays {point}, and scores it {}", report.score());
        let winner = match referee::judge(&position, point) {
            Verdict::Five => mover,
            Verdict::Foul => !mover,
            _ => {
                position.play(point)?;
                continue;
            }
        };
        println!("{winner} wins");
        return Ok(());
    }
    println!("the game is drawn");
    Ok(())
}
