//! Links to a position: on Wuzi's page, at Gomocalc and at RenjuPortal.

use std::borrow::Cow;

use anyhow::{Context, Result, bail};

use super::{hex, moves};
use crate::record::limits::Collector;
use crate::record::message::{self, Within};
use crate::record::replay;
use crate::record::text::{self, excerpt};
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Game, Notation, Position, Rows, Rule, Size};

/// Those of our own links.
const KEYS: [&str; 8] = ["rule", "size", "rows", "black", "white", "first", "moves", "at"];

enum Link<'a> {
    /// With the keys and values.
    Wuzi(&'a str),
    /// With the names of the moves.
    Gomocalc(&'a str),
    /// With two hex digits for each move: its column and its row, from 0 at the top left.
    RenjuPortal(Cow<'a, str>),
}

impl<'a> Link<'a> {
    /// The link in a line, which may have words around it. Ours may lack its address.
    fn find(line: &'a str) -> Option<Self> {
        if line.starts_with("# ") || line.starts_with("//") {
            return None;
        }
        let is_punctuation = |c| "<>()\",;.".contains(c);
        let mut words = line.split_whitespace().map(|word| word.trim_matches(is_punctuation));
        let is_alone = line.split_whitespace().count() == 1;
        words.find_map(|word| Self::of(word, is_alone))
    }

    fn of(word: &'a str, is_alone: bool) -> Option<Self> {
        let (address, fragment) = word.split_once('#').unwrap_or((word, word));
        let has_address = address.contains('/');
        if has_address && let Some(names) = fragment.strip_prefix('/') {
            return address.to_lowercase().contains("gomocalc").then_some(Self::Gomocalc(names));
        }
        let query = address.split_once('?').map_or("", |(_, query)| query);
        let is_moves = |key: &str| ["mv", "mvs"].iter().any(|it| it.eq_ignore_ascii_case(key));
        if let Some((_, code)) = pairs(query).find(|(key, _)| is_moves(key)) {
            return Some(Self::RenjuPortal(code));
        }
        let keys =
            fragment.split('&').filter_map(|pair| Some(pair.split_once('=')?.0.to_lowercase()));
        let mut keys = keys.filter(|key| KEYS.contains(&key.as_str()));
        // A lone `rule=renju` or `black=Ann` is more likely a line of a title.
        let is_ours = if address != word {
            keys.next().is_some()
        } else {
            is_alone && keys.enumerate().any(|(place, key)| place > 0 || key == "moves")
        };
        is_ours.then_some(Self::Wuzi(fragment))
    }

    fn record(&self, size: Size) -> Result<Record> {
        match self {
            Self::Wuzi(fragment) => own_record(fragment, size),
            Self::Gomocalc(names) => {
                let turns = moves::parse_turns(names, Notation { rows: Rows::Bottom, size })?;
                Ok(Record::from_turns(size, None, &turns))
            }
            Self::RenjuPortal(code) => {
                let point = |[x, y]: [i64; 2]| {
                    let name = excerpt(&format!("{x:x}{y:x}"));
                    Size::HOME.point(x, y).with_context(|| message::not_a_point(name, Size::HOME))
                };
                let points =
                    hex::pairs(code)?.into_iter().map(point).collect::<Result<Vec<_>>>()?;
                Ok(Record::from_points(Size::HOME, Some(Rule::Renju), &points))
            }
        }
    }
}

fn pairs(query: &str) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(query.as_bytes())
}

/// Whether the text has a link, and no move list of which that is only the source.
pub fn has_only_links(text: &str) -> bool {
    text::lines(text).any(|(_, line)| is_link(line))
        && !text::content_lines(text).any(|(_, line)| moves::is_turns(line))
}

fn is_link(line: &str) -> bool {
    Link::find(line).is_some()
}

/// A record for the link on each line. The size is for a link that gives none.
pub fn parse(text: &str, size: Size) -> Result<Vec<Record>> {
    let mut collector = Collector::default();
    for (number, line) in text::lines(text).skip_while(|(_, line)| !is_link(line)) {
        let outcome = match Link::find(line) {
            Some(link) => link.record(size),
            // Words between the links are titles, but a damaged link is not.
            None if line.starts_with("http") => Err(message::not_a_link(excerpt(line)).into()),
            None => continue,
        };
        let is_only_line = text.trim_end().len() == line.len();
        let outcome =
            if is_only_line { outcome } else { outcome.within(|| message::at_line(number)) };
        collector.push_outcome(outcome)?;
    }
    collector.finish()
}

fn own_record(fragment: &str, size: Size) -> Result<Record> {
    let (mut values, mut unknown) = ([const { None }; KEYS.len()], None);
    for (key, value) in pairs(fragment) {
        match KEYS.iter().position(|known| known.eq_ignore_ascii_case(&key)) {
            Some(place) => values[place] = Some(value.to_lowercase()),
            None => unknown = unknown.or(Some(key)),
        }
    }
    let [rule, sides, rows, black, white, first, names, at] =
        values.each_ref().map(Option::as_deref);
    let size = sides.map_or(Ok(size), |sides| text::size(sides, 'x'))?;
    let rule = read(rule, |text| text.parse().ok(), message::not_a_rule)?;
    let rows = read(rows, |text| text.parse().ok(), message::not_rows)?.unwrap_or(Rows::Bottom);
    let first = read(first, |text| text.parse().ok(), message::not_a_colour)?;

    let mut record = Record::new(size, rule);
    record.remarks.extend(unknown.map(|key| message::unknown_key(excerpt(&key))));
    record.set_diagram([black, white].map(Option::unwrap_or_default), first, rows)?;
    let mut start = Position::new(rule.unwrap_or_default(), size);
    replay::set_up(&mut start, &record.notes(NodeId::ROOT).setup, first)?;
    let turns = moves::parse_turns(names.unwrap_or_default(), Notation { rows, size })?;
    let at = read(at, |text| text.parse().ok(), message::not_a_count)?;
    if at > Some(turns.len()) {
        bail!(message::only_so_many_moves(turns.len()));
    }
    record.header.shown_moves = at;
    record.add_turns(NodeId::ROOT, start.mover(), turns);
    Ok(record)
}

fn read<T>(
    value: Option<&str>,
    parse: fn(&str) -> Option<T>,
    fault: fn(String) -> message::Message,
) -> Result<Option<T>> {
    value.map(|text| parse(text).with_context(|| fault(excerpt(text)))).transpose()
}

/// A text that reads back as the game's position: its moves, or for a diagram the keys of a link.
pub fn position_text(game: &Game, notation: Notation) -> String {
    let (start, position) = (game.start(), game.position());
    if start.moves().is_empty() && start.mover() == Colour::Black {
        return notation.list(&Vec::from_iter(game.moves().iter().map(|played| played.point)));
    }
    let [black, white] =
        Colour::BOTH.map(|colour| notation.names(&position.stones(colour)).concat());
    let (rule, Notation { size, rows }, first) = (position.rule(), notation, position.mover());
    format!("rule={rule}&size={size}&rows={rows}&black={black}&white={white}&first={first}")
}
