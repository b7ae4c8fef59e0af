//! A review for the terminal.

use std::io::{self, Write};

use wuzi::review::{Label, LosingMove, Review, ReviewedMove, outlook};
use wuzi::{Colour, Notation, Point};

use super::{Entry, Game};
use crate::commands::board;
use crate::commands::table::printable;

/// The graph has this many rows, each split into eighths by these blocks.
const GRAPH_ROWS: usize = 4;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A longer game's graph goes on below.
const GRAPH_COLUMNS: usize = 70;
/// The table gives this many moves of a line.
const LINE_MOVES: usize = 8;
/// A move with a lower win rate cannot be said to hold, though nothing has refuted it.
const HOLDING_RATE: f64 = 0.1;

pub fn print(
    out: &mut impl Write,
    entry: &Entry,
    review: &Review,
    notation: Notation,
) -> io::Result<()> {
    players(entry).iter().try_for_each(|players| writeln!(out, "Players: {players}"))?;
    entry.result.iter().try_for_each(|result| writeln!(out, "Result: {}", result.score()))?;
    writeln!(out, "Rule: {}", review.rule)?;
    review.opening.iter().try_for_each(|name| writeln!(out, "Opening: {name}"))?;
    let given = review.moves.iter().filter(|reviewed| reviewed.is_given).count();
    if given > 0 {
        writeln!(
            out,
            "The moves up to move {given} are the opening, and are not judged: see --from."
        )?;
    }
    for decision in &review.decisions {
        let (player, played) = (decision.player, decision.played.describe(notation));
        let verdict = decision.label.map_or("is sound".into(), |label| {
            format!("is a fault ({label}). Better is {}", decision.best.describe(notation))
        });
        writeln!(out, "At move {}, {player}'s {played} {verdict}.", decision.number)?;
    }
    writeln!(out, "\nBlack's win rate after each move\n")?;
    for (moves, part) in review.moves.chunks(GRAPH_COLUMNS).zip(0..) {
        graph(out, moves, part * GRAPH_COLUMNS)?;
    }
    table(out, review, notation)?;
    match &review.losing_move {
        Some(losing) => turning_point(out, review, losing, notation)?,
        None => writeln!(out, "No losing move is proved.")?,
    }
    contradiction(entry, review).iter().try_for_each(|it| writeln!(out, "Note that {it}."))?;
    let unjudged = review.moves.iter().filter(|reviewed| reviewed.judgement.is_none()).count();
    if !review.is_complete() {
        writeln!(out, "\nStopped: the moves up to move {unjudged} were not reviewed.")?;
    }
    Ok(())
}

/// Where the result is not the one on the board, as after a loss on time or a slip in the record.
fn contradiction(entry: &Entry, review: &Review) -> Option<String> {
    let loser = review.moves[review.losing_move.as_ref()?.index].played.colour;
    (entry.result.as_ref()?.winner != Some(!loser))
        .then(|| format!("{} was proved to win, unlike the recorded result", !loser))
}

/// As in `Ann - Bo`, unless the record names neither.
fn players(entry: &Entry) -> Option<String> {
    let names = entry.record.header.players.each_ref().map(|it| printable(it).replace('\n', " "));
    let [black, white] = names.each_ref().map(|name| if name.is_empty() { "?" } else { name });
    names.iter().any(|name| !name.is_empty()).then(|| format!("{black} - {white}"))
}

/// As in `Game 3: Ann - Bo, 1-0`.
pub fn game_name(entry: &Entry) -> String {
    let facts = players(entry).into_iter().chain(entry.result.as_ref().map(|it| it.score().into()));
    let facts = Vec::from_iter(facts).join(", ");
    format!("Game {}{}{facts}", entry.number, if facts.is_empty() { "" } else { ": " })
}

/// One line for a game of a collection.
pub fn print_summary(out: &mut impl Write, (entry, reviewed): &Game) -> io::Result<()> {
    let finding = match reviewed {
        // After a stop, the games that were never begun would bury the others.
        Ok(game)
            if !game.review.is_complete()
                && game.review.moves.iter().all(|it| it.judgement.is_none()) =>
        {
            return Ok(());
        }
        Ok(game) => {
            let doubt = contradiction(entry, &game.review).map(|it| format!("; {it}"));
            summary(&game.review, game.notation) + &doubt.unwrap_or_default()
        }
        Err(error) => format!("error: {error:#}"),
    };
    let name = game_name(entry);
    let file = entry.origin.heading().map(|file| format!(" [{file}]")).unwrap_or_default();
    writeln!(out, "{name}{} {finding}{file}", if name.contains(':') { ";" } else { ":" })
}

