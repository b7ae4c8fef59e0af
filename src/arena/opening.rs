//! Refereeing an opening rule, under which the engines place the first stones and settle their
//! colours. Swap2 is asked in Gomocup's dialogue, Soosorv in Yixin-Board's, and the rest by `OPENING`.

use super::game::{Table, Upset};
use super::record::{Cause, Thought};
use super::reply::{Place, Wanted, Word};
use super::seat::{Halt, block, coordinates};
use crate::Colour;
use crate::game::opening_rules::{Action, Illegal, Opening, OpeningRule, Player, Task, Turn};

/// The engine in black's seat opens. Each always sits at the colour that it holds.
pub fn negotiate(table: &mut Table, opening: &mut Opening) -> Result<(), Upset> {
    while let Some(turn) = opening.turn() {
        take_turn(table, opening, turn).map_err(|halt| (opening.colour(turn.player), halt))?;
    }
    Ok(())
}

fn take_turn(table: &mut Table, opening: &mut Opening, turn: Turn) -> Result<(), Halt> {
    let (request, wanted) = match opening.rule() {
        OpeningRule::Swap2 => {
            (block("SWAP2BOARD", opening.position().moves(), coordinates), Wanted::Swap2)
        }
        OpeningRule::Soosorv8 => (soosorv_request(opening, turn.task)?, Wanted::Soosorv),
        _ => (vec![request(opening)], Wanted::Actions),
    };
    let (words, thought) = table.seats[opening.colour(turn.player)].ask(request, wanted)?;
    let (words, white_move) = match wanted {
        Wanted::Swap2 => swap2_words(opening, words)?,
        _ => (words, None),
    };

    // An evaluation is left out, as it belongs to neither colour yet.
    let mut thought = Thought { time: thought.time, ..Thought::default() };
    for word in words {
        let stones = opening.position().moves().len();
        let action = judge(opening, turn.player, word)?;
        if action == Action::Swap {
            table.seats.swap(0, 1);
        }
        if let Some(stone) = opening.position().moves().get(stones) {
            table.put_stone((stone.x() as i64, stone.y() as i64), std::mem::take(&mut thought))?;
        }
    }
    white_move.map_or(Ok(()), |place| table.put_stone(place, thought))
}

/// Takes an action for this player, if it is legal.
fn judge(opening: &mut Opening, player: Player, word: Word) -> Result<Action, Halt> {
    let illegal =
        |cause: String| Halt::forfeit(Cause::Illegal, format!("{word} is illegal: {cause}"));
    if opening.turn().is_some_and(|turn| turn.player != player) {
        return Err(illegal("it is the opponent's turn".into()));
    }
    let action = match word {
        Word::Place((x, y)) => opening.position().size().point(x, y).map(Action::Point),
        Word::Choice(action) => Some(action),
    };
    let applied = action.ok_or(Illegal::OffBoard).and_then(|it| opening.apply(it).map(|()| it));
    applied.map_err(|cause| illegal(cause.to_string()))
}

fn request(opening: &Opening) -> String {
    let words = opening.actions().map(|action| format!(" {}", Word::from(action)));
    format!("OPENING {}{}", opening.rule(), words.collect::<String>())
}

fn soosorv_request(opening: &Opening, task: Task) -> Result<Vec<String>, Halt> {
    let points = [opening.position().moves(), opening.offers()].concat();
    let step = match (task, points.len(), opening.offers_due()) {
        (Task::Place(_), 0, _) => return Ok(vec!["yxsoosorvstep1".into()]),
        (Task::Choose { .. }, 3, _) => "2".into(),
        (Task::Place(_), 3, _) => "3".into(),
        (Task::Choose { .. }, 4, Some(due)) => format!("4 {due}"),
        (Task::Offer { .. }, 4, Some(due)) => format!("5 {due}"),
        (Task::Pick, ..) => "6".into(),
        // The dialogue cannot ask for the rest of an answer.
        _ => return Err(Halt::forfeit(Cause::Illegal, format!("it has yet to {task}"))),
    };
    Ok(block(&format!("yxsoosorvstep{step}"), &points, coordinates))
}

/// Gomocup's answers go by their number of stones: none takes black, and one is white's move.
fn swap2_words(opening: &Opening, words: Vec<Word>) -> Result<(Vec<Word>, Option<Place>), Halt> {
    let taking = |colour| vec![Word::Choice(opening.taking(colour))];
    Ok(match (opening.position().moves().len(), &words[..]) {
        (0, [_, _, _]) => (words, None),
        (3, [_, _]) => ([&[Word::Choice(Action::AddTwo)], &words[..]].concat(), None),
        (3 | 5, []) => (taking(Colour::Black), None),
        (3 | 5, &[Word::Place(place)]) => (taking(Colour::White), Some(place)),
        (before, given) => {
            let detail = format!("Swap2 does not allow {} more stones after {before}", given.len());
            return Err(Halt::forfeit(Cause::Illegal, detail));
        }
    })
}
