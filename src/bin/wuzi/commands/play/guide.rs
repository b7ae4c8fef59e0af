//! An opening in words: what the person is to do and type, and what the engine has done.

use anyhow::{Context, Result};
use wuzi::opening::{Action, Opening, Task, Turn, Zone};
use wuzi::{Notation, Point};

/// What to do now, and how to say it.
pub fn instruction(opening: &Opening, turn: Turn, notation: Notation) -> String {
    let (position, own) = (opening.position(), opening.colour(turn.player));
    match turn.task {
        Task::Place(zone) => {
            let (number, colour) = (position.moves().len() + 1, position.mover());
            let marked = if matches!(zone, Zone::Inside(_)) { ", marked +" } else { "" };
            format!("Place stone {number}, which is {colour}, {zone}{marked}.")
        }
        Task::Choose { or } => {
            let next = match opening.offers_due() {
                Some(due) => format!("Black will offer {}.", fifth_moves(due)),
                None => format!("The next stone is {}.", position.mover()),
            };
            let third = match or {
                Some(Action::Count(count)) => {
                    format!(
                        " Or type {count} to keep black and offer {count} fifth moves, with no more swaps."
                    )
                }
                Some(_) => " Or type add to place two more stones and let Wuzi choose.".into(),
                None => String::new(),
            };
            format!("{next} Type stay to keep {own}, or swap to take {}.{third}", !own)
        }
        Task::Count { most } => format!(
            "Type how many fifth moves black must offer, from 1 to {most}. White will keep the \
            worst, so more is harder on black. Wuzi may then swap."
        ),
        Task::Offer { left } => {
            let besides = if opening.offers().is_empty() { "" } else { " besides those marked *" };
            format!("Offer {}{besides}, no two symmetric. Wuzi will keep one.", fifth_moves(left))
        }
        Task::Pick => {
            let offers = notation.names(opening.offers()).join(" ");
            format!("Type the fifth move that black is to keep, of those marked *: {offers}.")
        }
    }
}

fn fifth_moves(count: usize) -> String {
    format!("{count} fifth move{}", if count == 1 { "" } else { "s" })
}

/// The offers, or the points of a square that the next stone must go in.
pub fn marks(opening: &Opening, turn: Turn) -> (Vec<Point>, char) {
    match turn.task {
        Task::Place(Zone::Inside(_)) => {
            (opening.legal_actions().into_iter().filter_map(Action::point).collect(), '+')
        }
        _ => (opening.offers().to_vec(), '*'),
    }
}

/// A sentence for each thing that the engine has done, from this place in the opening's history on.
pub fn account(opening: &Opening, from: usize, notation: Notation) -> Vec<String> {
    let is_alike = |(a, _): &(Turn, _), (b, _): &(Turn, _)| {
        matches!(
            (a.task, b.task),
            (Task::Place(_), Task::Place(_)) | (Task::Offer { .. }, Task::Offer { .. })
        )
    };
    let sentence = |deeds: &[(Turn, Action)]| {
        let actions: Vec<_> = deeds.iter().map(|&(_, action)| action).collect();
        let (points, (turn, action)) = (words(&actions, notation), deeds[0]);
        match (turn.task, action) {
            (Task::Offer { .. }, _) => format!("Wuzi offers {points}."),
            (Task::Pick, _) => format!("Wuzi keeps {points} as the fifth move."),
            (_, Action::Point(_)) => format!("Wuzi places {points}."),
            (_, Action::Swap) => format!("Wuzi swaps, and takes {}.", opening.colour(turn.player)),
            (_, Action::Stay) => format!("Wuzi stays {}.", opening.colour(turn.player)),
            (_, Action::AddTwo) => "Wuzi adds two stones.".into(),
            (_, Action::Count(count)) => format!("Wuzi calls for {}.", fifth_moves(count)),
        }
    };
    opening.history()[from..].chunk_by(is_alike).map(sentence).collect()
}

/// Actions as the person would type them.
pub fn words(actions: &[Action], notation: Notation) -> String {
    let word = |action: &Action| action.point().map_or(action.to_string(), |at| notation.name(at));
    actions.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// The actions in a line. A choice can be given as the colour to take.
pub fn parse(line: &str, opening: &Opening, notation: Notation) -> Result<Vec<Action>> {
    if let Ok(colour) = line.parse() {
        return Ok(vec![opening.taking(colour)]);
    }
    let action = |word: &str| match word.parse().ok() {
        Some(Action::Point(_)) => notation.parse(word).map(Action::Point),
        other => other.context("that is neither an answer nor a command: try help"),
    };
    line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(action).collect()
}
