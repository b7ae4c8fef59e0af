//! A game in progress: its moves, whose turn it is, and how it has ended.

use anyhow::{Result, ensure};

use super::referee::{self, Verdict};
use super::{Colour, Point, Position, Rule, Size};

/// One side's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Who moved.
    pub colour: Colour,
    /// Where the stone went, or `None` for a pass.
    pub point: Option<Point>,
}

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side has five in a row.
    Five(Colour),
    /// Black has played a forbidden point.
    Foul,
    /// The board has [too many stones](Game::set_draw_at).
    Draw,
}

impl Ending {
    /// The winner, unless it is a draw.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::Five(colour) => Some(colour),
            Self::Foul => Some(Colour::White),
            Self::Draw => None,
        }
    }
}

/// A position and the moves that led to it, each judged by the [referee].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    moves: Vec<Move>,
    /// A five or a foul. A draw is read off the board, since its threshold can change.
    decision: Option<Ending>,
    draw_at: usize,
}

impl Game {
    /// An empty board with black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::from_position(Position::new(rule, size))
    }

    /// A game that starts from these stones. It is over at once if they hold a five.
    pub fn from_position(position: Position) -> Self {
        let decision = referee::standing_five(&position).map(Ending::Five);
        let draw_at = position.rule().stones_for_draw(position.size());
        Self { position, moves: Vec::new(), decision, draw_at }
    }

    /// Draws the game at this many stones, or on a full board, and not [as Gomocup
    /// does](Rule::stones_for_draw).
    pub fn set_draw_at(&mut self, stones: usize) {
        self.draw_at = stones.min(self.position.size().area());
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first of [`Game::moves`].
    pub fn start(&self) -> Position {
        let mut game = self.clone();
        while game.undo().is_some() {}
        game.position
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.position.mover()
    }

    /// The moves since the [start](Game::start), oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.decision.or((self.position.moves().len() >= self.draw_at).then_some(Ending::Draw))
    }

    /// Plays the mover's stone, even a foul, and says whether that ends the game. Fails if the
    /// game is over, or the point is taken or off the board.
    pub fn play(&mut self, point: Point) -> Result<Option<Ending>> {
        ensure!(self.ending().is_none(), "the game is over");
        let (colour, verdict) = (self.mover(), referee::judge(&self.position, point));
        self.position.play(point)?;
        self.moves.push(Move { colour, point: Some(point) });
        self.decision = match verdict {
            Verdict::Five => Some(Ending::Five(colour)),
            Verdict::Foul => Some(Ending::Foul),
            Verdict::Legal | Verdict::Illegal => None,
        };
        Ok(self.ending())
    }

    /// Gives the turn to the opponent. Fails if the game is over.
    pub fn pass(&mut self) -> Result<()> {
        ensure!(self.ending().is_none(), "the game is over");
        self.moves.push(Move { colour: self.mover(), point: None });
        self.position.set_mover(!self.mover());
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        if let Some(point) = last.point {
            self.position.take_back(point).expect("a played stone stays on the board");
        }
        self.position.set_mover(last.colour);
        self.decision = None;
        Some(last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(rule: Rule, names: &str) -> Game {
        let mut game = Game::new(rule, Size::HOME);
        names.split(' ').for_each(|name| _ = game.play(name.parse().unwrap()).unwrap());
        game
    }

    #[test]
    fn a_five_or_a_foul_ends_the_game_until_it_is_taken_back() {
        let five = ("a1 a2 b1 b2 c1 c2 d1 d2 e1", Ending::Five(Colour::Black));
        for (names, ending) in [five, ("f8 a1 i8 a3 h7 a5 h9 a7 h8", Ending::Foul)] {
            let mut game = played(Rule::Renju, names);
            assert_eq!(game.ending(), Some(ending));
            assert!(game.play("o15".parse().unwrap()).is_err() && game.pass().is_err());
            game.undo();
            assert_eq!(game, played(Rule::Renju, names.rsplit_once(' ').unwrap().0));
        }
    }

    #[test]
    fn a_diagram_with_a_five_is_over() {
        let game = played(Rule::Standard, "o15 a1 a2 b1 b2 c1 c2 d1 d2 e1");
        let ending = Game::from_position(game.position().clone()).ending();
        assert_eq!(ending, Some(Ending::Five(Colour::White)));
    }

    #[test]
    fn a_five_on_the_last_stone_is_no_draw() {
        for (last, ending) in [("e1", Ending::Five(Colour::Black)), ("h8", Ending::Draw)] {
            let mut game = played(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2");
            game.set_draw_at(9);
            assert_eq!(game.play(last.parse().unwrap()).unwrap(), Some(ending));
        }
    }

    #[test]
    fn a_pass_changes_the_mover_alone() {
        let mut game = played(Rule::Renju, "h8");
        game.pass().unwrap();
        assert_eq!((game.mover(), game.position().moves().len()), (Colour::Black, 1));
        assert_eq!(game.start(), Position::new(Rule::Renju, Size::HOME));
    }
}
