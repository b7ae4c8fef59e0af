//! Lessons on disk. `docs/training.md` gives the format.
//!
//! Each study is one checksummed write, so a kill can only tear the last.

use std::collections::HashSet;
use std::fmt;
use std::fs::{self, File, OpenOptions};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Lesson, Step, Study, games};
use crate::League;
use crate::engine::eval::Score;
use crate::engine::eval::weights_file::checksum;
use crate::game::{Point, Position, Size};

const MAGIC: &[u8; 8] = b"WUZILESS";
const VERSION: u32 = 1;
/// The magic and the version, with which files of games start too.
const SIGNATURE: usize = 12;
const ORIGIN: usize = 17;
const MAX_STUDY: usize = 1 << 20;
/// A point takes this many bits of a word, and a small number takes the rest.
const POINT_BITS: u32 = 9;

/// What made a file's labels. Only its like may add to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Their checksum.
    pub weights: u64,
    pub nodes: u64,
    pub is_tuning: bool,
}

impl Origin {
    fn header(self) -> Vec<u8> {
        let (weights, nodes) = (self.weights.to_le_bytes(), self.nodes.to_le_bytes());
        [&MAGIC[..], &VERSION.to_le_bytes(), &weights, &nodes, &[self.is_tuning.into()]].concat()
    }

    fn decode(mut bytes: &[u8]) -> Result<Self> {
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

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Not even a whole header.
    Nothing,
    Games,
    Lessons(Origin),
}

impl Contents {
    fn read(file: &mut impl Read, bytes: &mut Vec<u8>) -> Result<Self> {
        let is_whole = fill(file, bytes, SIGNATURE)?;
        let (magic, version) = bytes.split_at(bytes.len().min(MAGIC.len()));
        let is_games = games::MAGIC.starts_with(magic);
        ensure!(
            is_games || MAGIC.starts_with(magic),
            "it is not a file of Wuzi's lessons or games"
        );
        if !is_whole {
            return Ok(Self::Nothing);
        }
        let version = u32::from_le_bytes(version.try_into()?);
        ensure!(
            version == VERSION,
            "it has version {version}, and this Wuzi reads version {VERSION}"
        );
        Ok(match is_games {
            true => Self::Games,
            false if fill(file, bytes, ORIGIN)? => {
                Self::Lessons(Origin::decode(&bytes[SIGNATURE..])?)
            }
            false => Self::Nothing,
        })
    }

