//! Reading SGF, as Gomoku and renju programs write it.

use anyhow::{Context, Result, ensure};

use super::syntax::{Property, Scanner, unescape};
use crate::game::opening_rules::{Action, OpeningRule};
use crate::record::header::rule_named;
use crate::record::limits::Shelf;
use crate::record::text::{self, excerpt};
use crate::record::{Charset, GameResult, NodeId, ReadOptions, Record};
use crate::{Colour, Move, Point, Rule, Size};

/// Editors open a variation at each branch, so a game needs no more levels than it has moves.
const MAX_NESTING: usize = 1000;

/// Reads every game, and says whether its texts may be garbled.
pub fn parse(bytes: &[u8], options: &ReadOptions) -> Result<(Vec<Record>, bool)> {
    let declared = options.charset.or_else(|| declared_charset(bytes));
    let decoded = text::decode_as(bytes, declared.unwrap_or(Charset::LATIN_1));
    let is_assumed = declared.is_none() && !decoded.is_unicode && !bytes.is_ascii();
    let mut scanner = Scanner::new(&decoded.text, decoded.has_errors || !decoded.is_unicode);
    let mut shelf = Shelf::default();
    let mut read_all = || {
        while scanner.skip_to_game()? {
            let record = game(&mut scanner, &mut shelf, options.size.unwrap_or(Size::HOME))?;
            shelf.push(record)?;
        }
        anyhow::Ok(())
    };
    read_all().with_context(|| format!("line {}", scanner.line()))?;
    Ok((shelf.finish()?, is_assumed || decoded.has_errors || scanner.has_cut_values))
}

fn declared_charset(bytes: &[u8]) -> Option<Charset> {
    let is_name = |w: &[u8]| !w[0].is_ascii_alphabetic() && w[1..].eq_ignore_ascii_case(b"CA[");
    let start = bytes.windows(4).position(is_name)? + 4;
    Charset::named(bytes[start..].split(|&byte| byte == b']').next()?)
}

fn game(scanner: &mut Scanner, shelf: &mut Shelf, size: Size) -> Result<Record> {
    let mut builder = Builder {
        record: Record::new(size, None),
        node: NodeId::ROOT,
        is_open: true,
        is_main_line: true,
    };
    // For each open variation, the node that it hangs from and the number of nodes before it.
    let (mut forks, mut properties) = (Vec::new(), Vec::new());
    loop {
        if scanner.take('(') {
            forks.push((builder.node, builder.record.nodes().len()));
            ensure!(forks.len() < MAX_NESTING, "variations nest deeper than {MAX_NESTING} levels");
        } else if scanner.take(')') {
            let Some((parent, nodes)) = forks.pop() else { return Ok(builder.record) };
            // An empty variation keeps its place, for it may be the main line.
            if builder.record.nodes().len() == nodes {
                builder.record.add_node(parent, None);
                shelf.check(&builder.record)?;
            }
            (builder.node, builder.is_main_line) = (parent, false);
        } else {
            scanner.take(';');
            scanner.node(&mut properties)?;
            // Until the first move or fork, every node describes the start.
            builder.is_open = forks.is_empty() && builder.record.nodes().len() == 1;
            builder.add_node(&mut properties, shelf)?;
            shelf.check(&builder.record)?;
        }
    }
}

struct Builder {
    record: Record,
    node: NodeId,
    /// Whether `node` stands for the SGF node at hand. One that says nothing gets none.
    is_open: bool,
    /// A variation has no say in the header.
    is_main_line: bool,
}

