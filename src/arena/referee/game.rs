//! Refereeing one game.

use anyhow::{Result, bail};

use super::abort::Abort;
use super::adjudication::adjudicate;
use super::heartbeat::Cancellation;
use super::opening;
use super::participant::Participant;
use super::pool::Pool;
use super::state::GameState;
use crate::Colour;
use crate::arena::store::conditions::Conditions;
use crate::arena::store::game_record::{GameRecord, Outcome};
use crate::arena::store::schedule::ScheduledGame;
use crate::game::opening_rules::Opening;

/// Plays a game, unless it is cancelled first. Fails if an engine cannot be launched, or does not
/// know the opening rule.
pub fn play(
    conditions: &Conditions,
    scheduled: ScheduledGame,
    pool: &mut Pool,
    cancellation: &Cancellation,
) -> Result<Option<GameRecord>> {
    let position = conditions.opening(scheduled.round)?;
    let new_opening = |rule| Opening::new(rule, conditions.rule, conditions.size);
    let mut negotiation = conditions.opening_rule().map(new_opening).transpose()?;
    let mut start_engine = |colour: Colour| {
        let engine = scheduled.engines[usize::from(colour != position.mover())];
        let mut participant =
            Participant::new(conditions, engine, pool.take(engine)?, cancellation);
        let started = participant.start(scheduled.number).map_err(|abort| (colour, abort));
        anyhow::Ok((participant, started))
    };
    let (black, black_start) = start_engine(Colour::Black)?;
    let (white, white_start) = start_engine(Colour::White)?;
    let both_ready = black_start.is_ok() && white_start.is_ok();

    let mut state = GameState::new([black, white], position);
    let end = black_start
        .and(white_start)
        .and_then(|()| play_out(&mut state, conditions, negotiation.as_mut()));
    let (outcome, forfeit) = match end {
        Ok(outcome) => (outcome, None),
        Err((colour, Abort::Forfeit(forfeit))) => (Outcome::win_for(!colour), Some(forfeit)),
        Err((_, Abort::Cancelled)) => return Ok(None),
        Err((colour, Abort::UnknownOpeningRule(answer))) => {
            let name = state.participants[colour].name();
            let rule = conditions.opening_rule().expect("it was asked under one");
            bail!(
                "{name} does not know the opening rule {rule}: it answered {answer}. \
                 Play from --openings instead"
            );
        }
    };

    let GameState { participants: [black, white], moves, opening, adjudicated, .. } = state;
    let sides =
        [(Colour::Black, black), (Colour::White, white)].map(|(colour, mut participant)| {
            // An offender may still be thinking or printing, so it is killed without ceremony.
            let is_sound = both_ready && (forfeit.is_none() || outcome.winner() == Some(colour));
            if is_sound {
                participant.end_game();
            }
            let (side, process) = participant.finish();
            if is_sound {
                pool.put_back(side.engine, process);
            }
            side
        });
    Ok(Some(GameRecord {
        number: scheduled.number,
        sides,
        opening,
        actions: negotiation.iter().flat_map(Opening::actions).map(|it| it.to_string()).collect(),
        moves,
        outcome,
        forfeit,
        adjudicated,
    }))
}

/// An error names the colour on whose turn the game was aborted.
fn play_out(
    state: &mut GameState,
    conditions: &Conditions,
    negotiation: Option<&mut Opening>,
) -> Result<Outcome, (Colour, Abort)> {
    if let Some(negotiation) = negotiation {
        let agreement = opening::negotiate(state, negotiation);
        state.opening = state.moves.len();
        agreement?;
    }
    let referee = &conditions.referee;
    state.game.set_draw_at(referee.draw_after);
    loop {
        if let Some(ending) = state.game.ending() {
            return Ok(ending.winner().map_or(Outcome::Draw, Outcome::win_for));
        }
        let called = adjudicate(
            &referee.adjudication,
            state.game.position(),
            &state.moves,
            referee.draw_after,
        );
        if let Some((outcome, grounds)) = called {
            state.adjudicated = Some(grounds);
            return Ok(outcome);
        }
        let mover = state.game.mover();
        state.take_turn().map_err(|abort| (mover, abort))?;
    }
}
