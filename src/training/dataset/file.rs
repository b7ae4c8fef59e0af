//! Reading files of either format, and appending to a file of samples.
//!
//! Each game is one checksummed write, so a kill can only tear the last.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::bytes::fill;
use super::games_format;
use super::sample::TrainingGame;
use super::samples_format::{self, MAGIC, ORIGIN_BYTES, Origin, VERSION, encode};

const EXTENSIONS: [&str; 2] = ["lessons", "games"];
/// The magic and the version, with which both formats start.
const SIGNATURE: usize = 12;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Not even a whole header.
    Nothing,
    Games,
    SamplesOfVersion1(Origin),
    Samples(Origin),
}

impl Contents {
    fn read(file: &mut impl Read, bytes: &mut Vec<u8>) -> Result<Self> {
        let is_whole = fill(file, bytes, SIGNATURE)?;
        let (magic, version) = bytes.split_at(bytes.len().min(MAGIC.len()));
        let is_games = games_format::MAGIC.starts_with(magic);
        ensure!(is_games || MAGIC.starts_with(magic), "it is not a file of Wuzi's samples");
        if !is_whole {
            return Ok(Self::Nothing);
        }
        let version = u32::from_le_bytes(version.try_into()?);
        let latest = if is_games { 1 } else { VERSION };
        ensure!(
            (1..=latest).contains(&version),
            "it has version {version}, and this Wuzi reads up to version {latest}"
        );
        if is_games {
            return Ok(Self::Games);
        }
        if !fill(file, bytes, ORIGIN_BYTES)? {
            return Ok(Self::Nothing);
        }
        let origin = Origin::decode(&bytes[SIGNATURE..])?;
        Ok(if version == 1 { Self::SamplesOfVersion1(origin) } else { Self::Samples(origin) })
    }

    pub fn origin(self) -> Option<Origin> {
        match self {
            Self::SamplesOfVersion1(origin) | Self::Samples(origin) => Some(origin),
            Self::Nothing | Self::Games => None,
        }
    }
}

/// Reads one game at a time, so a wrong file of any size is refused at once.
pub(in crate::training) struct Reader<R> {
    file: BufReader<R>,
    pub contents: Contents,
    /// Where the next game starts.
    pub place: u64,
    bytes: Vec<u8>,
}

impl<R: Read> Reader<R> {
    pub fn new(file: R) -> Result<Self> {
        let (mut file, mut bytes) = (BufReader::new(file), Vec::new());
        let contents = Contents::read(&mut file, &mut bytes)?;
        let place = if contents == Contents::Nothing { 0 } else { bytes.len() as u64 };
        Ok(Self { file, contents, place, bytes })
    }

    /// There is none if the file ends within it.
    pub fn next_game(&mut self) -> Result<Option<TrainingGame>> {
        self.bytes.clear();
        let (file, bytes) = (&mut self.file, &mut self.bytes);
        let game = match self.contents {
            Contents::Nothing => None,
            Contents::Games => games_format::next(file, bytes)?,
            Contents::SamplesOfVersion1(origin) => {
                samples_format::next(file, bytes, Some(origin.nodes))?
            }
            Contents::Samples(_) => samples_format::next(file, bytes, None)?,
        };
        self.place += if game.is_some() { self.bytes.len() as u64 } else { 0 };
        Ok(game)
    }
}

impl Reader<File> {
    /// Goes to a place where a game starts.
    pub fn seek(&mut self, place: u64) -> Result<()> {
        self.place = self.file.seek(SeekFrom::Start(place))?;
        Ok(())
    }
}

/// Hands over each whole game of a file, with the place where it starts. Also returns where the
/// last one ends.
pub fn scan(file: impl Read, mut take: impl FnMut(TrainingGame, u64)) -> Result<(Contents, u64)> {
    let mut reader = Reader::new(file)?;
    for number in 1_u64.. {
        let start = reader.place;
        let game = reader.next_game().with_context(|| format!("game {number} is damaged"))?;
        let Some(game) = game else { break };
        take(game, start);
    }
    Ok((reader.contents, reader.place))
}

/// The bytes of a file with these games.
pub(in crate::training) fn to_bytes(origin: Origin, games: &[TrainingGame]) -> Vec<u8> {
    origin.header().into_iter().chain(games.iter().flat_map(encode)).collect()
}

/// The `.lessons` and `.games` files of a folder, in the order of their names.
pub(in crate::training) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut files = list().with_context(|| format!("cannot read {}", folder.display()))?;
    let is_known = |found: &OsStr| EXTENSIONS.iter().any(|it| found.eq_ignore_ascii_case(it));
    files.retain(|file| file.extension().is_some_and(is_known));
    files.sort();
    Ok(files)
}

/// Appends games to a file.
pub struct Writer {
    file: File,
    path: PathBuf,
    /// The seeds of the games that were already there.
    earlier: HashSet<u64>,
}

impl Writer {
    /// Opens or creates the file, and drops a torn last game.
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
            let (contents, length) = scan(&file, |game, _| _ = earlier.insert(game.seed))?;
            match contents {
                Contents::Games | Contents::SamplesOfVersion1(_) => {
                    bail!("its format is an older one, which takes no more; name another file")
                }
                Contents::Samples(found) if found != origin => {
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

    pub(in crate::training) fn had(&self, seed: u64) -> bool {
        self.earlier.contains(&seed)
    }

    pub(in crate::training) fn add(&mut self, game: &TrainingGame) -> Result<()> {
        let file = &mut self.file;
        let added = file.stream_position().and_then(|end| {
            // Another thread's game may yet fit, and must not follow a torn one.
            file.write_all(&encode(game))
                .inspect_err(|_| _ = file.set_len(end).and(file.seek(SeekFrom::Start(end))))
        });
        added.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}