fn summary(review: &Review, notation: Notation) -> String {
    let faults = Colour::BOTH.map(|colour| {
        let moves = review.moves.iter().filter(|reviewed| reviewed.played.colour == colour);
        moves.filter_map(label).filter(|label| label.is_fault()).count()
    });
    let turn = review.losing_move.as_ref().map_or("no losing move is proved".into(), |losing| {
        let name = name(review, losing.index, notation);
        if losing.instead.score.win_rate() < HOLDING_RATE {
            format!("proved lost after {name}, and all but lost before it")
        } else {
            format!("lost by {name}, where {} was better", notation.name(losing.instead.moves[0]))
        }
    });
    let (moves, [black, white]) = (review.moves.len(), faults);
    let stopped = if review.is_complete() { "" } else { " (stopped)" };
    let opening = review.opening.map(|name| format!("{name}, ")).unwrap_or_default();
    format!(
        "{}, {opening}{moves} moves, {black} marked against black and {white} against white; {turn}{stopped}",
        review.rule
    )
}

fn label(reviewed: &ReviewedMove) -> Option<Label> {
    reviewed.judgement.as_ref()?.label
}

fn point_name(point: Option<Point>, notation: Notation) -> String {
    point.map_or("pass".into(), |point| notation.name(point))
}

/// As in `move 12, white's h8`.
fn name(review: &Review, index: usize, notation: Notation) -> String {
    let ReviewedMove { played, number, .. } = review.moves[index];
    format!("move {number}, {}'s {}", played.colour, point_name(played.point, notation))
}

fn graph(out: &mut impl Write, moves: &[ReviewedMove], earlier: usize) -> io::Result<()> {
    let eighths = |reviewed: &ReviewedMove| {
        let rate = reviewed.judgement.as_ref()?.after.win_rate();
        let rate = if reviewed.played.colour == Colour::Black { rate } else { 1.0 - rate };
        Some((rate * (8 * GRAPH_ROWS) as f64).round() as usize)
    };
    for row in (0..GRAPH_ROWS).rev() {
        let block = |eighths: usize| BLOCKS[eighths.saturating_sub(8 * row).min(8)];
        let blocks: String = moves.iter().map(|it| eighths(it).map_or('·', block)).collect();
        writeln!(out, "{:>4}% │{}", 100 * (row + 1) / GRAPH_ROWS, blocks.trim_end())?;
    }
    let numbers = (10..=moves.len()).step_by(10).map(|number| format!("{:>10}", earlier + number));
    writeln!(out, "      └{}", "─".repeat(moves.len()))?;
    writeln!(out, "{}\n", format!("       {}", numbers.collect::<String>()).trim_end())
}

/// The moves that stand out.
fn table(out: &mut impl Write, review: &Review, notation: Notation) -> io::Result<()> {
    let losing = review.losing_move.as_ref().map(|losing| review.moves[losing.index].number);
    let label = |reviewed: &ReviewedMove| {
        let word = label(reviewed).map(|label| label.to_string());
        word.or((losing == Some(reviewed.number)).then(|| "losing move".into()))
    };
    if review.moves.iter().all(|reviewed| label(reviewed).is_none()) {
        return writeln!(out, "No move stands out.\n");
    }
    writeln!(out, "Move  Played      Before            After                          Best line")?;
    for reviewed in &review.moves {
        let (Some(it), Some(label), Some([before, after])) =
            (&reviewed.judgement, label(reviewed), reviewed.outlooks())
        else {
            continue;
        };
        let (colour, point) = (reviewed.played.colour, point_name(reviewed.played.point, notation));
        let line = notation.names(&it.best.moves[..it.best.moves.len().min(LINE_MOVES)]).join(" ");
        let number = reviewed.number;
        writeln!(
            out,
            "{number:>4}  {colour} {point:<4}  {before:<16}  {after:<16}  {label:<11}  {line}"
        )?;
    }
    writeln!(out, "\nA win is proved, and a percentage is the leader's win rate, estimated.\n")
}

fn turning_point(
    out: &mut impl Write,
    review: &Review,
    losing: &LosingMove,
    notation: Notation,
) -> io::Result<()> {
    writeln!(out, "{}\n", board::draw(&losing.position, notation))?;
    writeln!(out, "The game was lost by {}.", name(review, losing.index, notation))?;
    match &losing.proof {
        Some(proof) => {
            let win = outlook(proof.score, losing.position.mover());
            let line = notation.names(&proof.moves).join(" ");
            writeln!(out, "Proved: {win} against any defence, as in {line}")?;
        }
        None => writeln!(out, "It is a foul.")?,
    }
    let (instead, score) = (notation.name(losing.instead.moves[0]), losing.instead.score);
    let rate = outlook(score, !losing.position.mover());
    if score.is_win() {
        writeln!(out, "Proved: {instead} would have won ({rate}).")
    } else if score.win_rate() < HOLDING_RATE {
        writeln!(out, "Estimated: it was all but lost before. Even {instead} leaves {rate}.")
    } else {
        writeln!(out, "Estimated: {instead} would have held ({rate}).")
    }
}
