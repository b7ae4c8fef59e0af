//! Move lists with move numbers, and PlayOK's records, which put `[Tag "value"]` lines above one.

use anyhow::{Context, Result, ensure};

use crate::record::limits::Shelf;
use crate::record::text::{self, excerpt};
use crate::record::{GameResult, Header, NodeId, Record, moves};
use crate::{Colour, Notation, Point, Rule, Size};

/// Whether the text starts as `1. h8` and `1.h8` do, and a name such as `1.sgf` does not.
pub fn is_start(text: &str) -> bool {
    let after = text.trim_start().strip_prefix("1.").map(|rest| rest.trim_start().as_bytes());
    matches!(after, Some([letter, digit, ..]) if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
}

/// A tag's name and value.
pub fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.split_once('"')?;
    let is_word = name.trim().chars().all(|c| c.is_ascii_alphanumeric());
    is_word.then_some((name.trim(), value.rsplit_once('"').map_or(value, |(value, _)| value)))
}

/// Reads every game. A tag after moves starts the next, and so does the number 1.
pub fn parse(text: &str, notation: Notation) -> Result<Vec<Record>> {
    let mut reader = Reader { notation, shelf: Shelf::default(), draft: None };
    // Whatever stands above the first game is a title.
    let lines =
        text.lines().zip(1..).skip_while(|(line, _)| tag(line).is_none() && !is_start(line));
    for (line, number) in lines {
        reader.read_line(line, number).with_context(|| format!("line {number}"))?;
    }
    reader.close()?;
    reader.shelf.finish()
}

struct Reader {
    notation: Notation,
    shelf: Shelf,
    draft: Option<Draft>,
}

struct Draft {
    header: Header,
    /// Each with its line in the file.
    stones: Vec<(Point, usize)>,
    last_number: usize,
}

impl Reader {
    fn draft(&mut self) -> &mut Draft {
        let header = Header::new(self.notation.size, None);
        self.draft.get_or_insert(Draft { header, stones: Vec::new(), last_number: 0 })
    }

    fn has_moves(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.last_number > 0 || !draft.stones.is_empty())
    }

    fn close(&mut self) -> Result<()> {
        self.draft.take().map_or(Ok(()), |draft| self.shelf.push(draft.into_record()))
    }

    fn read_line(&mut self, line: &str, number: usize) -> Result<()> {
        if let Some((name, value)) = tag(line) {
            if self.has_moves() || name.eq_ignore_ascii_case("event") {
                self.close()?;
            }
            return read_tag(&mut self.draft().header, name, value);
        }
        let mut words = text::content_lines(line).flat_map(|(_, line)| text::fields(line));
        words.try_for_each(|word| self.read_word(word, number))
    }

    fn read_word(&mut self, mut word: &str, line: usize) -> Result<()> {
        if let Some((number, rest)) = word.split_once('.')
            && let Ok(number) = number.parse::<usize>()
        {
            if number == 1 && self.has_moves() {
                self.close()?;
            }
            let expected = self.draft().last_number + 1;
            ensure!(number == expected, "expected the number {expected}, not {number}");
            (self.draft().last_number, word) = (number, rest);
        }
        let (rows, draft) = (self.notation.rows, self.draft());
        // A choice of colour takes a turn, as does waiting while the opponent places a stone.
        let is_no_stone =
            ["--", "*", "black", "white"].iter().any(|w| w.eq_ignore_ascii_case(word));
        if let Some(result) = parse_result(word) {
            draft.header.result = Some(result);
        } else if !is_no_stone {
            let size = draft.header.size;
            let points = moves::parse_names(word, Notation { rows, size })?;
            draft.stones.extend(points.into_iter().map(|point| (point, line)));
            ensure!(draft.stones.len() <= size.area() + 2, "more moves than the board has points");
        }
        Ok(())
    }
}

impl Draft {
    fn into_record(mut self) -> Record {
        // Old renju records list the two fifth moves on offer, and then the chosen one again.
        if let [_, _, _, _, (first, _), (second, _), (chosen, _), ..] = self.stones[..]
            && (chosen == first || chosen == second)
        {
            self.stones.drain(4..6);
            self.header.rule = Some(Rule::Renju);
        }
        let (mut record, mut node) = (Record::new(self.header.size, None), NodeId::ROOT);
        for (index, (point, line)) in self.stones.into_iter().enumerate() {
            node = record.add_line(node, Colour::BOTH[index % 2], &[point]);
            record.set_file_line(node, line);
        }
        record.header = self.header;
        record
    }
}

fn read_tag(header: &mut Header, name: &str, value: &str) -> Result<()> {
    match name.to_ascii_lowercase().as_str() {
        _ if value == "?" => {}
        "black" => header.players[Colour::Black] = value.into(),
        "white" => header.players[Colour::White] = value.into(),
        "event" => header.event = value.into(),
        "date" => header.date = value.replace('.', "-"),
        "result" => header.result = parse_result(value),
        "gametype" => {
            if let Some(side) = text::fields(value).nth(1) {
                let side = side.parse().with_context(|| format!("{} is not a size", excerpt(side)));
                header.size = Size::square(side?)?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn parse_result(word: &str) -> Option<GameResult> {
    match word {
        "1-0" => Some(GameResult::new(Some(Colour::Black))),
        "0-1" => Some(GameResult::new(Some(Colour::White))),
        "1/2-1/2" => Some(GameResult::new(None)),
        _ => None,
    }
}
