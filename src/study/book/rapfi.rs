//! The .db of Yixin and Rapfi: a table of positions, perhaps in an LZ4 frame.
//!
//! The number of records comes first, in four bytes. Each has a key and a value, both after their
//! length in two bytes. All numbers are little-endian. A key is the rule, the width, the height, and
//! x and y for each stone, of which the first half, rounded up, are black's. A value is a [`Head`],
//! and then text: perhaps labels, and the comment.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use lz4_flex::frame::{FrameDecoder, FrameEncoder};

use super::entry::{Entry, Evaluation};
use super::starts_with;
use crate::record::Charset;
use crate::study::explorer::{Cursor, Key, Outcome};
use crate::{Colour, Point, Position, Rule, Size, Stone};

const LZ4_SIGNATURE: &[u8] = &[0x04, 0x22, 0x4d, 0x18];
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff; 2];
/// The text of a record without a board. If there is none, texts are in a local character set.
const UTF_8: &[u8] = br#"charset="UTF-8""#;
/// Starts the labels. Each is a line, of x and y as digits of base 36 and then its text.
const LABELS: &str = "@BTXT@";
/// Ends the labels. In a comment it is a line break.
const END_OF_LABELS: char = '\u{8}';
const HEAD_BYTES: usize = 5;
const FIVE: i16 = 30_000;
/// A win's score gives its length only if that is under this many plies.
const MAX_PLIES: u16 = 500;

/// The start of a value. Yixin-Board's commands have the same numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Head {
    /// For the side that has just moved: `w`, `l`, `d`, another mark, or none.
    pub letter: Option<u8>,
    /// For the side to move.
    pub score: i16,
    pub depth: i16,
    pub bound: u8,
}

impl Head {
    pub fn new(entry: &Entry, proved: Option<Outcome>) -> Self {
        let (mut score, depth, mut bound) =
            entry.evaluation.map_or((0, 0, 0), |it| (it.score, it.depth, it.bound));
        let outcome = proved.or(entry.imported);
        if let Some(outcome) = outcome.filter(|it| it.plies().is_some() || proved.is_some())
            && (proved.is_some() || outcome.score().pack(0) != score)
        {
            (score, bound) = (outcome.score().pack(0), Evaluation::EXACT);
        }
        let letter = outcome.map(|outcome| match outcome {
            Outcome::Win(_) => b'l',
            Outcome::Draw => b'd',
            Outcome::Loss(_) => b'w',
        });
        Self { letter: letter.or(entry.mark), score, depth, bound }
    }

    /// Replaces the search, the imported result and the mark of an entry.
    pub fn put_in(self, entry: &mut Entry) {
        let Self { letter, score, depth, bound } = self;
        let plies =
            |score: i32| u16::try_from(i32::from(FIVE) - score).ok().filter(|&it| it < MAX_PLIES);
        entry.imported = match letter.map(|letter| letter.to_ascii_lowercase()) {
            Some(b'l') => Some(Outcome::Win(plies(score.into()))),
            Some(b'd') => Some(Outcome::Draw),
            Some(b'w') => Some(Outcome::Loss(plies(-i32::from(score)))),
            _ => None,
        };
        entry.mark = letter.filter(|_| entry.imported.is_none());
        let is_searched = (score, depth, bound) != (0, 0, 0);
        entry.evaluation = is_searched.then_some(Evaluation { score, bound, depth, nodes: 0 });
    }

    /// The bytes that a short value lacks count as zero.
    fn from_bytes(value: &[u8]) -> Self {
        let number =
            |at: usize| value.get(at..at + 2).map_or(0, |it| i16::from_le_bytes([it[0], it[1]]));
        let letter = value.first().copied().filter(|letter| (1..0x80).contains(letter));
        Self { letter, score: number(1), depth: number(3) >> 2, bound: (number(3) & 3) as u8 }
    }

    fn to_bytes(self) -> [u8; HEAD_BYTES] {
        let [[a, b], [c, d]] =
            [self.score, self.depth << 2 | i16::from(self.bound)].map(i16::to_le_bytes);
        [self.letter.unwrap_or(0xff), a, b, c, d]
    }
}

pub(super) struct Record {
    pub key: Key,
    pub entry: Entry,
    pub comment: String,
}

pub(super) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db"))
}

pub(super) fn is_database(path: &Path) -> bool {
    has_extension(path) || (path.is_file() && starts_with(path, LZ4_SIGNATURE))
}

/// Reads each record, and gives the number of those that are no position.
pub(super) fn read(
    path: &Path,
    mut charset: Option<Charset>,
    mut take: impl FnMut(Record) -> Result<()>,
) -> Result<usize> {
    let file = BufReader::new(File::open(path)?);
    let mut input: Box<dyn Read> = match starts_with(path, LZ4_SIGNATURE) {
        true => Box::new(FrameDecoder::new(file)),
        false => Box::new(file),
    };
    let mut count = [0; 4];
    input.read_exact(&mut count).map_err(explain)?;
    let (mut key, mut value, mut left_out) = (Vec::new(), Vec::new(), 0);
    for number in 1..=u32::from_le_bytes(count) {
        read_field(&mut input, &mut key).map_err(explain)?;
        if key.is_empty() {
            continue;
        }
        read_field(&mut input, &mut value).map_err(explain)?;
        let text = value.get(HEAD_BYTES..).unwrap_or_default();
        if key.get(1..3) == Some(&[0, 0]) {
            charset = charset.filter(|_| !text.starts_with(UTF_8));
        } else if let Some(position) = parse_key(&key) {
            let text = Charset::decode_strictly(charset, text);
            let text = text.with_context(|| format!("record {number}"))?;
            take(parse_value(&position, Head::from_bytes(&value), &text))?;
        } else {
            left_out += 1;
        }
    }
    ensure!(input.read(&mut [0]).map_err(explain)? == 0, "the file goes on after its last record");
    Ok(left_out)
}

