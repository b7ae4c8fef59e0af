//! The `WUZILESS` format, in which self-play stores its samples.

use std::fmt;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::bytes::{fill, take};
use super::sample::{Sample, Step, TrainingGame};
use crate::League;
use crate::engine::eval::Score;
use crate::engine::eval::weights_file::checksum;
use crate::game::{Point, Position, Size};

pub(super) const MAGIC: &[u8; 8] = b"WUZILESS";
pub(super) const VERSION: u32 = 2;
pub(super) const ORIGIN_BYTES: usize = 17;
const MAX_GAME_BYTES: usize = 1 << 20;
/// A point takes this many bits of a word, and a small number takes the rest.
const POINT_BITS: u32 = 9;

/// What made a file's labels. Only its like may add to the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// Their checksum.
    pub weights: u64,
    /// Those of its usual games.
    pub nodes: u64,
    pub is_tuning: bool,
}

impl Origin {
    pub(super) fn header(self) -> Vec<u8> {
        let (weights, nodes) = (self.weights.to_le_bytes(), self.nodes.to_le_bytes());
        [&MAGIC[..], &VERSION.to_le_bytes(), &weights, &nodes, &[self.is_tuning.into()]].concat()
    }

    pub(super) fn decode(mut bytes: &[u8]) -> Result<Self> {
        let [weights, nodes] = [take(&mut bytes)?, take(&mut bytes)?].map(u64::from_le_bytes);
        Ok(Self { weights, nodes, is_tuning: bytes != [0] })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { weights, nodes, is_tuning } = self;
        let source = if *is_tuning { "tuning" } else { "self-play" };
        write!(f, "{source} at {nodes} nodes with the weights {weights:016x}")
    }
}

fn pack(point: Point, number: u8) -> [u8; 2] {
    let place = (point.y() * Size::MAX_SIDE + point.x()) as u16;
    (u16::from(number) << POINT_BITS | place).to_le_bytes()
}

fn unpack(word: [u8; 2]) -> Result<(Point, u8)> {
    let word = u16::from_le_bytes(word);
    let place = usize::from(word) % (1 << POINT_BITS);
    let point = Point::new(place % Size::MAX_SIDE, place / Size::MAX_SIDE);
    Ok((point.context("a point is off the board")?, (word >> POINT_BITS) as u8))
}

pub(super) fn encode(game: &TrainingGame) -> Vec<u8> {
    let mut body = Vec::from(game.seed.to_le_bytes());
    body.extend(game.nodes.to_le_bytes());
    body.extend(game.league.code());
    body.push(game.is_drawn.into());
    for step in &game.steps {
        body.extend(pack(step.played, step.undos));
        body.push(step.sample.as_ref().map_or(0, |sample| 1 + sample.policy.len() as u8));
        if let Some(sample) = &step.sample {
            body.extend(sample.value.pack(0).to_le_bytes());
            body.extend(sample.policy.iter().flat_map(|&(point, weight)| pack(point, weight)));
        }
    }
    let length = body.len() as u32;
    let frame = [length, !length, checksum(&body) as u32].map(u32::to_le_bytes);
    [frame.as_flattened(), &body].concat()
}

/// There is none if the file ends within it. Version 1 states the `nodes` once, for all its games.
pub(super) fn next(
    file: &mut impl Read,
    bytes: &mut Vec<u8>,
    nodes: Option<u64>,
) -> Result<Option<TrainingGame>> {
    const FRAME: usize = 12;
    if !fill(file, bytes, FRAME)? {
        return Ok(None);
    }
    let [length, inverse, sum] =
        [0, 1, 2].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
    // A damaged length must not pass for a torn end.
    if inverse != !length || length as usize > MAX_GAME_BYTES {
        bail!("its length is wrong");
    }
    if !fill(file, bytes, length as usize)? {
        return Ok(None);
    }
    ensure!(checksum(&bytes[FRAME..]) as u32 == sum, "its checksum does not match");
    decode(&bytes[FRAME..], nodes).map(Some)
}

fn decode(mut body: &[u8], nodes: Option<u64>) -> Result<TrainingGame> {
    let body = &mut body;
    let seed = u64::from_le_bytes(take(body)?);
    let nodes = nodes.map_or_else(|| take(body).map(u64::from_le_bytes), Ok)?;
    let league = League::from_code(take(body)?)?;
    let is_drawn = take(body)? != [0];

    let (mut position, mut steps) = (Position::new(league.rule, league.size), Vec::new());
    while !body.is_empty() {
        let (played, undos) = unpack(take(body)?)?;
        for _ in 0..undos {
            position.take_back(*position.moves().last().context("it takes back too much")?)?;
        }
        position.play(played)?;
        let [count] = take(body)?;
        let sample = count.checked_sub(1).map(|moves| decode_sample(body, moves, &position));
        steps.push(Step { undos, played, sample: sample.transpose()? });
    }
    Ok(TrainingGame { seed, league, nodes, is_drawn, steps })
}

fn decode_sample(body: &mut &[u8], moves: u8, position: &Position) -> Result<Sample> {
    let value = Score::estimate(i16::from_le_bytes(take(body)?).into());
    let target = |_| {
        let (point, weight) = unpack(take(body)?)?;
        ensure!(position.is_empty(point), "{point} is not an empty point");
        ensure!(weight > 0, "{point} has a weight of zero");
        Ok((point, weight))
    };
    Ok(Sample { value, policy: (0..moves).map(target).collect::<Result<_>>()? })
}
