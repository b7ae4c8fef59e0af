//! Reading SGF, as Gomoku and renju programs write it.

use anyhow::{Context, Error, Result, ensure};

use super::syntax::{Property, Scanner, point, unescape};
use crate::game::opening_rules::{Action, OpeningRule};
use crate::record::header::{GameResult, rule_named};
use crate::record::limits::Collector;
use crate::record::message::{self, Message, Within};
use crate::record::text::{self, Charset, excerpt};
use crate::record::tree::{Fault, NodeId, Record};
use crate::{Colour, Move, Point, Rule, Size};

/// Editors open a variation at each branch, so a game needs no more levels than it has moves.
const MAX_NESTING: usize = 1000;
/// A game with broken brackets may be read to the end of the file, so few of them are allowed.
const MAX_BROKEN: usize = 20;
/// How c-gomoku-cli comments on each move that it gave the engines.
const GIVEN_MOVE: &str = "opening move";

/// Reads every game. A character set that is given overrules each game's own.
pub fn parse(
    bytes: &[u8],
    charset: Option<Charset>,
    size: Size,
    mut collector: Collector,
) -> Result<Vec<Record>> {
    let decoded = charset.or(Charset::of_mark(bytes)).map(|charset| charset.decode(bytes));
    let mut scanner = Scanner::new(decoded.as_ref().map_or(bytes, |it| it.text.as_bytes()));
    let mut broken = 0;
    let mut has_game = scanner.skip_to_game().within(|| message::at_line(1))?;
    while has_game {
        (scanner.charset, scanner.has_invalid_text) = (Charset::UTF_8, false);
        let start = scanner.clone();
        if decoded.is_none() {
            scanner.charset = declared_charset(start.clone()).unwrap_or(Charset::UTF_8);
        }
        let mut builder = Builder::new(size);
        let read = builder.read(&mut scanner, &mut collector).and_then(|()| scanner.skip_to_game());
        let read = read.within(|| message::at_line(scanner.line()));
        let mut record = builder.record;
        record.invalid_in = scanner.has_invalid_text.then_some(scanner.charset);
        record.invalid_in = record.invalid_in.or(decoded.as_ref().and_then(|it| it.invalid_in));
        if let Err(error) = read {
            broken += 1;
            ensure!(broken <= MAX_BROKEN, error);
            builder.fault.get_or_insert(error);
            scanner = start.clone();
            scanner.take(b'(');
            scanner.skip_to_root();
        }
        if let Some(error) = builder.fault {
            let source = start.rest[..start.rest.len() - scanner.rest.len()].trim_ascii_end();
            // Once decoded, the bytes would no longer be in the character set that they declare.
            let sgf = (decoded.is_none() || source.is_ascii()).then(|| source.to_vec());
            let cause = Message::of(&error);
            record.fault = Some(Box::new(Fault { cause, sgf }));
        }
        collector.push(record)?;
        has_game = !scanner.rest.is_empty();
    }
    collector.finish()
}

/// The `CA` of the game that starts here, which comes before its first move.
fn declared_charset(mut scanner: Scanner) -> Option<Charset> {
    let mut properties = Vec::new();
    scanner.take(b'(');
    while scanner.take(b';') {
        // In the wrong character set, what follows `CA` may not be readable.
        let read = scanner.node(&mut properties);
        if let Some(declared) = properties.iter().find(|property| property.name == "CA") {
            return Charset::declared(declared.value.as_bytes());
        }
        read.ok().filter(|()| properties.iter().all(|it| colour_named(&it.name).is_none()))?;
    }
    None
}

struct Builder {
    record: Record,
    node: NodeId,
    /// Whether `node` stands for the SGF node at hand. One that says nothing gets none.
    is_open: bool,
    /// A variation has no say in the header.
    is_main_line: bool,
    /// The first node that made no sense. The rest of the game is only read past.
    fault: Option<Error>,
}

