//! Playing a line of a record on the board.

use anyhow::{Result, ensure};

use super::message::{self, Message};
use super::tree::{NodeId, Record};
use crate::{Colour, Ending, Game, Move, Notation, Point, Position, Rows, Stone};

/// A line of a record, played out.
#[derive(Debug)]
pub struct Replay {
    /// The game since the last set-up. It is drawn only on a full board, as records go on past
    /// Gomocup's draw.
    pub game: Game,
    /// What was odd about the line, for the user to read.
    pub remarks: Vec<Message>,
    notation: Notation,
    /// The move that ended the game, as an error.
    over: Option<Message>,
    /// Whether a foul has shown that the stones are not in playing order.
    is_diagram: bool,
}

/// A move of a line, and the position that it was played in.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub position: Position,
    pub played: Move,
    /// From 1, as the record counts: passes count, and set-up stones do not.
    pub number: usize,
}

impl Record {
    /// Plays a line that starts at the root. Errors and remarks name points by these rows.
    ///
    /// A line that goes on after a foul is taken as a diagram. Fails if the rule is unknown, a
    /// point is taken, or a stone follows a five.
    pub fn replay(&self, line: &[NodeId], rows: Rows) -> Result<Replay> {
        self.replay_with(line, rows, |_, _, _| {})
    }

    /// Each move of a line, up to the one that ends the game. A foul ends it, whatever follows.
    pub(crate) fn turns(&self, line: &[NodeId], rows: Rows) -> Result<Vec<Turn>> {
        let (mut turns, mut is_over) = (Vec::new(), false);
        self.replay_with(line, rows, |replay, played, number| {
            is_over |= replay.over.is_some();
            if !is_over {
                let mut position = replay.game.position().clone();
                position.set_mover(played.colour);
                turns.push(Turn { position, played, number });
            }
        })?;
        Ok(turns)
    }

    fn replay_with(
        &self,
        line: &[NodeId],
        rows: Rows,
        mut before_move: impl FnMut(&Replay, Move, usize),
    ) -> Result<Replay> {
        self.check_whole()?;
        let size = self.header.size;
        let mut replay = Replay {
            game: to_the_full_board(Position::new(self.header.playing_rule()?, size)),
            remarks: self.remarks.clone(),
            notation: Notation { rows, size },
            over: None,
            is_diagram: false,
        };
        let mut number = 0;
        for (index, &node) in line.iter().enumerate() {
            let (notes, played) = (self.notes(node), self.played(node));
            let locate = |cause: Message| match self.file_line(node) {
                Some(line) => message::at_line(line).because(cause),
                None => cause,
            };
            if !notes.setup.is_empty() || (number == 0 && notes.mover.is_some()) {
                let next = self.next_mover(line, index);
                replay.set_up(&notes.setup, next).map_err(|error| locate(Message::of(&error)))?;
            }
            if let Some(played) = played {
                number += 1;
                before_move(&replay, played, number);
                replay.play(played, number, locate)?;
            }
            if notes.mover == Some(!replay.game.mover()) && replay.over.is_none() {
                replay.game.pass()?;
            }
        }
        let stones = replay.game.position().moves().len();
        if self.header.draw_after == Some(stones) {
            replay.over.get_or_insert_with(|| message::drawn(stones));
        }
        Ok(replay)
    }

    /// Who moves first after this node's set-up, by the record's word or else by the next move.
    pub(crate) fn next_mover(&self, line: &[NodeId], index: usize) -> Option<Colour> {
        let node = line[index];
        let colour = |node| self.played(node).map(|played| played.colour);
        let next = line.get(index + 1).copied().or(self.first_child(node));
        colour(node).or(self.notes(node).mover).or(next.and_then(colour))
    }
}

impl Replay {
    /// The game, which must be able to go on.
    pub fn unfinished(self) -> Result<Game> {
        self.over.map_or(Ok(self.game), |over| Err(over.into()))
    }

    /// The game before the move that ended it, if one did. Fails if a diagram is finished.
    pub fn before_the_end(mut self) -> Result<Game> {
        if self.over.is_some() && self.game.undo().is_some() {
            self.over = None;
        }
        self.unfinished()
    }

    fn set_up(&mut self, setup: &[(Point, Option<Colour>)], mover: Option<Colour>) -> Result<()> {
        let mut position = self.game.position().clone();
        set_up(&mut position, setup, mover)?;
        self.game = to_the_full_board(position);
        let ending = self.game.ending();
        self.over =
            ending.map(|it| it.winner().map_or_else(message::board_full, message::has_five));
        Ok(())
    }

    fn play(
        &mut self,
        played: Move,
        number: usize,
        locate: impl Fn(Message) -> Message,
    ) -> Result<()> {
        let Some(point) = played.point else {
            if self.over.is_none() && self.game.mover() == played.colour {
                self.game.pass()?;
            }
            return Ok(());
        };
        if let Some(over) = self.over.take() {
            ensure!(self.game.ending() == Some(Ending::Foul), over);
            let foul = self.game.position().moves().last().map(|&at| self.notation.name(at));
            self.remarks.push(message::taken_as_diagram(number - 1, foul.unwrap_or_default()));
            self.is_diagram = true;
            self.forget_the_order();
        }
        if self.game.mover() != played.colour {
            if !self.game.moves().is_empty() {
                self.remarks.push(message::out_of_turn(number, played.colour));
            }
            self.game.pass()?;
        }
        let locate = |cause| locate(message::at_move(number).because(cause));
        let ending = play(&mut self.game, point, self.notation);
        match ending.map_err(|error| locate(Message::of(&error)))? {
            Some(Ending::Foul) if self.is_diagram => self.forget_the_order(),
            ending => self.over = ending.map(|end| locate(game_over(end, point, self.notation))),
        }
        Ok(())
    }

    fn forget_the_order(&mut self) {
        self.game = to_the_full_board(self.game.position().clone());
        self.over = self.game.ending().map(|_| message::board_full());
    }
}

pub(super) fn to_the_full_board(position: Position) -> Game {
    let area = position.size().area();
    let mut game = Game::from_position(position);
    game.set_draw_at(area);
    game
}

/// Set-up stones replace what was there. Without a mover, black moves unless it has more stones.
pub(super) fn set_up(
    position: &mut Position,
    setup: &[(Point, Option<Colour>)],
    mover: Option<Colour>,
) -> Result<()> {
    for &(point, colour) in setup {
        if position.stone(point).is_some() {
            position.take_back(point)?;
        }
        colour.map_or(Ok(()), |colour| position.place(point, Stone::Live(colour)))?;
    }
    position.set_mover(mover.unwrap_or(position.mover_by_count()));
    Ok(())
}

/// [`Game::play`], with errors that name the point as the user does.
pub(super) fn play(game: &mut Game, point: Point, notation: Notation) -> Result<Option<Ending>> {
    let size = notation.size;
    ensure!(size.contains(point), message::off_the_board(notation.name(point), size));
    ensure!(game.position().is_empty(point), message::occupied(notation.name(point)));
    game.play(point)
}

pub(super) fn game_over(ending: Ending, last: Point, notation: Notation) -> Message {
    let name = notation.name(last);
    match ending {
        Ending::Five(_) => message::makes_five(name),
        Ending::Foul => message::forbidden(name),
        Ending::Draw => message::board_full(),
    }
}
