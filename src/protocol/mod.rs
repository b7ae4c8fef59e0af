//! The Gomocup protocol: all of the engine's input and output.
//!
//! One thread reads commands into the `inbox`, so that a stop is seen during a search. The calling
//! thread runs the `session`, which carries them out in order and writes the replies. Start there.

mod blocked;
mod clock;
mod command;
mod commentary;
mod database;
mod inbox;
mod info;
mod lines;
mod options;
mod output;
mod parser;
mod session;
mod setup;
mod tail;

use std::io::{self, Read, Write};

use crate::Engine;
pub(crate) use database::Database;
#[cfg(feature = "book")]
pub(crate) use database::DatabaseRequest;
pub use output::is_closed_pipe;
#[cfg(feature = "book")]
pub(crate) use parser::point as parse_point;

/// Plays by the Gomocup protocol until `END` or the end of the input.
///
/// Bad commands are answered on `output`. It fails only if that can no longer be written.
pub fn serve(
    engine: Engine,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    serve_with(engine, None, input, output)
}

/// The same, with a database for Yixin-Board's commands.
pub(crate) fn serve_with(
    engine: Engine,
    database: Option<Box<dyn Database>>,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (requests, reader) = inbox::open(input, database.is_some())?;
    let mut session = session::Session::new(engine, database, output);
    let handled = requests.into_iter().try_for_each(|request| session.handle(request));
    session.close();
    handled?;
    // Under wine, a process can hang if it exits while one of its threads is ending.
    reader.join().map_err(|_| io::Error::other("the input could not be read"))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::mpsc::{self, Sender};
    use std::thread;
    use std::time::Duration;

    use super::*;

    /// Reports, late, that the thread which holds it has ended.
    struct Farewell(Sender<()>);

    impl Drop for Farewell {
        fn drop(&mut self) {
            thread::sleep(Duration::from_millis(100));
            let _ = self.0.send(());
        }
    }

    /// An empty input, which leaves a farewell with its reader.
    struct Input(Sender<()>);

    impl Read for Input {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            thread_local!(static HELD: Cell<Vec<Farewell>> = Cell::default());
            let mut held = HELD.take();
            held.push(Farewell(self.0.clone()));
            HELD.set(held);
            Ok(0)
        }
    }

    #[test]
    fn the_reading_thread_has_ended_when_the_session_does() {
        let (sender, farewells) = mpsc::channel();
        serve(Engine::new(), Input(sender), io::sink()).unwrap();
        assert_eq!(farewells.try_recv(), Ok(()));
    }
}
