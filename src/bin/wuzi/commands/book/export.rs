//! `wuzi book export`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use wuzi::book::{Book, Part};
use wuzi::explorer::GameFilter;
use wuzi::record::{self, Format, Record};

use super::count;
use crate::commands::destination::{Output, note_losses};
use crate::commands::source::{Source, note};

#[derive(clap::Args)]
#[command(mut_arg("position", |it| it.help("Write only what follows these moves [default: everything]")))]
#[command(mut_arg("rule", |it| it.help("The position's rule, or else the only rule to write")))]
pub struct Args {
    /// The book's file
    book: PathBuf,
    /// The file to write, which ends in .lib, .sgf or .db
    out: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Write only this many moves from the position
    #[arg(long, value_name = "N", conflicts_with = "games")]
    depth: Option<usize>,
    /// Write the games that reached the position, as SGF, and not the tree
    #[arg(long)]
    games: bool,
    /// Write only this player's games
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<()> {
    let book = Book::open(&args.book)?;
    let (game, _) = super::game(&args.source, None)?;
    let (position, options, name) =
        (game.position(), args.output.plain_options(), args.out.display());
    let from = Some(&game).filter(|_| !position.moves().is_empty());
    if from.is_some() {
        super::note_other_rules(&book, position)?;
    }
    let (rule, size) = args.source.selection.league();
    let written = if args.games {
        ensure!(Format::of_path(&args.out) == Some(Format::Sgf), "{name} must end in .sgf");
        book.prepare_output(&args.out, &options)?;
        let player = args.player.as_deref().unwrap_or_default();
        let mut games = if from.is_some() {
            let listed = book.show(position, GameFilter { player, listed: usize::MAX })?.games;
            listed.iter().rev().map(|game| book.game(game.id, position)).collect::<Result<_>>()?
        } else {
            book.all_games(player)?
        };
        games.retain(|Record { header, .. }| {
            rule.is_none_or(|rule| rule == header.rule.unwrap_or_default())
                && size.is_none_or(|size| size == header.size)
        });
        note_losses(&record::save(&args.out, &games, Format::Sgf, &options)?);
        count(games.len(), "game")
    } else {
        let exported =
            book.export(&args.out, Part { from, depth: args.depth, rule, size }, &options)?;
        exported.dropped.iter().for_each(|loss| note(&format!("dropped {loss}")));
        count(exported.positions, "position")
    };
    Ok(writeln!(io::stdout(), "Wrote {written} to {name}.")?)
}
