//! How far a game has come: first through the opening rule, if there is one, and then move by move.

use anyhow::{Result, anyhow, bail, ensure};
use wuzi::opening::{Action, Illegal, Opening, Turn};
use wuzi::{Colour, Game, Notation};

#[derive(Clone)]
pub struct Progress {
    /// The person's colour, which a swap changes.
    pub human: Colour,
    /// It holds the opening's stones too.
    pub game: Game,
    pub opening: Option<Opening>,
}

impl Progress {
    /// The opening and its turn, until it is over.
    pub fn under_way(&self) -> Option<(&Opening, Turn)> {
        self.opening.as_ref().and_then(|opening| Some((opening, opening.turn()?)))
    }

    /// The colour of whoever must act.
    pub fn actor(&self) -> Colour {
        self.under_way().map_or(self.game.mover(), |(opening, turn)| opening.colour(turn.player))
    }

    /// Takes an action of the opening, for either side.
    pub fn apply(&mut self, action: Action) -> Result<(), Illegal> {
        let opening = self.opening.as_mut().ok_or(Illegal::Over)?;
        opening.apply(action)?;
        self.game = opening.game();
        self.follow_swap(action);
        Ok(())
    }

    /// The person's actions, all of them or none.
    pub fn apply_all(&mut self, actions: &[Action], notation: Notation) -> Result<()> {
        let mut later = self.clone();
        for &action in actions {
            let name = action.point().map_or(action.to_string(), |point| notation.name(point));
            ensure!(
                later.actor() == later.human,
                "{name} comes too soon: it is Wuzi's turn by then"
            );
            later.apply(action).map_err(|cause| match cause {
                Illegal::Symmetric(earlier) => {
                    anyhow!("not {name}: it is symmetric to {}", notation.name(earlier))
                }
                _ => anyhow!("not {name}: {cause}"),
            })?;
        }
        *self = later;
        Ok(())
    }

    /// Goes back to before the last thing that the person did.
    pub fn undo(&mut self) -> Result<()> {
        let mut earlier = self.clone();
        while let Some(colour) = earlier.step_back() {
            if colour == earlier.human {
                *self = earlier;
                return Ok(());
            }
        }
        bail!("you have not moved yet")
    }

    /// Takes back a move or an action, and returns the colour of whoever made it.
    fn step_back(&mut self) -> Option<Colour> {
        let moves = self.game.moves().len();
        let is_last = |opening: &&mut Opening| opening.position().moves().len() == moves;
        let Some(opening) = self.opening.as_mut().filter(is_last) else {
            return self.game.undo().map(|played| played.colour);
        };
        let (_, action) = opening.undo()?;
        self.game = opening.game();
        self.follow_swap(action);
        Some(self.actor())
    }

    /// The person takes the part that they had in this game: the opener's, or the other.
    pub fn restart(&mut self) {
        while self.opening.is_some() && self.step_back().is_some() {}
        self.game = Game::new(self.game.position().rule(), self.game.position().size());
    }

    fn follow_swap(&mut self, action: Action) {
        if action == Action::Swap {
            self.human = !self.human;
        }
    }
}
