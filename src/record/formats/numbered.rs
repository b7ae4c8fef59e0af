//! Move lists with move numbers, and PlayOK's records, which put `[Tag "value"]` lines above one.
//!
//! PlayOK's two columns are seats and not colours. While one seat places the opening's stones the
//! other waits with `--`, and a choice of colour takes a turn.

use anyhow::{Result, bail, ensure};

use super::list::StatedResult;
use super::moves;
use crate::record::header::Header;
use crate::record::limits::{Collector, MAX_TURNS};
use crate::record::message::{self, Within};
use crate::record::text::{self, fields};
use crate::record::tree::Record;
use crate::{Colour, Notation, Point, Rule};

/// An opening with two fifth moves on offer lists this many stones.
const OPENING_STONES: usize = 7;

/// Whether the text starts as `1. h8`, `1)h8` and `1 h8` do, and a name such as `1.sgf` does not.
pub fn is_start(text: &str) -> bool {
    let mut words = fields(text);
    let (first, second) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
    match split_number(first) {
        // A bare number before a whole list numbers the list.
        Some((1, "")) => moves::is_turns(second) && (first != "1" || second.len() <= "h10".len()),
        Some((1, rest)) => moves::is_turns(rest),
        _ => false,
    }
}

/// A move number, and what is written right after it.
fn split_number(word: &str) -> Option<(usize, &str)> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = word[..word.len() - rest.len()].parse().ok()?;
    Some((number, if rest.is_empty() { rest } else { rest.strip_prefix(['.', ')', ':'])? }))
}

/// A tag's name and value.
pub fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.split_once('"')?;
    let is_word = name.trim().chars().all(|c| c.is_ascii_alphanumeric());
    is_word.then_some((name.trim(), value.rsplit_once('"').map_or(value, |(value, _)| value)))
}

/// Reads every game. A tag after moves starts the next, and so does the number 1.
pub fn parse(text: &str, notation: Notation) -> Result<Vec<Record>> {
    let mut reader =
        Reader { notation, collector: Collector::default(), draft: None, prose: vec![] };
    let mut has_begun = false;
    for (number, line) in text::lines(text) {
        has_begun |= tag(line).is_some() || is_start(line);
        reader.read_line(line, number, has_begun)?;
    }
    reader.keep_prose();
    reader.close()?;
    reader.collector.finish()
}

struct Reader<'a> {
    notation: Notation,
    collector: Collector<'static>,
    draft: Option<Draft>,
    /// Lines without moves. They go to the game that the next move belongs to.
    prose: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn draft(&mut self) -> &mut Draft {
        self.draft.get_or_insert_with(|| Draft::new(self.notation))
    }

    fn has_moves(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| !draft.entries.is_empty())
    }

    fn close(&mut self) -> Result<()> {
        self.draft.take().map_or(Ok(()), |draft| self.collector.push_outcome(draft.into_record()))
    }

    fn keep_prose(&mut self) {
        for line in std::mem::take(&mut self.prose) {
            let summary = &mut self.draft().header.summary;
            summary.extend([if summary.is_empty() { "" } else { "\n" }, line]);
        }
    }

    fn read_line(&mut self, line: &'a str, number: usize, has_begun: bool) -> Result<()> {
        if let Some((name, value)) = tag(line) {
            if self.has_moves() || name.eq_ignore_ascii_case("event") {
                self.close()?;
            }
            self.draft().attempt(number, |draft| draft.read_tag(name, value));
            return Ok(());
        }
        let line = text::without_comment(line);
        if !(has_begun && has_moves(line)) {
            self.prose.extend(fields(line).next().map(|_| line));
            return self.collector.count_note();
        }
        for word in fields(line) {
            let is_one = split_number(word).is_some_and(|(number, _)| number == 1);
            if is_one && StatedResult::of_word(word).is_none() && self.has_moves() {
                self.close()?;
            }
            self.keep_prose();
            self.draft().attempt(number, |draft| draft.read_word(word, number));
        }
        Ok(())
    }
}

