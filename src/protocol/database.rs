//! Yixin-Board's database commands. The engine has no database of its own, but may be lent one.

use anyhow::Result;

use crate::{Game, Point, Report};

/// A command, with all the lines that belong to it.
pub(crate) struct DatabaseRequest {
    /// In upper case.
    pub name: String,
    /// The rest of its line, its path, or its comment.
    pub argument: String,
    /// Its block, if it has one.
    pub moves: Option<Vec<Point>>,
}

/// `say` sends a line that starts with `MESSAGE`.
pub(crate) trait Database {
    /// The game is that of the request's block.
    fn obey(
        &mut self,
        request: &DatabaseRequest,
        game: Option<Game>,
        is_read_only: bool,
        say: &mut dyn FnMut(&str),
    ) -> Result<()>;

    /// Keeps a search. `is_loss_proved` says that a losing score holds for every legal move.
    fn remember(&mut self, game: &Game, report: &Report, is_loss_proved: bool) -> Result<()>;

    /// The session is over.
    fn close(&mut self, say: &mut dyn FnMut(&str)) -> Result<()>;
}
