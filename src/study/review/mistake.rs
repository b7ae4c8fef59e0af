//! Sorting the faults of a review by what their player did not see.

use std::fmt;

use anyhow::Result;

use super::report::{Judgement, Review};
use crate::engine::solver::{Kind, Question};
use crate::record::{NodeId, Record, Turn};
use crate::{Colour, Ending, Engine, Game, Limits, Line, Point, Position, Rows};

/// A fault is of the first kind that fits it, and a foul itself is always a trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// The player had a win by fours.
    MissedVcf,
    /// The player had another proved win.
    MissedVct,
    /// Black plays a foul, or allows a win whose longest line ends in one.
    FoulTrap,
    /// The move allows a proved win.
    MissedDefence,
    /// The move only makes the position worse.
    SlowSlide,
}

impl MistakeKind {
    /// In the order of their numbers.
    pub const ALL: [Self; 5] =
        [Self::MissedVcf, Self::MissedVct, Self::FoulTrap, Self::MissedDefence, Self::SlowSlide];
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MissedVcf => "missed VCF",
            Self::MissedVct => "missed VCT",
            Self::FoulTrap => "foul trap",
            Self::MissedDefence => "missed defence",
            Self::SlowSlide => "slow slide",
        })
    }
}

/// A move that a review has marked as a fault.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Its place in [`Review::moves`].
    pub index: usize,
    /// What its player did not see.
    pub kind: MistakeKind,
    /// The line to play instead, which for a missed win is that win.
    pub better: Vec<Point>,
    /// The opponent's proved win after the move, if there is one.
    pub punishment: Vec<Point>,
}

/// The faults in the review of this line, of Black and of White if each is wanted. The limits are
/// for each question to the solver.
pub fn mistakes(
    engine: &Engine,
    (record, line): (&Record, &[NodeId]),
    (review, colours): (&Review, [bool; 2]),
    limits: &Limits,
) -> Result<Vec<Mistake>> {
    let draw_after = limits.draw_after.or(record.header.draw_after);
    let limits = Limits { draw_after, ..limits.clone() };
    let win = |position: &Position| {
        [Kind::Fours, Kind::Threats].into_iter().find_map(|by| {
            let solution = engine.solve(
                position,
                &Question { by, shortest: true, ..Question::default() },
                &limits,
            );
            Some((by, Line::proved(&solution.answer)?.moves))
        })
    };
    let sort = |index: usize, turn: &Turn, judgement: &Judgement| {
        let (is_foul, mut next) = (review.moves[index].is_foul, turn.position.clone());
        turn.played.point.iter().for_each(|&at| next.play(at).expect("it has been replayed"));
        next.set_mover(!turn.played.colour);
        let reply = review.moves.get(index + 1).and_then(|it| it.judgement.as_ref());
        let known = reply.map(|it| &it.best).filter(|best| best.score.is_win());
        let punishment = (!is_foul).then(|| win(&next)).flatten().map(|(_, line)| line);
        let punishment = punishment.or(known.map(|best| best.moves.clone())).unwrap_or_default();
        let is_trap = turn.played.colour == Colour::Black && ends_in_foul(&next, &punishment);

        let own = win(&turn.position).filter(|(_, line)| Some(line[0]) != turn.played.point);
        let kind = match own.as_ref().map(|&(by, _)| by) {
            _ if is_foul => MistakeKind::FoulTrap,
            Some(Kind::Fours) => MistakeKind::MissedVcf,
            Some(_) => MistakeKind::MissedVct,
            None if judgement.best.score.is_win() => MistakeKind::MissedVct,
            None if is_trap => MistakeKind::FoulTrap,
            None if judgement.after.is_loss() || !punishment.is_empty() => {
                MistakeKind::MissedDefence
            }
            None => MistakeKind::SlowSlide,
        };
        let better = own.map_or_else(|| judgement.best.moves.clone(), |(_, line)| line);
        Mistake { index, kind, better, punishment }
    };
    let turns = record.turns(line, Rows::Bottom)?;
    let faults = review.moves.iter().zip(&turns).enumerate().filter_map(|(index, (it, turn))| {
        let judgement = it.judgement.as_ref().filter(|_| colours[it.played.colour])?;
        judgement.label?.is_fault().then(|| sort(index, turn, judgement))
    });
    Ok(faults.collect())
}

fn ends_in_foul(position: &Position, line: &[Point]) -> bool {
    let mut game = Game::from_position(position.clone());
    game.set_draw_at(usize::MAX);
    line.iter().all(|&point| game.play(point).is_ok()) && game.ending() == Some(Ending::Foul)
}