/// Whether a line is part of a list, though perhaps a damaged one.
fn has_moves(line: &str) -> bool {
    let is_move = |word| moves::is_turns(split_number(word).map_or(word, |(_, rest)| rest));
    let is_move_number = |word| split_number(word).is_some() && word.parse::<usize>().is_err();
    let is_keyword = |word| StatedResult::of_word(word).is_some() || word.parse::<Colour>().is_ok();
    let heads_two_columns = fields(line).map(|word| word.parse().ok()).eq(Colour::BOTH.map(Some));
    fields(line).any(is_move)
        || fields(line).next().is_some_and(is_move_number)
        || (fields(line).all(is_keyword) && !heads_two_columns)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Stone(Point),
    Pass,
    /// `--`: a wait in PlayOK's openings, and anywhere else a pass.
    Dashes,
    Choice(Colour),
}

/// A move number and the words after it.
struct Entry {
    number: usize,
    /// Each with its line in the file.
    words: Vec<(Word, usize)>,
    line: usize,
}

struct Draft {
    notation: Notation,
    header: Header,
    has_tags: bool,
    entries: Vec<Entry>,
    words: usize,
    /// As the list gives it, which under tags is by seats.
    score: Option<StatedResult>,
    resignation: Option<StatedResult>,
    fault: Option<anyhow::Error>,
}

impl Draft {
    fn new(notation: Notation) -> Self {
        Self {
            notation,
            header: Header::new(notation.size, None),
            has_tags: false,
            entries: Vec::new(),
            words: 0,
            score: None,
            resignation: None,
            fault: None,
        }
    }

    /// After its first fault, a game is only read past.
    fn attempt(&mut self, line: usize, read: impl FnOnce(&mut Self) -> Result<()>) {
        if self.fault.is_none() {
            self.fault = read(self).within(|| message::at_line(line)).err();
        }
        if self.fault.is_some() && self.entries.is_empty() && !self.has_tags {
            self.entries.push(Entry { number: 1, words: Vec::new(), line });
        }
    }