    /// Reads a study, and leaves its bytes in `bytes`. There is none if the file ends within it.
    pub(super) fn next(self, file: &mut impl Read, bytes: &mut Vec<u8>) -> Result<Option<Study>> {
        bytes.clear();
        match self {
            Self::Nothing => Ok(None),
            Self::Games => games::next(file, bytes),
            Self::Lessons(_) => next_study(file, bytes),
        }
    }
}

/// Hands over each whole study of a file, with the place where it starts. It holds one at a time,
/// so a wrong file of any size is refused at once. Also returns where the last one ends.
pub fn scan(file: impl Read, mut take: impl FnMut(Study, u64)) -> Result<(Contents, u64)> {
    let (mut file, mut bytes) = (BufReader::new(file), Vec::new());
    let contents = Contents::read(&mut file, &mut bytes)?;
    let mut end = if contents == Contents::Nothing { 0 } else { bytes.len() as u64 };
    for number in 1_u64.. {
        let study = contents.next(&mut file, &mut bytes);
        let Some(study) = study.with_context(|| format!("game {number} is damaged"))? else {
            break;
        };
        take(study, end);
        end += bytes.len() as u64;
    }
    Ok((contents, end))
}

/// Appends this many bytes, and says whether the file had them all.
pub(super) fn fill(file: &mut impl Read, bytes: &mut Vec<u8>, count: usize) -> Result<bool> {
    Ok(file.take(count as u64).read_to_end(bytes)? == count)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (&first, rest) = bytes.split_first_chunk().context("it is cut short")?;
    *bytes = rest;
    Ok(first)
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

fn encode(study: &Study) -> Vec<u8> {
    let mut body = Vec::from(study.seed.to_le_bytes());
    body.extend(study.league.code());
    body.push(study.is_drawn.into());
    for step in &study.steps {
        body.extend(pack(step.played, step.undos));
        body.push(step.lesson.as_ref().map_or(0, |lesson| 1 + lesson.votes.len() as u8));
        if let Some(lesson) = &step.lesson {
            body.extend(lesson.value.pack(0).to_le_bytes());
            body.extend(lesson.votes.iter().flat_map(|&(point, votes)| pack(point, votes)));
        }
    }
    let length = body.len() as u32;
    let frame = [length, !length, checksum(&body) as u32].map(u32::to_le_bytes);
    [frame.as_flattened(), &body].concat()
}

fn next_study(file: &mut impl Read, bytes: &mut Vec<u8>) -> Result<Option<Study>> {
    const FRAME: usize = 12;
    if !fill(file, bytes, FRAME)? {
        return Ok(None);
    }
    let [length, inverse, sum] =
        [0, 1, 2].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
    // A damaged length must not pass for a torn end.
    if inverse != !length || length as usize > MAX_STUDY {
        bail!("its length is wrong");
    }
    if !fill(file, bytes, length as usize)? {
        return Ok(None);
    }
    ensure!(checksum(&bytes[FRAME..]) as u32 == sum, "its checksum does not match");
    decode(&bytes[FRAME..]).map(Some)
}

fn decode(mut body: &[u8]) -> Result<Study> {
    let body = &mut body;
    let seed = u64::from_le_bytes(take(body)?);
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
        let lesson = count.checked_sub(1).map(|moves| decode_lesson(body, moves, &position));
        steps.push(Step { undos, played, lesson: lesson.transpose()? });
    }
    Ok(Study { seed, league, is_drawn, steps })
}

fn decode_lesson(body: &mut &[u8], moves: u8, position: &Position) -> Result<Lesson> {
    let value = Score::estimate(i16::from_le_bytes(take(body)?).into());
    let vote = |_| {
        let (point, votes) = unpack(take(body)?)?;
        ensure!(position.is_empty(point), "{point} is not an empty point");
        ensure!(votes > 0, "{point} has no votes");
        Ok((point, votes))
    };
    Ok(Lesson { value, votes: (0..moves).map(vote).collect::<Result<_>>()? })
}

/// Where a file of games is continued.
pub(super) fn sequel(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".lessons");
    name.into()
}

/// Appends studies to a file.
pub struct Writer {
    file: File,
    path: PathBuf,
    /// The seeds of the games that were already there.
    earlier: HashSet<u64>,
}

impl Writer {
    /// Opens or creates the file, and drops a torn last study. A file of games does not say where
    /// they came from, so it is left as it is, and continued in a `.lessons` file beside it.
    pub fn open(path: &Path, origin: Origin) -> Result<Self> {
        let open = || -> Result<Self> {
            fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
            ensure!(!is_taken, "another run is writing to it");
            let mut earlier = HashSet::new();
            let (contents, length) = scan(&file, |study, _| _ = earlier.insert(study.seed))?;
            match contents {
                Contents::Games => {
                    let mut writer = Self::open(&sequel(path), origin)?;
                    writer.earlier.extend(earlier);
                    return Ok(writer);
                }
                Contents::Lessons(found) if found != origin => {
                    bail!("it holds {found}, and this is {origin}; name another file")
                }
                _ => {}
            }
            file.set_len(length)?;
            file.seek(SeekFrom::End(0))?;
            if length == 0 {
                file.write_all(&origin.header())?;
            }
            Ok(Self { file, path: path.into(), earlier })
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(in crate::training) fn had(&self, seed: u64) -> bool {
        self.earlier.contains(&seed)
    }

    pub(in crate::training) fn add(&mut self, study: &Study) -> Result<()> {
        let file = &mut self.file;
        let added = file.stream_position().and_then(|end| {
            // Another thread's study may yet fit, and must not follow a torn one.
            file.write_all(&encode(study))
                .inspect_err(|_| _ = file.set_len(end).and(file.seek(SeekFrom::Start(end))))
        });
        added.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}
