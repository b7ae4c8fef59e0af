//! Piskvork's .psq records: a header, `x,y,ms` for each stone counted from 1, then a trailer.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::record::text::{self, excerpt, fields};
use crate::record::{NodeId, Record};
use crate::{Colour, Point, Rule, Size};

/// Reads the size and the moves, and the rule if the trailer names a league.
pub(crate) fn parse(text: &str) -> Result<Record> {
    let mut lines = text::content_lines(text).peekable();
    // Whatever stands above the header is a title.
    let (number, header) = lines.find(|(_, line)| is_header(line)).context("it has no header")?;
    let size = parse_header(header).with_context(|| format!("line {number}"))?;

    let mut moves = Vec::new();
    while let Some((number, line)) = lines.next_if(|(_, line)| is_move(line)) {
        ensure!(moves.len() <= size.area(), "line {number}: more moves than the board has points");
        let point = parse_move(line, size).with_context(|| format!("line {number}"))?;
        moves.push(TimedMove { point, time: parse_time(line), line: number });
    }
    let (mut rule, mut trailer) = (None, Vec::new());
    for (number, line) in lines {
        ensure!(!is_move(line), "line {number}: a move follows a line that is not one");
        rule = rule.or_else(|| parse_league(line));
        trailer.extend((trailer.len() < 4).then_some(line));
    }
    // Gomocup's judge keeps a last move that lost by landing on a stone.
    if let [earlier @ .., last] = &moves[..]
        && earlier.iter().any(|played| played.point == last.point)
    {
        moves.pop();
    }
    let mut record = to_record(size, rule, &moves);
    // Only the judge's trailer has the names in the order of their colours. Its result depends on
    // the length of the opening, which is not stored.
    if let [black, white, "-1", _] = trailer[..] {
        record.header.players = [black, white].map(|name| name.trim_start_matches('_').into());
    }
    Ok(record)
}

struct TimedMove {
    point: Point,
    time: Duration,
    line: usize,
}

fn to_record(size: Size, rule: Option<Rule>, moves: &[TimedMove]) -> Record {
    let points: Vec<_> = moves.iter().map(|played| played.point).collect();
    let mut record = Record::from_points(size, rule, &points);
    for (node, played) in record.nodes().skip(1).zip(moves) {
        record.set_file_line(node, played.line);
        record.notes_mut(node).time = played.time;
    }
    record
}

fn parse_time(line: &str) -> Duration {
    Duration::from_millis(fields(line).nth(2).and_then(|ms| ms.parse().ok()).unwrap_or(0))
}

pub(crate) fn is_header(line: &str) -> bool {
    line.get(..9).is_some_and(|word| word.eq_ignore_ascii_case("piskvorky"))
}

