//! The end of `wuzi analyse --fifth`: the offers on the board, and in a table.

use std::io::{self, Write};

use wuzi::review::{describe, outlook};
use wuzi::{Colour, Line, Notation, Position};

use crate::commands::board;
use crate::commands::source::note;
use crate::commands::table::print_table;

/// The table gives this many moves after each offer.
const LINE_MOVES: usize = 6;

pub fn print(
    mut out: &mut dyn Write,
    position: &Position,
    offers: &[Line],
    wanted: usize,
    notation: Notation,
) -> io::Result<()> {
    let ranked = || offers.iter().zip(1..).map(|(line, rank): (_, usize)| (line, rank.to_string()));
    let labels = Vec::from_iter(ranked().map(|(line, rank)| (line.moves[0], rank)));
    writeln!(out, "\n{}\n", board::draw_labelled(position, notation, &labels))?;
    let row = |(line, rank): (&Line, String)| {
        let names = notation.names(&line.moves[..line.moves.len().min(1 + LINE_MOVES)]);
        [rank, names[0].clone(), describe(line.score), names[1..].join(" ")]
    };
    print_table(&mut out, ["Offer", "Move", "Black's win rate", "Line"], ranked().map(row))?;
    let names = Vec::from_iter(offers.iter().map(|line| notation.name(line.moves[0])));
    writeln!(out, "Fifth moves: {}", names.join(" "))?;
    match offers.get(wanted - 1) {
        Some(kept) => writeln!(
            out,
            "White keeps: {}, {}",
            names[wanted - 1],
            outlook(kept.score, Colour::Black)
        )?,
        None => note(&format!(
            "only {} of {wanted} fifth moves were ranked; mirror images count as one",
            offers.len()
        )),
    }
    Ok(())
}
