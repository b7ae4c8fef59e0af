//! A game in progress.

use super::abort::Abort;
use super::participant::Participant;
use crate::arena::process::reply::Coordinates;
use crate::arena::store::game_record::{AdjudicatedBy, Cause, MoveInfo, PlayedMove};
use crate::{Ending, Game, Position};

pub struct GameState<'a> {
    /// Black, then white.
    pub participants: [Participant<'a>; 2],
    pub game: Game,
    pub moves: Vec<PlayedMove>,
    pub opening: usize,
    pub adjudicated: Option<AdjudicatedBy>,
}

impl<'a> GameState<'a> {
    pub fn new(participants: [Participant<'a>; 2], position: Position) -> Self {
        let given = |&point| PlayedMove { point, info: MoveInfo::default() };
        let moves: Vec<_> = position.moves().iter().map(given).collect();
        Self {
            participants,
            game: Game::from_position(position),
            opening: moves.len(),
            moves,
            adjudicated: None,
        }
    }

    pub fn take_turn(&mut self) -> Result<(), Abort> {
        let (place, info) = self.participants[self.game.mover()].ask_move(self.game.position())?;
        self.put_stone(place, info)
    }

    /// Judges and plays the next stone. A foul stays on the board, for the record.
    pub fn put_stone(&mut self, (x, y): Coordinates, info: MoveInfo) -> Result<(), Abort> {
        let illegal = |why| Abort::forfeit(Cause::Illegal, format!("{x},{y} is {why}"));
        let size = self.game.position().size();
        let point = size.point(x, y).ok_or_else(|| illegal("off the board"))?;
        let ending = self.game.play(point).map_err(|_| illegal("occupied"))?;
        self.moves.push(PlayedMove { point, info });
        if ending == Some(Ending::Foul) {
            return Err(Abort::forfeit(Cause::Foul, format!("{x},{y} is forbidden to black")));
        }
        Ok(())
    }
}