impl Builder {
    fn new(size: Size) -> Self {
        let record = Record::new(size, None);
        Self { record, node: NodeId::ROOT, is_open: true, is_main_line: true, fault: None }
    }

    /// Reads a game from its opening bracket. Fails only if its end cannot be found.
    fn read(&mut self, scanner: &mut Scanner, collector: &mut Collector) -> Result<()> {
        // For each open variation, the node that it hangs from and the number of nodes before it.
        let (mut forks, mut properties) = (Vec::new(), Vec::new());
        scanner.take(b'(');
        loop {
            if scanner.take(b'(') {
                forks.push((self.node, self.record.nodes().len()));
                ensure!(forks.len() < MAX_NESTING, message::too_deep(MAX_NESTING));
            } else if scanner.take(b')') {
                let Some((parent, nodes)) = forks.pop() else { break };
                // An empty variation keeps its place, for it may be the main line.
                if self.record.nodes().len() == nodes {
                    self.record.add_node(parent, None);
                }
                (self.node, self.is_main_line) = (parent, false);
            } else {
                scanner.take(b';');
                scanner.node(&mut properties)?;
                // Until the first move or fork, every node describes the start.
                self.is_open = forks.is_empty() && self.record.nodes().len() == 1;
                if self.fault.is_none() {
                    let added = self.add_node(&mut properties, collector);
                    self.fault = added.within(|| message::at_line(scanner.line())).err();
                }
            }
            collector.check(&self.record)?;
        }
        let record = &mut self.record;
        let is_given = |&node: &NodeId| record.notes(node).comment.starts_with(GIVEN_MOVE);
        let given = record.main_line().into_iter().skip(1).take_while(is_given).count();
        record.header.opening = record.header.opening.max(given);
        Ok(())
    }

    fn add_node(&mut self, properties: &mut [Property], collector: &mut Collector) -> Result<()> {
        // Properties come in any order, but points need the size, and notes belong to the move.
        // Some programs put a whole game in one node, and then only the order tells which move.
        let moves = properties.iter().filter(|it| colour_named(&it.name).is_some()).count();
        properties.sort_by_key(|property| match &*property.name {
            "GM" | "SZ" => 0,
            "AB" | "AW" | "AE" => 1,
            "B" | "W" => 2,
            _ if moves > 1 => 2,
            _ => 3,
        });
        for property in properties {
            if !(self.is_main_line && self.set_header(property)?) {
                self.apply(property, collector)?;
            }
        }
        Ok(())
    }

