//! Reads commands on a thread of its own, so that they can stop a search.

use std::io::{self, BufReader, Read};
use std::mem;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::command::Command;
use super::info::Info;
use super::lines;
use super::parser::Parser;
use crate::Stop;

/// With this many commands waiting, reading pauses. None is ever dropped.
const CAPACITY: usize = 1024;

/// A command and the circumstances of its arrival.
pub struct Request {
    pub command: Command,
    pub arrival: Arrival,
}

/// When a command came, and what has come since.
pub struct Arrival {
    pub time: Instant,
    /// Raised once a later command has asked for the move at once.
    pub interrupted: Stop,
    /// Raised at that too, and once Yixin-Board has gone on to another game. It then discards the move.
    pub superseded: Stop,
    /// Raised at both, and when the input ends or reading pauses, as no stop could then come.
    pub abandoned: Stop,
    /// Raised once any later command has come, or the input has ended.
    pub followed: Stop,
}

/// Starts reading. The channel closes and the thread ends after `END`, or at the end of the input.
pub fn open(
    input: impl Read + Send + 'static,
    has_database: bool,
) -> io::Result<(Receiver<Request>, JoinHandle<()>)> {
    let (sender, receiver) = mpsc::sync_channel(CAPACITY);
    let commands = Parser::new(lines::read(BufReader::new(input)), has_database);
    let reader =
        thread::Builder::new().name("input".into()).spawn(move || forward(commands, &sender))?;
    Ok((receiver, reader))
}

/// Commands share each signal until it is raised. A stop thus reaches every search asked for before
/// it, whether running or still queued, and none asked for later.
fn forward(commands: impl Iterator<Item = Command>, sender: &SyncSender<Request>) {
    let [mut interrupted, mut superseded, mut abandoned, mut followed] = <[Stop; 4]>::default();
    let mut is_yixin_board = false;
    for command in latest_clock_only(commands) {
        mem::take(&mut followed).raise();
        if command.interrupts() {
            mem::take(&mut interrupted).raise();
        }
        is_yixin_board |= matches!(command, Command::Handshake);
        if command.interrupts() || (is_yixin_board && command.may_start_a_game()) {
            mem::take(&mut superseded).raise();
            mem::take(&mut abandoned).raise();
        }
        let arrival = Arrival {
            time: Instant::now(),
            interrupted: interrupted.clone(),
            superseded: superseded.clone(),
            abandoned: abandoned.clone(),
            followed: followed.clone(),
        };
        let is_sent = match sender.try_send(Request { command, arrival }) {
            Err(TrySendError::Full(request)) => {
                mem::take(&mut abandoned).raise();
                sender.send(request).is_ok()
            }
            result => result.is_ok(),
        };
        if !is_sent {
            break;
        }
    }
    abandoned.raise();
    followed.raise();
}

/// Of a run of `time_left` lines only the last counts, and it waits for the command after it.
/// A GUI's ticking clock would otherwise fill the inbox during a long analysis.
fn latest_clock_only(commands: impl Iterator<Item = Command>) -> impl Iterator<Item = Command> {
    let mut held = None;
    let hold = move |command| match command {
        Command::Info(Info::TimeLeft(_)) => {
            held = Some(command);
            [None, None]
        }
        _ => [held.take(), Some(command)],
    };
    commands.flat_map(hold).flatten()
}