impl Builder {
    fn add_node(&mut self, properties: &mut [Property], shelf: &mut Shelf) -> Result<()> {
        // Properties come in any order, but points need the size, and notes belong to the move.
        properties.sort_by_key(|property| match &*property.name {
            "GM" | "SZ" => 0,
            "AB" | "AW" | "AE" => 1,
            "B" | "W" => 2,
            _ => 3,
        });
        for property in properties {
            if !(self.is_main_line && self.set_header(property)?) {
                self.apply(property, shelf)?;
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
            // Renju programs also write 1 and 5.
            "GM" => ensure!(
                matches!(word, "1" | "4" | "5"),
                "the game type is {}, and Gomoku's is 4",
                excerpt(word)
            ),
            "SZ" => {
                let size = parse_size(word)?;
                ensure!(is_bare || size == header.size, "the size changes after the first stone");
                header.size = size;
            }
            "RU" if word.is_empty() => {}
            "RU" => header.name_rule(&unescape(word)),
            "PB" => header.players[Colour::Black] = unescape(value),
            "PW" => header.players[Colour::White] = unescape(value),
            "EV" => header.event = unescape(value),
            "DT" => header.date = unescape(value),
            "GC" => header.summary = unescape(value),
            "RE" => {
                header.result = parse_result(&unescape(word));
                return Ok(header.result.is_some());
            }
            // Another program's property of that name is kept as it is.
            "XO" => {
                let Some((rule, actions)) = parse_course(word, header.size) else {
                    return Ok(false);
                };
                (header.opening_rule, header.opening_actions) = (Some(rule), actions);
            }
            // The ORC server gives the opening rule as the game's name.
            "GN" if header.rule.is_none() && header.rule_name.is_empty() => {
                let is_opening_rule = word.parse::<u8>().is_err() && !word.contains(' ');
                header.rule = rule_named(word).filter(|&r| is_opening_rule && r == Rule::Renju);
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn apply(
        &mut self,
        Property { name, value, line }: &Property,
        shelf: &mut Shelf,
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
            shelf.count_note()?;
            (self.node, self.is_open) = (self.record.add_node(self.node, None), true);
        }
        let notes = self.record.notes_mut(self.node);
        match (&**name, label(value, size)) {
            ("AB" | "AW" | "AE", _) => {
                let colour = colour_named(&name[1..]);
                let before = notes.setup.len();
                notes.setup.extend(rectangle(word, size)?.map(|point| (point, colour)));
                ensure!(notes.setup.len() <= 3 * size.area(), "more set-up stones than points");
                return shelf.count_stones(notes.setup.len() - before);
            }
            ("PL", _) => notes.mover = Some(parse_mover(word)?),
            ("C", _) => notes.add_comment(&unescape(value)),
            ("LB", Some(label)) => notes.labels.push(label),
            _ => notes.other.push((name.to_string(), value.to_string())),
        }
        shelf.count_note()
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
    let numbered = [("1", Colour::Black), ("2", Colour::White)].into_iter().find(|n| n.0 == word);
    let mover = colour_named(word).or(numbered.map(|(_, colour)| colour));
    mover.with_context(|| format!("the player {} is neither B nor W", excerpt(word)))
}

fn parse_size(value: &str) -> Result<Size> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    let side = |side: &str| {
        side.trim().parse().ok().with_context(|| format!("{} is not a size", excerpt(value)))
    };
    Size::new(side(width)?, side(height)?)
}

fn parse_result(text: &str) -> Option<GameResult> {
    if text == "0" || text.eq_ignore_ascii_case("draw") {
        return Some(GameResult::new(None));
    }
    let (winner, reason) = text.split_once('+')?;
    Some(GameResult { winner: Some(colour_named(winner)?), reason: reason.into() })
}

fn parse_course(text: &str, size: Size) -> Option<(OpeningRule, Vec<Action>)> {
    let mut words = text.split_whitespace();
    let rule = words.next()?.parse().ok()?;
    let action =
        |word: &str| Action::choice(word).or_else(|| point(word, size).ok().map(Action::Point));
    let actions: Vec<_> = words.take(size.area()).map(action).collect::<Option<_>>()?;
    (actions.len() < size.area()).then_some((rule, actions))
}

fn point(value: &str, size: Size) -> Result<Point> {
    let coordinate = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let point = match *value.as_bytes() {
        [x, y] => size.point(coordinate(x), coordinate(y)),
        _ => None,
    };
    point.with_context(|| format!("{} is no point of the {size} board", excerpt(value)))
}

/// No point, one, or all between two corners, as in `aa:cc`.
fn rectangle(value: &str, size: Size) -> Result<impl Iterator<Item = Point>> {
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
