//! Self-play games on disk. `docs/training.md` gives the format.
//!
//! Each game is one checksummed write, so a kill can only tear the last.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::League;
use crate::eval::Score;
use crate::eval::weights_file::checksum;
use crate::game::{Colour, Point, Position, Rule, Size};

const MAGIC: &[u8; 8] = b"WUZIGAME";
const VERSION: u32 = 1;
const EXTENSION: &str = "games";
/// Stands for the best move and the score of a stone that was not searched.
const UNSEARCHED: [u8; 4] = [u8::MAX; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// All of the game's chance comes from this, so it also names the game.
    pub seed: u64,
    pub league: League,
    pub winner: Option<Colour>,
    /// From the empty board, until the result was certain.
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    /// The search's move and score. Opening stones and blocks of a four have none.
    pub advice: Option<(Point, Score)>,
}

impl Game {
    pub fn searched_positions(&self) -> usize {
        self.turns.iter().filter(|turn| turn.advice.is_some()).count()
    }

    fn encode(&self) -> Vec<u8> {
        let place = |point: Point| [point.x() as u8, point.y() as u8];
        let mut bytes = Vec::from((self.turns.len() as u16).to_le_bytes());
        bytes.extend(self.seed.to_le_bytes());
        bytes.extend([self.league.rule.code(), self.league.size.width() as u8]);
        bytes.push(self.winner.map_or(0, |colour| colour as u8 + 1));
        for turn in &self.turns {
            bytes.extend(place(turn.played));
            match turn.advice {
                Some((best, score)) => {
                    bytes.extend([place(best), score.pack(0).to_le_bytes()].concat())
                }
                None => bytes.extend(UNSEARCHED),
            }
        }
        bytes.extend((checksum(&bytes) as u32).to_le_bytes());
        bytes
    }

    /// The first game and the bytes after it, or `None` if they end within it.
    fn decode(bytes: &[u8]) -> Result<Option<(Self, &[u8])>> {
        let Some(&count) = bytes.first_chunk() else { return Ok(None) };
        let count = usize::from(u16::from_le_bytes(count));
        ensure!(count <= Size::MAX_SIDE.pow(2), "it has {count} moves");
        let Some((body, rest)) = bytes.split_at_checked(13 + 6 * count) else { return Ok(None) };
        let Some((&sum, rest)) = rest.split_first_chunk() else { return Ok(None) };
        ensure!(checksum(body) as u32 == u32::from_le_bytes(sum), "its checksum does not match");

        let seed = u64::from_le_bytes(body[2..10].try_into()?);
        let rule = Rule::from_code(body[10]).context("its rule is unknown")?;
        let league = League { rule, size: Size::square(body[11].into())? };
        let winners = [None, Some(Colour::Black), Some(Colour::White)];
        let winner = *winners.get(usize::from(body[12])).context("its result is unknown")?;

        let mut position = Position::new(rule, league.size);
        let decode_turn = |&[x, y, ref advice @ ..]: &[u8; 6]| {
            let empty_point = |x: u8, y: u8| {
                let point =
                    Point::new(x.into(), y.into()).filter(|&point| position.is_empty(point));
                point.with_context(|| format!("{x},{y} is not an empty point"))
            };
            let advice = match *advice {
                UNSEARCHED => None,
                [x, y, low, high] => {
                    Some((empty_point(x, y)?, Score::unpack(i16::from_le_bytes([low, high]), 0)))
                }
            };
            let played = empty_point(x, y)?;
            position.play(played)?;
            Ok(Turn { played, advice })
        };
        let turns = body[13..].as_chunks().0.iter().map(decode_turn).collect::<Result<_>>()?;
        Ok(Some((Self { seed, league, winner, turns }, rest)))
    }
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The whole games of a file, and the number of bytes up to the end of the last.
pub fn parse(file: &[u8]) -> Result<(Vec<Game>, usize)> {
    let header = header();
    let Some(mut rest) = file.strip_prefix(&header[..]) else {
        return match file.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk()) {
            Some(&version) => bail!(
                "it has version {}, and this Wuzi reads version {VERSION}",
                u32::from_le_bytes(version)
            ),
            None if header.starts_with(file) => Ok((Vec::new(), 0)),
            None => bail!("it is not a file of Wuzi's self-play games"),
        };
    };
    let mut games = Vec::new();
    let damaged = |games: &[Game]| format!("game {} is damaged", games.len() + 1);
    while let Some((game, after)) = Game::decode(rest).with_context(|| damaged(&games))? {
        games.push(game);
        rest = after;
    }
    Ok((games, file.len() - rest.len()))
}

/// The games in these files, and in the `.games` files of these folders.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for path in paths {
        let cannot_read = || format!("cannot read {}", path.display());
        if path.is_dir() {
            let entries = fs::read_dir(path).with_context(cannot_read)?;
            let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
            files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
            files.sort();
            games.extend(read(&files)?);
        } else {
            let file = fs::read(path).with_context(cannot_read)?;
            games.extend(parse(&file).with_context(cannot_read)?.0);
        }
    }
    Ok(games)
}

/// Appends games to a file.
pub struct Writer {
    file: File,
    path: PathBuf,
    /// The seeds of the games that were already there.
    pub(super) earlier: HashSet<u64>,
}

impl Writer {
    /// Opens or creates the file, and drops a torn last game.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            ensure!(
                !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
                "another run is writing to it"
            );
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let (games, length) = parse(&bytes)?;
            file.set_len(length as u64)?;
            file.seek(SeekFrom::End(0))?;
            if length == 0 {
                file.write_all(&header())?;
            }
            Ok(Self {
                file,
                path: path.into(),
                earlier: games.iter().map(|game| game.seed).collect(),
            })
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub(super) fn add(&mut self, game: &Game) -> Result<()> {
        self.file
            .write_all(&game.encode())
            .with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(seed: u64) -> Game {
        let point = |name: &str| name.parse().unwrap();
        let turns = vec![
            Turn { played: point("t20"), advice: None },
            Turn { played: point("h9"), advice: Some((point("a1"), Score::estimate(-1))) },
            Turn { played: point("h8"), advice: Some((point("h8"), Score::win_in(9))) },
        ];
        Game { seed, league: "caro20".parse().unwrap(), winner: Some(Colour::Black), turns }
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_games_and_takes_more() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cut.games");
        let whole = [header(), game(1).encode(), game(2).encode()].concat();
        for length in 0..whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            Writer::open(&path).unwrap().add(&game(3)).unwrap();
            let expected = if length < 12 + 35 { vec![game(3)] } else { vec![game(1), game(3)] };
            assert_eq!(read(&[folder.path().into()]).unwrap(), expected);
        }
    }

    #[test]
    fn damage_is_named_and_not_skipped() {
        let mut file = [header(), game(1).encode(), game(2).encode()].concat();
        file[12 + 35 + 20] ^= 1;
        assert_eq!(
            format!("{:#}", parse(&file).unwrap_err()),
            "game 2 is damaged: its checksum does not match"
        );
        file[8] = 2;
        assert!(parse(&file).unwrap_err().to_string().contains("version 2"));
        assert!(parse(b"h8h9").unwrap_err().to_string().contains("not a file of"));
    }
}