fn parse_header(line: &str) -> Result<Size> {
    let lower = line.to_ascii_lowercase();
    let sides = || {
        let (width, height) =
            lower.strip_prefix("piskvorky")?.split([',', ';', '\t']).next()?.split_once('x')?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    let (width, height) = sides().with_context(|| {
        format!("expected a .psq header such as \"Piskvorky 15x15\", not {}", excerpt(line))
    })?;
    Size::new(width, height)
}

/// The trailer has names, lone numbers and `result,league`. Any other line of numbers is a move,
/// even a damaged one.
fn is_move(line: &str) -> bool {
    let is_number = |word: &&str| word.parse::<i64>().is_ok();
    let numbers = fields(line).filter(is_number).count();
    let is_bare = numbers == fields(line).count();
    if line.contains([',', ';']) {
        numbers >= 2 || (is_bare && numbers > 0)
    } else {
        numbers >= 2 && is_bare
    }
}

fn parse_move(line: &str, size: Size) -> Result<Point> {
    let mut numbers = fields(line).map(|field| field.parse::<i64>().ok()?.checked_sub(1));
    let mut point = || size.point(numbers.next()??, numbers.next()??);
    point().with_context(|| format!("{} is no point of the {size} board", excerpt(line)))
}

/// Gomocup's leagues are named after their rule, some with the size behind it.
fn parse_league(line: &str) -> Option<Rule> {
    let (result, league) = line.split_once([',', ';', '\t'])?;
    result.trim().parse::<u8>().ok()?;
    fields(league).next()?.trim_end_matches(|c: char| c.is_ascii_digit()).parse().ok()
}

/// Writes a game whose main line is alternating stones, black first.
pub fn write(record: &Record) -> String {
    let stone = |node| record.played(node)?.point;
    write_points(record, &record.main_line().into_iter().filter_map(stone).collect::<Vec<_>>())
}

/// Writes these stones, with the trailer that Gomocup's judge uses for the result and the rule.
pub(crate) fn write_points(record: &Record, points: &[Point]) -> String {
    let (header, line) = (&record.header, record.main_line());
    let mut lines = vec![format!("Piskvorky {}, 11:11, 0", header.size)];
    for &point in points {
        let plays = |&&node: &&NodeId| record.played(node).is_some_and(|m| m.point == Some(point));
        let time = line.iter().find(plays).map_or(0, |&node| record.notes(node).time.as_millis());
        lines.push(format!("{},{},{time}", point.x() + 1, point.y() + 1));
    }
    lines.extend(header.players.iter().map(|name| name_line(name)));
    lines.push("-1".into());
    // The result is 1 if the side that moved first after the opening has won.
    let result = match header.result.as_ref().and_then(|result| result.winner) {
        Some(winner) if winner == Colour::BOTH[header.opening % 2] => 1,
        Some(_) => 2,
        None => 0,
    };
    lines.extend(header.rule.map(|rule| format!("{result},{rule}")));
    lines.join("\n") + "\n"
}

/// A name must stay on its line, and must not pass for a number or a move.
fn name_line(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || matches!(c, ',' | ';'), " ");
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::GameResult;
    use crate::record::moves::{parse_pos, to_pos};

    fn stones(record: &Record) -> String {
        to_pos(&record.nodes().filter_map(|node| record.played(node)?.point).collect::<Vec<_>>())
    }

    #[test]
    fn a_written_game_reads_back_whatever_the_names() {
        let points = parse_pos("h8a1o15").unwrap();
        let mut game = Record::from_points(Size::HOME, Some(Rule::CaroSix), &points);
        game.header.players = ["3,4,5".into(), "a\n6,6,6".into()];
        game.header.opening = 1;
        game.header.result = Some(GameResult::by_forfeit(Colour::White));
        let text = write(&game);
        assert_eq!(
            text,
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n15,15,0\n_3 4 5\na 6 6 6\n-1\n1,caro-six\n"
        );
        let read = parse(&text).unwrap();
        assert_eq!((stones(&read), read.header.rule), (stones(&game), game.header.rule));
    }

    #[test]
    fn loose_spacing_and_a_last_move_onto_a_stone_are_accepted() {
        let text =
            "PISKVORKY  20 X 18, 2:2, 0\n\n 20 , 18 , 5\n1,2\n1,2,9\na\nb\n-1\n2,Freestyle20";
        let game = parse(text).unwrap();
        assert_eq!(game.header.size, Size::new(20, 18).unwrap());
        assert_eq!((stones(&game).as_str(), game.header.rule), ("t18a2", Some(Rule::Freestyle)));
    }

    #[test]
    fn a_spreadsheets_separators_are_accepted() {
        let game = parse("Piskvorky 15x15; 1:1; 0\n8;8;0\n9\t9\t0\n7 7\nme\n-1\n1;Renju;").unwrap();
        assert_eq!((stones(&game).as_str(), game.header.rule), ("h8i9g7", Some(Rule::Renju)));
    }

    #[test]
    fn a_damaged_record_names_the_line() {
        let error =
            |moves| format!("{:#}", parse(&format!("Piskvorky 15x15\n{moves}")).unwrap_err());
        assert_eq!(error("8,8,0\n0,3,0"), "line 3: \"0,3,0\" is no point of the 15x15 board");
        assert_eq!(error("8,8,0\n9,x,0"), "line 3: \"9,x,0\" is no point of the 15x15 board");
        assert_eq!(error("8,8,0\n10,"), "line 3: \"10,\" is no point of the 15x15 board");
        assert_eq!(error("8,8,0\nwhat\n7,7,0"), "line 4: a move follows a line that is not one");
    }
}