    /// Returns whether the property was one of the header's.
    fn set_header(&mut self, Property { name, value, .. }: &Property) -> Result<bool> {
        let start = self.record.notes(NodeId::ROOT);
        let is_bare =
            self.record.nodes().len() == 1 && start.setup.is_empty() && start.labels.is_empty();
        let (header, word) = (&mut self.record.header, value.trim());
        match &**name {
            "FF" | "CA" => {}
            // Renju programs and apps also write 1, 5 and 11.
            "GM" => ensure!(
                matches!(word, "1" | "4" | "5" | "11"),
                message::other_game_type(excerpt(word))
            ),
            "SZ" => {
                let size = text::size(word, ':')?;
                ensure!(is_bare || size == header.size, message::late_size());
                header.size = size;
            }
            "RU" if word.is_empty() => {}
            "RU" => header.name_rule(&unescape(word)),
            "XR" if header.rule.is_some() && header.rule_name.is_empty() => {
                header.rule_name = unescape(word)
            }
            "XG" | "XD" => {
                let Ok(count) = word.parse() else { return Ok(false) };
                if name == "XG" { header.opening = count } else { header.draw_after = Some(count) }
            }
            "PB" => header.players[Colour::Black] = unescape(value),
            "PW" => header.players[Colour::White] = unescape(value),
            "EV" => header.event = unescape(value),
            "DT" => header.date = unescape(value),
            "GC" => header.summary = unescape(value),
            "RE" => {
                header.result = GameResult::from_sgf(&unescape(word));
                return Ok(header.result.is_some());
            }
            // Another program's property of that name is kept as it is.
            "XO" => {
                let Some((rule, actions)) = parse_course(word, header.size) else {
                    return Ok(false);
                };
                (header.opening_rule, header.opening_actions) = (Some(rule), actions);
            }
            // The ORC server names a game after its opening rule, or as in `A-B : RIF rule`.
            "GN" if header.rule.is_none() && header.rule_name.is_empty() => {
                let last = word.rsplit(':').next().and_then(|it| it.trim().strip_suffix(" rule"));
                let name = last.unwrap_or(word);
                let is_one_word = name.parse::<u8>().is_err() && !name.contains(' ');
                if is_one_word && rule_named(name) == Some(Rule::Renju) {
                    header.name_rule(name);
                }
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn apply(
        &mut self,
        Property { name, value, line }: &Property,
        collector: &mut Collector,
    ) -> Result<()> {
        let (size, word) = (self.record.header.size, value.trim());
        if let Some(colour) = colour_named(name) {
            let is_pass =
                word.is_empty() || (word.eq_ignore_ascii_case("tt") && point(word, size).is_err());
            let point = if is_pass { None } else { Some(point(word, size)?) };
            (self.node, self.is_open) = (self.record.add(self.node, Move { colour, point }), true);
            self.record.set_file_line(self.node, *line);
            return Ok(());
        }
        if !self.is_open {
            collector.count_note()?;
            (self.node, self.is_open) = (self.record.add_node(self.node, None), true);
        }
        let notes = self.record.notes_mut(self.node);
        match (&**name, label(value, size)) {
            ("AB" | "AW" | "AE", _) => {
                let colour = colour_named(&name[1..]);
                let before = notes.setup.len();
                notes.setup.extend(rectangle(word, size)?.map(|point| (point, colour)));
                ensure!(notes.setup.len() <= 3 * size.area(), message::too_many_moves());
                return collector.count_stones(notes.setup.len() - before);
            }
            ("PL", _) => notes.mover = Some(parse_mover(word)?),
            ("C", _) => notes.add_comment(&unescape(value)),
            ("LB", Some(label)) => notes.labels.push(label),
            _ => notes.other.push((name.to_string(), value.to_string())),
        }
        collector.count_note()
    }
}

fn colour_named(letter: &str) -> Option<Colour> {
    match letter {
        "B" | "b" => Some(Colour::Black),
        "W" | "w" => Some(Colour::White),
        _ => None,
    }
}

fn parse_mover(word: &str) -> Result<Colour> {
    let mover = match word {
        "1" | "X" | "x" => Some(Colour::Black),
        "2" | "O" | "o" => Some(Colour::White),
        _ => colour_named(word),
    };
    mover.with_context(|| message::not_a_colour(excerpt(word)))
}

fn parse_course(text: &str, size: Size) -> Option<(OpeningRule, Vec<Action>)> {
    let mut words = text.split_whitespace();
    let rule = words.next()?.parse().ok()?;
    let action =
        |word: &str| Action::choice(word).or_else(|| point(word, size).ok().map(Action::Point));
    let actions: Vec<_> = words.take(size.area()).map(action).collect::<Option<_>>()?;
    (actions.len() < size.area()).then_some((rule, actions))
}

/// No point, one, or all between two corners, as in `aa:cc`.
pub fn rectangle(value: &str, size: Size) -> Result<impl Iterator<Item = Point>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let corners =
        if value.is_empty() { None } else { Some((point(from, size)?, point(to, size)?)) };
    Ok(corners.into_iter().flat_map(|(from, to)| {
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        span(from.y(), to.y())
            .flat_map(move |y| span(from.x(), to.x()).filter_map(move |x| Point::new(x, y)))
    }))
}

fn label(value: &str, size: Size) -> Option<(Point, String)> {
    let (place, text) = value.split_once(':').filter(|(place, _)| place.len() == 2)?;
    Some((point(place, size).ok()?, unescape(text)))
}
