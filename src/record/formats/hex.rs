//! Two hex digits for each move, its column and its row from 1 at the bottom left. `00` passes.
//!
//! A line is a bare code, or RenLib's .bdt: `YEAR,EVENT=[BLACK,WHITE,RESULT,CODE,...]`.

use anyhow::{Context, Result, ensure};

use super::list::is_title;
use crate::record::header::GameResult;
use crate::record::limits::{Collector, MAX_TURNS};
use crate::record::message::{self, Within};
use crate::record::text::{self, excerpt, fields};
use crate::record::tree::Record;
use crate::{Colour, Rule, Size};

pub fn is_bdt(line: &str) -> bool {
    line.split_once("=[").is_some_and(|(_, game)| game.matches(',').count() >= 3)
}

/// Pos notation starts with a letter, and offsets have separators.
fn bare_code(line: &str) -> Option<&str> {
    let mut words = fields(text::without_comment(line));
    let is_code = |word: &&str| {
        word.len() >= 4
            && word.starts_with(|c: char| c.is_ascii_digit())
            && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    words.next().filter(is_code).filter(|_| words.next().is_none())
}

/// Whether the text is bare codes, though some may be damaged, and perhaps a title above them.
pub fn has_only_codes(text: &str) -> bool {
    let mut lines = text::content_lines(text).map(|(_, line)| line);
    let first = lines.find(|line| bare_code(line).is_some() || !is_title(line));
    let is_like_a_code =
        |line: &str| line.starts_with(|c: char| c.is_ascii_digit()) && fields(line).count() == 1;
    first.and_then(bare_code).is_some() && lines.all(is_like_a_code)
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let mut collector = Collector::default();
    let lines =
        text::lines(text).skip_while(|(_, line)| !is_bdt(line) && bare_code(line).is_none());
    for (number, line) in lines {
        let content = text::without_comment(line);
        let outcome = match line.split_once("=[") {
            _ if fields(content).next().is_none() => continue,
            Some((event, game)) => bdt_game(event, game),
            None => from_code(bare_code(line).unwrap_or(content)),
        };
        collector.push_outcome(outcome.within(|| message::at_line(number)))?;
    }
    collector.finish()
}

/// The pairs of digits.
pub(super) fn pairs(code: &str) -> Result<Vec<[i64; 2]>> {
    ensure!(code.len() <= 2 * MAX_TURNS, message::too_many_moves());
    let digits: Option<Vec<_>> = code.chars().map(|c| c.to_digit(16).map(i64::from)).collect();
    let digits = digits.filter(|digits| digits.len() % 2 == 0);
    Ok(digits.with_context(|| message::not_a_hex_code(excerpt(code)))?.as_chunks().0.to_vec())
}

fn from_code(code: &str) -> Result<Record> {
    let size = Size::HOME;
    let turn = |[column, row]: [i64; 2]| match size.point(column - 1, 15 - row) {
        None if (column, row) != (0, 0) => {
            Err(message::not_a_point(excerpt(&format!("{column:x}{row:x}")), size))
        }
        turn => Ok(turn),
    };
    let turns = pairs(code)?.into_iter().map(turn).collect::<Result<Vec<_>, _>>()?;
    Ok(Record::from_turns(size, None, &turns))
}

fn bdt_game(event: &str, game: &str) -> Result<Record> {
    let (game, _) = game.rsplit_once(']').with_context(message::unclosed_value)?;
    let mut parts = game.splitn(7, ',').map(str::trim);
    let [black, white, result, code, fifth, swap, comment] = [(); 7].map(|()| parts.next());
    let mut record = from_code(code.with_context(|| message::not_a_hex_code(excerpt(game)))?)?;
    let header = &mut record.header;
    header.rule = Some(Rule::Renju);
    header.players = [black, white].map(|name| name.unwrap_or_default().into());
    let (year, event) = event.split_once(',').unwrap_or(("", event));
    (header.date, header.event) = (year.trim().into(), event.trim().into());
    header.result = match result {
        Some("+") => Some(GameResult::new(Some(Colour::Black))),
        Some("-") => Some(GameResult::new(Some(Colour::White))),
        Some("=") => Some(GameResult::new(None)),
        _ => None,
    };
    let [fifth, swap, comment] =
        [fifth, swap, comment].map(|it| it.filter(|&it| it != "?").unwrap_or(""));
    header.set_summary(&[("Other fifth moves: ", fifth), ("Swaps: ", swap), ("", comment)]);
    // A second fifth move shows that the game had an opening rule.
    header.opening = if fifth.is_empty() { 0 } else { 5 };
    Ok(record)
}
