//! The Gomocup protocol: all of the engine's input and output.
//!
//! One thread reads commands into the `inbox`, so that a stop is seen during a search. The calling
//! thread runs the `session`, which carries them out in order and writes the replies.

mod blocked;
mod clock;
mod command;
mod commentary;
mod inbox;
mod info;
mod lines;
mod options;
mod output;
mod parser;
mod session;
mod setup;
mod unserved;

use std::io::{self, Read, Write};

use crate::Engine;
pub use output::is_closed_pipe;

/// Plays by the Gomocup protocol until `END` or the end of the input.
///
/// Bad commands are answered on `output`. It fails only if that can no longer be written.
pub fn serve(
    engine: Engine,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let mut session = session::Session::new(engine, output);
    inbox::open(input)?.into_iter().try_for_each(|request| session.handle(request))
}
