//! Self-play games on disk. `docs/training.md` gives the format.
//!
//! Each game is one checksummed write, so a kill can only tear the last.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::League;
use crate::eval::Score;
use crate::eval::weights_file::checksum;
use crate::game::{Colour, Point, Position, Rule, Size};

const MAGIC: &[u8; 8] = b"WUZIGAME";
const VERSION: u32 = 1;
/// The bytes of a game before its moves, for each move, and after them.
const GAME_START: usize = 13;
const TURN: usize = 6;
const GAME_END: usize = 4;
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

    /// Reads the bytes of exactly one game.
    fn decode(bytes: &[u8]) -> Result<Self> {
        let (body, &sum) = bytes.split_last_chunk().context("it has no checksum")?;
        ensure!(checksum(body) as u32 == u32::from_le_bytes(sum), "its checksum does not match");

        let seed = u64::from_le_bytes(body[2..10].try_into()?);
        let rule = Rule::from_code(body[10]).context("its rule is unknown")?;
        let league = League { rule, size: Size::square(body[11].into())? };
        let winners = [None, Some(Colour::Black), Some(Colour::White)];
        let winner = *winners.get(usize::from(body[12])).context("its result is unknown")?;

        let mut position = Position::new(rule, league.size);
        let decode_turn = |&[x, y, ref advice @ ..]: &[u8; TURN]| {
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
        let turns =
            body[GAME_START..].as_chunks().0.iter().map(decode_turn).collect::<Result<_>>()?;
        Ok(Self { seed, league, winner, turns })
    }
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// Hands over each whole game of a file, and returns the number of bytes up to the end of the last.
/// It holds one game at a time, so a wrong file of any size is refused at once.
pub fn scan(file: impl Read, mut take: impl FnMut(Game)) -> Result<u64> {
    let (mut file, mut bytes, header) = (BufReader::new(file), Vec::new(), header());
    fill(&mut file, &mut bytes, header.len())?;
    if bytes != header {
        return match bytes.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk()) {
            Some(&version) => bail!(
                "it has version {}, and this Wuzi reads version {VERSION}",
                u32::from_le_bytes(version)
            ),
            None if header.starts_with(&bytes) => Ok(0),
            None => bail!("it is not a file of Wuzi's self-play games"),
        };
    }
    let mut length = header.len();
    for number in 1_u64.. {
        let game = next_game(&mut file, &mut bytes);
        let Some(game) = game.with_context(|| format!("game {number} is damaged"))? else { break };
        take(game);
        length += bytes.len();
    }
    Ok(length as u64)
}

/// There is none if the file ends within it.
fn next_game(file: &mut impl Read, bytes: &mut Vec<u8>) -> Result<Option<Game>> {
    bytes.clear();
    if !fill(file, bytes, GAME_START)? {
        return Ok(None);
    }
    let count = usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
    ensure!(count <= Size::MAX_SIDE.pow(2), "it has {count} moves");
    if fill(file, bytes, TURN * count + GAME_END)? {
        return Game::decode(bytes).map(Some);
    }
    ensure!(!(0..count).any(|count| is_whole_with(bytes, count)), "its number of moves is wrong");
    Ok(None)
}

/// Whether these bytes would start with a sound game, if they gave this number of moves.
fn is_whole_with(bytes: &[u8], count: usize) -> bool {
    let rest = bytes.get(2..GAME_START + TURN * count + GAME_END);
    rest.is_some_and(|rest| Game::decode(&[&(count as u16).to_le_bytes(), rest].concat()).is_ok())
}

/// Appends this many bytes, and says whether the file had them all.
fn fill(file: &mut impl Read, bytes: &mut Vec<u8>, count: usize) -> Result<bool> {
    Ok(file.take(count as u64).read_to_end(bytes)? == count)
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
            let file = File::open(path).with_context(cannot_read)?;
            scan(file, |game| games.push(game)).with_context(cannot_read)?;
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
            let mut earlier = HashSet::new();
            let length = scan(&file, |game| _ = earlier.insert(game.seed))?;
            file.set_len(length)?;
            file.seek(SeekFrom::End(0))?;
            if length == 0 {
                file.write_all(&header())?;
            }
            Ok(Self { file, path: path.into(), earlier })
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub(super) fn add(&mut self, game: &Game) -> Result<()> {
        let file = &mut self.file;
        let added = file.stream_position().and_then(|end| {
            // Another thread's game may yet fit, and must not follow a torn one.
            file.write_all(&game.encode())
                .inspect_err(|_| _ = file.set_len(end).and(file.seek(SeekFrom::Start(end))))
        });
        added.with_context(|| format!("cannot write to {}", self.path.display()))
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

    /// Users keep their games, so these bytes stay as they are when the format moves on.
    #[test]
    fn a_file_of_version_1_keeps_its_meaning() {
        let file: [&[u8]; 6] = [
            b"WUZIGAME\x01\0\0\0",
            &[3, 0, 7, 0, 0, 0, 0, 0, 0, 0, 9, 20, 1],
            &[19, 19, 255, 255, 255, 255],
            &[7, 8, 0, 0, 255, 255],
            &[7, 7, 7, 7, 39, 117],
            &[240, 82, 138, 127],
        ];
        let mut games = Vec::new();
        scan(&file.concat()[..], |game| games.push(game)).unwrap();
        assert_eq!(games, [game(7)]);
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
        let refusal = |file: &[u8]| format!("{:#}", scan(file, drop).unwrap_err());
        let mut file = [header(), game(1).encode(), game(2).encode()].concat();
        file[12 + 35 + 20] ^= 1;
        assert_eq!(refusal(&file), "game 2 is damaged: its checksum does not match");
        file[12] = 200;
        assert_eq!(refusal(&file), "game 1 is damaged: its number of moves is wrong");
        file[8] = 2;
        assert!(refusal(&file).contains("version 2"));
        assert!(refusal(b"h8h9").contains("not a file of"));
    }

    #[test]
    fn an_endless_file_is_refused_at_its_first_fault() {
        let error = scan(header().chain(std::io::repeat(1)), drop).unwrap_err();
        assert_eq!(format!("{error:#}"), "game 1 is damaged: its checksum does not match");
    }
}
