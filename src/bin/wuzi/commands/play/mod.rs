//! `wuzi play`: a game against the engine in the terminal.

mod session;

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use console::style;
use wuzi::{Colour, Ending, Point};

use super::source::{Source, note};
use super::{arguments, board};
use session::{LEVELS, Session};

const MAX_LINE: u64 = 4096;
const HELP: &str = "\
h8         play that point
undo       take back your last move
hint       ask for the best move
level N    set the level, from 1 to 10
swap       change sides
save FILE  save the game, in the format that the name ends in or else as .psq
new        start again
quit       leave";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Your colour, black or white [default: the side to move]
    #[arg(long, alias = "color", value_parser = arguments::colour)]
    colour: Option<Colour>,
    /// From 1 to 10, which is full strength
    #[arg(long, value_name = "N", default_value = "5", value_parser = level)]
    level: u8,
    /// The most that the engine may take for a move or a hint
    #[arg(long, default_value = "2s", value_parser = arguments::duration)]
    time: Duration,
}

fn level(text: &str) -> Result<u8> {
    text.parse().ok().filter(|level| LEVELS.contains(level)).context("a level is from 1 to 10")
}

pub fn run(args: Args) -> Result<()> {
    let (start, notation) = args.source.game()?;
    let human = args.colour.unwrap_or(start.mover());
    let mut session = Session::new(start, notation, human, args.level, args.time);
    let (input, out) = (&mut io::stdin().lock(), &mut io::stdout().lock());
    let (rule, level) = (session.position().rule(), args.level);
    writeln!(out, "A game of {rule} at level {level}. Type a point such as h8, or help.")?;
    show_turn(out, &mut session)?;
    while let Some(line) = prompt(input, out, &session)? {
        match obey(&mut session, line.trim()) {
            Ok(Effect::Redraw) => show_turn(out, &mut session)?,
            Ok(Effect::Say(text)) => writeln!(out, "{text}")?,
            Ok(Effect::Quit) => break,
            Err(error) => writeln!(out, "{}", style(format!("{error:#}")).yellow())?,
        }
    }
    Ok(())
}

/// The next line, or `None` at the end of input.
fn prompt(
    input: &mut impl BufRead,
    out: &mut impl Write,
    session: &Session,
) -> Result<Option<String>> {
    write!(out, "{}> ", board::side(session.human))?;
    out.flush()?;
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    } else if length == 0 {
        writeln!(out)?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// What a command leaves to be done.
enum Effect {
    Redraw,
    Say(String),
    Quit,
}

fn obey(session: &mut Session, line: &str) -> Result<Effect> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (word.to_ascii_lowercase().as_str(), rest.trim()) {
        ("quit" | "exit" | "q", "") => return Ok(Effect::Quit),
        ("help" | "?", _) => return Ok(Effect::Say(HELP.into())),
        ("hint", "") => return Ok(Effect::Say(format!("Try {}.", session.hint()?))),
        ("level", number) => {
            session.level = level(number)?;
            return Ok(Effect::Say(format!("Level {}.", session.level)));
        }
        ("save", "") => bail!("name a file, as in: save game.psq"),
        ("save", name) => {
            for loss in session.save(Path::new(name.trim_matches('"')))? {
                note(&format!("dropped {loss}"));
            }
            return Ok(Effect::Say(format!("Saved. To go on later: wuzi play {name}")));
        }
        ("", _) => {}
        ("undo", "") => session.undo()?,
        ("swap", "") => session.human = !session.human,
        ("new", "") => session.restart(),
        _ => {
            let name = line.replace(' ', "");
            name.parse::<Point>()
                .ok()
                .context("that is neither a point nor a command: try help")?;
            session.play(&name)?;
        }
    }
    Ok(Effect::Redraw)
}

/// Lets the engine move if it is its turn, and draws the board.
fn show_turn(out: &mut impl Write, session: &mut Session) -> Result<()> {
    let reply = session.reply()?;
    writeln!(out, "\n{}\n", board::draw(session.position(), session.notation))?;
    if let Some(point) = reply {
        writeln!(out, "Wuzi plays {}.", session.notation.name(point))?;
    }
    if let Some(ending) = session.ending() {
        let result = match ending.winner() {
            Some(winner) if winner == session.human => "You win",
            Some(_) => "Wuzi wins",
            None => "A draw",
        };
        let reason = match ending {
            Ending::Five(_) => "five in a row",
            Ending::Foul => "black had to play a foul",
            Ending::Draw => "there is too little room left",
        };
        let result = style(format!("{result}: {reason}.")).bold();
        writeln!(out, "{result} You can undo, save, quit or start a new game.")?;
    }
    Ok(())
}
