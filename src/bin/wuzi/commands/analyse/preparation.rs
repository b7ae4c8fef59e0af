//! `wuzi analyse --opening-rule`: the fourth moves and their fifths, or the choices of a swap.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use wuzi::book::Book;
use wuzi::opening::{Action, OpeningRule};
use wuzi::preparation::{self, Choice, FIFTHS, Fourth, is_sound};
use wuzi::review::{describe, outlook};
use wuzi::{Advice, Colour, Engine, Limits, Line, Notation, Position};

use super::Finding;
use crate::commands::board;

pub fn prepare(
    out: &mut dyn Write,
    position: &Position,
    notation: Notation,
    (opening_rule, book): (OpeningRule, Option<Book>),
    (engine, limits): (&mut Engine, &Limits),
) -> Result<Finding> {
    let mut advise =
        |position: &Position| book.as_ref().map_or(Ok(Advice::default()), |it| it.advice(position));
    let found =
        preparation::prepare(engine, opening_rule, position, limits, &mut advise, &mut |_| {})?;
    let (fourths, choices) = (&found.fourths, &found.choices);
    let best = match &fourths[..] {
        [] => {
            print_choices(out, choices, notation)?;
            let own = choices.iter().find(|choice| choice.colour == Some(position.mover()));
            own.map(|choice| (choice.moves[0], choice.score))
        }
        [fourth] if position.moves().len() == 4 => {
            print_fourths(out, fourths, opening_rule, notation)?;
            writeln!(out, "\nFifth  Outlook           Sound  Line")?;
            for fifth in &fourth.fifths {
                let (names, outlook) =
                    (notation.names(&fifth.moves), outlook(fifth.score, Colour::Black));
                let sound = if is_sound(fifth) { "yes" } else { "no" };
                writeln!(out, "{:<6} {outlook:<17} {sound:<6} {}", names[0], names[1..].join(" "))?;
            }
            Some((fourth.fifths[0].moves[0], fourth.fifths[0].score))
        }
        _ => {
            print_fourths(out, fourths, opening_rule, notation)?;
            fourths.iter().map(|it| (it.point, -it.fifths[0].score)).max_by_key(|&(_, score)| score)
        }
    };
    let (best_move, score) = best.context("the board is full")?;
    let details = json!({
        "opening_rule": opening_rule.to_string(),
        "fourths": Value::from_iter(fourths.iter().map(|fourth| fourth_json(fourth, notation))),
        "choices": Value::from_iter(choices.iter().map(|choice| json!({
            "choice": choice.colour.map_or("add".into(), |colour| colour.to_string()),
            "score": choice.score.to_string(),
            "win_rate": choice.score.win_rate(),
            "moves": notation.names(&choice.moves),
        }))),
    });
    Ok(Finding { best_move, score, details })
}

fn print_choices(out: &mut dyn Write, choices: &[Choice], notation: Notation) -> Result<()> {
    writeln!(out, "Choice          Chances  Line")?;
    for Choice { colour, score, moves } in choices {
        let name = colour.map_or("Add two stones".into(), |it| format!("Take {}", board::side(it)));
        writeln!(out, "{name:<15} {:<8} {}", describe(*score), notation.names(moves).join(" "))?;
    }
    Ok(())
}

fn print_fourths(
    out: &mut dyn Write,
    fourths: &[Fourth],
    rule: OpeningRule,
    notation: Notation,
) -> Result<()> {
    writeln!(out, "Fourth  Sound  Choice      Outlook           Sound fifths")?;
    for Fourth { point, fifths, sound, choice, kept, .. } in fourths {
        let choice = match choice {
            Some(Action::Count(count)) if rule == OpeningRule::Taraguchi10 => {
                format!("offer {count}")
            }
            Some(Action::Count(count)) => format!("ask for {count}"),
            other => other.map(|action| action.to_string()).unwrap_or_default(),
        };
        let names = Vec::from_iter(fifths.iter().take(*sound).map(|it| notation.name(it.moves[0])));
        let sound = format!("{sound}{}", if *sound == FIFTHS { "+" } else { "" });
        let (name, outlook) = (notation.name(*point), outlook(kept.score, Colour::Black));
        let row = format!("{name:<7} {sound:<6} {choice:<11} {outlook:<17} {}", names.join(" "));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

fn fourth_json(fourth: &Fourth, notation: Notation) -> Value {
    let fifth = |line: &Line| {
        json!({
            "move": notation.name(line.moves[0]),
            "score": line.score.to_string(),
            "win_rate": line.score.win_rate(),
            "sound": is_sound(line),
        })
    };
    json!({
        "move": notation.name(fourth.point),
        "depth": fourth.depth,
        "sound": fourth.sound,
        "choice": fourth.choice.map(|action| action.to_string()),
        "kept": fifth(&fourth.kept),
        "fifths": Value::from_iter(fourth.fifths.iter().map(fifth)),
    })
}
