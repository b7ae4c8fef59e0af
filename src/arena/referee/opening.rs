//! Refereeing an opening rule, under which the engines place the first stones and settle their
//! colours. Swap2 is asked in Gomocup's dialogue, Soosorv in Yixin-Board's, and the rest by `OPENING`.

use super::abort::Abort;
use super::state::GameState;
use crate::Colour;
use crate::arena::process::reply::{Coordinates, Expected, Token};
use crate::arena::process::request::{block, coordinates};
use crate::arena::store::game_record::{Cause, MoveInfo};
use crate::game::opening_rules::{Action, Illegal, Opening, OpeningRule, Player, Task, Turn};

/// Black's engine opens. The participants are kept in the order of the colours that they hold.
pub fn negotiate(state: &mut GameState, opening: &mut Opening) -> Result<(), (Colour, Abort)> {
    while let Some(turn) = opening.turn() {
        take_turn(state, opening, turn).map_err(|abort| (opening.colour(turn.player), abort))?;
    }
    Ok(())
}

fn take_turn(state: &mut GameState, opening: &mut Opening, turn: Turn) -> Result<(), Abort> {
    let (request, expected) = match opening.rule() {
        OpeningRule::Swap2 => {
            (block("SWAP2BOARD", opening.position().moves(), coordinates), Expected::Swap2)
        }
        OpeningRule::Soosorv8 => (soosorv_request(opening, turn.task)?, Expected::Soosorv),
        _ => (vec![request(opening)], Expected::Actions),
    };
    let (tokens, info) = state.participants[opening.colour(turn.player)].ask(request, expected)?;
    let (tokens, white_move) = match expected {
        Expected::Swap2 => swap2_tokens(opening, tokens)?,
        _ => (tokens, None),
    };

    // An evaluation is left out, as it belongs to neither colour yet.
    let mut info = MoveInfo { time: info.time, ..MoveInfo::default() };
    for token in tokens {
        let stones = opening.position().moves().len();
        let action = judge(opening, turn.player, token)?;
        if action == Action::Swap {
            state.participants.swap(0, 1);
        }
        if let Some(stone) = opening.position().moves().get(stones) {
            state.put_stone((stone.x() as i64, stone.y() as i64), std::mem::take(&mut info))?;
        }
    }
    white_move.map_or(Ok(()), |place| state.put_stone(place, info))
}

/// Takes an action for this player, if it is legal.
fn judge(opening: &mut Opening, player: Player, token: Token) -> Result<Action, Abort> {
    let illegal =
        |cause: String| Abort::forfeit(Cause::Illegal, format!("{token} is illegal: {cause}"));
    if opening.turn().is_some_and(|turn| turn.player != player) {
        return Err(illegal("it is the opponent's turn".into()));
    }
    let action = match token {
        Token::Place((x, y)) => opening.position().size().point(x, y).map(Action::Point),
        Token::Choice(action) => Some(action),
    };
    let applied = action.ok_or(Illegal::OffBoard).and_then(|it| opening.apply(it).map(|()| it));
    applied.map_err(|cause| illegal(cause.to_string()))
}

fn request(opening: &Opening) -> String {
    let tokens = opening.actions().map(|action| format!(" {}", Token::from(action)));
    format!("OPENING {}{}", opening.rule(), tokens.collect::<String>())
}

fn soosorv_request(opening: &Opening, task: Task) -> Result<Vec<String>, Abort> {
    let points = [opening.position().moves(), opening.offers()].concat();
    let step = match (task, points.len(), opening.offers_due()) {
        (Task::Place(_), 0, _) => return Ok(vec!["yxsoosorvstep1".into()]),
        (Task::Choose { .. }, 3, _) => "2".into(),
        (Task::Place(_), 3, _) => "3".into(),
        (Task::Choose { .. }, 4, Some(due)) => format!("4 {due}"),
        (Task::Offer { .. }, 4, Some(due)) => format!("5 {due}"),
        (Task::Pick, ..) => "6".into(),
        // The dialogue cannot ask for the rest of an answer.
        _ => return Err(Abort::forfeit(Cause::Illegal, format!("it has yet to {task}"))),
    };
    Ok(block(&format!("yxsoosorvstep{step}"), &points, coordinates))
}

/// Gomocup's answers go by their number of stones: none takes black, and one is white's move.
fn swap2_tokens(
    opening: &Opening,
    tokens: Vec<Token>,
) -> Result<(Vec<Token>, Option<Coordinates>), Abort> {
    let taking = |colour| vec![Token::Choice(opening.taking(colour))];
    Ok(match (opening.position().moves().len(), &tokens[..]) {
        (0, [_, _, _]) => (tokens, None),
        (3, [_, _]) => ([&[Token::Choice(Action::AddTwo)], &tokens[..]].concat(), None),
        (3 | 5, []) => (taking(Colour::Black), None),
        (3 | 5, &[Token::Place(place)]) => (taking(Colour::White), Some(place)),
        (before, given) => {
            let detail = format!("Swap2 does not allow {} more stones after {before}", given.len());
            return Err(Abort::forfeit(Cause::Illegal, detail));
        }
    })
}
