//! Reading the `WUZIGAME` format, which holds games with one score and one best move for each
//! position.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::bytes::fill;
use super::sample::TrainingGame;
use super::trajectory::{RootScores, Trajectory, Turn};
use crate::League;
use crate::engine::eval::Score;
use crate::engine::eval::weights_file::checksum;
use crate::game::{Colour, Point, Position, Size};

pub(super) const MAGIC: &[u8; 8] = b"WUZIGAME";
/// The bytes of a game before its moves, for each move, and after them.
const GAME_START: usize = 13;
const TURN: usize = 6;
const GAME_END: usize = 4;
/// Stands for the best move and the score of a stone that was not searched.
const UNSEARCHED: [u8; 4] = [u8::MAX; 4];

/// There is none if the file ends within it.
pub(super) fn next(file: &mut impl Read, bytes: &mut Vec<u8>) -> Result<Option<TrainingGame>> {
    if !fill(file, bytes, GAME_START)? {
        return Ok(None);
    }
    let count = usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
    ensure!(count <= Size::MAX_SIDE.pow(2), "it has {count} moves");
    if fill(file, bytes, TURN * count + GAME_END)? {
        return decode(bytes).map(Some);
    }
    ensure!(!(0..count).any(|count| is_whole_with(bytes, count)), "its number of moves is wrong");
    Ok(None)
}

/// Whether these bytes would start with a sound game, if they gave this number of moves.
fn is_whole_with(bytes: &[u8], count: usize) -> bool {
    let rest = bytes.get(2..GAME_START + TURN * count + GAME_END);
    rest.is_some_and(|rest| decode(&[&(count as u16).to_le_bytes(), rest].concat()).is_ok())
}

/// Reads the bytes of exactly one game.
fn decode(bytes: &[u8]) -> Result<TrainingGame> {
    let (body, &sum) = bytes.split_last_chunk().context("it has no checksum")?;
    ensure!(checksum(body) as u32 == u32::from_le_bytes(sum), "its checksum does not match");

    let seed = u64::from_le_bytes(body[2..10].try_into()?);
    let league = League::from_code([body[10], body[11]])?;
    let winners = [None, Some(Colour::Black), Some(Colour::White)];
    let winner = *winners.get(usize::from(body[12])).context("its result is unknown")?;

    let mut position = Position::new(league.rule, league.size);
    let decode_turn = |&[x, y, ref scores @ ..]: &[u8; TURN]| {
        let empty_point = |x: u8, y: u8| {
            let point = Point::new(x.into(), y.into()).filter(|&point| position.is_empty(point));
            point.with_context(|| format!("{x},{y} is not an empty point"))
        };
        let scores = match *scores {
            UNSEARCHED => RootScores::default(),
            [x, y, low, high] => RootScores::only(
                empty_point(x, y)?,
                Score::unpack(i16::from_le_bytes([low, high]), 0),
            ),
        };
        let played = empty_point(x, y)?;
        position.play(played)?;
        Ok(Turn { played, scores, side_line: None })
    };
    let turns = body[GAME_START..].as_chunks().0.iter().map(decode_turn).collect::<Result<_>>()?;
    Ok(Trajectory::ended(turns, position.mover(), winner).to_game(seed, league, 0))
}
