//! Refereeing one game.

use anyhow::Result;

use super::adjudication::Grounds;
use super::conditions::Conditions;
use super::opening;
use super::pauses::Watch;
use super::pool::Pool;
use super::record::{Cause, Move, Outcome, Record, Thought};
use super::reply::Place;
use super::schedule::Fixture;
use super::seat::{Halt, Seat};
use crate::game::opening_rules::Opening;
use crate::{Colour, Ending, Game, Position};

/// Why a game ended off the board, and on whose turn.
pub type Upset = (Colour, Halt);

/// A game in progress.
pub struct Table<'a> {
    /// Black, then white.
    pub seats: [Seat<'a>; 2],
    pub game: Game,
    moves: Vec<Move>,
    opening: usize,
    adjudicated: Option<Grounds>,
}

/// Plays a game, unless it becomes void first. Fails if an engine cannot be launched.
pub fn play(
    conditions: &Conditions,
    fixture: Fixture,
    pool: &mut Pool,
    watch: &Watch,
) -> Result<Option<Record>> {
    let position = conditions.opening(fixture.round)?;
    let new_opening = |rule| Opening::new(rule, conditions.rule, conditions.size);
    let mut negotiation = conditions.opening_rule().map(new_opening).transpose()?;
    let mut seat_engine = |colour: Colour| {
        let engine = fixture.engines[usize::from(colour != position.mover())];
        let mut seat = Seat::new(conditions, engine, pool.take(engine)?, watch);
        let greeting = seat.greet(fixture.number).map_err(|halt| (colour, halt));
        anyhow::Ok((seat, greeting))
    };
    let (black, black_greeting) = seat_engine(Colour::Black)?;
    let (white, white_greeting) = seat_engine(Colour::White)?;
    let both_ready = black_greeting.is_ok() && white_greeting.is_ok();

    let mut table = Table::new([black, white], position);
    let end = black_greeting
        .and(white_greeting)
        .and_then(|()| table.play_out(conditions, negotiation.as_mut()));
    let (outcome, forfeit) = match end {
        Ok(outcome) => (outcome, None),
        Err((colour, Halt::Forfeit(forfeit))) => (Outcome::win_for(!colour), Some(forfeit)),
        Err((_, Halt::Stopped)) => return Ok(None),
    };

    let Table { seats: [black, white], moves, opening, adjudicated, .. } = table;
    let sides = [(Colour::Black, black), (Colour::White, white)].map(|(colour, mut seat)| {
        // An offender may still be thinking or printing, so it is killed without ceremony.
        let is_sound = both_ready && (forfeit.is_none() || outcome.winner() == Some(colour));
        if is_sound {
            seat.hear_out();
        }
        let (side, process) = seat.leave();
        if is_sound {
            pool.put_back(side.engine, process);
        }
        side
    });
    Ok(Some(Record {
        number: fixture.number,
        sides,
        opening,
        actions: negotiation.iter().flat_map(Opening::actions).map(|it| it.to_string()).collect(),
        moves,
        outcome,
        forfeit,
        adjudicated,
    }))
}

impl<'a> Table<'a> {
    fn new(seats: [Seat<'a>; 2], position: Position) -> Self {
        let given = |&point| Move { point, thought: Thought::default() };
        let moves: Vec<_> = position.moves().iter().map(given).collect();
        Self {
            seats,
            game: Game::from_position(position),
            opening: moves.len(),
            moves,
            adjudicated: None,
        }
    }

    fn play_out(
        &mut self,
        conditions: &Conditions,
        negotiation: Option<&mut Opening>,
    ) -> Result<Outcome, Upset> {
        if let Some(negotiation) = negotiation {
            let agreement = opening::negotiate(self, negotiation);
            self.opening = self.moves.len();
            agreement?;
        }
        let referee = &conditions.referee;
        self.game.set_draw_at(referee.draw_after);
        loop {
            if let Some(ending) = self.game.ending() {
                return Ok(ending.winner().map_or(Outcome::Draw, Outcome::win_for));
            }
            let called =
                referee.adjudication.call(self.game.position(), &self.moves, referee.draw_after);
            if let Some((outcome, grounds)) = called {
                self.adjudicated = Some(grounds);
                return Ok(outcome);
            }
            let mover = self.game.mover();
            self.take_turn().map_err(|halt| (mover, halt))?;
        }
    }

    fn take_turn(&mut self) -> Result<(), Halt> {
        let (place, thought) = self.seats[self.game.mover()].ask_move(self.game.position())?;
        self.put_stone(place, thought)
    }

    /// Judges and plays the next stone. A foul stays on the board, for the record.
    pub fn put_stone(&mut self, (x, y): Place, thought: Thought) -> Result<(), Halt> {
        let illegal = |why| Halt::forfeit(Cause::Illegal, format!("{x},{y} is {why}"));
        let size = self.game.position().size();
        let point = size.point(x, y).ok_or_else(|| illegal("off the board"))?;
        let ending = self.game.play(point).map_err(|_| illegal("occupied"))?;
        self.moves.push(Move { point, thought });
        if ending == Some(Ending::Foul) {
            return Err(Halt::forfeit(Cause::Foul, format!("{x},{y} is forbidden to black")));
        }
        Ok(())
    }
}
