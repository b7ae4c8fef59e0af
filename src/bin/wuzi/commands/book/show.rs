//! `wuzi book show`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use wuzi::book::Book;
use wuzi::explorer::{GameFilter, Knowledge, KnownMove, ListedGame, Outcome, Overview, Tally};
use wuzi::{Colour, Game, Notation, record};

use super::{VERSION, count, printable};
use crate::commands::board;
use crate::commands::source::Source;

#[derive(clap::Args)]
pub struct Args {
    /// The book's file
    book: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Count only this player's games: a whole name, or some words of one
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// List the games too, the latest to be added first
    #[arg(long)]
    games: bool,
    /// Print it as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let book = Book::open(&args.book)?;
    let (game, notation) = super::game(&args.source, None)?;
    let player = args.player.as_deref().unwrap_or_default();
    let filter = GameFilter { player, listed: if args.games { usize::MAX } else { 0 } };
    let overview = book.show(game.position(), filter)?;
    super::note_other_rules(&book, game.position())?;

    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", json(&overview, &game, notation))?;
    } else {
        writeln!(out, "{}\n", board::draw(game.position(), notation))?;
        print(&mut out, &overview, &game, notation)?;
    }
    Ok(out.flush()?)
}

pub fn print(
    out: &mut dyn Write,
    overview: &Overview,
    game: &Game,
    notation: Notation,
) -> Result<()> {
    let (position, mover) = (game.position(), game.mover());
    let number = position.moves().len() + 1;
    writeln!(out, "{}, move {number}, {} to play", position.rule(), board::side(mover))?;
    if let Some(outlook) = overview.knowledge.outlook(mover) {
        writeln!(out, "{outlook} ({})", basis(&overview.knowledge))?;
    }
    if overview.tally.games() > 0 {
        let Tally { wins: [black, white], draws, .. } = overview.tally;
        let games = count(overview.tally.games(), "game");
        writeln!(out, "{games}: {black} won by Black, {draws} drawn, {white} won by White")?;
    }
    if !overview.comment.is_empty() {
        writeln!(out, "\n{}", printable(&overview.comment))?;
    }
    if overview.moves.is_empty() {
        writeln!(out, "\nThe book has no move here.")?;
    } else {
        writeln!(out, "\nMove  Outlook           Basis         Games  Black   Draw  White  Label")?;
    }
    for KnownMove { points, knowledge, tally } in &overview.moves {
        let (name, outlook) =
            (notation.name(points[0]), knowledge.outlook(mover).unwrap_or_default());
        let numbers = [tally.games(), tally.wins[0], tally.draws, tally.wins[1]];
        let number =
            |number| if tally.games() > 0 { format!("{number:>7}") } else { " ".repeat(7) };
        let (basis, numbers) = (basis(knowledge), numbers.map(number).concat());
        let label = printable(overview.label(points[0]).unwrap_or_default());
        writeln!(
            out,
            "{}",
            format!("{name:<5} {outlook:<17} {basis:<12}{numbers}  {label}").trim_end()
        )?;
    }
    if !overview.games.is_empty() {
        writeln!(out, "\nNext  Result  Game")?;
    }
    for game in &overview.games {
        let [black, white] = game.players.each_ref().map(|it| if it.is_empty() { "?" } else { it });
        let players = format!("{black} - {white}");
        let facts = Vec::from_iter([&players, &game.event, &game.date].map(|it| printable(it)));
        let facts = Vec::from_iter(facts.into_iter().filter(|fact| !fact.is_empty())).join(", ");
        let next = game.next.map(|point| notation.name(point)).unwrap_or_default();
        writeln!(out, "{next:<5} {:<7} {facts}", score(game).unwrap_or_default())?;
    }
    Ok(())
}

/// What an outlook rests on.
fn basis(knowledge: &Knowledge) -> String {
    match (knowledge.proved, knowledge.imported, knowledge.estimate) {
        (Some(_), ..) => "proved".into(),
        (_, Some(_), _) => "imported".into(),
        (.., Some(estimate)) => match estimate.nodes {
            0 => format!("depth {}", estimate.depth),
            1..1_000_000 => format!("{}k nodes", estimate.nodes.div_ceil(1000)),
            nodes => format!("{}M nodes", nodes / 1_000_000),
        },
        _ => String::new(),
    }
}

fn score(game: &ListedGame) -> Option<&'static str> {
    Some(game.result.as_ref()?.winner.map_or("1/2", |winner| ["1-0", "0-1"][winner]))
}

pub fn json(overview: &Overview, game: &Game, notation: Notation) -> Value {
    let (position, mover) = (game.position(), game.mover());
    let known = |known: &KnownMove| {
        let mut value = facts(&known.knowledge, known.tally, mover);
        value["move"] = notation.name(known.points[0]).into();
        value["mirrors"] = notation.names(&known.points[1..]).into();
        value["label"] = overview.label(known.points[0]).into();
        value
    };
    let listed = |game: &ListedGame| {
        let ([black, white], next) = (&game.players, game.next.map(|point| notation.name(point)));
        let (event, date, result) = (&game.event, &game.date, score(game));
        json!({ "black": black, "white": white, "event": event, "date": date, "result": result, "move": next })
    };
    let labels = overview.labels.iter().map(|(point, text)| (notation.name(*point), text.clone()));
    let mut value = facts(&overview.knowledge, overview.tally, mover);
    value["version"] = VERSION.into();
    value["rule"] = position.rule().to_string().into();
    value["width"] = position.size().width().into();
    value["height"] = position.size().height().into();
    value["rows"] = notation.rows.to_string().into();
    value["position"] = record::position_text(game, notation).into();
    value["mover"] = mover.to_string().into();
    value["comment"] = overview.comment.clone().into();
    value["labels"] = Value::from_iter(labels);
    value["moves"] = overview.moves.iter().map(known).collect();
    value["game_list"] = overview.games.iter().map(listed).collect();
    value
}

/// The fields that a position and a move both have.
fn facts(knowledge: &Knowledge, tally: Tally, mover: Colour) -> Value {
    let (outcome, estimate) = (knowledge.outcome(), knowledge.estimate);
    json!({
        "result": outcome.map(Outcome::name),
        "plies": outcome.and_then(Outcome::plies),
        "proved": knowledge.proved.is_some(),
        "imported": knowledge.imported.map(Outcome::name),
        "outlook": knowledge.outlook(mover),
        "score": estimate.map(|it| it.score.to_string()),
        "win_rate": estimate.map(|it| it.score.win_rate()),
        "depth": estimate.map(|it| it.depth),
        "nodes": estimate.map(|it| it.nodes),
        "games": tally.games(),
        "black_wins": tally.wins[Colour::Black],
        "draws": tally.draws,
        "white_wins": tally.wins[Colour::White],
    })
}
