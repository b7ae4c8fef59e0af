//! `wuzi play`: a game against the engine in the terminal.

mod guide;
mod progress;
mod session;

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use console::style;
use wuzi::opening::{Name, Opening, OpeningRule};
use wuzi::{Colour, Ending, Level, Notation, Point};

use super::source::{Source, note};
use super::{arguments, board};
use progress::Progress;
use session::Session;

const MAX_LINE: u64 = 4096;
/// The opening is named under the board until there are more stones than this.
const NAMED_STONES: usize = 6;
const HELP: &str = "\
h8         play that point
undo       take back your last move
hint       ask for the best move
level N    set the level, from 1 to 10
swap       change sides
save FILE  save the game, in the format that the name ends in, such as .sgf or .psq
new        start again
quit       leave";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "NAME", help = arguments::opening_rule_help("Open by"))]
    opening_rule: Option<OpeningRule>,
    /// Your colour, black or white; under an opening rule black opens [default: whoever is to act]
    #[arg(long, alias = "color")]
    colour: Option<Colour>,
    /// From 1 to 10, which is full strength
    #[arg(long, value_name = "N", default_value = "5")]
    level: Level,
    /// The most that the engine may take for a move or a hint
    #[arg(long, default_value = "2s", value_parser = arguments::duration)]
    time: Duration,
    /// Repeat the engine's choices among openings [default: new ones each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<()> {
    let (progress, notation) = start(&args)?;
    let mut session = Session::new(progress, notation, args.level, args.time, args.seed);
    let (input, out) = (&mut io::stdin().lock(), &mut io::stdout().lock());
    let (rule, level) = (session.position().rule(), args.level);
    writeln!(out, "A game of {rule} at level {level}. Type a point such as h8, or help.")?;
    if let Some(rule) = rule_in_words(&session) {
        writeln!(out, "\n{rule}")?;
    }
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

/// A saved game goes on under its own opening rule. Other stones count as placed without a swap.
fn start(args: &Args) -> Result<(Progress, Notation)> {
    let mut collection = args.source.collection(Some(1))?;
    let header = &mut collection.records[0].header;
    if header.rule_name.is_empty() {
        header.rule = header.rule.or(args.opening_rule.map(OpeningRule::usual_rule));
    }
    let (game, notation) = args.source.first_game(&collection)?;
    let (position, moves) = (game.position(), game.moves());
    let saved = collection.records[0].opening().filter(|opening| {
        let is_in_step = opening.turn().is_none() || opening.position() == position;
        is_in_step && args.opening_rule.is_none_or(|rule| rule == opening.rule())
    });
    let opening = match (saved, args.opening_rule) {
        (None, Some(rule)) => {
            let opening = Opening::new(rule, position.rule(), position.size())?;
            let opening = opening.after_stones(position.moves());
            let opening = opening.with_context(|| format!("{} cannot start here", rule.title()))?;
            ensure!(
                opening.game().moves() == moves,
                "an opening rule needs moves in playing order"
            );
            Some(opening)
        }
        (saved, _) => saved,
    };
    let mut progress = Progress { human: Colour::Black, game, opening };
    progress.human = args.colour.unwrap_or(progress.actor());
    Ok((progress, notation))
}

fn rule_in_words(session: &Session) -> Option<String> {
    let rule = session.progress.under_way()?.0.rule();
    Some(format!("{}: {}", rule.title(), rule.summary()))
}

/// The next line, or `None` at the end of input.
fn prompt(
    input: &mut impl BufRead,
    out: &mut impl Write,
    session: &Session,
) -> Result<Option<String>> {
    write!(out, "{}> ", board::side(session.progress.human))?;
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
    let under_way = session.progress.under_way();
    match (word.to_ascii_lowercase().as_str(), rest.trim()) {
        ("quit" | "exit" | "q", "") => return Ok(Effect::Quit),
        ("help" | "?", _) => {
            let rule = rule_in_words(session).map(|rule| format!("\n\n{rule}"));
            return Ok(Effect::Say(HELP.to_owned() + &rule.unwrap_or_default()));
        }
        ("hint", "") => return Ok(Effect::Say(format!("Try {}.", session.hint()?))),
        ("level", number) => {
            session.level = number.parse()?;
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
        ("undo", "") => session.progress.undo()?,
        ("swap", "") if under_way.is_none() => session.progress.human = !session.progress.human,
        ("new", "") => session.restart(),
        _ => match under_way {
            Some((opening, _)) => {
                let actions = guide::parse(line, opening, session.notation)?;
                session.progress.apply_all(&actions, session.notation)?;
            }
            None => {
                let name = line.replace(' ', "");
                let point = name.parse::<Point>().ok();
                point.context("that is neither a point nor a command: try help")?;
                session.play(&name)?;
            }
        },
    }
    Ok(Effect::Redraw)
}

/// Lets the engine act if it is its turn, and draws the board.
fn show_turn(out: &mut impl Write, session: &mut Session) -> Result<()> {
    let account = session.reply()?;
    let (position, notation) = (session.position(), session.notation);
    let under_way = session.progress.under_way();
    let (marked, sign) =
        under_way.map(|(opening, turn)| guide::marks(opening, turn)).unwrap_or_default();
    writeln!(out, "\n{}\n", board::draw_marked(position, notation, (&marked, sign)))?;
    if let Some(name) = Name::of(position).filter(|_| position.moves().len() <= NAMED_STONES) {
        writeln!(out, "Opening: {name}")?;
    }
    account.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    if let Some((opening, turn)) = under_way {
        writeln!(out, "{}", guide::instruction(opening, turn, notation))?;
    }
    if let Some(ending) = session.ending() {
        let result = match ending.winner() {
            Some(winner) if winner == session.progress.human => "You win",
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