fn read_field(input: &mut dyn Read, field: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    field.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(field)
}

fn explain(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => anyhow!("it is cut short, or is no database of Rapfi's"),
        _ => anyhow!("it is damaged: {error}"),
    }
}

fn parse_key(key: &[u8]) -> Option<Position> {
    let (&[rule, width, height], stones) = key.split_first_chunk()?;
    let size = Size::new(width.into(), height.into()).ok()?;
    let mut position = Position::new(*RULES.get(usize::from(rule))?, size);
    let (stones, _) = stones.as_chunks();
    position.set_mover(Colour::BOTH[stones.len() % 2]);
    for (number, &[x, y]) in stones.iter().enumerate().filter(|(_, stone)| **stone != PASS) {
        let colour = Colour::BOTH[usize::from(number >= stones.len().div_ceil(2))];
        position.place(size.point(x.into(), y.into())?, Stone::Live(colour)).ok()?;
    }
    Some(position)
}

fn parse_value(position: &Position, head: Head, text: &str) -> Record {
    let (canonical, mut entry) = (Cursor::new(position).canonical(), Entry::default());
    head.put_in(&mut entry);
    let text = text.replace('\0', "");
    let (labels, comment) = match text.strip_prefix(LABELS) {
        Some(rest) => rest.split_once(END_OF_LABELS).unwrap_or((rest, "")),
        None => ("", text.as_str()),
    };
    for line in labels.lines() {
        let mut characters = line.chars();
        let mut digit = || characters.next()?.to_digit(36).map(i64::from);
        if let Some(point) = digit().zip(digit()).and_then(|(x, y)| position.size().point(x, y)) {
            entry.add_label(canonical.stored(point), characters.as_str());
        }
    }
    Record { key: canonical.key, entry, comment: comment.replace(END_OF_LABELS, "\n") }
}

/// Gathers the records of a file.
#[derive(Default)]
pub(super) struct Writer {
    records: Vec<(Vec<u8>, Vec<u8>)>,
    /// The positions under other rules, or with more than one pass.
    pub left_out: usize,
    /// The texts that were too long for a record.
    pub cut_texts: usize,
}

impl Writer {
    pub fn add(&mut self, record: &Record, proved: Option<Outcome>) -> Result<()> {
        let Some(key) = key_bytes(&record.key.position()?) else {
            self.left_out += 1;
            return Ok(());
        };
        let mut text = text(record);
        let room = usize::from(u16::MAX) - HEAD_BYTES;
        if let Some(end) = (0..=room).rfind(|&end| text.len() <= room || text.is_char_boundary(end))
        {
            self.cut_texts += usize::from(text.len() > end);
            text.truncate(end);
        }
        let value = [&Head::new(&record.entry, proved).to_bytes(), text.as_bytes()].concat();
        self.records.push((key, value));
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// In Rapfi's order, in which a position comes after those that lead to it.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.records.push((vec![0; 3], [&[0; HEAD_BYTES], UTF_8].concat()));
        self.records.sort_by(|(a, _), (b, _)| (&a[..3], a.len(), a).cmp(&(&b[..3], b.len(), b)));
        let mut output = FrameEncoder::new(Vec::new());
        output.write_all(&u32::try_from(self.records.len())?.to_le_bytes())?;
        for field in self.records.iter().flat_map(|(key, value)| [key, value]) {
            output.write_all(&(field.len() as u16).to_le_bytes())?;
            output.write_all(field)?;
        }
        Ok(output.finish()?)
    }
}

/// For a position in its key's orientation.
fn key_bytes(position: &Position) -> Option<Vec<u8>> {
    let (rule, size) = (RULES.iter().position(|&it| it == position.rule())?, position.size());
    let mut stones = Colour::BOTH.map(|colour| {
        let bytes = |point: &Point| [point.x() as u8, point.y() as u8];
        let mut stones = Vec::from_iter(position.stones(colour).iter().map(bytes));
        stones.sort_unstable();
        stones
    });
    let turns_ahead = stones[0].len() as i64 - stones[1].len() as i64 - position.mover() as i64;
    match turns_ahead {
        0 => {}
        -1 => stones[Colour::Black].push(PASS),
        1 => stones[Colour::White].push(PASS),
        _ => return None,
    }
    let head = [rule as u8, size.width() as u8, size.height() as u8];
    Some([&head, stones.concat().as_flattened()].concat())
}

fn text(record: &Record) -> String {
    let digit = |number: usize| char::from_digit(number as u32, 36).unwrap_or('0');
    let line = |(point, text): &(Point, String)| {
        let place = format!("{}{}", digit(point.x()), digit(point.y())).to_uppercase();
        place + &text.replace(['\n', END_OF_LABELS], " ")
    };
    let labels = Vec::from_iter(record.entry.labels.iter().map(line)).join("\n");
    match &record.comment {
        comment if labels.is_empty() && !comment.starts_with(LABELS) => comment.clone(),
        comment if comment.is_empty() => format!("{LABELS}{labels}"),
        comment => format!("{LABELS}{labels}{END_OF_LABELS}{comment}"),
    }
}
