//! The Chinese computer games contest, whose Gomoku is renju with an opening rule:
//! `{[C5][first][second][result][date and place][event];B(H,8);W(E,10)}`.

use anyhow::{Context, Result, ensure};

use crate::record::header::{GameResult, Header};
use crate::record::limits::{Collector, MAX_TURNS};
use crate::record::message::{self, Within};
use crate::record::text::excerpt;
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Move, Notation, Rows, Rule, Size};

const NOTATION: Notation = Notation { rows: Rows::Bottom, size: Size::HOME };
/// The opening is prescribed, the colours may be swapped, and fifth moves are offered.
const OPENING_STONES: usize = 5;

pub fn is_start(line: &str) -> bool {
    line.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('['))
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let starts = text.match_indices('{').map(|(at, _)| at).filter(|&at| is_start(&text[at..]));
    let (mut starts, mut collector) = (starts.peekable(), Collector::default());
    for number in 1.. {
        let Some(start) = starts.next() else { break };
        let end = starts.peek().copied().unwrap_or(text.len());
        collector.push_outcome(game(&text[start + 1..end]).within(|| message::in_game(number)))?;
    }
    collector.finish()
}

fn game(text: &str) -> Result<Record> {
    let (mut rest, _) = text.rsplit_once('}').with_context(message::cut_short)?;
    let mut facts = Vec::new();
    // In a character set that was not named, a name may seem to hold a `]`.
    while let Some(fact) = rest.trim_start().strip_prefix('[').filter(|_| facts.len() < 10) {
        let is_end = |&at: &usize| {
            fact[at + 1..].trim_start().chars().next().is_none_or(|c| "[;".contains(c))
        };
        let end = fact.match_indices(']').map(|(at, _)| at).find(is_end);
        let end = end.with_context(message::unclosed_value)?;
        facts.push(fact[..end].trim());
        rest = &fact[end + 1..];
    }
    let mut record = Record::new(Size::HOME, Some(Rule::Renju));
    read_facts(&mut record.header, &facts)?;
    let mut node = NodeId::ROOT;
    for (word, number) in rest.split(';').map(str::trim).filter(|word| !word.is_empty()).zip(1..) {
        ensure!(number <= MAX_TURNS, message::too_many_moves());
        let played =
            parse_move(word).with_context(|| message::not_a_point(excerpt(word), Size::HOME));
        node = record.add(node, played.within(|| message::at_move(number))?);
    }
    Ok(record)
}

fn read_facts(header: &mut Header, facts: &[&str]) -> Result<()> {
    let [kind, first, second, result, date, event] =
        std::array::from_fn(|place| facts.get(place).copied().unwrap_or_default());
    ensure!(kind.eq_ignore_ascii_case("C5"), message::other_contest(excerpt(kind)));
    header.players = [first, second].map(String::from);
    (header.date, header.event, header.opening) = (date.into(), event.into(), OPENING_STONES);
    header.result = match result {
        "先手胜" => Some(GameResult::new(Some(Colour::Black))),
        "后手胜" => Some(GameResult::new(Some(Colour::White))),
        "平局" | "和棋" => Some(GameResult::new(None)),
        _ => None,
    };
    if header.result.is_none() {
        header.summary = result.into();
    }
    Ok(())
}

/// Reads `B(H,8)`, which a rating such as `MARK[1]` may follow.
fn parse_move(word: &str) -> Option<Move> {
    let (letter, rest) = word.split_once('(')?;
    let (name, rating) = rest.split_once(')').filter(|(_, rating)| !rating.contains('('))?;
    let is_rating = rating.is_empty() || rating.trim_start().to_uppercase().starts_with("MARK[");
    let colour = ["B", "W"].iter().position(|it| it.eq_ignore_ascii_case(letter.trim()))?;
    let (column, row) =
        name.split_once(',').filter(|(column, _)| column.trim().len() == 1 && is_rating)?;
    let point = NOTATION.parse(&[column.trim(), row.trim()].concat()).ok()?;
    Some(Move { colour: Colour::BOTH[colour], point: Some(point) })
}