    fn read_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.has_tags = true;
        match name.to_ascii_lowercase().as_str() {
            _ if value == "?" => {}
            "black" => self.header.players[Colour::Black] = value.into(),
            "white" => self.header.players[Colour::White] = value.into(),
            "event" => self.header.event = value.into(),
            "date" => self.header.date = value.replace('.', "-"),
            "result" => self.score = StatedResult::of_word(value),
            "gametype" => {
                if let Some(side) = fields(value).nth(1) {
                    self.header.size = text::size(side, 'x')?;
                    self.notation.size = self.header.size;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_word(&mut self, mut word: &str, line: usize) -> Result<()> {
        self.words += 1;
        ensure!(self.words <= 2 * MAX_TURNS, message::too_many_moves());
        match StatedResult::of_word(word) {
            Some(score @ StatedResult::Score(_)) => self.score = Some(score),
            Some(_) => self.resignation = Some(StatedResult::Resignation(self.take_colour())),
            None => {
                if let Some((number, rest)) = split_number(word) {
                    self.entries.push(Entry { number, words: Vec::new(), line });
                    word = rest;
                }
                let words = match (word, word.parse().ok()) {
                    ("*", _) => Vec::new(),
                    ("--", _) => vec![Word::Dashes],
                    (_, Some(colour)) => vec![Word::Choice(colour)],
                    _ => moves::parse_turns(word, self.notation)?
                        .into_iter()
                        .map(|turn| turn.map_or(Word::Pass, Word::Stone))
                        .collect(),
                };
                self.words += words.len().saturating_sub(1);
                if self.entries.is_empty() {
                    self.entries.push(Entry { number: 1, words: Vec::new(), line });
                }
                let last = self.entries.len() - 1;
                self.entries[last].words.extend(words.into_iter().map(|word| (word, line)));
            }
        }
        Ok(())
    }

    /// The colour before `resigns`, which is no choice of colour.
    fn take_colour(&mut self) -> Option<Colour> {
        let words = &mut self.entries.last_mut()?.words;
        match words.pop_if(|(word, _)| matches!(word, Word::Choice(_)))? {
            (Word::Choice(colour), _) => Some(colour),
            _ => None,
        }
    }

    /// The numbers count entries, perhaps down two columns, or else they count moves.
    fn put_in_order(&mut self) -> Result<()> {
        self.entries.sort_by_key(|entry| entry.number);
        let mut next = 1;
        let counts_moves = self.entries.iter().all(|entry| {
            std::mem::replace(&mut next, entry.number.saturating_add(entry.words.len()))
                == entry.number
        });
        // Of two entries, the second may just as well follow a line that was lost.
        if counts_moves && self.entries.len() > 2 {
            return Ok(());
        }
        match self.entries.iter().zip(1..).find(|(entry, expected)| entry.number != *expected) {
            Some((entry, expected)) => {
                bail!(
                    message::at_line(entry.line)
                        .because(message::wrong_number(expected, entry.number))
                )
            }
            None => Ok(()),
        }
    }

    fn into_record(mut self) -> Result<Record> {
        self.fault.take().map_or(Ok(()), Err)?;
        self.put_in_order()?;
        let words = || {
            let seated = self.entries.iter().flat_map(|entry| entry.words.iter().zip(0_usize..));
            seated.map(|(&(word, line), seat)| (word, line, Colour::BOTH[seat % 2]))
        };
        let stone = |(word, _, _)| if let Word::Stone(point) = word { Some(point) } else { None };
        let stones: Vec<_> = words().filter_map(stone).collect();
        // Old renju records list the two fifth moves on offer, and then the chosen one again.
        let has_offers = stones.get(6).is_some_and(|chosen| stones[4..6].contains(chosen));
        let has_seats = self.has_tags
            || has_offers
            || words().any(|(word, ..)| matches!(word, Word::Choice(_)))
            || matches!(self.entries.first().map(|it| &it.words[..]), Some([_, (Word::Dashes, _)]));

        let (mut turns, mut listed, mut is_swapped) = (Vec::new(), 0_usize, false);
        let mut opening = if has_offers { 5_usize } else { 0 };
        for (word, line, seat) in words() {
            match word {
                Word::Stone(point) => {
                    listed += 1;
                    if listed > OPENING_STONES && has_seats {
                        is_swapped = seat != Colour::BOTH[turns.len() % 2];
                    }
                    if !(has_offers && matches!(listed, 5 | 6)) {
                        turns.push((Some(point), line));
                    }
                }
                Word::Choice(colour) => {
                    (is_swapped, opening) = (seat != colour, opening.max(turns.len()));
                }
                Word::Dashes if has_seats && listed <= OPENING_STONES => {}
                Word::Dashes | Word::Pass => turns.push((None, line)),
            }
        }

        let points: Vec<_> = turns.iter().map(|&(point, _)| point).collect();
        let mut record = Record::from_turns(self.header.size, None, &points);
        for (node, &(_, line)) in record.nodes().skip(1).zip(&turns) {
            record.set_file_line(node, line);
        }
        let mut result = self.score.or(self.resignation).map(|ending| ending.result(turns.len()));
        if let Some(result) = result.as_mut().filter(|_| self.score.is_some()) {
            result.winner = result.winner.map(|winner| if is_swapped { !winner } else { winner });
            result.reason = if self.resignation.is_some() { "R" } else { "" }.into();
        }
        if is_swapped {
            self.header.players.reverse();
        }
        record.header =
            Header { rule: has_offers.then_some(Rule::Renju), result, opening, ..self.header };
        Ok(record)
    }
}
