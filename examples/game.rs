//! Two engines play a game of renju, and each move is printed with its score.
//!
//!     cargo run --release --example game

use std::time::Duration;

use anyhow::{Context, Result};
use wuzi::{Engine, Game, Limits, Position, Rule, Size};

fn main() -> Result<()> {
    let opening = ["h8".parse()?, "i9".parse()?, "f10".parse()?];
    let mut game = Game::from_position(Position::from_moves(Rule::Renju, Size::HOME, &opening)?);
    let mut engines = [Engine::new(), Engine::new()];
    let mut limits = Limits::default();
    limits.turn_time = Some(Duration::from_millis(100));

    let ending = loop {
        let mover = game.mover();
        let report = engines[mover].think(game.position(), &limits, |_| {});
        let report = report.context("the board is full")?;
        println!("{mover} plays {}, and scores it {}", report.best_move(), report.score());
        if let Some(ending) = game.play(report.best_move())? {
            break ending;
        }
    };
    match ending.winner() {
        Some(winner) => println!("{winner} wins"),
        None => println!("the game is drawn"),
    }
    Ok(())
}
